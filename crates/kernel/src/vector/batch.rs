//! One batch of the vector kernel: a vector lane for each child.
//!
//! A child is looked up first in its *lead* view, the one with less slack, and in the other only if
//! the lead lets it pass. Safety rests on the invariants of the scalar kernel, and on one more: each
//! node on the stack has a move, so the parents of a vector of children lie within a vector of the first.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::cell::Cell;
use std::marker::PhantomData;

use super::cut_nodes::CutNodes;
use super::lookup::{Places, Queries, Tables};
use super::packing::{MAX_PARTS, MAX_WORDS, Nibbles, Packing, SLACK_SHIFT, Slide};
use super::simd::Vector;
use super::stack::{DEPTH, EDGE, MAX_COLUMNS, PATH, Stack};
use super::view::View;
use crate::automaton::Edge;
use crate::layout::{Layout, SLOTS};
use crate::node::Trace;
use crate::prefetch::prefetch;
use taquin_pdb::internal::cells_of;

/// Room for a batch's children, and for the last vector's spare lanes.
pub(super) const ROOM: usize = 4 * Nibbles::BATCH + 16;

pub(super) type Column = [u32; ROOM];

#[repr(C, align(64))]
pub(super) struct Scratch {
    parents: Column,
    /// The lead view: 0 or 1.
    leads: Column,
    /// Each child's query in its lead view, and in the other.
    queries: [Queries; 2],
    /// The second queries of the children that the lead view lets pass, and whose they are.
    wanted: Queries,
    owners: Column,
    /// Where the lead and the second queries point.
    places: [Places; 2],
    /// Each child's entry in its lead view and in the other, in the lowest bit.
    entries: [Column; 2],
    /// The children's words, as if every distance had risen.
    children: [Column; MAX_COLUMNS],
}

thread_local! {
    /// Clearing a new one for each kernel would cost a short search a twentieth of its time.
    static SPARE_SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    /// Lends this thread's scratch, which holds nothing of use between batches.
    #[inline(always)]
    pub fn with<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
        // SAFETY: it is made of integers.
        let new = || unsafe { Box::new_zeroed().assume_init() };
        // A thread that is ending has no spare.
        let mut scratch = SPARE_SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_else(new);
        let result = work(&mut scratch);
        let _ = SPARE_SCRATCH.try_with(|spare| spare.set(Some(scratch)));
        result
    }

    /// The part that each of a vector of lead or second queries is for, and its entry in the lowest bit.
    #[inline(always)]
    unsafe fn found<V: Vector>(&self, order: usize, at: usize) -> [V; 2] {
        let query = V::load(self.queries[order][1].as_ptr().add(at));
        let entry = V::load(self.entries[order].as_ptr().add(at));
        [query.shr(V::splat(16)).and(V::splat(MAX_PARTS as u32 - 1)), entry]
    }
}

/// What stays the same from batch to batch.
pub(super) struct Pair<'a, V, P> {
    views: [&'a View; 2],
    edges: &'a [Edge],
    tables: Tables<'a>,
    kinds: PhantomData<(V, P)>,
}

impl<'a, V: Vector, P: Packing> Pair<'a, V, P> {
    /// The views are the layout's, and packed as `P`.
    pub fn new(layout: &'a Layout, views: [&'a View; 2], edges: &'a [Edge]) -> Self {
        Pair { views, edges, tables: Tables::new(layout, views), kinds: PhantomData }
    }

    /// Replaces the top `batch` nodes by their children, and returns how many it looked up.
    /// `floors` has the greatest status that is cut, for each depth up to the bound.
    ///
    /// # Safety
    /// `V` is supported; `batch` is 1 to `P::BATCH` and the stack has that many nodes; and they are sound
    /// nodes for these views, edges and floors.
    #[inline(always)]
    pub unsafe fn expand(
        &self,
        stack: &mut Stack<P>,
        scratch: &mut Scratch,
        batch: usize,
        floors: &[u32],
        solutions: &mut Vec<Trace>,
    ) -> usize {
        let count = self.list_moves(stack, scratch, batch);
        V::enable(
            #[inline(always)]
            || self.make_children::<false>(stack, scratch, count),
        );
        let wanted = V::enable(
            #[inline(always)]
            || {
                self.read_all(scratch, 0, count);
                self.sift(scratch, count, floors)
            },
        );
        V::enable(
            #[inline(always)]
            || {
                let (seconds, owners) = (&mut scratch.entries[1], &scratch.owners);
                self.tables.read(&scratch.wanted, &scratch.places[1], wanted, |index, entry| {
                    *seconds.get_unchecked_mut(*owners.get_unchecked(index) as usize) = entry;
                });
                Self::push_survivors(stack, None, scratch, count, floors, solutions);
            },
        );
        count
    }

    /// As [`expand`](Self::expand), but the children that are cut go to `kept`, so all get both look-ups.
    #[inline(always)]
    pub unsafe fn expand_keeping(
        &self,
        stack: &mut Stack<P>,
        kept: &mut CutNodes<P>,
        scratch: &mut Scratch,
        batch: usize,
        floors: &[u32],
        solutions: &mut Vec<Trace>,
    ) -> usize {
        let count = self.list_moves(stack, scratch, batch);
        V::enable(
            #[inline(always)]
            || self.make_children::<true>(stack, scratch, count),
        );
        for edge in scratch.children[EDGE].get_unchecked(..count) {
            self.prefetch_moves(edge);
        }
        V::enable(
            #[inline(always)]
            || {
                self.read_all(scratch, 0, count);
                self.read_all(scratch, 1, count);
                Self::push_survivors(stack, Some(kept), scratch, count, floors, solutions);
            },
        );
        count
    }

    #[inline(always)]
    unsafe fn prefetch_moves(&self, edge: &u32) {
        prefetch(self.edges.as_ptr().add(std::ptr::from_ref(edge).cast::<Edge>().read().offset()));
    }

    /// Pops the batch, which stays in place until its children are pushed, and counts those.
    #[inline(always)]
    unsafe fn list_moves(&self, stack: &mut Stack<P>, scratch: &mut Scratch, batch: usize) -> usize {
        const { assert!(4 * P::BATCH + V::LANES <= ROOM) };
        stack.reserve(3 * batch + V::LANES);
        stack.len -= batch;
        let (edges, parents) = (scratch.children[EDGE].as_mut_ptr(), scratch.parents.as_mut_ptr());
        let last_edges = stack.words.as_ptr().add(EDGE * stack.stride + stack.len).cast::<Edge>();
        let mut count = 0;
        for (parent, edge) in std::slice::from_raw_parts(last_edges, batch).iter().enumerate() {
            edges
                .add(count)
                .cast::<Edge>()
                .copy_from_nonoverlapping(self.edges.as_ptr().add(edge.offset()), 4);
            parents.add(count).cast::<[u32; 4]>().write([parent as u32; 4]);
            count += edge.count();
        }
        // The spare lanes repeat the last child, so that they too stay within the tables.
        for column in [edges, parents] {
            std::slice::from_raw_parts_mut(column.add(count), V::LANES).fill(*column.add(count - 1));
        }
        count
    }

    /// With `BOTH`, view 0 leads, and the second queries start at once too.
    #[inline(always)]
    unsafe fn make_children<const BOTH: bool>(&self, stack: &Stack<P>, scratch: &mut Scratch, count: usize) {
        let (n, stride) = (V::splat, stack.stride);
        for at in (0..count).step_by(V::LANES) {
            let first = *scratch.parents.get_unchecked(at);
            let (parents, columns) = (
                V::load(scratch.parents.as_ptr().add(at)).sub(n(first)),
                stack.words.as_ptr().add(stack.len + first as usize),
            );
            let children = scratch.children.as_mut_ptr().cast::<u32>().add(at);
            let edge = V::load(children.add(EDGE * ROOM));
            let (direction, to) = (edge.and(n(3)), edge.shr(n(2)).and(n(31)));
            let from = to.add(V::load(self.views[0].strides.as_ptr()).permute(direction));
            let depth = V::load(columns.add(DEPTH * stride)).permute(parents);
            depth.add(n(1)).store(children.add(DEPTH * ROOM));
            for half in 0..2 {
                let path = V::load(columns.add((PATH + half) * stride)).permute(parents);
                path.or(direction.shl(depth.add(depth).sub(n(32 * half as u32))))
                    .store(children.add((PATH + half) * ROOM));
            }
            let (mut statuses, mut cells, mut details) = ([edge; 2], [edge; 2], [edge; 2]);
            for (number, view) in self.views.into_iter().enumerate() {
                let mut words = [edge; MAX_WORDS];
                for (word, value) in words[..P::WORDS].iter_mut().enumerate() {
                    *value = V::load(columns.add(Stack::<P>::column(number, word) * stride)).permute(parents);
                }
                let (from, to) = (Self::look_up(&view.cells, from), Self::look_up(&view.cells, to));
                let moved = P::slide(
                    view,
                    &mut words,
                    Slide { from, to, signs: V::load(view.signs.as_ptr()).permute(direction) },
                );
                let status = &mut words[P::WORDS - 1];
                *status = status.add(n(1).shl(moved.part.shl(n(2)))).sub(n(1 << SLACK_SHIFT));
                let table = moved.part.add(n((MAX_PARTS * number) as u32));
                let place = table.shl(n(16)).or(Self::look_up(&view.shifts, from).shl(n(24)));
                (statuses[number], cells[number], details[number]) =
                    (*status, moved.cells, moved.rank.and(n(0xffff)).or(place));
                for (word, value) in words[..P::WORDS].iter().enumerate() {
                    value.store(children.add(Stack::<P>::column(number, word) * ROOM));
                }
            }
            let lead = if BOTH { n(0) } else { statuses[1].sub(statuses[0]).shr(n(31)) };
            lead.store(scratch.leads.as_mut_ptr().add(at));
            let (cells, details) = (exchanged(cells, lead), exchanged(details, lead));
            for (order, queries) in scratch.queries.iter_mut().enumerate() {
                cells[order].store(queries[0].as_mut_ptr().add(at));
                details[order].store(queries[1].as_mut_ptr().add(at));
            }
        }
        for order in 0..=usize::from(BOTH) {
            self.tables.locate::<V, P>(&scratch.queries[order], &mut scratch.places[order], count);
        }
    }

    /// The byte of a table for each lane's cell.
    #[inline(always)]
    unsafe fn look_up(table: &[u8; SLOTS], cells: V) -> V {
        let (n, halves) = (V::splat, table.as_chunks().0);
        // An index with its top bit set gives 0, so each half answers for its own cells alone.
        let low = V::table(&halves[0]).shuffle_bytes(cells.add(n(0x8080_8070)));
        if P::CELLS <= 16 {
            low
        } else {
            low.or(V::table(&halves[1]).shuffle_bytes(cells.add(n(0x9090_90f0))))
        }
    }

    /// Reads every child's lead entry, or its second.
    #[inline(always)]
    unsafe fn read_all(&self, scratch: &mut Scratch, order: usize, count: usize) {
        let entries = &mut scratch.entries[order];
        self.tables.read(&scratch.queries[order], &scratch.places[order], count, |index, entry| {
            *entries.get_unchecked_mut(index) = entry;
        });
    }

    /// The greatest status that is cut at each depth.
    #[inline(always)]
    unsafe fn floor(floors: &[u32], depth: V) -> V {
        let probing = *floors.get_unchecked(0) != u32::MAX;
        if probing { depth.gather(floors.as_ptr()) } else { V::splat(u32::MAX) }
    }

    /// A status that took a part's distance to have risen, corrected by its entry.
    #[inline(always)]
    unsafe fn settled(status: V, part: V, entry: V) -> V {
        let n = V::splat;
        let high_bit = part.shl(n(2)).add(n(1));
        let fell = entry.xor(status.shr(high_bit)).and(n(1));
        status.xor(fell.shl(high_bit)).add(fell.shl(n(SLACK_SHIFT))).and(n(P::STATUS_MASK))
    }

    /// Asks for the second entries of the children that the first let pass, and returns their number.
    #[inline(always)]
    unsafe fn sift(&self, scratch: &mut Scratch, count: usize, floors: &[u32]) -> usize {
        let mut wanted = 0;
        for at in (0..count).step_by(V::LANES) {
            let children = scratch.children.as_ptr().cast::<u32>().add(at);
            let statuses = [
                V::load(children.add(Stack::<P>::status(0) * ROOM)),
                V::load(children.add(Stack::<P>::status(1) * ROOM)),
            ];
            let ([status, _], [part, entry]) =
                (exchanged(statuses, V::load(scratch.leads.as_ptr().add(at))), scratch.found(0, at));
            let alive = Self::settled(status, part, entry)
                .greater(Self::floor(floors, V::load(children.add(DEPTH * ROOM))));
            let alive = alive & ((1 << (count - at).min(V::LANES)) - 1);
            let packing = V::packing(alive);
            for (seconds, packed) in scratch.queries[1].iter().zip(&mut scratch.wanted) {
                V::load(seconds.as_ptr().add(at)).permute(packing).store(packed.as_mut_ptr().add(wanted));
            }
            packing.add(V::splat(at as u32)).store(scratch.owners.as_mut_ptr().add(wanted));
            wanted += alive.count_ones() as usize;
        }
        for &owner in scratch.owners.get_unchecked(..wanted) {
            self.prefetch_moves(scratch.children[EDGE].get_unchecked(owner as usize));
        }
        self.tables.locate::<V, P>(&scratch.wanted, &mut scratch.places[1], wanted);
        wanted
    }

    /// A child that its lead view cuts has no second entry, and is cut whatever stands in for it.
    #[inline(always)]
    unsafe fn push_survivors(
        stack: &mut Stack<P>,
        mut kept: Option<&mut CutNodes<P>>,
        scratch: &mut Scratch,
        count: usize,
        floors: &[u32],
        solutions: &mut Vec<Trace>,
    ) {
        let (n, words, stride, mut len) = (V::splat, stack.words.as_mut_ptr(), stack.stride, stack.len);
        for at in (0..count).step_by(V::LANES) {
            let ([first, second], lead) =
                ([scratch.found::<V>(0, at), scratch.found(1, at)], V::load(scratch.leads.as_ptr().add(at)));
            let (parts, entries) =
                (exchanged([first[0], second[0]], lead), exchanged([first[1], second[1]], lead));
            let children = scratch.children.as_mut_ptr().cast::<u32>().add(at);
            let depth = V::load(children.add(DEPTH * ROOM));
            let (floor, lanes) = (Self::floor(floors, depth), (1 << (count - at).min(V::LANES)) - 1);
            let mut alive = lanes;
            for view in 0..2 {
                let column = children.add(Stack::<P>::status(view) * ROOM);
                let status = Self::settled(V::load(column), parts[view], entries[view]);
                status.store(column);
                alive &= status.greater(floor);
            }
            let arrived = alive & depth.greater(n(floors.len() as u32 - 2));
            if arrived != 0 {
                let trace = |lane: usize| Stack::<P>::trace(|column| *children.add(column * ROOM + lane));
                solutions.extend(cells_of(arrived.into()).map(trace));
            }
            let movable = lanes & V::load(children.add(EDGE * ROOM)).and(n(Edge::COUNT_MASK)).greater(n(0));
            if let Some(kept) = &mut kept {
                kept.push::<V>(children, movable & !alive);
            }
            alive &= movable & !arrived;
            let packing = V::packing(alive);
            for column in 0..Stack::<P>::COLUMNS {
                V::load(children.add(column * ROOM)).permute(packing).store(words.add(column * stride + len));
            }
            len += alive.count_ones() as usize;
        }
        stack.len = len;
    }
}

/// The two, exchanged in the lanes where `exchange` is 1.
#[inline(always)]
unsafe fn exchanged<V: Vector>([a, b]: [V; 2], exchange: V) -> [V; 2] {
    let difference = a.xor(b).and(V::splat(0).sub(exchange));
    [a.xor(difference), b.xor(difference)]
}
