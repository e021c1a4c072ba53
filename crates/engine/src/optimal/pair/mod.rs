//! The vector kernel for boards of up to 16 cells whose views have two parts, such as 7-8.
//!
//! It searches in two views at once. With more to choose from, the general kernel searches the top
//! of the tree in all of them, and hands each node that has little slack left to the pair of its two
//! tightest views, which cut nearly as much as all would.

#![allow(unsafe_code)]

mod batch;
mod stack;
mod vector;
mod view;

use std::arch::x86_64::{__m256i, __m512i};
use std::marker::PhantomData;

use self::batch::{BATCH, Pair, Scratch};
use self::stack::Stack;
use self::vector::Vector;
pub(crate) use self::view::Views;
use super::automaton::Edge;
use super::kernel::{Kernel, Search};
use super::lanes::Avx2;
use super::node::{Level, Node, Trace};
use super::position::Position;
use crate::InstructionSet;

const PARTS: usize = 32;
const VIEWS: usize = 16;
/// A node with at most this much slack over the margin goes to a pair.
const HAND_OVER_AT: i8 = 2;

type TopNode = Node<16, PARTS, VIEWS>;

/// `None` if the tables or the processor do not suit this kernel.
pub(super) fn start<'a>(
    limit: InstructionSet,
    root: &Position<'a>,
    levels: &'a [Level],
) -> Option<Box<dyn Search + 'a>> {
    let shared = root.layout().pairs.as_ref().filter(|shared| shared.views.len() <= VIEWS)?;
    let lanes = Avx2::detect().filter(|_| limit >= InstructionSet::Avx2)?;
    if limit >= InstructionSet::Avx512 && __m512i::is_supported() {
        Some(Box::new(Relay::<__m512i>::new(lanes, shared, root, levels)))
    } else {
        Some(Box::new(Relay::<__m256i>::new(lanes, shared, root, levels)))
    }
}

struct Relay<'a, V> {
    top: Option<Kernel<'a, Avx2, 16, PARTS, VIEWS, 3>>,
    pairs: Pairs<'a>,
    words: &'a [u64],
    edges: &'a [Edge],
    floors: Vec<u32>,
    scratch: Box<Scratch>,
    /// The stack whose turn it is to be emptied, so that no node waits for ever for a full batch.
    turn: usize,
    vector: PhantomData<V>,
}

/// A stack for each pair of views.
struct Pairs<'a> {
    shared: &'a Views,
    levels: &'a [Level],
    cells: usize,
    stacks: Vec<Stack>,
}

impl Pairs<'_> {
    fn push(&mut self, node: &TopNode) {
        let views = &self.shared.views;
        let tightest = |other: Option<usize>| {
            (0..views.len()).filter(|&view| Some(view) != other).min_by_key(|&view| node.slack[view])
        };
        let first = tightest(None).unwrap_or(0);
        // A view that is given up has stale parts.
        let second = tightest(Some(first)).filter(|&view| node.is_in_use(view)).unwrap_or(first);
        let chosen = [first.min(second), first.max(second)];
        let [[a, b, c, d], [e, f, g, h]] =
            chosen.map(|view| views[view].words(&node.labels[..self.cells], &node.parts, node.slack[view]));
        let row = [
            a,
            b,
            c,
            d,
            e,
            f,
            g,
            h,
            node.depth.into(),
            node.path as u32,
            (node.path >> 32) as u32,
            node.edge.bits(),
        ];
        if node.edge.count() > 0 {
            self.stacks[chosen[0] * views.len() + chosen[1]].push(row);
        }
    }

    fn take_if_tight(&mut self, node: &TopNode) -> bool {
        let tight = node.trace().slack - self.levels[usize::from(node.depth)].margin <= HAND_OVER_AT;
        if tight {
            self.push(node);
        }
        tight
    }
}

impl<'a, V: Vector> Relay<'a, V> {
    fn new(lanes: Avx2, shared: &'a Views, root: &Position<'a>, levels: &'a [Level]) -> Self {
        assert!(V::is_supported());
        let (views, remaining) = (shared.views.len(), levels.len() - 1);
        assert!((root.estimate().max(1)..=usize::from(u16::MAX)).contains(&remaining));
        let stacks = std::iter::repeat_with(Stack::default).take(views * views).collect();
        let mut pairs = Pairs { shared, levels, cells: root.layout().cells, stacks };
        let top = (views > 2).then(|| Kernel::new(lanes, root, levels));
        if top.is_none() {
            pairs.push(&Node::root(root, remaining));
        }
        let floor = |level: &Level| ((level.margin as u32) << view::SLACK_SHIFT).wrapping_sub(1);
        Relay {
            top,
            pairs,
            words: &root.layout().direct,
            edges: root.automaton().edges(),
            floors: levels.iter().map(floor).collect(),
            scratch: Scratch::new(),
            turn: 0,
            vector: PhantomData,
        }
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
        let (shared, stack) = (self.pairs.shared, &mut self.pairs.stacks[index]);
        let views = [index / shared.views.len(), index % shared.views.len()].map(|view| &shared.views[view]);
        let pair = Pair::new(shared, self.words, views, self.edges, &self.floors);
        while stack.len >= least && solutions.is_empty() && work.0 < nodes {
            let batch = stack.len.min(BATCH);
            // SAFETY: `new` checked the processor, and the stack has only nodes made for these views.
            let generated = unsafe { pair.expand::<V>(stack, &mut self.scratch, batch, solutions) };
            *work = (work.0 + generated as u64, work.1 + batch as u64);
        }
    }
}

impl<V: Vector> Search for Relay<'_, V> {
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> (u64, u64) {
        let mut work = (0, 0);
        self.turn = (self.turn + 1) % self.pairs.stacks.len();
        self.run(self.turn, 1, nodes, &mut work, solutions);
        while solutions.is_empty() && work.0 < nodes {
            let top = self.top.as_mut().filter(|top| !top.is_done());
            let least = if top.is_some() { BATCH } else { 1 };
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
