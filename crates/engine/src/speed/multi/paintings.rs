//! Which tiles share a colour.
//!
//! One table cuts the goal into bands along the rows, and the other into bands along the columns, so
//! that each sees what the other hides. Any choice is correct; a good one only makes the search smaller.

use super::course::{Bearing, TABLES};
use super::layout::Painting;
use super::lines::Lines;

/// A string has three bits for a tile, and no colour 0.
pub(super) const MOST_COLOURS: usize = 7;

/// For 4x4 with the blank's home in the top row, in four and in five colours. Diagonal bands differ most
/// from their mirror image, and in four colours took about half the vertices of columns.
const DIAGONAL: [[&str; TABLES]; 2] =
    [["111/1222/2333/3444", "112/1123/1234/2344"], ["111/1222/2334/3455", "112/1123/1245/3345"]];

/// The tables of a rung with this many colours, from 2 to the number of tiles.
pub(super) fn paintings(bearing: &Bearing, colours: usize) -> [Painting; TABLES] {
    let Bearing { lines, home_row, .. } = *bearing;
    let tiles = lines.rows * lines.cols - 1;
    let painted = if lines == (Lines { rows: 4, cols: 4 }) && home_row == 0 && matches!(colours, 4 | 5) {
        DIAGONAL[colours - 4].map(|rows| rows.bytes().filter(u8::is_ascii_digit).map(|c| c - b'0').collect())
    } else {
        let band = |place: usize| (place * colours / tiles + 1) as u8;
        // From the right, so that the short band is not at the same end in both tables.
        let mut by_columns: Vec<usize> = (0..tiles).collect();
        by_columns.sort_by_key(|&tile| (tile + usize::from(tile >= home_row * lines.cols)) % lines.cols);
        let mut columns = vec![0; tiles];
        by_columns.iter().rev().enumerate().for_each(|(place, &tile)| columns[tile] = band(place));
        [(0..tiles).map(band).collect(), columns]
    };
    painted.map(|colours| Painting { lines, home_row, colours })
}
