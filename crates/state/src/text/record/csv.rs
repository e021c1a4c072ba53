//! The cells of a line of CSV, by `csv_core`.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// In the order in which they are tried.
pub(crate) const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

#[derive(Default)]
pub(crate) struct Splitter {
    /// One for each delimiter, kept because building one costs more than reading a board.
    readers: [Option<Box<Reader>>; DELIMITERS.len()],
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    /// `None` if the line ends within quotes. Then [`resume`](Self::resume) takes the next.
    pub fn split(&mut self, line: &str, delimiter: char) -> Option<Vec<String>> {
        self.reader(delimiter).reset();
        self.bytes.clear();
        self.ends.clear();
        // People put a space after the delimiter, which would make a quote part of the cell.
        if line.contains(" \"") {
            return self
                .resume(&line.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")), delimiter);
        }
        self.resume(line, delimiter)
    }

    pub fn resume(&mut self, line: &str, delimiter: char) -> Option<Vec<String>> {
        let mut bytes = std::mem::take(&mut self.bytes);
        let mut ends = std::mem::take(&mut self.ends);
        let old_bytes = bytes.len();
        let old_ends = ends.len();
        let input = [line, "\n"].concat();
        bytes.resize(old_bytes + input.len() + 1, 0);
        ends.resize(old_ends + line.matches(delimiter).count() + 2, 0);
        let (result, _, new_bytes, new_ends) = self.reader(delimiter).read_record(
            input.as_bytes(),
            &mut bytes[old_bytes..],
            &mut ends[old_ends..],
        );
        bytes.truncate(old_bytes + new_bytes);
        ends.truncate(old_ends + new_ends);
        let starts = [0].into_iter().chain(ends.iter().copied());
        let cell = |(start, &end)| String::from_utf8_lossy(&bytes[start..end]).trim().to_owned();
        let cells = (result == ReadRecordResult::Record).then(|| starts.zip(&ends).map(cell).collect());
        (self.bytes, self.ends) = (bytes, ends);
        cells
    }

    /// How many bytes the row has so far.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    fn reader(&mut self, delimiter: char) -> &mut Reader {
        let index = DELIMITERS.iter().position(|&known| known == delimiter).unwrap_or(0);
        self.readers[index]
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build()))
    }
}
