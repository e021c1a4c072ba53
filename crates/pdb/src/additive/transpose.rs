//! Turning a row for each shape, which suits the builder, into a table's run for each order.

use rayon::prelude::*;

use crate::Pattern;

const SIDE: usize = u64::BITS as usize;
/// A task takes the orders of one cache line of each row.
const BAND_ORDERS: usize = 8 * SIDE;

/// Adds the rows of the shapes from `first` on to the payload of a table with `shapes` in all.
/// Works in parallel when called on a rayon pool.
pub(crate) fn add_rows(pattern: Pattern, shapes: usize, first: usize, rows: &[u8], payload: &mut [u8]) {
    let row_bytes = pattern.row_bytes();
    let fill = |(band, runs): (usize, &mut [u8])| {
        let orders = BAND_ORDERS.min(pattern.orders() - band * BAND_ORDERS);
        for (shape, rows) in (first..).step_by(SIDE).zip(rows.chunks(SIDE * row_bytes)) {
            for order in (0..orders).step_by(SIDE) {
                let mut square = [0; SIDE];
                for (word, row) in square.iter_mut().zip(rows.chunks_exact(row_bytes)) {
                    *word = leading_word(&row[(band * BAND_ORDERS + order) / 8..]);
                }
                transpose(&mut square);
                (order..orders).zip(square).for_each(|(order, word)| {
                    add_word(runs, order as u64 * shapes as u64 + shape as u64, word)
                });
            }
        }
    };
    let band_bytes = BAND_ORDERS / 8 * shapes;
    if rayon::current_thread_index().is_some() {
        payload.par_chunks_mut(band_bytes).enumerate().for_each(fill);
    } else {
        payload.chunks_mut(band_bytes).enumerate().for_each(fill);
    }
}

#[inline]
fn leading_word(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&word) => u64::from_le_bytes(word),
        None => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

#[inline]
fn add_word(bytes: &mut [u8], bit: u64, word: u64) {
    let (bytes, bits) = (&mut bytes[(bit / 8) as usize..], u128::from(word) << (bit % 8));
    match bytes.first_chunk_mut() {
        Some(chunk) => *chunk = (u128::from_le_bytes(*chunk) | bits).to_le_bytes(),
        None => bytes.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, more)| *byte |= more),
    }
}

fn transpose(square: &mut [u64; SIDE]) {
    /// Exchanges the two quarters off the diagonal, in every block of twice `HALF` bits a side.
    fn exchange<const HALF: usize>(square: &mut [u64; SIDE]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for [upper, lower] in square.as_chunks_mut::<HALF>().0.as_chunks_mut().0 {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> HALF ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ difference << HALF, *lower ^ difference);
            }
        }
    }
    exchange::<32>(square);
    exchange::<16>(square);
    exchange::<8>(square);
    exchange::<4>(square);
    exchange::<2>(square);
    exchange::<1>(square);
}
