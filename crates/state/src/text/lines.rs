//! Lines of bounded length. The source is never read past the end of the line asked for, beyond what
//! one `read` happens to return.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ParseError;

/// Holds the largest board with its tiles in quotes.
const MAX_LINE: usize = 1 << 20;
/// How far to look for the end of a line that is too long, since the source may be endless.
const MAX_SKIP: usize = 16 * MAX_LINE;
/// More than a pipe holds, so that a full buffer means a file, where reading on costs no wait.
const BUFFER: usize = (1 << 16) + 1;

pub(super) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: u64,
    after_return: bool,
    was_full: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        let source = BufReader::with_capacity(BUFFER, decoded);
        Lines { source, number: 0, after_return: false, was_full: false, ended: false }
    }

    /// The number of the last line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether the next line has begun to arrive, or the input has ended.
    pub fn is_ready(&self) -> bool {
        self.ended || self.was_full || self.source.buffer().len() > usize::from(self.owes_line_feed())
    }

    fn owes_line_feed(&self) -> bool {
        self.after_return && self.source.buffer().first() == Some(&b'\n')
    }

    /// The next line, which LF, CR or CRLF ends.
    pub fn next(&mut self) -> io::Result<Option<Result<String, ParseError>>> {
        let (mut bytes, mut length) = (Vec::new(), 0);
        loop {
            if !self.fill()? {
                if length == 0 {
                    return Ok(None);
                }
                break;
            }
            let skipped = usize::from(self.owes_line_feed());
            let chunk = &self.source.buffer()[skipped..];
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let (text, terminator) = end.map_or((chunk, None), |end| (&chunk[..end], Some(chunk[end])));
            length += text.len();
            if length <= MAX_LINE {
                bytes.extend_from_slice(text);
            }
            self.source.consume(skipped + text.len() + usize::from(terminator.is_some()));
            self.after_return = terminator == Some(b'\r');
            match terminator {
                Some(0) => {
                    return Ok(self.give_up(
                        "this is not text (it holds a zero byte), so the rest is not read; \
                         save it as CSV or text, in UTF-8 or in UTF-16 with a byte-order mark",
                    ));
                }
                Some(_) => break,
                None if length > MAX_SKIP => {
                    return Ok(self
                        .give_up("the line is far longer than the limit of 1 MiB, so the rest is not read"));
                }
                None => {}
            }
        }
        self.number += 1;
        Ok(Some(if length > MAX_LINE {
            Err(ParseError::at(self.number, "the line is longer than the limit of 1 MiB"))
        } else {
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        }))
    }

    /// Whether the buffer now holds something.
    fn fill(&mut self) -> io::Result<bool> {
        while !self.ended && self.source.buffer().is_empty() {
            match self.source.fill_buf() {
                Ok(chunk) => (self.ended, self.was_full) = (chunk.is_empty(), chunk.len() == BUFFER),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.ended = true;
                    return Err(error);
                }
            }
        }
        Ok(!self.ended)
    }

    fn give_up(&mut self, cause: &str) -> Option<Result<String, ParseError>> {
        self.ended = true;
        self.number += 1;
        Some(Err(ParseError::at(self.number, cause)))
    }
}
