//! Manhattan distance plus linear conflicts (Hansson, Mayer and Yung, 1992).
//!
//! Tiles that stay in their home line cannot pass each other, so all but an increasing subsequence of
//! them must step out and back: two moves each that Manhattan distance does not count. Counting the
//! tiles that must leave, rather than the inverted pairs, is what keeps this admissible. A row's extra
//! moves are vertical and a column's horizontal, so they add up.

use taquin_state::State;

use super::estimate::Estimate;
use super::manhattan::Manhattan;
use crate::geometry::Geometry;

pub(crate) struct LinearConflict<'a>(pub &'a Geometry);

impl LinearConflict<'_> {
    /// How many tiles must leave a row (axis 0) or column, given the label in each cell.
    #[inline]
    fn leavers(&self, axis: usize, line: usize, label: impl Fn(usize) -> usize) -> u32 {
        let geometry = self.0;
        let (rows, cols) = (geometry.size.rows(), geometry.size.cols());
        let (first, stride, length) = if axis == 0 { (line * cols, 1, cols) } else { (line, cols, rows) };
        let places = (0..length)
            .map(|place| label(first + place * stride))
            .filter(|&home| home != geometry.home && geometry.line(axis, home) == line)
            .map(|home| geometry.line(1 - axis, home));
        if length <= 64 { out_of_order::<1>(places) } else { out_of_order::<4>(places) }
    }
}

/// How many of some distinct numbers below `64 * WORDS` lie outside a longest increasing subsequence.
/// This is patience sorting, with the tops of the piles as a bit set.
#[inline]
fn out_of_order<const WORDS: usize>(numbers: impl Iterator<Item = usize>) -> u32 {
    let mut tops = [0u64; WORDS];
    let mut covered = 0;
    for number in numbers {
        let (word, bit) = (number / 64 % WORDS, 1u64 << (number % 64));
        let mut mask = bit.wrapping_neg();
        for top in &mut tops[word..] {
            let larger = *top & mask;
            if larger != 0 {
                *top ^= larger & larger.wrapping_neg();
                covered += 1;
                break;
            }
            mask = !0;
        }
        tops[word] |= bit;
    }
    covered
}

impl Estimate for LinearConflict<'_> {
    type Memo = u32;

    fn start(&self, state: &impl State) -> u32 {
        let size = self.0.size;
        let lines = (0..size.rows()).map(|row| (0, row)).chain((0..size.cols()).map(|col| (1, col)));
        let leavers = lines.map(|(axis, line)| self.leavers(axis, line, |cell| state.get(cell).into()));
        Manhattan(self.0).start(state) + 2 * leavers.sum::<u32>()
    }

    #[inline]
    fn advance(&self, before: u32, after: &impl State, from: usize, to: usize) -> u32 {
        let geometry = self.0;
        let value = Manhattan(geometry).advance(before, after, from, to);
        // Only a tile that enters or leaves its home line changes that line's conflicts.
        let (axis, tile) = (geometry.axis(from, to), usize::from(after.get(to)));
        let line = geometry.line(axis, tile);
        let entered = geometry.line(axis, to) == line;
        if !entered && geometry.line(axis, from) != line {
            return value;
        }
        let (changed, was) = if entered { (to, geometry.home) } else { (from, tile) };
        let new = self.leavers(axis, line, |cell| after.get(cell).into());
        let old = self.leavers(axis, line, |cell| if cell == changed { was } else { after.get(cell).into() });
        value + 2 * new - 2 * old
    }

    #[inline]
    fn value(memo: u32) -> u32 {
        memo
    }
}
