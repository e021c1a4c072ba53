//! The vector kernel's way to hold the nodes of a fringe search.

#![allow(unsafe_code)]

use super::batch::{Pair, Scratch};
use super::cut_nodes::CutNodes;
use super::packing::Packing;
use super::simd::Vector;
use super::stack::Stack;
use super::view::View;
use crate::fringe::{NodeLists, Waiting};
use crate::node::{Node, Trace};
use crate::position::Position;
use crate::search::Work;

pub(super) struct VectorLists<'a, V, P> {
    pair: Pair<'a, V, P>,
    /// One for each depth up to the bound; none has a margin.
    floors: Vec<u32>,
    open: Stack<P>,
    kept: CutNodes<P>,
    waiting: CutNodes<P>,
}

impl<'a, V: Vector, P: Packing> VectorLists<'a, V, P> {
    /// The one or two views are those of the root's layout, and packed as `P`.
    pub fn new(views: &'a [View], root: &Position<'a>, bound: usize) -> Self {
        assert!(V::is_supported() && (root.estimate().max(1)..=usize::from(u16::MAX)).contains(&bound));
        let chosen = [0, views.len() - 1];
        let mut open = Stack::new();
        open.push_node(&Node::root(root, bound), root.layout(), views, chosen);
        VectorLists {
            pair: Pair::new(root.layout(), chosen.map(|view| &views[view]), root.automaton().edges()),
            floors: vec![u32::MAX; bound + 1],
            open,
            kept: CutNodes::new(),
            waiting: CutNodes::new(),
        }
    }
}

impl<V: Vector, P: Packing> NodeLists for VectorLists<'_, V, P> {
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> Work {
        let batch = self.open.len.min(P::BATCH);
        assert!(batch > 0);
        let (pair, open) = (&self.pair, &mut self.open);
        // SAFETY: `new` checked the processor, and the stack has only nodes made for these views, short of the bound.
        let generated = Scratch::with(|scratch| unsafe {
            if keep {
                pair.expand_keeping(open, &mut self.kept, scratch, batch, &self.floors, solutions)
            } else {
                pair.expand(open, scratch, batch, &self.floors, solutions)
            }
        });
        Work { generated: generated as u64, expanded: batch as u64 }
    }

    fn open_count(&self) -> usize {
        self.open.len
    }

    fn deepest(&self) -> usize {
        self.open.depths().iter().copied().max().unwrap_or(0) as usize
    }

    fn raise(&mut self) -> Waiting {
        self.floors.extend([u32::MAX; 2]);
        self.waiting = std::mem::replace(&mut self.kept, CutNodes::new());
        Waiting::sorted(&self.waiting.depths, self.floors.len())
    }

    fn open(&mut self, places: &[u32]) {
        self.waiting.copy_raised(places, &mut self.open);
    }

    fn node_bytes(&self) -> usize {
        size_of::<u32>() * Stack::<P>::COLUMNS
    }
}
