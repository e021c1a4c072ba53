//! How a view of a board is packed into 32-bit words, and what a slide does to them.
//!
//! The board is held as the view's tables see it. A tile's code is eight times its part plus a number
//! that rises with its label; the blank's is 0. Ranks take 16 bits each. The last word, the *status*,
//! holds each part's distance modulo 4 in a nibble, from the lowest, and the slack in its top byte.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use super::simd::Vector;
use super::view::View;
use crate::layout::{DISTANCE_SHIFT, RANK_SHIFT};

pub(super) const MAX_WORDS: usize = 11;
pub(super) const MAX_PARTS: usize = 4;
pub(super) const SLACK_SHIFT: u32 = 24;

/// A slide, as a view's tables see it.
#[derive(Clone, Copy)]
pub(super) struct Slide<V> {
    pub from: V,
    pub to: V,
    /// A byte for each tile that can be passed: 1 if the tile goes forwards in reading order, -1 if backwards.
    pub signs: V,
}

/// The part that moved, with its cells and, in the low 16 bits, its rank.
pub(super) struct Moved<V> {
    pub part: V,
    pub cells: V,
    pub rank: V,
}

pub(super) trait Packing: 'static {
    const WORDS: usize;
    /// The most cells that it holds.
    const CELLS: usize;
    /// The bits of the status that are in use.
    const STATUS_MASK: u32;
    /// The most nodes in a batch.
    const BATCH: usize;
    /// A node with at most this much slack over the margin goes from all views to a pair.
    const HAND_OVER_AT: i8;
    /// For each byte of `signs`, which passed tile it is for.
    const PASSED: [usize; 4];

    /// The code of the first tile of each part, the smallest part first; `None` if the parts do not fit.
    fn first_codes(part_sizes: &[usize]) -> Option<[u8; MAX_PARTS]>;

    /// The words for a board. They lack the slack.
    fn pack(view: &View, labels: &[u8], states: [u64; MAX_PARTS]) -> [u32; MAX_WORDS];

    /// Updates all but the distances and the slack.
    ///
    /// # Safety
    /// `V` is supported.
    unsafe fn slide<V: Vector>(view: &View, words: &mut [V; MAX_WORDS], slide: Slide<V>) -> Moved<V>;
}

fn ranks(first: u64, second: u64) -> u32 {
    u32::from((first >> RANK_SHIFT) as u16) | ((second >> RANK_SHIFT) as u32) << 16
}

fn residues(states: [u64; MAX_PARTS]) -> u32 {
    states.iter().rev().fold(0, |all, state| all << 4 | (state >> DISTANCE_SHIFT) as u32)
}

/// The change of rank when a tile passes some others, each in a byte. For one of its own part, that
/// is the factorial of the greater label: `small + 120 * large` at the index in `greater`.
#[inline(always)]
unsafe fn rank_change<V: Vector>(
    signs: V,
    passed: V,
    tiles: V,
    greater: V,
    [small, large]: &[[u8; 16]; 2],
) -> V {
    let signs = signs.negate_bytes_where_less(passed, tiles);
    let small = V::table(small).shuffle_bytes(greater).dot_bytes(signs, 1);
    small.add(V::table(large).shuffle_bytes(greater).dot_bytes(signs, 120))
}

/// Each lane's lowest byte, four times.
#[inline(always)]
unsafe fn repeated<V: Vector>(lanes: V) -> V {
    lanes.shuffle_bytes(V::table(&[0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]))
}

/// Up to 16 cells at 4 bits each, in two parts of up to 7 and 8 tiles: two words of board, one of
/// ranks, and the status, which also holds the larger part's cells from bit 8.
pub(super) struct Nibbles;

impl Packing for Nibbles {
    const WORDS: usize = 4;
    const CELLS: usize = 16;
    const STATUS_MASK: u32 = !0xcc;
    const BATCH: usize = 96;
    const HAND_OVER_AT: i8 = 3;
    const PASSED: [usize; 4] = [0, 2, 1, 3];

    fn first_codes(part_sizes: &[usize]) -> Option<[u8; MAX_PARTS]> {
        matches!(part_sizes, [..=7, ..=8]).then_some([1, 8, 0, 0])
    }

    #[inline]
    fn pack(view: &View, labels: &[u8], states: [u64; MAX_PARTS]) -> [u32; MAX_WORDS] {
        let board: u64 = view.codes(labels).map(|(cell, code)| u64::from(code) << (4 * cell)).sum();
        let status = (states[1] as u32) << 8 | residues(states);
        [board as u32, (board >> 32) as u32, ranks(states[0], states[1]), status, 0, 0, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    unsafe fn slide<V: Vector>(
        view: &View,
        [low, high, ranks, status, ..]: &mut [V; MAX_WORDS],
        slide: Slide<V>,
    ) -> Moved<V> {
        const FACTORIALS: [[u8; 16]; 2] = [
            [0, 1, 1, 2, 6, 24, 120, 0, 1, 1, 2, 6, 24, 120, 0, 0],
            [0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 6, 42],
        ];
        let (n, Slide { from, to, signs }) = (V::splat, slide);
        let (from_low, to_low) = (from.shl(n(2)), to.shl(n(2)));
        let (from_high, to_high) = (from_low.sub(n(32)), to_low.sub(n(32)));
        let tile = low.shr(from_low).or(high.shr(from_high)).and(n(15));
        let between = from_low.min(to_low).add(n(4));
        let passed =
            low.shr(between).or(high.shl(n(32).sub(between))).or(high.shr(between.sub(n(32)))).and(n(0xfff));
        let (passed, tiles) = (passed.or(passed.shl(n(12))).and(n(0x0f0f_0f0f)), repeated(tile));
        let greater = passed.max_bytes(tiles).or(passed.xor(tiles).and(n(0x0808_0808)).shl(n(4)));
        let part = tile.shr(n(3));
        *ranks = ranks.add(rank_change(signs, passed, tiles, greater, &FACTORIALS).shl(part.shl(n(4))));
        *low = low.xor(tile.shl(from_low)).xor(tile.shl(to_low));
        *high = high.xor(tile.shl(from_high)).xor(tile.shl(to_high));
        *status = status.xor(part.shl(from).or(part.shl(to)).shl(n(8)));
        // The smaller part has the cells that neither the larger nor the blank has.
        let cells = status.shr(n(8)).xor(n(1).shl(from).xor(n(u32::MAX)).and(part.sub(n(1))));
        Moved { part, cells: cells.and(n(view.all_cells)), rank: ranks.shr(part.shl(n(4))) }
    }
}

/// Up to 25 cells at 5 bits each, in up to four parts of up to 7 tiles: four words of board, four of
/// the parts' cells, two of ranks, and the status.
pub(super) struct Quintets;

impl Packing for Quintets {
    const WORDS: usize = 11;
    const CELLS: usize = 25;
    const STATUS_MASK: u32 = !0xcccc;
    const BATCH: usize = 48;
    const HAND_OVER_AT: i8 = 1;
    const PASSED: [usize; 4] = [0, 1, 2, 3];

    fn first_codes(part_sizes: &[usize]) -> Option<[u8; MAX_PARTS]> {
        (part_sizes.len() <= MAX_PARTS && part_sizes.iter().all(|&size| size <= 7)).then_some([1, 9, 17, 25])
    }

    #[inline]
    fn pack(view: &View, labels: &[u8], states: [u64; MAX_PARTS]) -> [u32; MAX_WORDS] {
        let board: u128 = view.codes(labels).map(|(cell, code)| u128::from(code) << (5 * cell)).sum();
        let ([a, b, c, d], [e, f, g, h]) = ([0, 32, 64, 96].map(|shift| (board >> shift) as u32), states);
        [a, b, c, d, e as u32, f as u32, g as u32, h as u32, ranks(e, f), ranks(g, h), residues(states)]
    }

    #[inline(always)]
    unsafe fn slide<V: Vector>(_: &View, words: &mut [V; MAX_WORDS], slide: Slide<V>) -> Moved<V> {
        const FACTORIALS: [[u8; 16]; 2] = [
            [0, 1, 1, 2, 6, 24, 120, 0, 0, 0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0],
        ];
        let (n, Slide { from, to, signs }) = (V::splat, slide);
        let (from_bit, to_bit) = (from.add(from.shl(n(2))), to.add(to.shl(n(2))));
        // The window holds six cells from the earlier of the two.
        let (start, mut window) = (from_bit.min(to_bit), n(0));
        for (word, board) in (0..).zip(&words[..4]) {
            window = window.or(board.shr(start.sub(n(32 * word)))).or(board.shl(n(32 * word).sub(start)));
        }
        let tile = window.shr(from_bit.sub(start)).and(n(31));
        let exchange = tile.shl(from_bit.sub(start)).or(tile.shl(to_bit.sub(start)));
        for (word, board) in (0..).zip(&mut words[..4]) {
            *board =
                board.xor(exchange.shl(start.sub(n(32 * word))).or(exchange.shr(n(32 * word).sub(start))));
        }
        let halves = window.shr(n(5)).and(n(0x3ff)).or(window.shl(n(1)).and(n(0x3ff_0000)));
        let (passed, tiles) =
            (halves.and(n(0x1f_001f)).or(halves.shl(n(3)).and(n(0x1f00_1f00))), repeated(tile));
        // Parts that differ carry into the top bit.
        let differing = passed.xor(tiles).and(n(0x1818_1818)).add(n(0x7878_7878)).and(n(0x8080_8080));
        let change = rank_change(
            signs,
            passed,
            tiles,
            passed.max_bytes(tiles).and(n(0x0707_0707)).or(differing),
            &FACTORIALS,
        );
        let (part, moved, mut cells) = (tile.shr(n(3)), n(1).shl(from).or(n(1).shl(to)), n(0));
        for (number, set) in (0..).zip(&mut words[4..8]) {
            let unless_moved = part.xor(n(number)).shl(n(5));
            *set = set.xor(moved.shr(unless_moved));
            cells = cells.or(set.shr(unless_moved));
        }
        let (low, high) = (part.shl(n(4)), part.shl(n(4)).sub(n(32)));
        (words[8], words[9]) = (words[8].add(change.shl(low)), words[9].add(change.shl(high)));
        Moved { part, cells, rank: words[8].shr(low).or(words[9].shr(high)) }
    }
}
