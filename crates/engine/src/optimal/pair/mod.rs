//! The vector kernel, for views of up to four parts such as 7-8 and 6-6-6-6.
//!
//! It searches in two views at once. With more to choose from, the general kernel searches the top
//! of the tree in all of them, and hands each node that has little slack left to the pair of its two
//! tightest views, which cut most of what all would at a fraction of the cost.

#![allow(unsafe_code)]

mod batch;
mod frontier;
mod kept;
mod lookup;
mod packing;
mod stack;
mod vector;
mod view;

use std::arch::x86_64::{__m256i, __m512i};
use std::marker::PhantomData;

use self::batch::{Pair, Scratch};
use self::frontier::PairFrontier;
use self::packing::{Nibbles, Packing, Quintets, SLACK_SHIFT};
use self::stack::Stack;
use self::vector::Vector;
use self::view::View;
pub(crate) use self::view::Views;
use super::automaton::Edge;
use super::frontier::Frontier;
use super::kernel::{Kernel, Search};
use super::lanes::Avx2;
use super::layout::Layout;
use super::node::{Level, Node, Trace};
use super::position::Position;
use crate::InstructionSet;
use crate::tables::MAX_VIEWS;

const PARTS: usize = 32;

type TopNode = Node<25, PARTS, MAX_VIEWS>;

/// `None` if the tables or the processor do not suit this kernel.
pub(super) fn start<'a>(
    limit: InstructionSet,
    root: &Position<'a>,
    levels: &'a [Level],
) -> Option<Box<dyn Search + 'a>> {
    let Views { views, nibbles } = root.layout().pairs.as_ref().filter(|_| root.layout().parts <= PARTS)?;
    let lanes = Avx2::within(limit)?;
    Some(match (limit >= InstructionSet::Avx512 && __m512i::is_supported(), nibbles) {
        (true, true) => Box::new(Relay::<__m512i, Nibbles>::new(lanes, views, root, levels)),
        (true, false) => Box::new(Relay::<__m512i, Quintets>::new(lanes, views, root, levels)),
        (false, true) => Box::new(Relay::<__m256i, Nibbles>::new(lanes, views, root, levels)),
        (false, false) => Box::new(Relay::<__m256i, Quintets>::new(lanes, views, root, levels)),
    })
}

/// `None` if the processor does not suit this kernel, or the tables do not or have more than two views.
pub(super) fn frontier<'a>(
    limit: InstructionSet,
    root: &Position<'a>,
    bound: usize,
) -> Option<Box<dyn Frontier + 'a>> {
    let Views { views, nibbles } = root.layout().pairs.as_ref().filter(|_| root.layout().views <= 2)?;
    Avx2::within(limit)?;
    Some(match (limit >= InstructionSet::Avx512 && __m512i::is_supported(), nibbles) {
        (true, true) => Box::new(PairFrontier::<__m512i, Nibbles>::new(views, root, bound)),
        (true, false) => Box::new(PairFrontier::<__m512i, Quintets>::new(views, root, bound)),
        (false, true) => Box::new(PairFrontier::<__m256i, Nibbles>::new(views, root, bound)),
        (false, false) => Box::new(PairFrontier::<__m256i, Quintets>::new(views, root, bound)),
    })
}

struct Relay<'a, V, P> {
    top: Option<Kernel<'a, Avx2, 25, PARTS, MAX_VIEWS, 4>>,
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
    levels: &'a [Level],
    stacks: Vec<Stack<P>>,
}

impl<P: Packing> Pairs<'_, P> {
    fn push(&mut self, node: &TopNode) {
        let tightest = |other: Option<usize>| {
            (0..self.views.len()).filter(|&view| Some(view) != other).min_by_key(|&view| node.slack[view])
        };
        let first = tightest(None).unwrap_or(0);
        // A view that is given up has stale parts.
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

impl<'a, V: Vector, P: Packing> Relay<'a, V, P> {
    /// The views are those of the root's layout, and packed as `P`.
    fn new(lanes: Avx2, views: &'a [View], root: &Position<'a>, levels: &'a [Level]) -> Self {
        let remaining = levels.len() - 1;
        assert!(V::is_supported() && (root.estimate().max(1)..=usize::from(u16::MAX)).contains(&remaining));
        let stacks = std::iter::repeat_with(Stack::new).take(views.len().pow(2)).collect();
        let mut pairs = Pairs { layout: root.layout(), views, levels, stacks };
        let top = (views.len() > 2).then(|| Kernel::new(lanes, root, levels));
        if top.is_none() {
            pairs.push(&Node::root(root, remaining));
        }
        let floors =
            levels.iter().map(|level| ((level.margin as u32) << SLACK_SHIFT).wrapping_sub(1)).collect();
        let edges = root.automaton().edges();
        Relay { top, pairs, edges, floors, turn: 0, vector: PhantomData }
    }

    /// Expands one stack until it has fewer than `least` nodes, and adds to the work done.
    fn run(
        &mut self,
        index: usize,
        least: usize,
        nodes: u64,
        work: &mut (u64, u64),
        solutions: &mut Vec<Trace>,
    ) {
        let (views, stack) = (self.pairs.views, &mut self.pairs.stacks[index]);
        let chosen = [&views[index / views.len()], &views[index % views.len()]];
        let pair = Pair::<V, P>::new(self.pairs.layout, chosen, self.edges);
        while stack.len >= least && solutions.is_empty() && work.0 < nodes {
            let batch = stack.len.min(P::BATCH);
            // SAFETY: `new` checked the processor, and the stack has only nodes made for these views.
            let generated = Scratch::with(|scratch| unsafe {
                pair.expand(stack, scratch, batch, &self.floors, solutions)
            });
            *work = (work.0 + generated as u64, work.1 + batch as u64);
        }
    }
}

impl<V: Vector, P: Packing> Search for Relay<'_, V, P> {
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> (u64, u64) {
        let mut work = (0, 0);
        self.turn = (self.turn + 1) % self.pairs.stacks.len();
        self.run(self.turn, 1, nodes, &mut work, solutions);
        while solutions.is_empty() && work.0 < nodes {
            let top = self.top.as_mut().filter(|top| !top.is_done());
            let least = if top.is_some() { P::BATCH } else { 1 };
            match (self.pairs.stacks.iter().position(|stack| stack.len >= least), top) {
                (Some(index), _) => self.run(index, least.div_ceil(2), nodes, &mut work, solutions),
                (None, Some(top)) => {
                    let (generated, expanded) = top.advance(1, solutions);
                    work = (work.0 + generated, work.1 + expanded);
                    top.hand_over(generated as usize, |node| self.pairs.take_if_tight(node));
                }
                (None, None) => break,
            }
        }
        work
    }

    fn shed(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        self.top.iter_mut().for_each(|top| top.shed(wanted));
        self.pairs.stacks.iter_mut().for_each(|stack| stack.shed(wanted));
    }

    fn is_done(&self) -> bool {
        self.top.iter().all(Search::is_done) && self.pairs.stacks.iter().all(|stack| stack.len == 0)
    }
}
