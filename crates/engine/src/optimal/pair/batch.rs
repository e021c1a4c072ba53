//! One batch of the pair kernel: a vector lane for each child, looked up in both views.
//!
//! Safety rests on the invariants of the general kernel, and on one more: each node on the stack has
//! at least one move, so the parents of a vector of children lie within a vector of the first.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use taquin_pdb::internal::QuickIndex;

use super::stack::{COLUMNS, DEPTH, EDGE, PATH, Stack, trace};
use super::vector::Vector;
use super::view::{RESIDUE_SHIFT, SLACK_SHIFT, View, Views, WORDS};
use crate::optimal::automaton::Edge;
use crate::optimal::lanes::prefetch;
use crate::optimal::node::Trace;

/// The most nodes in a batch.
pub(super) const BATCH: usize = 48;
/// Room for their children, and for the last vector's spare lanes.
const ROOM: usize = 4 * BATCH + 16;

/// The factorial of each code's label is `SMALL + 120 * LARGE`.
const SMALL: [u8; 16] = [0, 1, 1, 2, 6, 24, 120, 0, 1, 1, 2, 6, 24, 120, 0, 0];
const LARGE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 6, 42];
/// Copies each lane's lowest byte to its others.
const LOWEST: [u8; 16] = [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12];

#[repr(C, align(64))]
pub(super) struct Scratch {
    /// The children's words, as if every distance had risen.
    children: [[u32; ROOM]; COLUMNS],
    parents: [u32; ROOM],
    /// For each view: 0 where the smaller part moved, 1 where the larger did.
    parts: [[u32; ROOM]; 2],
    /// 0 or 1: the view with less slack, which is looked up first.
    leads: [u32; ROOM],
    /// Each child's probe in its lead view, and in the other.
    probes: [Probes; 2],
    /// The second probes of the children that the lead view lets pass, and whose they are.
    wanted: Probes,
    owners: [u32; ROOM],
    /// The bytes that the probes under way point to.
    addresses: [*const u8; ROOM],
    /// Those bytes, for each child's lead view and the other.
    bytes: [[u32; ROOM]; 2],
}

/// What to look up. The first word has the occupied cells, then the rank; the second has a byte for
/// the table (twice the view plus the part), then one for the shift of the blank's region.
type Probe<V> = [V; 2];
type Probes = Probe<[u32; ROOM]>;

impl Scratch {
    pub fn new() -> Box<Self> {
        // SAFETY: it is made of integers and raw pointers.
        unsafe { Box::new_zeroed().assume_init() }
    }

    /// The entries that a vector of lead or second probes found, in the lowest bit.
    #[inline(always)]
    unsafe fn value<V: Vector>(&self, order: usize, at: usize) -> V {
        let rank = V::load(self.probes[order][0].as_ptr().add(at)).shr(V::splat(16));
        V::load(self.bytes[order].as_ptr().add(at)).shr(rank.and(V::splat(7)))
    }
}

/// What stays the same from batch to batch.
pub(super) struct Pair<'a> {
    shared: &'a Views,
    views: [&'a View; 2],
    edges: &'a [Edge],
    /// For each depth up to the bound, the greatest status that is cut.
    floors: &'a [u32],
    /// The word of each set of cells.
    words: &'a [u64],
    /// The four tables, null where one is read on demand, and the lengths of their rows.
    rows: [*const u8; 4],
    row_bytes: [usize; 4],
}

impl<'a> Pair<'a> {
    pub fn new(
        shared: &'a Views,
        words: &'a [u64],
        views: [&'a View; 2],
        edges: &'a [Edge],
        floors: &'a [u32],
    ) -> Self {
        let tables: [_; 4] = std::array::from_fn(|table| &views[table / 2].tables[table % 2]);
        let rows = tables.map(|table| table.whole().map_or(std::ptr::null(), <[u8]>::as_ptr));
        Pair {
            shared,
            views,
            edges,
            floors,
            words,
            rows,
            row_bytes: tables.map(|table| table.pattern().row_bytes()),
        }
    }

    /// Replaces the top `batch` nodes by their children, and returns how many it looked up.
    ///
    /// # Safety
    /// `V` is supported; `batch` is 1 to `BATCH` and the stack has that many nodes; and they are sound
    /// nodes for these views, edges and floors.
    #[inline(always)]
    pub unsafe fn expand<V: Vector>(
        &self,
        stack: &mut Stack,
        scratch: &mut Scratch,
        batch: usize,
        solutions: &mut Vec<Trace>,
    ) -> usize {
        stack.reserve(ROOM);
        stack.len -= batch;
        let count = self.list_moves::<V>(stack, scratch, batch);
        V::enable(
            #[inline(always)]
            || self.make_children::<V>(stack, scratch, count),
        );
        let leads = &mut scratch.bytes[0];
        self.read(&scratch.probes[0], &scratch.addresses[..count], |index, byte| {
            *leads.get_unchecked_mut(index) = byte
        });
        let wanted = V::enable(
            #[inline(always)]
            || self.sift::<V>(scratch, count),
        );
        let (seconds, owners) = (&mut scratch.bytes[1], &scratch.owners);
        self.read(&scratch.wanted, &scratch.addresses[..wanted], |index, byte| {
            *seconds.get_unchecked_mut(*owners.get_unchecked(index) as usize) = byte;
        });
        V::enable(
            #[inline(always)]
            || self.push_survivors::<V>(stack, scratch, count, solutions),
        );
        count
    }

    /// Finds the entries of some probes, and starts to fetch them. Gathers would be no faster.
    #[inline(always)]
    unsafe fn locate(
        &self,
        probes: &Probes,
        addresses: &mut [*const u8; ROOM],
        range: std::ops::Range<usize>,
    ) {
        for index in range {
            // Volatile, or the compiler extracts the lanes one by one, which is slower than loading them.
            let (placement, place) =
                (probes[0].as_ptr().add(index).cast::<u16>(), probes[1].as_ptr().add(index).cast::<u8>());
            let (set, rank) =
                (usize::from(placement.read_volatile()), usize::from(placement.add(1).read_volatile()));
            let (table, shift) = (usize::from(place.read_volatile()), place.add(1).read_volatile());
            let row = QuickIndex::decode(*self.words.get_unchecked(set), shift)
                * self.row_bytes.get_unchecked(table);
            let address = self.rows.get_unchecked(table).wrapping_add(row + rank / 8);
            prefetch(address);
            *addresses.get_unchecked_mut(index) = address;
        }
    }

    /// Gives `take` the index and the byte of each probe that has been located.
    #[inline(always)]
    unsafe fn read(&self, probes: &Probes, addresses: &[*const u8], mut take: impl FnMut(usize, u32)) {
        // Debug builds take the checked path.
        if self.rows.contains(&std::ptr::null()) || cfg!(debug_assertions) {
            for (index, (address, &place)) in addresses.iter().zip(&probes[1]).enumerate() {
                let table = place as usize % 4;
                take(
                    index,
                    (*self.views[table / 2].tables[table % 2].byte(address.addr() - self.rows[table].addr()))
                        .into(),
                );
            }
        } else {
            addresses.iter().enumerate().for_each(|(index, &address)| take(index, (*address).into()));
        }
    }

    #[inline(always)]
    unsafe fn list_moves<V: Vector>(&self, stack: &Stack, scratch: &mut Scratch, batch: usize) -> usize {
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
    unsafe fn make_children<V: Vector>(&self, stack: &Stack, scratch: &mut Scratch, count: usize) {
        let (words, stride, strides) =
            (stack.words.as_ptr().add(stack.len), stack.stride, V::load(self.shared.strides.as_ptr()));
        for at in (0..count).step_by(V::LANES) {
            let first = *scratch.parents.get_unchecked(at);
            let parents = V::load(scratch.parents.as_ptr().add(at)).sub(V::splat(first));
            let children = scratch.children.as_mut_ptr().cast::<u32>().add(at);
            macro_rules! parent {
                ($column:expr) => {
                    V::load(words.add($column * stride + first as usize)).permute(parents)
                };
            }
            let edge = V::load(children.add(EDGE * ROOM));
            let (direction, to) = (edge.and(V::splat(3)), edge.shr(V::splat(2)).and(V::splat(15)));
            let from = to.add(strides.permute(direction));
            let depth = parent!(DEPTH);
            let place = depth.add(depth);
            depth.add(V::splat(1)).store(children.add(DEPTH * ROOM));
            parent!(PATH).or(direction.shl(place)).store(children.add(PATH * ROOM));
            parent!(PATH + 1)
                .or(direction.shl(place.sub(V::splat(32))))
                .store(children.add((PATH + 1) * ROOM));
            let (mut statuses, mut placements, mut places) = ([edge; 2], [edge; 2], [edge; 2]);
            for view in 0..2 {
                let column = WORDS * view;
                let before = [parent!(column), parent!(column + 1), parent!(column + 2), parent!(column + 3)];
                let (after, [placement, place]) = self.slide(self.views[view], before, direction, from, to);
                for (word, after) in after.into_iter().enumerate() {
                    after.store(children.add((column + word) * ROOM));
                }
                place.and(V::splat(1)).store(scratch.parts[view].as_mut_ptr().add(at));
                (statuses[view], placements[view], places[view]) =
                    (before[3], placement, place.add(V::splat(2 * view as u32)));
            }
            let lead = statuses[1].sub(statuses[0]).shr(V::splat(31));
            lead.store(scratch.leads.as_mut_ptr().add(at));
            let (placements, places) = (exchanged(placements, lead), exchanged(places, lead));
            for (order, probes) in scratch.probes.iter_mut().enumerate() {
                placements[order].store(probes[0].as_mut_ptr().add(at));
                places[order].store(probes[1].as_mut_ptr().add(at));
            }
            self.locate(&scratch.probes[0], &mut scratch.addresses, at..at + V::LANES);
        }
    }

    /// A view's words after a tile's slide, and the probe for the part that moved.
    #[inline(always)]
    unsafe fn slide<V: Vector>(
        &self,
        view: &View,
        [low, high, ranks, status]: [V; WORDS],
        direction: V,
        from: V,
        to: V,
    ) -> ([V; WORDS], Probe<V>) {
        let (n, one) = (V::splat, V::splat(1));
        let cells = V::table(&view.cells);
        let (from, to) = (cells.shuffle_bytes(from).and(n(15)), cells.shuffle_bytes(to).and(n(15)));
        let (from_low, to_low) = (from.shl(n(2)), to.shl(n(2)));
        let (from_high, to_high) = (from_low.sub(n(32)), to_low.sub(n(32)));
        let tile = low.shr(from_low).or(high.shr(from_high)).and(n(15));

        // Passing a tile of the same part changes the rank by the factorial of the greater label.
        let between = from_low.min(to_low).add(n(4));
        let passed =
            low.shr(between).or(high.shl(n(32).sub(between))).or(high.shr(between.sub(n(32)))).and(n(0xfff));
        let (passed, tiles) =
            (passed.or(passed.shl(n(12))).and(n(0x0f0f_0f0f)), tile.shuffle_bytes(V::table(&LOWEST)));
        let greater = passed.max_bytes(tiles).or(passed.xor(tiles).and(n(0x0808_0808)).shl(n(4)));
        let signs = V::load(view.signs.as_ptr()).permute(direction).negate_bytes_where_less(passed, tiles);
        let small = V::table(&SMALL).shuffle_bytes(greater).dot_bytes(signs, 1);
        let change = small.add(V::table(&LARGE).shuffle_bytes(greater).dot_bytes(signs, 120));
        let part = tile.shr(n(3));
        let ranks = ranks.add(change.shl(part.shl(n(4))));
        let rank = ranks.shr(part.shl(n(4)));

        let (is_smaller, blank) = (part.sub(one), one.shl(from));
        let status = status.xor(part.shl(from).or(part.shl(to)));
        let occupied = status.xor(blank.xor(n(u32::MAX)).and(is_smaller)).and(n(self.shared.all_cells));

        let status = status.add(n(1 << RESIDUE_SHIFT).shl(part.shl(n(2)))).sub(n(1 << SLACK_SHIFT));
        let low = low.xor(tile.shl(from_low)).xor(tile.shl(to_low));
        let high = high.xor(tile.shl(from_high)).xor(tile.shl(to_high));
        (
            [low, high, ranks, status],
            [
                occupied.or(rank.shl(n(16))),
                part.or(V::table(&self.shared.shifts).shuffle_bytes(from).shl(n(8))),
            ],
        )
    }

    /// The greatest status that is cut at each depth.
    #[inline(always)]
    unsafe fn floor<V: Vector>(&self, depth: V) -> V {
        let probing = *self.floors.get_unchecked(0) != u32::MAX;
        if probing { depth.gather(self.floors.as_ptr()) } else { V::splat(u32::MAX) }
    }

    /// Asks for the second entries of the children that the first let pass, and returns their number.
    #[inline(always)]
    unsafe fn sift<V: Vector>(&self, scratch: &mut Scratch, count: usize) -> usize {
        let mut wanted = 0;
        for at in (0..count).step_by(V::LANES) {
            macro_rules! load {
                ($column:expr) => {
                    V::load($column.as_ptr().add(at))
                };
            }
            let lead = load!(scratch.leads);
            let [status, _] =
                exchanged([load!(scratch.children[WORDS - 1]), load!(scratch.children[2 * WORDS - 1])], lead);
            let status = settled(status, load!(scratch.probes[0][1]).and(V::splat(1)), scratch.value(0, at));
            let alive = status.greater(self.floor(load!(scratch.children[DEPTH])))
                & ((1 << (count - at).min(V::LANES)) - 1);
            let packing = V::packing(alive);
            for (seconds, packed) in scratch.probes[1].iter().zip(&mut scratch.wanted) {
                load!(seconds).permute(packing).store(packed.as_mut_ptr().add(wanted));
            }
            packing.add(V::splat(at as u32)).store(scratch.owners.as_mut_ptr().add(wanted));
            wanted += alive.count_ones() as usize;
        }
        self.locate(&scratch.wanted, &mut scratch.addresses, 0..wanted);
        wanted
    }

    /// A child that its lead view cuts has no second entry, and is cut whatever stands in for it.
    #[inline(always)]
    unsafe fn push_survivors<V: Vector>(
        &self,
        stack: &mut Stack,
        scratch: &mut Scratch,
        count: usize,
        solutions: &mut Vec<Trace>,
    ) {
        let (n, words, stride, mut len) = (V::splat, stack.words.as_mut_ptr(), stack.stride, stack.len);
        for at in (0..count).step_by(V::LANES) {
            let values = [scratch.value(0, at), scratch.value(1, at)];
            let children = scratch.children.as_mut_ptr().cast::<u32>().add(at);
            let depth = V::load(children.add(DEPTH * ROOM));
            let (values, floor) =
                (exchanged(values, V::load(scratch.leads.as_ptr().add(at))), self.floor(depth));
            let mut alive = (1 << (count - at).min(V::LANES)) - 1;
            for (view, parts) in scratch.parts.iter().enumerate() {
                let column = children.add((WORDS * view + WORDS - 1) * ROOM);
                let status = settled(V::load(column), V::load(parts.as_ptr().add(at)), values[view]);
                status.store(column);
                alive &= status.greater(floor);
            }
            let arrived = alive & depth.greater(n(self.floors.len() as u32 - 2));
            if arrived != 0 {
                let row = |lane: usize| std::array::from_fn(|column| *children.add(column * ROOM + lane));
                solutions.extend(crate::tables::bits(arrived.into()).map(|lane| trace(row(lane))));
            }
            alive &= !arrived & V::load(children.add(EDGE * ROOM)).and(n(Edge::COUNT_MASK)).greater(n(0));
            let packing = V::packing(alive);
            for column in 0..COLUMNS {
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

/// A status that took `part`'s distance to have risen, corrected by the value of its entry.
#[inline(always)]
unsafe fn settled<V: Vector>(status: V, part: V, value: V) -> V {
    let n = V::splat;
    let high_bit = part.shl(n(2)).add(n(RESIDUE_SHIFT + 1));
    let fell = value.xor(status.shr(high_bit)).and(n(1));
    status.xor(fell.shl(high_bit)).add(fell.shl(n(SLACK_SHIFT))).and(n(!(0xcc << RESIDUE_SHIFT)))
}
