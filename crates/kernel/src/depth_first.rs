//! A depth-first search, a batch of nodes at a time.
//!
//! Nodes lie on one stack for each slack. The few with much slack are looked up in every view. As its
//! slack runs out, a node keeps only its tightest views: they cut most of what all would in its subtree,
//! at a fraction of the cost.

#![allow(unsafe_code)]

use crate::expand::{Expander, Work};
use crate::nodes::{Nodes, Trace};
use crate::packing::Compiled;
use crate::position::Position;
use crate::simd::{Backend, InstructionSet};

/// Whether it is compiled for each common packing.
pub(crate) const IS_SPECIALISED: bool = true;

/// The views that a node keeps with no slack, and with one unit. With more it keeps them all.
const KEPT_VIEWS: [usize; 2] = [2, 3];
/// With more views than this, as when partitions are picked for the board, it pays to keep more.
const MANY_VIEWS: usize = 14;
const KEPT_OF_MANY_VIEWS: [usize; 2] = [3, 5];
/// The most nodes in a batch: tight ones, those with one unit of slack, and the rest. Larger batches
/// have fewer mispredicted branches, until their words outgrow the cache.
const BATCHES: [usize; 3] = [256, 96, 64];

/// A depth-first search in progress.
pub trait DepthFirst: Send {
    /// Generates about `nodes` nodes, or fewer if it runs out or finds solutions.
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> Work;

    /// Takes the nodes that `wanted` picks off the stacks. It is asked only about nodes with slack.
    fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool);

    /// Whether no node is left.
    fn is_done(&self) -> bool;

    /// The instructions that it runs on.
    fn instructions(&self) -> InstructionSet;
}

pub(crate) struct Search<'a, B, P> {
    expander: Expander<'a, B, P>,
    bound: usize,
    /// A stack for each slack from 0. The last is also for any greater slack, and for the root.
    stacks: Vec<Nodes>,
    /// Tight children cannot replace their parents in place, so two stacks take turns.
    spare: Nodes,
}

impl<'a, B: Backend, P: Compiled> Search<'a, B, P> {
    pub fn new(root: &Position<'a>, bound: usize) -> Self {
        let top = Nodes::root(root, bound);
        let stack = |views: usize| Nodes::new(root.layout().packing, views.min(top.views));
        let kept = if top.views > MANY_VIEWS { KEPT_OF_MANY_VIEWS } else { KEPT_VIEWS };
        let spare = stack(kept[0]);
        let mut stacks = vec![stack(kept[0])];
        stacks.extend(kept[1..].iter().filter(|&&views| views < top.views).map(|&views| stack(views)));
        stacks.push(top);
        Search { expander: Expander::new(root), bound, stacks, spare }
    }

    /// The stack to expand: the tightest that can fill half a batch, or else the loosest that has a node.
    fn choose(&mut self) -> Option<usize> {
        if self.stacks[0].len < self.spare.len.min(BATCHES[0] / 2) {
            std::mem::swap(&mut self.stacks[0], &mut self.spare);
        }
        let is_full = |&slack: &usize| self.stacks[slack].len >= BATCHES[slack.min(2)] / 2;
        (0..self.stacks.len()).find(is_full).or_else(|| self.stacks.iter().rposition(|stack| stack.len > 0))
    }

    fn expand_tight(&mut self, solutions: &mut Vec<Trace>) -> Work {
        std::mem::swap(&mut self.stacks[0], &mut self.spare);
        // SAFETY: every node descends from the root, and the two stacks were made alike.
        unsafe {
            self.expander.expand_tight(
                &mut self.spare,
                &mut self.stacks[0],
                BATCHES[0],
                self.bound,
                solutions,
            )
        }
    }

    fn expand_loose(&mut self, level: usize, solutions: &mut Vec<Trace>) -> Work {
        let views = self.stacks[level].views;
        // SAFETY: every node descends from the root, and no stack has more views than a looser one.
        unsafe {
            self.expander.expand_loose(
                &mut self.stacks,
                |stacks| &mut stacks[level],
                BATCHES[level.min(2)],
                self.bound,
                solutions,
                #[inline(always)]
                |stacks, packing, children| {
                    let mut placed = children.with_slack(level);
                    stacks[level].append::<B>(packing, children.rows, placed);
                    for slack in (0..level).rev() {
                        let lanes = children.with_slack(slack) ^ placed;
                        if lanes != 0 {
                            stacks[slack].append_tightest::<B>(packing, children.rows, views, lanes);
                        }
                        placed |= lanes;
                    }
                },
            )
        }
    }
}

impl<B: Backend, P: Compiled> DepthFirst for Search<'_, B, P> {
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> Work {
        let mut work = Work::default();
        while solutions.is_empty() && work.generated < nodes {
            work += match self.choose() {
                Some(0) => self.expand_tight(solutions),
                Some(level) => self.expand_loose(level, solutions),
                None => break,
            };
        }
        work
    }

    fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        self.stacks[1..].iter_mut().for_each(|stack| stack.remove_if(wanted));
    }

    fn is_done(&self) -> bool {
        self.stacks.iter().chain([&self.spare]).all(|stack| stack.len == 0)
    }

    fn instructions(&self) -> InstructionSet {
        B::INSTRUCTIONS
    }
}
