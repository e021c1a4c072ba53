//! A stack of nodes.
//!
//! A node's *slack* in a view is half of what the bound leaves after its depth and that view's estimate.
//! A move keeps it or lowers it by one, and a node is cut once any slack is negative.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use taquin_pdb::internal::prefetch;
use taquin_state::Move;

use crate::catalogue::MAX_VIEWS;
use crate::columns::{Columns, Cursor, Selection};
use crate::packing::{Packing, SLACK_SHIFT};
use crate::position::Position;
use crate::simd::{Backend, MAX_LANES};

/// A node remembers this many moves from the kernel's root.
pub const REMEMBERED: usize = 32;

/// The automaton's state.
pub(crate) const STATE: usize = 0;
pub(crate) const DEPTH: usize = 1;
/// The path takes two columns, and the words of each view follow.
pub(crate) const PATH: usize = 2;

/// The column of a view's first word.
#[inline(always)]
pub(crate) fn view_column(packing: Packing, view: usize) -> usize {
    PATH + 2 + view * packing.words()
}

#[inline(always)]
pub(crate) fn status_column(packing: Packing, view: usize) -> usize {
    view_column(packing, view) + packing.status_word()
}

/// A node as the rest of the search sees it.
#[derive(Clone, Copy)]
pub struct Trace {
    /// The first [`REMEMBERED`] moves, two bits each from the lowest.
    pub path: u64,
    /// The number of moves from the root.
    pub depth: usize,
    /// The least of its views'.
    pub slack: i32,
}

impl Trace {
    /// As many of its first moves as it remembers.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        (0..self.depth.min(REMEMBERED)).map(move |place| Move::ALL[(self.path >> (2 * place)) as usize % 4])
    }
}

/// Each node is *sound*: its state is one of the automaton's or 0, that state has the blank where every
/// view has it, and each view's words are those of a board. The kernel's memory safety rests on that, and
/// no entry of a table can change it.
pub(crate) struct Nodes {
    pub columns: Columns,
    pub len: usize,
    pub views: usize,
    packing: Packing,
}

impl Nodes {
    pub fn new(packing: Packing, views: usize) -> Self {
        Nodes { columns: Columns::new(view_column(packing, views)), len: 0, views, packing }
    }

    /// A stack of one node in all of its views. Its estimate is at most `bound`.
    pub fn root(root: &Position, bound: usize) -> Self {
        let layout = root.layout();
        let mut nodes = Nodes::new(layout.packing, layout.catalogue.view_count());
        let mut row = vec![root.state().0, 0, 0, 0];
        (0..nodes.views).for_each(|view| row.extend(root.pack(view, bound)));
        nodes.len = 1;
        nodes.columns.reserve(1);
        row.into_iter().enumerate().for_each(|(column, word)| nodes.columns.column_mut(column)[0] = word);
        nodes
    }

    /// Pushes some nodes of a stack that has the same columns.
    pub fn push_rows(&mut self, source: &Nodes, rows: &[u32]) {
        self.columns.reserve(self.len + rows.len());
        for column in 0..self.columns.count() {
            let (source, target) = (source.columns.column(column), self.columns.column_mut(column));
            target[self.len..].iter_mut().zip(rows).for_each(|(word, &row)| *word = source[row as usize]);
        }
        self.len += rows.len();
    }

    pub fn trace(&self, row: usize) -> Trace {
        let word = |column| self.columns.column(column)[row];
        let slack = |view| word(status_column(self.packing, view)) as i32 >> SLACK_SHIFT;
        Trace {
            path: u64::from(word(PATH)) | u64::from(word(PATH + 1)) << 32,
            depth: word(DEPTH) as usize,
            slack: (0..self.views).map(slack).min().unwrap_or(0),
        }
    }

    /// Removes the nodes that `wanted` picks.
    pub fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        let kept: Vec<usize> = (0..self.len).filter(|&row| !wanted(self.trace(row))).collect();
        for column in 0..self.columns.count() {
            let words = self.columns.column_mut(column);
            kept.iter().enumerate().for_each(|(new, &old)| words[new] = words[old]);
        }
        self.len = kept.len();
    }

    /// Pushes some lanes of a vector of nodes, in their first `self.views` views.
    ///
    /// # Safety
    /// Those nodes are sound, are packed like these, and have that many views.
    #[inline(always)]
    pub unsafe fn append<B: Backend>(&mut self, packing: Packing, rows: Cursor, lanes: u32) {
        let (source, target) = self.begin_append::<B>(rows, lanes);
        for view in 0..self.views {
            let first = view_column(packing, view);
            let (source, target) = (source.at_column(first), target.at_column(first));
            for word in 0..packing.words() {
                target.store(word, source.load(word));
            }
        }
    }

    /// As [`append`](Self::append), for a stack that outgrows the cache. The processor does not foresee the
    /// stores to so many columns, so each column's next cache lines are asked for.
    #[inline(always)]
    pub unsafe fn append_uncached<B: Backend>(&mut self, packing: Packing, rows: Cursor, lanes: u32) {
        const LINES_AHEAD: usize = 3;
        let line = self.len / MAX_LANES;
        if (self.len + lanes.count_ones() as usize) / MAX_LANES > line {
            let ahead = self.columns.cursor().at_row((line + LINES_AHEAD) * MAX_LANES);
            (0..view_column(packing, self.views)).for_each(|column| prefetch(ahead.pointer(column)));
        }
        self.append::<B>(packing, rows, lanes);
    }

    /// As [`append`](Self::append), but each node keeps those of its `views` that have the least slack,
    /// the tightest first.
    #[inline(always)]
    pub unsafe fn append_tightest<B: Backend>(
        &mut self,
        packing: Packing,
        rows: Cursor,
        views: usize,
        lanes: u32,
    ) {
        const VIEW_BITS: u32 = MAX_VIEWS.ilog2();
        let (source, target) = self.begin_append::<B>(rows, lanes);
        let mut last = source.indexes.splat(u32::MAX);
        for place in 0..self.views {
            let mut least = last.splat(i32::MAX as u32);
            for view in 0..views {
                let slack = rows.load::<B>(status_column(packing, view)) >> SLACK_SHIFT;
                let key = slack << VIEW_BITS | view as u32;
                least = key.exceeds(last).select(key.min(least), least);
            }
            last = least;
            let chosen = least & ((1 << VIEW_BITS) - 1);
            let mut words = [last; Packing::MAX_WORDS];
            let words = &mut words[..packing.words()];
            for view in 0..views {
                let (rows, is_chosen) =
                    (rows.at_column(view_column(packing, view)), chosen.equals(view as u32));
                for (word, value) in words.iter_mut().enumerate() {
                    *value = is_chosen.select(rows.load(word), *value);
                }
            }
            let target = target.at_column(view_column(packing, place));
            for (word, value) in words.iter().enumerate() {
                target.store(word, value.permute(source.indexes));
            }
        }
    }

    /// Pushes all but the views.
    #[inline(always)]
    unsafe fn begin_append<B: Backend>(&mut self, rows: Cursor, lanes: u32) -> (Selection<B>, Cursor) {
        self.columns.reserve(self.len + B::LANES);
        let source = Selection { rows, indexes: rows.load::<B>(STATE).compression(lanes) };
        let target = self.columns.cursor().at_row(self.len);
        for column in [STATE, DEPTH, PATH, PATH + 1] {
            target.store(column, source.load(column));
        }
        self.len += lanes.count_ones() as usize;
        (source, target)
    }
}
