//! What the kernels have in common.

use std::ops::AddAssign;
use std::rc::Rc;

use crate::node::{REMEMBERED, Trace};
use crate::position::Position;

/// A greater margin could overflow a slack.
const MAX_MARGIN: i8 = 64;

/// Counts of nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Children that were looked up.
    pub generated: u64,
    /// Nodes whose children were.
    pub expanded: u64,
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Work) {
        self.generated += more.generated;
        self.expanded += more.expanded;
    }
}

/// A depth-first search in progress.
pub trait DepthFirst {
    /// Generates about `nodes` nodes, or fewer if it runs out or finds solutions.
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> Work;

    /// Takes the nodes that `wanted` picks off the stack.
    fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool);

    /// Whether no node is left.
    fn is_done(&self) -> bool;

    /// The instructions that it runs on.
    fn instructions(&self) -> crate::InstructionSet;
}

/// What one depth allows.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub margin: i8,
    /// What a move from this depth is multiplied by to enter a node's path.
    pub path_weight: u64,
}

/// One level for each depth from the root to the bound, which is beyond the root and within its reach.
pub(crate) fn levels(root: &Position, margins: impl IntoIterator<Item = i8>) -> Rc<[Level]> {
    let level = |(depth, margin): (usize, i8)| {
        assert!((0..=MAX_MARGIN).contains(&margin));
        Level { margin, path_weight: if depth < REMEMBERED { 1 << (2 * depth) } else { 0 } }
    };
    let levels: Rc<[Level]> = margins.into_iter().enumerate().map(level).collect();
    assert!((root.estimate().max(1) + 1..=usize::from(u16::MAX)).contains(&levels.len()));
    levels
}
