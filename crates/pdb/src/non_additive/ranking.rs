//! Numbers placements from 0, without gaps.
//!
//! Each colour is a digit of a mixed-radix number, the first colour the highest. The digit is the rank of its cells,
//! in the combinatorial number system, among the cells that the colours before it leave. Stored tables depend on
//! this order.

use super::abstraction::{Abstraction, MAX_CELLS, MAX_COLOURS, Placement};
use crate::additive::masks::cells_of;

pub(super) fn binomial(n: usize, k: usize) -> u64 {
    if k > n { 0 } else { (0..k as u64).fold(1, |product, i| product * (n as u64 - i) / (i + 1)) }
}

pub(super) struct Ranking {
    /// Each colour's tiles and radix.
    digits: Vec<(usize, u32)>,
    /// `binomials[k][n]` is n choose k + 1. Those that overflow are never part of a rank.
    binomials: Vec<[u32; MAX_CELLS]>,
}

impl Ranking {
    /// The placements are fewer than 2³².
    pub fn new(abstraction: &Abstraction) -> Self {
        let tiles = abstraction.colours.iter().map(|colour| colour.tiles);
        let row = |k| std::array::from_fn(|n| binomial(n, k).try_into().unwrap_or(u32::MAX));
        Ranking {
            digits: tiles.clone().zip(abstraction.radices().map(|radix| radix as u32)).collect(),
            binomials: (1..=tiles.max().unwrap_or(0)).map(row).collect(),
        }
    }

    #[inline]
    pub fn rank(&self, placement: &Placement) -> u32 {
        let (mut rank, mut taken) = (0, 0u64);
        for (&(tiles, radix), &cells) in self.digits.iter().zip(placement) {
            let place = |cell: usize| cell - (taken & !(u64::MAX << cell)).count_ones() as usize;
            let digit = match tiles {
                1 => place(cells.trailing_zeros() as usize) as u32,
                _ => cells_of(cells).zip(&self.binomials).map(|(cell, row)| row[place(cell)]).sum(),
            };
            rank = rank * radix + digit;
            taken |= cells;
        }
        rank
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor { ranking: self, prefixes: [u32::MAX; MAX_COLOURS], placement: Placement::default() }
    }

    /// The cells of a digit, where `taken` ones are not counted.
    fn cells(&self, tiles: usize, mut digit: u32, taken: u64) -> u64 {
        let nth_free = |n: usize| 1 << (0..n).fold(!taken, |free, _| free & (free - 1)).trailing_zeros();
        let mut cells = 0;
        for row in self.binomials[1..tiles].iter().rev() {
            let place = row.partition_point(|&below| below <= digit) - 1;
            digit -= row[place];
            cells |= nth_free(place);
        }
        cells | nth_free(digit as usize)
    }
}

/// Turns ranks into placements. Near ranks share their first colours, which it keeps.
pub(super) struct Cursor<'a> {
    ranking: &'a Ranking,
    /// For each colour, the number that its digit and those before it make.
    prefixes: [u32; MAX_COLOURS],
    placement: Placement,
}

impl Cursor<'_> {
    #[inline]
    pub fn placement(&mut self, rank: u32) -> &Placement {
        let digits = &self.ranking.digits;
        let (mut first, mut prefix) = (digits.len(), rank);
        while first > 0 && self.prefixes[first - 1] != prefix {
            first -= 1;
            self.prefixes[first] = prefix;
            prefix /= digits[first].1;
        }
        let mut taken = self.placement[..first].iter().fold(0, |taken, cells| taken | cells);
        for (colour, &(tiles, radix)) in digits.iter().enumerate().skip(first) {
            self.placement[colour] = self.ranking.cells(tiles, self.prefixes[colour] % radix, taken);
            taken |= self.placement[colour];
        }
        &self.placement
    }
}
