//! Expanding a batch of nodes, with a vector lane for each child.
//!
//! Each stage is a short loop over the whole batch that does not branch on entries, so that cache misses
//! overlap. A node is *tight* if it has no slack, and *loose* if it has some. Four nodes in five are tight,
//! and most of their children are cut; so those are looked up in the tight view before they are made.
//! No child of a loose node is cut, so they are made at once.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::marker::PhantomData;
use std::ops::AddAssign;

use taquin_pdb::internal::{cells_of, prefetch};

use crate::automaton::State;
use crate::columns::{Columns, Cursor, Selection};
use crate::layout::Layout;
use crate::lookup::{Lookups, Queries};
use crate::nodes::{DEPTH, Nodes, PATH, STATE, Trace, view_column};
use crate::packing::{Compiled, Packing, SLACK_SHIFT};
use crate::position::Position;
use crate::simd::{Backend, Vector};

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

/// A listed move is four times its parent's row, plus its bit in the parent's state. The list is in order.
const MOVE: usize = 0;
/// Beside a move that lowers the first view's estimate, the new word of the part that it changes.
const PART_WORD: usize = 1;
/// Ends the list: it is further from any move than a vector reaches.
const END: u32 = i32::MAX as u32;

/// An automaton of this size stays in the cache.
const CACHED_BYTES: usize = 256 << 10;

/// The number of bits in each set of moves.
const COUNTS: [u32; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// A vector of children that have been looked up, and are not the goal.
pub(crate) struct Children<B> {
    pub rows: Cursor,
    pub lanes: u32,
    /// The status with the least slack.
    status: Vector<B>,
}

impl<B: Backend> Children<B> {
    /// The lanes that have at least this much slack in every view.
    #[inline(always)]
    pub fn with_slack(&self, slack: usize) -> u32 {
        self.lanes & !self.status.is_below((slack as u32) << SLACK_SHIFT).bits()
    }
}

pub(crate) struct Expander<'a, B, P> {
    layout: &'a Layout,
    successors: &'a [[u8; 4]],
    moves: Columns,
    lookups: Lookups<'a>,
    /// The children of loose nodes, until their slack is known.
    children: Nodes,
    kinds: PhantomData<fn(B, P)>,
}

/// The moves of one batch, and where their parents and their queries are.
#[derive(Clone, Copy)]
struct Batch<'a> {
    layout: &'a Layout,
    moves: Cursor,
    count: usize,
    parents: Cursor,
    queries: Queries<'a>,
}

impl<'a, B: Backend, P: Compiled> Expander<'a, B, P> {
    pub fn new(root: &Position<'a>) -> Self {
        let layout = root.layout();
        assert!(B::is_supported() && P::PACKING.is_none_or(|packing| packing == layout.packing));
        Expander {
            layout,
            successors: root.automaton().successors(),
            moves: Columns::new(2),
            lookups: Lookups::new(layout),
            children: Nodes::new(layout.packing, layout.catalogue.view_count()),
            kinds: PhantomData,
        }
    }

    #[inline(always)]
    pub fn packing(layout: &Layout) -> Packing {
        P::PACKING.unwrap_or(layout.packing)
    }

    /// Pops up to `most` nodes, and gives their children to `sort`, or those that are the goal to
    /// `solutions`. `sort` gets `stacks` back, from which `parents` picks the nodes.
    ///
    /// # Safety
    /// The nodes descend from the root.
    #[inline(always)]
    pub unsafe fn expand_loose<S>(
        &mut self,
        stacks: &mut S,
        parents: impl FnOnce(&mut S) -> &mut Nodes,
        most: usize,
        bound: usize,
        solutions: &mut Vec<Trace>,
        mut sort: impl FnMut(&mut S, Packing, Children<B>),
    ) -> Work {
        let parents = parents(stacks);
        let views = parents.views;
        let (batch, work) = self.list_moves(parents, most);
        if batch.count == 0 {
            return work;
        }
        self.children.views = views;
        self.children.columns.reserve(batch.count);
        B::enable(
            #[inline(always)]
            || {
                let children = self.children.columns.cursor();
                Self::make_children(batch, children, views, 0);
                self.look_up(batch, children, views, 0);
            },
        );
        B::enable(
            #[inline(always)]
            || {
                for row in (0..batch.count).step_by(B::LANES) {
                    let rows = self.children.columns.cursor().at_row(row);
                    let status = Self::correct(batch, rows, row, views, 0);
                    let lanes = Self::lanes(batch, row);
                    let reach = rows.load::<B>(DEPTH) + (status >> SLACK_SHIFT << 1);
                    let goals = lanes & !(status.is_below(0) | reach.is_below(bound as u32)).bits();
                    sort(
                        stacks,
                        Self::packing(batch.layout),
                        Children { rows, lanes: lanes ^ goals, status },
                    );
                    if goals != 0 {
                        report(&self.children, row, goals, solutions);
                    }
                }
            },
        );
        work
    }

    /// Pops up to `most` nodes that have no slack in their first view, and pushes the children that it lets
    /// pass. Those that another view cuts are pushed with no moves.
    ///
    /// # Safety
    /// The nodes descend from the root, and both stacks have the same number of views.
    #[inline(always)]
    pub unsafe fn expand_tight(
        &mut self,
        parents: &mut Nodes,
        children: &mut Nodes,
        most: usize,
        bound: usize,
        solutions: &mut Vec<Trace>,
    ) -> Work {
        let (mut batch, work) = self.list_moves(parents, most);
        if batch.count > 0 {
            batch.count = B::enable(
                #[inline(always)]
                || Self::keep_falling_moves(batch),
            );
        }
        if batch.count == 0 {
            return work;
        }
        let (first, views) = (children.len, children.views);
        children.len += batch.count;
        children.columns.reserve(children.len);
        B::enable(
            #[inline(always)]
            || {
                let rows = children.columns.cursor().at_row(first);
                Self::make_children(batch, rows, views, 1);
                self.look_up(batch, rows, views, 1);
                for row in (0..batch.count).step_by(B::LANES) {
                    let rows = children.columns.cursor().at_row(first + row);
                    let is_cut = Self::correct(batch, rows, row, views, 1).is_below(0);
                    let goes_on = rows.load::<B>(DEPTH).is_below(bound as u32);
                    rows.store(STATE, rows.load(STATE) & goes_on & !is_cut);
                    let goals = Self::lanes(batch, row) & !(goes_on | is_cut).bits();
                    if goals != 0 {
                        report(children, first + row, goals, solutions);
                    }
                }
            },
        );
        work
    }

    /// Pops the parents, whose words stay where they are until the stack is next used.
    #[inline(always)]
    unsafe fn list_moves(&mut self, parents: &mut Nodes, most: usize) -> (Batch<'a>, Work) {
        let popped = parents.len.min(most);
        parents.len -= popped;
        let parents = parents.columns.cursor().at_row(parents.len);
        self.moves.reserve(4 * popped);
        let moves = self.moves.cursor();
        let (count, expanded) = B::enable(
            #[inline(always)]
            || {
                // The spare lanes have no moves.
                parents.at_row(popped).fill::<B>(STATE, 0);
                let lanes = Vector::<B>::lane_numbers();
                let (mut count, mut expanded) = (0, 0);
                for first in (0..4 * popped).step_by(B::LANES) {
                    let candidates = lanes + first as u32;
                    let states = parents.at_row(first / 4).load(STATE).permute(lanes >> 2);
                    let allowed = states.has((candidates & 3).power_of_two()).bits();
                    moves.at_row(count).store(MOVE, candidates.permute(lanes.compression(allowed)));
                    count += allowed.count_ones() as usize;
                }
                for row in (0..popped).step_by(B::LANES) {
                    expanded += u64::from(parents.at_row(row).load::<B>(STATE).has(15).bits().count_ones());
                }
                (count, expanded)
            },
        );
        let batch =
            Batch { layout: self.layout, moves, count, parents, queries: self.lookups.reserve(count) };
        (batch, Work { generated: count as u64, expanded })
    }

    /// Calls `visit` with the first row, the moves' bits and the parents of each run of moves whose parents
    /// one vector holds. The lanes after the run hold junk, which the next run overwrites.
    #[inline(always)]
    unsafe fn each_run(batch: Batch, mut visit: impl FnMut(usize, Vector<B>, Selection<B>)) {
        batch.moves.at_row(batch.count).fill::<B>(MOVE, END);
        let mut row = 0;
        while row < batch.count {
            let list = batch.moves.at_row(row);
            let first = *list.pointer(MOVE) / 4;
            let moves = list.load::<B>(MOVE);
            let indexes = (moves >> 2) - first;
            let length = indexes.is_below(B::LANES as u32).bits().count_ones();
            visit(row, moves & 3, Selection { rows: batch.parents.at_row(first as usize), indexes });
            row += length as usize;
        }
    }

    /// Shortens the list to the moves that lower the first view's estimate, and returns their number.
    #[inline(always)]
    unsafe fn keep_falling_moves(batch: Batch) -> usize {
        let packing = Self::packing(batch.layout);
        Self::each_run(
            batch,
            #[inline(always)]
            |row, bit, parents| {
                let parents = parents.at_column(view_column(packing, 0));
                let moved = packing.slide(&batch.layout.geometry, parents, bit ^ State::FLIP, None, None);
                batch.queries.ask(packing, row, moved);
            },
        );
        batch.queries.locate::<B>(packing, batch.count);
        batch.queries.read::<B>(packing, batch.count);
        let mut kept = 0;
        for row in (0..batch.count).step_by(B::LANES) {
            let answers = batch.queries.answers::<B>(row);
            let lanes = Self::lanes(batch, row) & answers.rose.equals(0).bits();
            let indexes = answers.rose.compression(lanes);
            let list = batch.moves.at_row(kept);
            list.store(MOVE, batch.moves.at_row(row).load(MOVE).permute(indexes));
            list.store(PART_WORD, answers.word.permute(indexes));
            kept += lanes.count_ones() as usize;
        }
        kept
    }

    /// Writes a child for each move, and asks about it in the views from `first_asked` on.
    #[inline(always)]
    unsafe fn make_children(batch: Batch, children: Cursor, views: usize, first_asked: usize) {
        let (packing, geometry) = (Self::packing(batch.layout), &batch.layout.geometry);
        Self::each_run(
            batch,
            #[inline(always)]
            |row, bit, parents| {
                let children = children.at_row(row);
                let depth = parents.load(DEPTH);
                let direction = bit ^ State::FLIP;
                // For now, the place of the child's state among the successors.
                let state = parents.load(STATE);
                let earlier = (state & (bit.power_of_two() - 1)).look_up_16(&COUNTS);
                children.store(STATE, (state >> State::MOVE_BITS) + earlier);
                children.store(DEPTH, depth + 1);
                for half in 0..2 {
                    let step = direction << (depth + depth - 32 * half as u32);
                    children.store(PATH + half, parents.load(PATH + half) | step);
                }
                for view in 0..first_asked {
                    let first = view_column(packing, view);
                    let known = Some(batch.moves.at_row(row).load(PART_WORD));
                    packing.slide(
                        geometry,
                        parents.at_column(first),
                        direction,
                        known,
                        Some(children.at_column(first)),
                    );
                }
                for view in first_asked..views {
                    let first = view_column(packing, view);
                    let children = Some(children.at_column(first));
                    let moved = packing.slide(geometry, parents.at_column(first), direction, None, children);
                    batch.queries.of_view(view).ask(packing, row, moved);
                }
            },
        );
    }

    #[inline(always)]
    unsafe fn look_up(&self, batch: Batch, children: Cursor, views: usize, first_asked: usize) {
        let packing = Self::packing(batch.layout);
        let successors = self.successors.as_ptr();
        if size_of_val(self.successors) > CACHED_BYTES {
            children.each_index::<B>(STATE, batch.count, |_, place| prefetch(successors.add(place)));
        }
        for view in first_asked..views {
            batch.queries.of_view(view).locate::<B>(packing, batch.count);
        }
        children.gather::<B>(STATE, batch.count, |place| u32::from_ne_bytes(*successors.add(place)));
        for view in first_asked..views {
            batch.queries.of_view(view).read::<B>(packing, batch.count);
        }
    }

    /// Takes the answers into a vector of children. Returns the least of their statuses in those views.
    #[inline(always)]
    unsafe fn correct(
        batch: Batch,
        children: Cursor,
        row: usize,
        views: usize,
        first_asked: usize,
    ) -> Vector<B> {
        let packing = Self::packing(batch.layout);
        let mut least = children.load::<B>(DEPTH).splat(i32::MAX as u32);
        for view in first_asked..views {
            let answers = batch.queries.of_view(view).answers(row);
            let words = children.at_column(view_column(packing, view));
            least = least.min(packing.correct(words, answers.part, answers.rose));
        }
        least
    }

    /// The lanes of the vector at `row` that hold a move.
    #[inline(always)]
    fn lanes(batch: Batch, row: usize) -> u32 {
        ((1u64 << (batch.count - row).min(B::LANES)) - 1) as u32
    }
}

#[cold]
fn report(nodes: &Nodes, row: usize, lanes: u32, solutions: &mut Vec<Trace>) {
    solutions.extend(cells_of(lanes.into()).map(|lane| nodes.trace(row + lane)));
}
