//! An automaton that refuses paths which repeat the effect of others (Taylor and Korf, 1993).
//!
//! A sequence of lines is a *duplicate* if a shorter one, or an equally long one that comes earlier in
//! dictionary order, leads from the same vertex to the same vertex. The first of the shortest paths
//! between two vertices holds no duplicate, so one solution always survives, though others do not.

use hashbrown::HashSet;

use super::lines::{DIGIT, Lines, string};

/// Where a refused step leads.
pub const REFUSED: u32 = u32::MAX;

/// State `line` is the start in that line.
pub struct LineAutomaton {
    /// A row for each state: the next state, for each cell of its line.
    next: Vec<u32>,
    width: usize,
}

/// A sequence of lines that holds no duplicate.
struct Path {
    start: u8,
    line: u8,
    /// Whether a duplicate begins with this path, so that it needs a state of its own.
    needed: bool,
    parent: u32,
    /// The path without its first line.
    suffix: u32,
    /// The tiles' numbers, as their low digits and their high digits.
    strings: [u64; 2],
}

impl LineAutomaton {
    /// Refuses only a step straight back, and so keeps every shortest path.
    pub fn lossless(lines: Lines) -> Self {
        Self::new(lines, 0)
    }

    /// About the most memory that [`new`](Self::new) takes, whose vectors and set grow by doubling.
    pub fn peak_bytes(budget: usize) -> u64 {
        160 * budget as u64
    }

    /// Learns the duplicates among about `budget` of the shortest sequences.
    pub fn new(lines: Lines, budget: usize) -> Self {
        let width = lines.rows.max(lines.cols);
        let tiles = 0..(lines.rows * lines.cols - 1) as u8;
        let strings = [string(tiles.clone().map(|t| t % (1 << DIGIT))), string(tiles.map(|t| t >> DIGIT))];
        let turns: Vec<Vec<_>> = (0..lines.count())
            .map(|line| lines.crossing(line).map(|next| (next as u8, lines.turn(line, next))).collect())
            .collect();
        let root = |line| Path { start: line, line, needed: true, parent: 0, suffix: 0, strings };
        let mut paths: Vec<Path> = (0..lines.count() as u8).map(root).collect();
        let key = |start: u8, line: u8, [low, high]: [u64; 2]| (low | u64::from(start) << 56, high, line);
        let mut seen = HashSet::with_hasher(ahash::RandomState::with_seeds(1, 2, 3, 4));
        seen.extend(paths.iter().map(|path| key(path.start, path.line, strings)));

        // Paths are extended in order of length, then of dictionary order; the steps back come first.
        let shortest = lines.count() + 2 * lines.rows * lines.cols;
        let mut next: Vec<u32> = Vec::new();
        let mut index = 0;
        while index < paths.len() && (index < shortest || paths.len() < budget) {
            next.resize((index + 1) * width, REFUSED);
            let Path { start, line, suffix, strings, .. } = paths[index];
            for (cell, &(line, turn)) in turns[usize::from(line)].iter().enumerate() {
                let suffix =
                    if index < lines.count() { line.into() } else { next[suffix as usize * width + cell] };
                if suffix == REFUSED {
                    continue;
                }
                let strings = strings.map(|string| turn.apply(string));
                if seen.insert(key(start, line, strings)) {
                    next[index * width + cell] = paths.len() as u32;
                    paths.push(Path { start, line, needed: false, parent: index as u32, suffix, strings });
                } else {
                    let mut prefix = index;
                    while !std::mem::replace(&mut paths[prefix].needed, true) {
                        prefix = paths[prefix].parent as usize;
                    }
                }
            }
            index += 1;
        }

        // Any other path behaves as its longest suffix that is needed.
        let (mut states, mut count) = (Vec::with_capacity(paths.len()), 0);
        for path in &paths {
            states.push(if path.needed { count } else { states[path.suffix as usize] });
            count += u32::from(path.needed);
        }
        let rows = next.chunks(width).zip(&paths).filter(|(_, path)| path.needed).flat_map(|(row, _)| row);
        let next = rows.map(|&path| if path == REFUSED { REFUSED } else { states[path as usize] }).collect();
        LineAutomaton { next, width }
    }

    /// The state after a step to each cell of the line, which has `cells` of them.
    #[inline]
    pub fn steps(&self, state: u32, cells: usize) -> &[u32] {
        &self.next[state as usize * self.width..][..cells]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The accepted paths of `depth` steps, and the vertices that they and shorter ones reach.
    fn explore(automaton: &LineAutomaton, lines: Lines, start: usize, depth: usize) -> (usize, usize) {
        let tiles = 0..(lines.rows * lines.cols - 1) as u8;
        let strings = [string(tiles.clone().map(|tile| tile % 8)), string(tiles.map(|tile| tile / 8))];
        let (mut paths, mut reached) =
            (vec![(start as u32, start, strings)], BTreeSet::from([(start, strings)]));
        for _ in 0..depth {
            let extend = |&(state, line, strings): &(u32, usize, [u64; 2])| {
                let steps =
                    automaton.steps(state, lines.crossing(line).len()).iter().zip(lines.crossing(line));
                steps.filter(|(state, _)| **state != REFUSED).map(move |(&state, next)| {
                    (state, next, strings.map(|string| lines.turn(line, next).apply(string)))
                })
            };
            paths = paths.iter().flat_map(extend).collect();
            reached.extend(paths.iter().map(|&(_, line, strings)| (line, strings)));
        }
        (paths.len(), reached.len())
    }

    #[test]
    fn pruning_loses_paths_but_no_vertex() {
        for (rows, cols, start, depth) in [(4, 4, 0, 9), (4, 4, 5, 9), (2, 5, 3, 14), (4, 3, 1, 11)] {
            let lines = Lines { rows, cols };
            let all = explore(&LineAutomaton::lossless(lines), lines, start, depth);
            let pruned = explore(&LineAutomaton::new(lines, 20_000), lines, start, depth);
            assert!(pruned.0 < all.0 && pruned.1 == all.1, "{lines:?}: {pruned:?} of {all:?}");
        }
    }
}
