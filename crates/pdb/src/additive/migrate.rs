//! Converting a table of format version 1, which has a row for each shape and lists sets by mask.

use super::shapes::Shapes;
use super::{sets, transpose};
use crate::pauses::{Pauses, complete};
use crate::storage::buffer::Buffer;
use crate::storage::format::PAGE_BYTES;
use crate::{FileError, Pattern};

/// Rows are converted in groups of about this size, so that little more than the result is in memory.
const GROUP_BYTES: usize = 1 << 20;

/// Today's payload for an old one of the right length. `read_pages` fills a slice from a page on.
pub(crate) fn convert(
    pattern: Pattern,
    shapes: &Shapes,
    read_pages: impl Fn(usize, &mut [u8]) -> Result<(), FileError>,
) -> Result<Buffer, FileError> {
    let (size, tiles, row_bytes) = (pattern.size(), pattern.tile_count(), pattern.row_bytes());
    let mut starts = vec![0];
    for set in sets::by_mask(size, tiles) {
        starts.push(starts[starts.len() - 1] + shapes.masks.regions(set).count() * row_bytes);
    }
    let mut payload = Buffer::zeroed(pattern.payload_bytes(shapes.count()))?;
    let (mut pages, mut held, mut group, mut done) = (Vec::new(), 0..0, Vec::new(), 0);
    for rank in sets::by_rows(size, tiles).map(sets::rank) {
        let (start, end) = (starts[rank], starts[rank + 1]);
        if start < held.start || end > held.end {
            let last = end.next_multiple_of(PAGE_BYTES).min(shapes.count() * row_bytes);
            held = start - start % PAGE_BYTES..last;
            pages.resize(held.len(), 0);
            read_pages(start / PAGE_BYTES, &mut pages)?;
        }
        group.extend_from_slice(&pages[start - held.start..end - held.start]);
        let rows = group.len() / row_bytes;
        if group.len() >= GROUP_BYTES || done + rows == shapes.count() {
            complete(transpose::add_rows(pattern, shapes.count(), done, &group, &mut payload, Pauses::NEVER));
            done += rows;
            group.clear();
        }
    }
    Ok(payload)
}

#[cfg(test)]
mod tests {
    use taquin_state::{Cell, Size};

    use super::*;
    use crate::Table;

    #[test]
    fn a_payload_of_many_pages_and_groups_converts_bit_for_bit() {
        let homes = [4, 5, 8, 9, 12, 13].map(Cell::new);
        let pattern = Pattern::new(Size::square(4).unwrap(), homes, Cell::new(0)).unwrap();
        let table = Table::build(pattern);
        let (shapes, payload) = (table.shapes(), table.words().unwrap().as_flattened());
        let mut old = Vec::new();
        for set in sets::by_mask(pattern.size(), 6) {
            for region in shapes.masks.regions(set) {
                let shape = shapes.number(set, region.trailing_zeros() as usize);
                let entries = (0..720).map(|order| order * shapes.count() + shape);
                let bits: Vec<u8> = entries.map(|entry| payload[entry / 8] >> (entry % 8) & 1).collect();
                old.extend(bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)));
            }
        }
        assert!(old.len() > GROUP_BYTES);
        let read = |page: usize, bytes: &mut [u8]| {
            assert!(bytes.len().is_multiple_of(PAGE_BYTES) || page * PAGE_BYTES + bytes.len() == old.len());
            bytes.copy_from_slice(&old[page * PAGE_BYTES..][..bytes.len()]);
            Ok(())
        };
        assert!(*convert(pattern, shapes, read).unwrap() == payload[..pattern.payload_bytes(shapes.count())]);
    }
}
