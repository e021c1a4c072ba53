//! The vector kernel, for views of up to four parts such as 7-8 and 6-6-6-6.
//!
//! It searches in two views at once. With more to choose from, the scalar kernel searches the top
//! of the tree in all of them, and hands each node that has little slack left to the pair of its two
//! tightest views, which cut most of what all would at a fraction of the cost.

#![allow(unsafe_code)]

mod batch;
mod cut_nodes;
mod fringe;
mod lookup;
mod packing;
mod simd;
mod stack;
mod view;

use std::arch::x86_64::{__m256i, __m512i};
use std::marker::PhantomData;
use std::rc::Rc;

use self::batch::{Pair, Scratch};
use self::fringe::VectorLists;
use self::packing::{Nibbles, Packing, Quintets, SLACK_SHIFT};
use self::simd::Vector;
use self::stack::{PARTS, Stack, TopNode};
use self::view::View;
use crate::automaton::Edge;
use crate::catalogue::MAX_VIEWS;
use crate::fringe::NodeLists;
use crate::lanes::{Avx2, InstructionSet};
use crate::layout::Layout;
use crate::node::{Node, Trace};
use crate::position::Position;
use crate::scalar::ScalarKernel;
use crate::search::{DepthFirst, Level, Work};

pub(crate) use self::view::PackedViews;

/// Boxes a `$kind` for the widest vectors allowed and the views' packing.
macro_rules! boxed {
    ($kind:ident, $limit:expr, $packed:expr, $($argument:expr),*) => {
        match ($limit >= InstructionSet::Avx512 && __m512i::is_supported(), $packed.nibbles) {
            (true, true) => Box::new($kind::<__m512i, Nibbles>::new($($argument),*)),
            (true, false) => Box::new($kind::<__m512i, Quintets>::new($($argument),*)),
            (false, true) => Box::new($kind::<__m256i, Nibbles>::new($($argument),*)),
            (false, false) => Box::new($kind::<__m256i, Quintets>::new($($argument),*)),
        }
    };
}

/// `None` if the tables do not suit this kernel.
pub(crate) fn depth_first<'a>(
    lanes: Avx2,
    limit: InstructionSet,
    root: &Position<'a>,
    levels: &Rc<[Level]>,
) -> Option<Box<dyn DepthFirst + 'a>> {
    let packed = root.layout().pairs.as_ref().filter(|_| root.layout().parts <= PARTS)?;
    Some(boxed!(VectorSearch, limit, packed, lanes, &packed.views, root, levels.clone()))
}

/// `None` if the tables do not suit this kernel, or have more than two views.
pub(crate) fn fringe<'a>(
    limit: InstructionSet,
    root: &Position<'a>,
    bound: usize,
) -> Option<Box<dyn NodeLists + 'a>> {
    let packed = root.layout().pairs.as_ref().filter(|_| root.layout().views <= 2)?;
    Some(boxed!(VectorLists, limit, packed, &packed.views, root, bound))
}

struct VectorSearch<'a, V, P> {
    top: Option<ScalarKernel<'a, Avx2, 25, PARTS, MAX_VIEWS, 4>>,
    pairs: Pairs<'a, P>,
    edges: &'a [Edge],
    floors: Vec<u32>,
    /// The stack whose turn it is to be emptied, so that no node waits for ever for a full batch.
    turn: usize,
    vector: PhantomData<V>,
}

/// A stack for each pair of views.
struct Pairs<'a, P> {
    layout: &'a Layout,
    views: &'a [View],
    levels: Rc<[Level]>,
    stacks: Vec<Stack<P>>,
}

impl<P: Packing> Pairs<'_, P> {
    fn push(&mut self, node: &TopNode) {
        let tightest = |other: Option<usize>| {
            (0..self.views.len()).filter(|&view| Some(view) != other).min_by_key(|&view| node.slack[view])
        };
        let first = tightest(None).unwrap_or(0);
        // A view that is dropped has stale parts.
        let second = tightest(Some(first)).filter(|&view| node.is_in_use(view)).unwrap_or(first);
        let chosen = [first.min(second), first.max(second)];
        self.stacks[chosen[0] * self.views.len() + chosen[1]].push_node(
            node,
            self.layout,
            self.views,
            chosen,
        );
    }

    fn take_if_tight(&mut self, node: &TopNode) -> bool {
        let tight = node.trace().slack - self.levels[usize::from(node.depth)].margin <= P::HAND_OVER_AT;
        if tight {
            self.push(node);
        }
        tight
    }
}

impl<'a, V: Vector, P: Packing> VectorSearch<'a, V, P> {
    /// The views are those of the root's layout, and packed as `P`.
    fn new(lanes: Avx2, views: &'a [View], root: &Position<'a>, levels: Rc<[Level]>) -> Self {
        let remaining = levels.len() - 1;
        assert!(V::is_supported() && (root.estimate().max(1)..=usize::from(u16::MAX)).contains(&remaining));
        let stacks = std::iter::repeat_with(Stack::new).take(views.len().pow(2)).collect();
        let mut pairs = Pairs { layout: root.layout(), views, levels: levels.clone(), stacks };
        let top = (views.len() > 2).then(|| ScalarKernel::new(lanes, root, levels.clone()));
        if top.is_none() {
            pairs.push(&Node::root(root, remaining));
        }
        let floors =
            levels.iter().map(|level| ((level.margin as u32) << SLACK_SHIFT).wrapping_sub(1)).collect();
        let edges = root.automaton().edges();
        VectorSearch { top, pairs, edges, floors, turn: 0, vector: PhantomData }
    }

    /// Expands one stack until it has fewer than `least` nodes, and adds to the work done.
    fn run(&mut self, index: usize, least: usize, nodes: u64, work: &mut Work, solutions: &mut Vec<Trace>) {
        let (views, stack) = (self.pairs.views, &mut self.pairs.stacks[index]);
        let chosen = [&views[index / views.len()], &views[index % views.len()]];
        let pair = Pair::<V, P>::new(self.pairs.layout, chosen, self.edges);
        while stack.len >= least && solutions.is_empty() && work.generated < nodes {
            let batch = stack.len.min(P::BATCH);
            // SAFETY: `new` checked the processor, and the stack has only nodes made for these views.
            let generated = Scratch::with(|scratch| unsafe {
                pair.expand(stack, scratch, batch, &self.floors, solutions)
            });
            *work += Work { generated: generated as u64, expanded: batch as u64 };
        }
    }
}

impl<V: Vector, P: Packing> DepthFirst for VectorSearch<'_, V, P> {
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> Work {
        let mut work = Work::default();
        self.turn = (self.turn + 1) % self.pairs.stacks.len();
        self.run(self.turn, 1, nodes, &mut work, solutions);
        while solutions.is_empty() && work.generated < nodes {
            let top = self.top.as_mut().filter(|top| !top.is_done());
            let least = if top.is_some() { P::BATCH } else { 1 };
            match (self.pairs.stacks.iter().position(|stack| stack.len >= least), top) {
                (Some(index), _) => self.run(index, least.div_ceil(2), nodes, &mut work, solutions),
                (None, Some(top)) => {
                    let batch = top.advance(1, solutions);
                    work += batch;
                    top.hand_over(batch.generated as usize, |node| self.pairs.take_if_tight(node));
                }
                (None, None) => break,
            }
        }
        work
    }

    fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        self.top.iter_mut().for_each(|top| top.remove_if(wanted));
        self.pairs.stacks.iter_mut().for_each(|stack| stack.remove_if(wanted));
    }

    fn is_done(&self) -> bool {
        self.top.iter().all(DepthFirst::is_done) && self.pairs.stacks.iter().all(|stack| stack.len == 0)
    }

    fn instructions(&self) -> InstructionSet {
        V::INSTRUCTIONS
    }
}
