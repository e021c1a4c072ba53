//! Turning a row for each shape, which suits the builder, into a table's run for each order.

use crate::pauses::Pauses;
use crate::{Pattern, parallel};

const SIDE: usize = u64::BITS as usize;
/// A task takes the orders of one cache line of each row.
const BAND_ORDERS: usize = 8 * SIDE;
const ROWS_BETWEEN_PAUSES: usize = 16 * SIDE;

/// Adds the rows of the shapes from `first` on to the payload of a table with `shapes` in all.
/// Works in parallel when called on a rayon pool.
pub(crate) async fn add_rows(
    pattern: Pattern,
    shapes: usize,
    first: usize,
    rows: &[u8],
    payload: &mut [u8],
    pauses: &Pauses,
) {
    let row_bytes = pattern.row_bytes();
    let fill = |band: usize, runs: &mut [u8], first: usize, rows: &[u8]| {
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
    let bands: Vec<_> = payload.chunks_mut(BAND_ORDERS / 8 * shapes).enumerate().collect();
    if !pauses.are_on() {
        return parallel::map(bands, |(band, runs)| fill(band, runs, first, rows));
    }
    for (band, runs) in bands {
        for (piece, rows) in rows.chunks(ROWS_BETWEEN_PAUSES * row_bytes).enumerate() {
            fill(band, runs, first + piece * ROWS_BETWEEN_PAUSES, rows);
            pauses.after_piece().await;
        }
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
