//! Fringe search (Björnsson et al., 2005): an iteration keeps the nodes that it cuts, and the next goes on
//! from them, the deepest first.
//!
//! Nodes within the bound are *open*. Those just beyond it are *kept*, and once the bound has risen they
//! are *waiting* to be opened.

#![allow(unsafe_code)]

use crate::columns::Columns;
use crate::expand::{Expander, Work};
use crate::nodes::{DEPTH, Nodes, Trace, status_column};
use crate::packing::{Compiled, MAX_SLACK, Packing, SLACK_SHIFT};
use crate::position::Position;
use crate::simd::Backend;

/// Whether it is compiled for each common packing. The npm package's are too short to repay their download.
pub(crate) const IS_SPECIALISED: bool = !cfg!(feature = "compact");

const BATCH: usize = 128;
/// Waiting nodes are opened to make up a batch of this many.
const LEAST_BATCH: usize = 96;
/// An open node this much deeper than those that wait is likely to reach the goal, so they wait on.
const PROMISING: usize = 8;

/// A fringe search in progress.
pub trait Fringe: Send {
    /// Expands a batch of nodes; `None` if the iteration is over. Once a call has not kept its cut
    /// nodes, later iterations are incomplete.
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> Option<Work>;

    /// Starts the next iteration, two moves further, when this one is over. Says whether it could.
    fn raise_bound(&mut self) -> bool;

    /// The memory that a kept node takes.
    fn node_bytes(&self) -> usize;
}

pub(crate) struct Search<'a, B, P> {
    expander: Expander<'a, B, P>,
    packing: Packing,
    bound: usize,
    open: Nodes,
    kept: Nodes,
    waiting: Nodes,
    /// The rows that still wait, the deepest last.
    order: Vec<u32>,
}

impl<'a, B: Backend, P: Compiled> Search<'a, B, P> {
    pub fn new(root: &Position<'a>, bound: usize) -> Self {
        let (packing, open) = (root.layout().packing, Nodes::root(root, bound));
        let [kept, waiting] = [(); 2].map(|()| {
            let mut nodes = Nodes::new(packing, open.views);
            nodes.columns = Columns::reused(nodes.columns.count());
            nodes
        });
        Search { expander: Expander::new(root), packing, bound, open, kept, waiting, order: Vec::new() }
    }

    fn open_waiting_nodes(&mut self) {
        let wanted = LEAST_BATCH.saturating_sub(self.open.len).min(self.order.len());
        let Some(&next) = self.order.last().filter(|_| wanted > 0) else { return };
        let depth = |nodes: &Nodes, row| nodes.columns.column(DEPTH)[row] as usize;
        let promising = depth(&self.waiting, next as usize) + PROMISING;
        if (0..self.open.len).any(|row| depth(&self.open, row) >= promising) {
            return;
        }
        let first = self.open.len;
        self.open.push_rows(&self.waiting, &self.order[self.order.len() - wanted..]);
        self.order.truncate(self.order.len() - wanted);
        for view in 0..self.open.views {
            let statuses =
                &mut self.open.columns.column_mut(status_column(self.packing, view))[first..][..wanted];
            statuses.iter_mut().for_each(|status| *status = status.wrapping_add(1 << SLACK_SHIFT));
        }
    }
}

impl<B: Backend, P: Compiled> Fringe for Search<'_, B, P> {
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> Option<Work> {
        self.open_waiting_nodes();
        if self.open.len == 0 {
            return None;
        }
        let kept = &mut self.kept;
        // SAFETY: every node descends from the root, and has all views.
        Some(unsafe {
            self.expander.expand_loose(
                &mut self.open,
                |open| open,
                BATCH,
                self.bound,
                solutions,
                #[inline(always)]
                |open, packing, children| {
                    let within = children.with_slack(0);
                    open.append::<B>(packing, children.rows, within);
                    if keep {
                        kept.append_uncached::<B>(packing, children.rows, children.lanes ^ within);
                    }
                },
            )
        })
    }

    fn raise_bound(&mut self) -> bool {
        assert!(self.open.len == 0 && self.order.is_empty());
        if self.bound / 2 >= MAX_SLACK {
            return false;
        }
        self.bound += 2;
        std::mem::swap(&mut self.kept, &mut self.waiting);
        self.kept.len = 0;
        self.order = sorted_rows(&self.waiting.columns.column(DEPTH)[..self.waiting.len], self.bound);
        true
    }

    fn node_bytes(&self) -> usize {
        size_of::<u32>() * self.open.columns.count()
    }
}

impl<B, P> Drop for Search<'_, B, P> {
    fn drop(&mut self) {
        self.kept.columns.leave_for_reuse();
        self.waiting.columns.leave_for_reuse();
    }
}

/// The rows by their depths, which are below `limit`. A sort by comparison would cost as much as the search.
fn sorted_rows(depths: &[u32], limit: usize) -> Vec<u32> {
    let mut ends = vec![0; limit];
    depths.iter().for_each(|&depth| ends[depth as usize] += 1);
    (1..limit).for_each(|depth| ends[depth] += ends[depth - 1]);
    let mut rows = vec![0; depths.len()];
    for (row, &depth) in (0..).zip(depths) {
        ends[depth as usize] -= 1;
        rows[ends[depth as usize]] = row;
    }
    rows
}
