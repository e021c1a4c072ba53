//! Bytes as lines of bounded length. The source is never read past the end of the line asked for, beyond
//! what one `read` happens to return.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem::take;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::brackets::end_of_item;
use crate::text::error::ParseError;

/// Holds the largest board with its goal and a solution.
pub(crate) const MAX_RECORD: usize = 64 << 20;
/// A list that is longer than this is not one board, so it can be cut.
const PIECE: usize = 2 << 20;
/// Holds a solution of the largest board as tile numbers.
const MAX_TEXT: usize = 256 << 20;
/// More than a pipe holds, so that a full buffer means a file, where reading on costs no wait.
const BUFFER: usize = (1 << 16) + 1;

const NOT_TEXT: &str = "this is not text (it holds a zero byte), so the rest is not read; \
                        save it as CSV or text, in UTF-8 or in UTF-16 with a byte-order mark";

pub(crate) type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// Every source is decoded here.
pub(crate) fn decode<R: Read>(source: R) -> Decoded<R> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    BufReader::with_capacity(BUFFER, decoded)
}

/// Every string is read through this one type, so that the reader is compiled for no other.
pub(crate) fn source_of(text: &str) -> Cursor<String> {
    Cursor::new(text.to_owned())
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
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) struct Lines<B> {
    source: B,
    /// The number of the last line, from 1.
    pub number: u64,
    /// The error that cut the source short.
    pub failure: Option<io::Error>,
    /// A line that was read too soon.
    put_back: Option<String>,
    /// The start of the next piece of a list that was cut.
    rest: Vec<u8>,
    /// How many bytes the source has in its buffer.
    buffered: usize,
    after_return: bool,
    was_full: bool,
    ended: bool,
}

impl<B: BufRead> Lines<B> {
    pub fn new(source: B, first_line: u64) -> Self {
        let number = first_line - 1;
        Lines {
            source,
            number,
            failure: None,
            put_back: None,
            rest: Vec::new(),
            buffered: 0,
            after_return: false,
            was_full: false,
            ended: false,
        }
    }

    /// Whether the next line has begun to arrive, or the input has ended.
    pub fn is_ready(&mut self) -> bool {
        self.put_back.is_some() || self.ended || self.was_full || !self.arrived().is_empty()
    }

    /// What can be read without a wait, from the start of the next line.
    pub fn arrived(&mut self) -> &[u8] {
        let buffer = if self.buffered > 0 { self.source.fill_buf().unwrap_or_default() } else { &[] };
        buffer.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(buffer)
    }

    /// The next line, which LF, CR or CRLF ends. Nothing follows an error.
    pub fn next(&mut self) -> Option<Result<String, ParseError>> {
        self.read(false)
    }

    /// As [`next`](Self::next), but a line that is a long list of boards comes as several shorter lists.
    pub fn next_piece(&mut self) -> Option<Result<String, ParseError>> {
        self.read(true)
    }

    fn read(&mut self, mut may_cut: bool) -> Option<Result<String, ParseError>> {
        if let Some(line) = self.put_back.take() {
            self.number += 1;
            return Some(Ok(line));
        }
        let mut bytes = take(&mut self.rest);
        let number = self.number + u64::from(bytes.is_empty());
        let mut terminator = None;
        while terminator.is_none() && bytes.len() <= MAX_RECORD && self.fill() {
            if bytes.len() > PIECE
                && take(&mut may_cut)
                && let Some(comma) = end_of_item(&bytes)
            {
                self.rest = bytes.split_off(comma);
                self.rest[0] = b'[';
                bytes.push(b']');
                break;
            }
            let chunk = self.arrived();
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            bytes.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            terminator = end.map(|end| chunk[end]);
            let left = end.map_or(0, |end| chunk.len() - end - 1);
            self.source.consume(self.buffered - left);
            self.buffered = left;
            self.after_return = terminator == Some(b'\r');
        }
        if terminator.is_none() && (bytes.is_empty() || self.failure.is_some()) {
            return None;
        }
        self.number = number;
        if terminator == Some(0) {
            self.ended = true;
            return Some(Err(ParseError::at(self.number, NOT_TEXT)));
        } else if bytes.len() > MAX_RECORD {
            return Some(Err(self.give_up(self.number, "line")));
        }
        Some(Ok(String::from_utf8_lossy(&bytes).into_owned()))
    }

    pub fn put_back(&mut self, line: String) {
        self.number -= 1;
        self.put_back = Some(line);
    }

    /// Stops at something longer than [`MAX_RECORD`], since the source may be endless.
    pub fn give_up(&mut self, line: u64, what: &str) -> ParseError {
        self.ended = true;
        let limit = MAX_RECORD >> 20;
        ParseError::at(
            line,
            format!("the {what} is longer than the limit of {limit} MiB, so the rest is not read"),
        )
    }

    /// Whether the buffer now holds something.
    fn fill(&mut self) -> bool {
        while !self.ended && self.buffered == 0 {
            match self.source.fill_buf() {
                Ok(chunk) => {
                    self.buffered = chunk.len();
                    self.ended = chunk.is_empty();
                    self.was_full = chunk.len() == BUFFER;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.ended = true;
                    self.failure = Some(error);
                }
            }
        }
        !self.ended
    }
}
