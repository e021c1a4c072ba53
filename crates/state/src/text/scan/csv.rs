//! The cells of a row of CSV, by `csv_core`.

use std::cell::RefCell;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::text::tiles::MAX_TILES_TEXT;

/// In the order in which they are tried.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

thread_local! {
    /// Building a reader costs more than reading a board.
    static READERS: RefCell<[Option<Reader>; DELIMITERS.len()]> = RefCell::default();
}

/// `None` if the text ends within quotes, is more than one row, or has more cells than any table.
pub(super) fn split(text: &str, delimiter: char) -> Option<Vec<String>> {
    let index = DELIMITERS.iter().position(|&known| known == delimiter)?;
    // People put a space after the delimiter, which would make a quote part of the cell.
    let input = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")) + "\n";
    let mut bytes = vec![0; input.len()];
    let mut ends = vec![0; text.matches(delimiter).count().min(MAX_TILES_TEXT) + 1];
    let (result, used, _, count) = READERS.with_borrow_mut(|readers| {
        let reader =
            readers[index].get_or_insert_with(|| ReaderBuilder::new().delimiter(delimiter as u8).build());
        reader.reset();
        reader.read_record(input.as_bytes(), &mut bytes, &mut ends)
    });
    let starts = [0].into_iter().chain(ends.iter().copied());
    let cell = |(start, &end)| String::from_utf8_lossy(&bytes[start..end]).trim().to_owned();
    (result == ReadRecordResult::Record && used == input.len())
        .then(|| starts.zip(&ends[..count]).map(cell).collect())
}
