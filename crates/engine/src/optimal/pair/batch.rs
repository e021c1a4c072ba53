//! One batch of the pair kernel: a vector lane for each child.
//!
//! A child is looked up first in its *lead* view, the one with less slack, and in the other only if
//! the lead lets it pass. Safety rests on the invariants of the general kernel, and on one more: each
//! node on the stack has a move, so the parents of a vector of children lie within a vector of the first.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::marker::PhantomData;
use std::ops::Range;

use taquin_pdb::Table;
use taquin_pdb::internal::QuickIndex;

use super::packing::{MAX_PARTS, MAX_WORDS, Packing, SLACK_SHIFT, Slide};
use super::stack::{DEPTH, EDGE, MAX_COLUMNS, PATH, Stack};
use super::vector::Vector;
use super::view::View;
use crate::optimal::automaton::Edge;
use crate::optimal::layout::{Layout, SLOTS};
use crate::optimal::node::Trace;
use crate::prefetch::prefetch;

/// The most nodes in a batch.
pub(super) const BATCH: usize = 48;
/// Room for their children, and for the last vector's spare lanes.
const ROOM: usize = 4 * BATCH + 16;

type Column = [u32; ROOM];

/// What to look up. The first word has the occupied cells. The second has 16 bits of rank, a byte for
/// the table (`MAX_PARTS` times the view, plus the part), and one for the shift of the blank's region.
type Probes = [Column; 2];

#[repr(C, align(64))]
pub(super) struct Scratch {
    parents: Column,
    /// The lead view: 0 or 1.
    leads: Column,
    /// Each child's probe in its lead view, and in the other.
    probes: [Probes; 2],
    /// The second probes of the children that the lead view lets pass, and whose they are.
    wanted: Probes,
    owners: Column,
    /// The bytes that the probes under way point to.
    addresses: [*const u8; ROOM],
    /// Those bytes, for each child's lead view and the other.
    bytes: [Column; 2],
    /// The children's words, as if every distance had risen.
    children: [Column; MAX_COLUMNS],
}

impl Scratch {
    pub fn new() -> Box<Self> {
        // SAFETY: it is made of integers and raw pointers.
        unsafe { Box::new_zeroed().assume_init() }
    }

    /// The part that each of a vector of lead or second probes is for, and its entry in the lowest bit.
    #[inline(always)]
    unsafe fn found<V: Vector>(&self, order: usize, at: usize) -> [V; 2] {
        let probe = V::load(self.probes[order][1].as_ptr().add(at));
        let entry = V::load(self.bytes[order].as_ptr().add(at)).shr(probe.and(V::splat(7)));
        [probe.shr(V::splat(16)).and(V::splat(MAX_PARTS as u32 - 1)), entry]
    }
}

/// What a probe needs of one table.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Target<'a> {
    table: &'a Table,
    /// Null if the table is read on demand.
    rows: *const u8,
    row_bytes: usize,
    high: *const u32,
    words: *const u64,
}

/// What stays the same from batch to batch.
pub(super) struct Pair<'a, V, P> {
    layout: &'a Layout,
    views: [&'a View; 2],
    edges: &'a [Edge],
    /// For each depth up to the bound, the greatest status that is cut.
    floors: &'a [u32],
    targets: [Target<'a>; 2 * MAX_PARTS],
    kinds: PhantomData<(V, P)>,
}

impl<'a, V: Vector, P: Packing> Pair<'a, V, P> {
    /// The views are the layout's, and packed as `P`.
    pub fn new(layout: &'a Layout, views: [&'a View; 2], edges: &'a [Edge], floors: &'a [u32]) -> Self {
        let target = |number: usize| {
            let tables = &views[number / MAX_PARTS].tables;
            let table = &*tables[(number % MAX_PARTS).min(tables.len() - 1)];
            let index = table.shapes().quick().expect("a layout's tables have quick indexes");
            let (rows, row_bytes) =
                (table.whole().map_or(std::ptr::null(), <[u8]>::as_ptr), table.pattern().row_bytes());
            Target { table, rows, row_bytes, high: index.high.as_ptr(), words: index.words.as_ptr() }
        };
        Pair { layout, views, edges, floors, targets: std::array::from_fn(target), kinds: PhantomData }
    }

    /// Replaces the top `batch` nodes by their children, and returns how many it looked up.
    ///
    /// # Safety
    /// `V` is supported; `batch` is 1 to `BATCH` and the stack has that many nodes; and they are sound
    /// nodes for these views, edges and floors.
    #[inline(always)]
    pub unsafe fn expand(
        &self,
        stack: &mut Stack<P>,
        scratch: &mut Scratch,
        batch: usize,
        solutions: &mut Vec<Trace>,
    ) -> usize {
        stack.reserve(ROOM);
        stack.len -= batch;
        let count = self.list_moves(stack, scratch, batch);
        V::enable(
            #[inline(always)]
            || self.make_children(stack, scratch, count),
        );
        let leads = &mut scratch.bytes[0];
        self.read(&scratch.probes[0], &scratch.addresses[..count], |index, byte| {
            *leads.get_unchecked_mut(index) = byte
        });
        let wanted = V::enable(
            #[inline(always)]
            || self.sift(scratch, count),
        );
        let (seconds, owners) = (&mut scratch.bytes[1], &scratch.owners);
        self.read(&scratch.wanted, &scratch.addresses[..wanted], |index, byte| {
            *seconds.get_unchecked_mut(*owners.get_unchecked(index) as usize) = byte;
        });
        V::enable(
            #[inline(always)]
            || self.push_survivors(stack, scratch, count, solutions),
        );
        count
    }

    #[inline(always)]
    unsafe fn list_moves(&self, stack: &Stack<P>, scratch: &mut Scratch, batch: usize) -> usize {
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

    #[inline(always)]
    unsafe fn make_children(&self, stack: &Stack<P>, scratch: &mut Scratch, count: usize) {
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
            let lead = statuses[1].sub(statuses[0]).shr(n(31));
            lead.store(scratch.leads.as_mut_ptr().add(at));
            let (cells, details) = (exchanged(cells, lead), exchanged(details, lead));
            for (order, probes) in scratch.probes.iter_mut().enumerate() {
                cells[order].store(probes[0].as_mut_ptr().add(at));
                details[order].store(probes[1].as_mut_ptr().add(at));
            }
            self.locate(&scratch.probes[0], &mut scratch.addresses, at..at + V::LANES);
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

    /// Finds the entries of some probes, and starts to fetch them. Gathers would be no faster.
    #[inline(always)]
    unsafe fn locate(&self, probes: &Probes, addresses: &mut [*const u8; ROOM], range: Range<usize>) {
        let (direct, low) = (self.layout.direct.as_ptr(), self.layout.low);
        for index in range {
            // Volatile, or the compiler extracts the lanes one by one, which is slower than loading them.
            let (set, details) = (
                probes[0].as_ptr().add(index).read_volatile() as usize,
                probes[1].as_ptr().add(index).cast::<u8>(),
            );
            let (rank, table, shift) = (
                details.cast::<u16>().read_volatile(),
                details.add(2).read_volatile(),
                details.add(3).read_volatile(),
            );
            let target = self.targets.get_unchecked(usize::from(table));
            let word = match P::CELLS {
                ..=16 => *direct.add(set),
                _ => *target.words.add(
                    *target.high.add(set >> QuickIndex::LOW_BITS) as usize
                        + usize::from(low[set % low.len()]),
                ),
            };
            let address = target
                .rows
                .wrapping_add(QuickIndex::decode(word, shift) * target.row_bytes + usize::from(rank / 8));
            prefetch(address);
            *addresses.get_unchecked_mut(index) = address;
        }
    }

    /// Gives `take` the index and the byte of each probe that has been located.
    #[inline(always)]
    unsafe fn read(&self, probes: &Probes, addresses: &[*const u8], mut take: impl FnMut(usize, u32)) {
        // Debug builds take the checked path.
        if self.layout.on_demand || cfg!(debug_assertions) {
            for (index, (address, details)) in addresses.iter().zip(&probes[1]).enumerate() {
                let target = &self.targets[usize::from(details.to_le_bytes()[2])];
                take(index, (*target.table.byte(address.addr() - target.rows.addr())).into());
            }
        } else {
            addresses.iter().enumerate().for_each(|(index, &address)| take(index, (*address).into()));
        }
    }

    /// The greatest status that is cut at each depth.
    #[inline(always)]
    unsafe fn floor(&self, depth: V) -> V {
        let probing = *self.floors.get_unchecked(0) != u32::MAX;
        if probing { depth.gather(self.floors.as_ptr()) } else { V::splat(u32::MAX) }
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
    unsafe fn sift(&self, scratch: &mut Scratch, count: usize) -> usize {
        let mut wanted = 0;
        for at in (0..count).step_by(V::LANES) {
            let children = scratch.children.as_ptr().cast::<u32>().add(at);
            let statuses = [
                V::load(children.add(Stack::<P>::status(0) * ROOM)),
                V::load(children.add(Stack::<P>::status(1) * ROOM)),
            ];
            let ([status, _], [part, entry]) =
                (exchanged(statuses, V::load(scratch.leads.as_ptr().add(at))), scratch.found(0, at));
            let alive =
                Self::settled(status, part, entry).greater(self.floor(V::load(children.add(DEPTH * ROOM))));
            let alive = alive & ((1 << (count - at).min(V::LANES)) - 1);
            let packing = V::packing(alive);
            for (seconds, packed) in scratch.probes[1].iter().zip(&mut scratch.wanted) {
                V::load(seconds.as_ptr().add(at)).permute(packing).store(packed.as_mut_ptr().add(wanted));
            }
            packing.add(V::splat(at as u32)).store(scratch.owners.as_mut_ptr().add(wanted));
            wanted += alive.count_ones() as usize;
        }
        for &owner in scratch.owners.get_unchecked(..wanted) {
            let edge = scratch.children[EDGE].as_ptr().add(owner as usize).cast::<Edge>().read();
            prefetch(self.edges.as_ptr().add(edge.offset()));
        }
        self.locate(&scratch.wanted, &mut scratch.addresses, 0..wanted);
        wanted
    }

    /// A child that its lead view cuts has no second entry, and is cut whatever stands in for it.
    #[inline(always)]
    unsafe fn push_survivors(
        &self,
        stack: &mut Stack<P>,
        scratch: &mut Scratch,
        count: usize,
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
            let (floor, mut alive) = (self.floor(depth), (1 << (count - at).min(V::LANES)) - 1);
            for view in 0..2 {
                let column = children.add(Stack::<P>::status(view) * ROOM);
                let status = Self::settled(V::load(column), parts[view], entries[view]);
                status.store(column);
                alive &= status.greater(floor);
            }
            let arrived = alive & depth.greater(n(self.floors.len() as u32 - 2));
            if arrived != 0 {
                let trace = |lane: usize| Stack::<P>::trace(|column| *children.add(column * ROOM + lane));
                solutions.extend(crate::tables::bits(arrived.into()).map(trace));
            }
            alive &= !arrived & V::load(children.add(EDGE * ROOM)).and(n(Edge::COUNT_MASK)).greater(n(0));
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
