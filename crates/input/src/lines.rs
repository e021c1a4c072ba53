//! Bytes as lines of bounded length. A line that leaves a bracket open takes in the lines up to its closing.

use std::io::{self, BufRead, BufReader, Read};
use std::mem::take;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use taquin_state::{ParseError, Size};

use crate::brackets::{MAX_TILES_TEXT, Nesting};
use crate::error::ReadError;

/// Holds the largest board with its goal and a solution.
pub const MAX_LINE: usize = 64 << 20;
/// Holds a solution of the largest board as tile numbers.
const MAX_TEXT: usize = 256 << 20;
/// More than a pipe holds, so that a full buffer means a file.
const BUFFER: usize = (1 << 16) + 1;

const ADVICE: &str =
    "so the rest is not read; save it as CSV or text, in UTF-8 or in UTF-16 with a byte-order mark";

pub type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

pub fn decode<R: Read>(source: R) -> Decoded<R> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    BufReader::with_capacity(BUFFER, decoded)
}

fn has_zero() -> ParseError {
    ParseError::new(format!("this is not text (it holds a zero byte), {ADVICE}"))
}

fn as_text(bytes: Vec<u8>) -> Result<String, ParseError> {
    String::from_utf8(bytes).map_err(|_| ParseError::new(format!("this is not UTF-8, {ADVICE}")))
}

pub fn too_long(what: &str) -> ParseError {
    let limit = MAX_LINE >> 20;
    ParseError::new(format!("the {what} is longer than the limit of {limit} MiB, so the rest is not read"))
}

/// All of `source`, decoded as [`BoardReader`](crate::BoardReader) does it: for a file of moves or a goal.
///
/// More than 256 MiB, or bytes that are no text, are an error of the kind [`io::ErrorKind::InvalidData`].
pub fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut source = decode(source).take(MAX_TEXT as u64);
    source.read_until(0, &mut bytes)?;
    let text = if bytes.last() == Some(&0) {
        Err(has_zero())
    } else if source.into_inner().fill_buf()?.is_empty() {
        as_text(bytes)
    } else {
        Err(ParseError::new(format!("it is longer than the limit of {} MiB", MAX_TEXT >> 20)))
    };
    text.map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

pub struct Lines<B> {
    source: B,
    /// The line ends so far.
    count: u64,
    after_return: bool,
    /// The last line was a part of a long list, and the next goes on with it.
    is_in_list: bool,
    /// The bytes in the source's buffer.
    buffered: usize,
    was_full: bool,
}

/// A line while it is read.
#[derive(Default)]
struct Line {
    bytes: Vec<u8>,
    nesting: Nesting,
    is_in_comment: bool,
    is_list: bool,
    inner_lists: usize,
}

impl Line {
    /// Whether a list of boards ends here, to go on as another: one list may be longer than the memory.
    fn push(&mut self, byte: u8) -> bool {
        let last = self.bytes.last().copied().unwrap_or(b' ');
        if self.is_in_comment {
            self.bytes.extend((self.nesting.depth == 0).then_some(byte));
            return false;
        }
        self.bytes.push(byte);
        if !self.nesting.step(byte) {
            return false;
        }
        match (byte, self.nesting.depth) {
            (b'#', _) if last.is_ascii_whitespace() => self.start_comment(1),
            (b'/', _) if last == b'/' && !self.bytes.ends_with(b"://") => self.start_comment(2),
            (b'[' | b'(' | b'{', 1) => (self.is_list, self.inner_lists) = (byte == b'[', 0),
            (b']' | b')' | b'}', 1) => self.inner_lists += 1,
            (b',', 1) if self.is_list => {
                let follows_text = || self.bytes[..self.bytes.len() - 1].trim_ascii_end().ends_with(b"\"");
                return self.inner_lists > Size::MAX_SIDE
                    || (self.bytes.len() > MAX_TILES_TEXT && follows_text());
            }
            _ => {}
        }
        false
    }

    /// Brackets in a comment do not count, and a comment in brackets is left out.
    fn start_comment(&mut self, mark: usize) {
        self.is_in_comment = true;
        if self.nesting.depth > 0 {
            self.bytes.truncate(self.bytes.len() - mark);
        }
    }

    /// Whether the line that starts with `next` is more of an open list. If not, the list is faulty, and the
    /// boards below it are still read.
    fn goes_on_with(&self, next: u8) -> bool {
        let last = self.bytes.trim_ascii_end().last().copied().unwrap_or_default();
        let is_numpy_row =
            last == b']' && next == b'[' && !self.bytes.iter().rev().take(2000).any(|&byte| byte == b',');
        b"[({,;:".contains(&last) || b" \t\r\n])},".contains(&next) || is_numpy_row
    }
}

impl<B: BufRead> Lines<B> {
    pub fn new(source: B) -> Self {
        Lines { source, count: 0, after_return: false, is_in_list: false, buffered: 0, was_full: false }
    }

    /// Whether the next line can be begun without a wait.
    pub fn has_more_at_hand(&self) -> bool {
        self.was_full || self.buffered > usize::from(self.after_return)
    }

    /// The next line and its number, from 1. With `joins`, open brackets join lines. Nothing follows an error.
    pub fn next(&mut self, joins: bool) -> Result<Option<(u64, String)>, ReadError> {
        let number = self.count + 1;
        let mut line = Line::default();
        if take(&mut self.is_in_list) {
            line.push(b'[');
        }
        loop {
            if self.peek()?.is_none() {
                if line.bytes.is_empty() {
                    return Ok(None);
                }
                break;
            }
            let end = self.read_on(&mut line, joins)?;
            if end == Some(0) {
                return Err(has_zero().at(self.count + 1).into());
            } else if line.bytes.len() > MAX_LINE {
                return Err(too_long("line").at(number).into());
            } else if self.is_in_list {
                line.bytes.push(b']');
                break;
            } else if end.is_some() {
                self.count += 1;
                if line.nesting.depth == 0 || !self.peek()?.is_some_and(|next| line.goes_on_with(next)) {
                    break;
                }
                line.is_in_comment = false;
                line.push(b'\n');
            }
        }
        Ok(Some((number, as_text(line.bytes).map_err(|error| error.at(number))?)))
    }

    /// Takes what the buffer holds of the line, and gives the byte that ends it.
    fn read_on(&mut self, line: &mut Line, joins: bool) -> io::Result<Option<u8>> {
        let buffer = self.source.fill_buf()?;
        let is_end = |byte: u8| matches!(byte, b'\n' | b'\r' | 0);
        let mut taken = 0;
        // Most lines have no bracket, and are copied at once.
        if line.bytes.is_empty() || !joins {
            let stop =
                buffer.iter().position(|&byte| is_end(byte) || (joins && matches!(byte, b'[' | b'(' | b'{')));
            taken = if joins {
                stop.filter(|&at| is_end(buffer[at])).unwrap_or(0)
            } else {
                stop.unwrap_or(buffer.len())
            };
            line.bytes.extend_from_slice(&buffer[..taken]);
        }
        let mut end = None;
        while taken < buffer.len() && end.is_none() && !self.is_in_list {
            let byte = buffer[taken];
            taken += 1;
            end = is_end(byte).then_some(byte);
            self.is_in_list = end.is_none() && line.push(byte);
        }
        self.after_return = end == Some(b'\r');
        self.consume(taken);
        Ok(end)
    }

    /// The next byte, past the second half of a CRLF.
    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if self.buffered == 0 {
                self.was_full = buffer.len() == BUFFER;
            }
            self.buffered = buffer.len();
            let next = buffer.first().copied();
            if !(take(&mut self.after_return) && next == Some(b'\n')) {
                return Ok(next);
            }
            self.consume(1);
        }
    }

    fn consume(&mut self, bytes: usize) {
        self.source.consume(bytes);
        self.buffered -= bytes;
    }
}
