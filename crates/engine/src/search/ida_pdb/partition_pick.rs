//! Picking a board's partitions from a library of many, by a sample of its own tree.
//!
//! The estimates are consistent, so a node is in the tree of some partitions exactly if none of them cuts it. Each
//! pick is the partition that cuts the most of what the earlier ones leave.

use taquin_kernel::{Automaton, Distances, Layout, MAX_VIEWS, Position};

use super::sampling::sample;
use super::subtree::CorruptTable;
use crate::runtime::Deadline;
use crate::tables::AdditiveSet;

/// A partition brings its mirror image.
const PICKS: usize = MAX_VIEWS / 2;
/// The picks after each sample. The first is of any one partition's tree, and each later one of the picks' tree.
const STAGES: [usize; 3] = [1, 3, PICKS];
/// The nodes of a stratum. All samples then take about a fifth of a second, and wider ones pick no better.
const WIDTH: usize = 40;

/// A sampled node: how many it stands for, and whether each partition of the library cuts it.
struct Sampled {
    weight: f64,
    is_cut: Vec<bool>,
}

pub(super) struct Picker<'a> {
    pub set: &'a AdditiveSet,
    pub automaton: &'a Automaton,
    pub labels: &'a [u16],
    pub bound: usize,
    /// Once it has passed, the samples end, and the picks are sound but poor.
    pub deadline: &'a Deadline,
}

impl Picker<'_> {
    pub fn pick(&self) -> Result<Layout, CorruptTable> {
        let library = self.set.library();
        let layout_of = |picks: &[usize]| self.set.layout_of(picks.iter().map(|&pick| &library[pick]));
        // The kernel follows a board in only so many views at once.
        let shelves: Vec<_> = library.chunks(PICKS).map(|shelf| self.set.layout_of(shelf)).collect();
        let roots: Vec<_> = shelves.iter().map(|shelf| self.root(shelf)).collect::<Result<_, _>>()?;

        let mut picks = Vec::new();
        for count in STAGES {
            let layout = layout_of(if picks.is_empty() { &[0] } else { &picks });
            let mut nodes = self.sample(&self.root(&layout)?, &roots);
            while picks.len() < count {
                let mut weights = vec![0.0; library.len()];
                for Sampled { weight, is_cut } in &nodes {
                    weights
                        .iter_mut()
                        .zip(is_cut)
                        .for_each(|(sum, &is_cut)| *sum += f64::from(is_cut) * weight);
                }
                let others = (0..library.len()).filter(|partition| !picks.contains(partition));
                let Some(best) = others.max_by(|&a, &b| weights[a].total_cmp(&weights[b])) else { break };
                nodes.retain(|node| !node.is_cut[best]);
                picks.push(best);
            }
        }
        Ok(layout_of(&picks))
    }

    fn root<'a>(&'a self, layout: &'a Layout) -> Result<Position<'a>, CorruptTable> {
        let distances = Distances::new(layout, self.labels).ok_or(CorruptTable)?;
        Ok(Position::root(layout, self.automaton, self.labels, &distances))
    }

    /// `roots` are the same board as `root`, on each shelf of the library.
    fn sample(&self, root: &Position, roots: &[Position]) -> Vec<Sampled> {
        let mut nodes = Vec::new();
        sample(root, roots.to_vec(), self.bound, WIDTH, |node, before| {
            let after = before.iter().map(|position| position.after(node.step.as_slice()));
            let positions: Vec<_> = after.collect::<Option<_>>()?;
            let estimates = positions.iter().flat_map(Position::estimates_by_partition);
            let is_cut = estimates.map(|estimate| estimate > node.remaining).collect();
            nodes.push(Sampled { weight: node.weight, is_cut });
            self.deadline.check().ok().map(|()| positions)
        });
        nodes
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use taquin_kernel::{Catalogue, InstructionSet, depth_first};
    use taquin_pdb::internal::{Unmonitored, complete};
    use taquin_pdb::{Pattern, Table, pruning};
    use taquin_state::{Cell, Size};

    use super::*;
    use crate::tables::{AdditiveRecipe, Set};

    /// The nodes of a pass, and its solutions' first moves.
    fn pass(root: &Position, bound: usize) -> (u64, Vec<u64>) {
        let (mut kernel, mut nodes, mut found) =
            (depth_first(root, bound, InstructionSet::default()), 0, Vec::new());
        while !kernel.is_done() {
            let mut traces = Vec::new();
            nodes += kernel.advance(u64::MAX, &mut traces).generated;
            found.extend(traces.iter().map(|trace| trace.path));
        }
        found.sort_unstable();
        (nodes, found)
    }

    #[test]
    fn picked_partitions_find_the_same_solutions_in_fewer_nodes() {
        let (size, home) = (Size::square(4).unwrap(), Cell::new(0));
        let catalogue =
            Arc::new(Catalogue::new(size, home, &[vec![0x000e, 0x00f0, 0x0f00, 0xf000]]).unwrap());
        let is_connected = |&cells: &u64| {
            let around = |set: u64| set | set << 4 | set >> 4 | (set & 0x7777) << 1 | (set & 0xeeee) >> 1;
            (0..3).fold(1 << cells.trailing_zeros(), |set, _| around(set) & cells) == cells
        };
        let groups =
            (2..1 << 16).step_by(2).filter(|cells: &u64| cells.count_ones() == 4).filter(is_connected);
        let homes = |cells: u64| size.iter().filter(move |cell| cells >> cell.index() & 1 == 1);
        let patterns = groups
            .chain([0x0032, 0x0026, 0x0062, 0x0222, 0x0130, 0x0070, 0x0310])
            .map(|cells| Pattern::new(size, homes(cells), home).unwrap());
        let spares = patterns.filter(|pattern| !catalogue.patterns().contains(pattern)).collect();
        let recipe = AdditiveRecipe { catalogue, spares };
        let tables = AdditiveSet::tables(&recipe).into_iter().map(|pattern| Arc::new(Table::build(pattern)));
        let set = AdditiveSet::assemble(&recipe, tables.collect());
        assert!(set.has_library() && set.library().len() > 4 * PICKS);

        let automaton =
            Automaton::from_bytes(size, &complete(pruning::build(size, 8, &Unmonitored)).unwrap()).unwrap();
        // Korf's boards 2, 5 and 6, with their lengths.
        for (labels, bound) in [
            ([13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6], 55),
            ([4, 7, 14, 13, 10, 3, 9, 12, 11, 5, 6, 15, 1, 2, 8, 0], 56),
            ([14, 7, 1, 9, 12, 3, 6, 15, 8, 11, 2, 5, 10, 0, 4, 13], 52),
        ] {
            let deadline = &Deadline::new(None, None);
            let picker = Picker { set: &set, automaton: &automaton, labels: &labels, bound, deadline };
            let [picked, first] = [picker.pick().unwrap(), set.layout_of(&set.library()[..PICKS])]
                .map(|layout| pass(&picker.root(&layout).unwrap(), bound));
            assert!(!picked.1.is_empty() && picked.1 == first.1);
            assert!(3 * picked.0 < 2 * first.0, "{} against {}", picked.0, first.0);
        }
    }
}
