//! Boards from a stream.

use std::io::{BufRead, BufReader, Read};

use super::error::{ParseError, ReadError, quoted};
use crate::{Board, Size};

/// Reads boards one at a time, and goes on after a bad one.
pub struct BoardReader<R> {
    source: Option<BufReader<R>>,
    size: Option<Size>,
    line: u64,
}

impl<R: Read> BoardReader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        BoardReader { source: Some(BufReader::new(source)), size: None, line: 0 }
    }

    /// States the size of every board.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        BoardReader { size: size.into(), ..self }
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> u64 {
        self.line
    }

    fn board(&self, text: &str) -> Result<Board, ParseError> {
        let words = text.split(['/', ' ', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<u16> = words
            .map(|word| {
                word.parse().map_err(|_| ParseError::at(self.line, format!("{} is not a tile", quoted(word))))
            })
            .collect::<Result<_, _>>()?;
        let rows = if text.contains('/') { text.split('/').count() } else { numbers.len().isqrt().max(1) };
        let size = self.size.map_or(Size::new(rows, numbers.len() / rows), Ok);
        let size = size.map_err(|error| ParseError::at(self.line, error).wanting_size())?;
        Board::new(size, numbers).map_err(|error| ParseError::at(self.line, error))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut text = String::new();
        while text.trim().is_empty() {
            self.line += 1;
            match self.source.as_mut()?.read_line(&mut text) {
                Ok(0) => return None,
                Ok(_) => {}
                Err(error) => {
                    self.source = None;
                    return Some(Err(error.into()));
                }
            }
        }
        Some(self.board(text.trim()).map_err(ReadError::from))
    }
}
