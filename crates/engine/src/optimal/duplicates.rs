//! Finding the move strings that have twins, and making the smallest automaton that refuses them.

use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use rayon::prelude::*;
use taquin_state::internal::{Packed25, State};

use super::automaton::{PRUNED, Transitions};
use crate::job::Watch;
use crate::{Cell, Move, Size, StopReason};

/// Each round lists only the strings that the rounds before it allow.
const ROUND: usize = 6;
/// Strings this short are listed on the caller's thread.
const PARALLEL_FROM: usize = 13;

/// Two bits a move, the first highest, under a leading 1; so numeric order is by length, then by moves.
type Word = u64;

fn moves(word: Word) -> impl Iterator<Item = usize> {
    (0..word.ilog2() / 2).rev().map(move |place| (word >> (2 * place) & 3) as usize)
}

/// The automaton for the twins of up to `length` moves, at most 30, on a board of at most 25 cells.
pub(super) fn transitions(
    size: Size,
    length: usize,
    watch: &Watch,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Transitions, StopReason> {
    let neighbour = |cell, step| size.neighbour(cell, step).map_or(PRUNED, |next: Cell| next.index() as u32);
    let neighbours: Transitions =
        size.iter().map(|cell| Move::ALL.map(|step| neighbour(cell, step))).collect();
    let (mut automaton, mut refused) = (neighbours.clone(), Vec::new());
    let mut limits: Vec<usize> = (3..=length).rev().step_by(ROUND).chain([2]).collect();
    limits.reverse();
    for limit in limits {
        let done = AtomicUsize::new(0);
        let from = |start: usize| {
            watch.check()?;
            let twins = later_twins(&neighbours, &automaton, start, limit);
            if limit == length {
                progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / size.cells() as f64);
            }
            Ok(twins.into_iter().map(|word| (word, start)).collect::<Vec<_>>())
        };
        let found: Result<Vec<_>, StopReason> = if limit >= PARALLEL_FROM {
            (0..size.cells()).into_par_iter().map(from).collect()
        } else {
            (0..size.cells()).map(from).collect()
        };
        refused.extend(found?.into_iter().flatten());
        automaton = minimise(&neighbours, &matcher(&neighbours, &mut refused));
    }
    Ok(automaton)
}

/// The allowed strings from `start` that reach the same board as an earlier one.
fn later_twins(neighbours: &Transitions, automaton: &Transitions, start: usize, limit: usize) -> Vec<Word> {
    let solved = Packed25::pack(0..neighbours.len() as u16);
    let hash = |board: Packed25| {
        (board.0 as u64 ^ ((board.0 >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
            .wrapping_mul(0xd6e8_feb8_6659_fd93)
    };
    let mut strings: Vec<(u64, Word)> = Vec::new();
    let mut stack = vec![(1 as Word, solved, start, start as u32)];
    while let Some((word, board, blank, state)) = stack.pop() {
        strings.push((hash(board), word));
        if word >> (2 * limit) == 0 {
            for (step, &next) in
                automaton[state as usize].iter().enumerate().filter(|&(_, &next)| next != PRUNED)
            {
                let (mut board, cell) = (board, neighbours[blank][step] as usize);
                board.swap(blank, cell);
                stack.push((word << 2 | step as Word, board, cell, next));
            }
        }
    }
    strings.sort_unstable_by_key(|&(hash, _)| hash);
    // A hash only suggests twins; replaying them is the proof.
    let replay = |word| {
        let slide = |(mut board, blank): (Packed25, usize), step: usize| {
            let cell = neighbours[blank][step] as usize;
            board.swap(blank, cell);
            (board, cell)
        };
        moves(word).fold((solved, start), slide).0
    };
    let mut twins = Vec::new();
    for suspects in strings.chunk_by(|a, b| a.0 == b.0).filter(|suspects| suspects.len() > 1) {
        let mut boards: Vec<_> = suspects.iter().map(|&(_, word)| (replay(word), word)).collect();
        boards.sort_unstable();
        twins.extend(boards.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1));
    }
    twins
}

/// The Aho-Corasick automaton that refuses each `(word, starting cell)` wherever it occurs.
fn matcher(neighbours: &Transitions, refused: &mut [(Word, usize)]) -> Transitions {
    const ABSENT: u32 = PRUNED - 1;
    let roots = neighbours.len();
    let mut trie = vec![[ABSENT; 4]; roots];
    refused.sort_unstable();
    'words: for &(word, start) in &*refused {
        let mut state = start;
        for step in moves(word >> 2) {
            if trie[state][step] == ABSENT {
                trie[state][step] = trie.len() as u32;
                trie.push([ABSENT; 4]);
            }
            match trie[state][step] {
                PRUNED => continue 'words,
                next => state = next as usize,
            }
        }
        trie[state][word as usize % 4] = PRUNED;
    }
    // Breadth first, so a state's longest proper suffix has its row complete before the state does.
    let mut queue: std::collections::VecDeque<(usize, Option<usize>)> =
        (0..roots).map(|root| (root, None)).collect();
    while let Some((state, suffix)) = queue.pop_front() {
        let fallback = suffix.map_or_else(|| neighbours[state], |suffix| trie[suffix]);
        for (next, fallback) in trie[state].iter_mut().zip(fallback) {
            if *next == ABSENT || fallback == PRUNED {
                *next = fallback;
            } else if *next != PRUNED {
                queue.push_back((*next as usize, Some(fallback as usize)));
            }
        }
    }
    renumber(roots, &trie, |state| state)
}

/// The states that the roots reach, breadth first, with those of one class merged.
fn renumber(roots: usize, automaton: &Transitions, class: impl Fn(usize) -> usize) -> Transitions {
    let mut numbers = vec![PRUNED; automaton.len()];
    let mut order: Vec<usize> = (0..roots).collect();
    order.iter().for_each(|&root| numbers[class(root)] = root as u32);
    let mut result = Vec::new();
    while let Some(&state) = order.get(result.len()) {
        result.push(automaton[state].map(|next| {
            if next == PRUNED {
                return PRUNED;
            }
            let number = &mut numbers[class(next as usize)];
            if *number == PRUNED {
                *number = order.len() as u32;
                order.push(next as usize);
            }
            *number
        }));
    }
    result
}

/// Merges the states that have the same cell and accept the same strings (Moore's algorithm).
fn minimise(neighbours: &Transitions, automaton: &Transitions) -> Transitions {
    let roots = neighbours.len();
    let mut classes: Vec<u32> = (0..automaton.len() as u32).collect();
    for (state, row) in automaton.iter().enumerate() {
        for (&next, cell) in
            row.iter().zip(neighbours[classes[state] as usize]).filter(|&(&next, _)| next != PRUNED)
        {
            classes[next as usize] = cell;
        }
    }
    let mut count = roots;
    loop {
        let mut numbers =
            HashMap::with_capacity_and_hasher(automaton.len(), ahash::RandomState::with_seed(0));
        let class_of = |next: u32| classes.get(next as usize).copied().unwrap_or(PRUNED);
        let refine = |(row, &class): (&[u32; 4], &u32)| {
            let fresh = numbers.len() as u32;
            *numbers.entry((class, row.map(class_of))).or_insert(fresh)
        };
        classes = automaton.iter().zip(&classes).map(refine).collect();
        if std::mem::replace(&mut count, numbers.len()) == count {
            return renumber(roots, automaton, |state| classes[state] as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::automaton::Automaton;
    use super::*;
    use crate::Options;

    /// The boards at each depth, and the strings that it took to reach them.
    fn explore(size: Size, length: usize, start: usize, depth: usize) -> (Vec<usize>, usize) {
        let transitions = transitions(size, length, &Watch::start(&Options::new()), &|_| {}).unwrap();
        let automaton = Automaton::from_bytes(size, &Automaton::to_bytes(&transitions)).unwrap();
        let solved = Packed25::pack(0..size.cells() as u16);
        let mut seen: HashSet<Packed25> = [solved].into_iter().collect();
        let (mut level, mut counts) = (vec![(solved, automaton.start(start))], Vec::new());
        for _ in 0..depth {
            let children = level
                .iter()
                .flat_map(|&(board, edge)| automaton.after(edge).iter().map(move |&edge| (board, edge)));
            level = children.collect();
            for (board, edge) in &mut level {
                let blank = Cell::new(edge.step() as u16 / 4);
                board.swap(blank.index(), size.neighbour(blank, edge.direction()).unwrap().index());
            }
            counts.push(level.iter().filter(|(board, _)| seen.insert(*board)).count());
        }
        (counts, level.len())
    }

    #[test]
    fn no_board_is_lost_or_reached_late() {
        for (rows, cols, length, depth) in
            [(2, 2, 8, 9), (3, 2, 12, 22), (3, 3, 10, 18), (4, 4, 13, 15), (5, 5, 9, 12)]
        {
            let size = Size::new(rows, cols).unwrap();
            for start in [0, cols + 1] {
                let (pruned, plain) = (explore(size, length, start, depth), explore(size, 2, start, depth));
                assert_eq!(pruned.0, plain.0, "{size} from {start}");
                assert!(pruned.1 < plain.1, "{size} from {start}");
            }
        }
    }

    #[test]
    fn within_its_length_each_board_is_reached_once() {
        // The published number of 15-puzzles at 1 to 12 moves from the goal (Korf and Schultze, 2005).
        let (counts, strings) = explore(Size::square(4).unwrap(), 12, 0, 12);
        assert_eq!(counts, [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808]);
        assert_eq!(strings, 7808);
    }

    #[test]
    fn an_automaton_of_format_version_1_opens_and_means_the_same() {
        let (size, file) = (Size::new(3, 2).unwrap(), include_bytes!("../../fixtures/3x2-pruning-8.taquin"));
        let (_, stored) = taquin_pdb::internal::read_bytes(file).unwrap();
        let built = transitions(size, 8, &Watch::start(&Options::new()), &|_| {}).unwrap();
        assert!(Automaton::from_bytes(size, stored).is_some());
        assert_eq!(stored, Automaton::to_bytes(&built));
    }

    #[test]
    fn transitions_that_leave_the_board_or_lose_the_blank_are_refused() {
        let size = Size::square(3).unwrap();
        let sound = transitions(size, 6, &Watch::start(&Options::new()), &|_| {}).unwrap();
        for (step, next) in [(Move::Up, 1), (Move::Right, 3), (Move::Right, 1 << 20)] {
            let mut forged = sound.clone();
            forged[0][step as usize] = next;
            assert!(Automaton::new(size, &forged).is_none());
        }
        assert!(Automaton::new(size, &sound[..4]).is_none());
    }
}
