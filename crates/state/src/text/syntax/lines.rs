//! Bytes as lines of bounded length. The source is never read past the end of the line asked for, beyond
//! what one `read` happens to return.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::text::error::ParseError;

/// Holds the largest board with its tiles in quotes.
pub(crate) const MAX_LINE: usize = 1 << 20;
/// Holds the largest board with its goal and a solution.
pub(crate) const MAX_RECORD: usize = 64 << 20;
/// Holds a solution of the largest board as tile numbers.
const MAX_TEXT: usize = 256 << 20;
/// How far to look for the end of a line that is too long, since the source may be endless.
const MAX_SKIP: usize = 16 * MAX_LINE;
/// More than a pipe holds, so that a full buffer means a file, where reading on costs no wait.
const BUFFER: usize = (1 << 16) + 1;
/// The length from which a list is cut, since its tokens take a hundred times the memory of its text.
const PIECE: usize = 1 << 13;

const NOT_TEXT: &str = "this is not text (it holds a zero byte), so the rest is not read; \
                        save it as CSV or text, in UTF-8 or in UTF-16 with a byte-order mark";

pub(crate) type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// Every source becomes text here.
pub(crate) fn decode<R: Read>(source: R) -> Decoded<R> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    BufReader::with_capacity(BUFFER, decoded)
}

/// All of `source`, decoded as [`BoardReader`](crate::BoardReader) does it: for a file of moves or a goal.
///
/// More than 256 MiB, or a zero byte, is an error of the kind [`io::ErrorKind::InvalidData`].
pub fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut source = decode(source).take(MAX_TEXT as u64);
    source.read_until(0, &mut bytes)?;
    let refusal = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    if bytes.last() == Some(&0) {
        return refusal(NOT_TEXT.to_owned());
    }
    if !source.into_inner().fill_buf()?.is_empty() {
        return refusal(format!("it is longer than the limit of {} MiB", MAX_TEXT >> 20));
    }
    Ok(into_string(bytes))
}

fn into_string(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

pub(crate) fn too_long(line: u64, limit: usize) -> ParseError {
    ParseError::at(line, format!("the line is longer than the limit of {} MiB", limit >> 20))
}

/// A line, or one piece of a long list.
pub(crate) struct Line {
    pub number: u64,
    pub text: String,
    /// Whether it goes on from the piece before.
    pub continues: bool,
}

pub(crate) struct Lines<B> {
    source: B,
    /// The number of the last line, from 1.
    number: u64,
    /// How many bytes the source has in its buffer.
    buffered: usize,
    after_return: bool,
    was_full: bool,
    was_cut: bool,
    ended: bool,
}

impl<B: BufRead> Lines<B> {
    pub fn new(source: B, first_line: u64) -> Self {
        Lines {
            source,
            number: first_line - 1,
            buffered: 0,
            after_return: false,
            was_full: false,
            was_cut: false,
            ended: false,
        }
    }

    /// Whether the next line has begun to arrive, or the input has ended.
    pub fn is_ready(&mut self) -> bool {
        self.ended || self.was_full || !self.arrived().is_empty()
    }

    /// What can be read without a wait, from the start of the next line.
    pub fn arrived(&mut self) -> &[u8] {
        if self.buffered == 0 {
            return &[];
        }
        match self.source.fill_buf().unwrap_or_default() {
            [b'\n', rest @ ..] if self.after_return => rest,
            all => all,
        }
    }

    pub fn stop(&mut self) {
        self.ended = true;
    }

    /// The next line, which LF, CR or CRLF ends. A list comes in pieces, so it may be of any length.
    pub fn next(&mut self, mut limit: usize) -> io::Result<Option<Result<Line, ParseError>>> {
        let continues = std::mem::take(&mut self.was_cut);
        if !self.fill()? {
            return Ok(None);
        }
        self.number += u64::from(!continues);
        let mut bytes = Vec::new();
        let mut length = 0;
        // A record's line is read whole, even if its first cell is a list.
        let may_cut = limit == MAX_LINE;
        while self.fill()? {
            let is_long_list = length >= PIECE && (continues || (may_cut && starts_list(&bytes[..PIECE])));
            if is_long_list {
                limit = MAX_RECORD;
            }
            let chunk = &self.source.fill_buf()?[..self.buffered.min(PIECE)];
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let cut = if is_long_list && end.is_none() { end_of_item(chunk) } else { None };
            let text = &chunk[..end.or(cut).unwrap_or(chunk.len())];
            let terminator = end.map(|end| chunk[end]);
            length += text.len();
            if length <= limit {
                bytes.extend_from_slice(text);
            }
            let used = text.len() + usize::from(end.is_some());
            self.consume(used);
            self.after_return = terminator == Some(b'\r');
            self.was_cut = cut.is_some();
            if terminator == Some(0) {
                return Ok(self.give_up(NOT_TEXT));
            } else if length > limit.max(MAX_SKIP) {
                let cause = format!("{}, so the rest is not read", too_long(0, limit).cause());
                return Ok(self.give_up(&cause));
            } else if terminator.is_some() || self.was_cut {
                break;
            }
        }
        if length > limit {
            return Ok(Some(Err(too_long(self.number, limit))));
        }
        Ok(Some(Ok(Line { number: self.number, text: into_string(bytes), continues })))
    }

    /// Whether the buffer now holds something other than the rest of a CRLF.
    fn fill(&mut self) -> io::Result<bool> {
        while !self.ended {
            let was_empty = self.buffered == 0;
            let chunk = match self.source.fill_buf() {
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    self.ended = true;
                    return Err(error);
                }
            };
            self.buffered = chunk.len();
            self.ended = chunk.is_empty();
            if was_empty {
                self.was_full = chunk.len() == BUFFER;
            }
            if !(std::mem::take(&mut self.after_return) && chunk.starts_with(b"\n")) {
                break;
            }
            self.consume(1);
        }
        Ok(!self.ended)
    }

    fn consume(&mut self, count: usize) {
        self.source.consume(count);
        self.buffered -= count;
    }

    fn give_up(&mut self, cause: &str) -> Option<Result<Line, ParseError>> {
        self.stop();
        Some(Err(ParseError::at(self.number, cause)))
    }
}

/// Whether a bracket comes before anything that would make it a cell of a table, or part of a comment.
fn starts_list(line: &[u8]) -> bool {
    let first = line.trim_ascii_start().iter().find(|byte| b"[{,;\t#/".contains(byte));
    matches!(first, Some(b'[' | b'{'))
}

fn end_of_item(chunk: &[u8]) -> Option<usize> {
    chunk.windows(2).position(|pair| matches!(pair, [b']' | b'}' | b')' | b'"', b','])).map(|at| at + 2)
}
