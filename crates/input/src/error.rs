//! What the reader reports besides puzzles.

use std::{fmt, io};

use taquin_state::ParseError;

/// Why a [`BoardReader`](crate::BoardReader) gave no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One board is wrong; the reader goes on with the next.
    #[error(transparent)]
    Invalid(#[from] ParseError),
    /// The source failed; the reader ends.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Something that a [`BoardReader`](crate::BoardReader) overruled or left unread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadWarning {
    line: u64,
    cause: String,
}

pub(crate) const OTHER_GOAL: &str = "the input has another goal, which is overruled";
pub(crate) const OTHER_SIZE: &str = "the input has another size, which is overruled";

impl ReadWarning {
    /// The first line, from 1, to which it applies.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the caller's goal overruled the input's. A front end names its own option for that.
    pub fn overrules_goal(&self) -> bool {
        self.cause == OTHER_GOAL
    }

    /// Whether the caller's size overruled the input's.
    pub fn overrules_size(&self) -> bool {
        self.cause == OTHER_SIZE
    }
}

impl fmt::Display for ReadWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// The warnings of one input. Each cause is given once, however many boards it applies to.
#[derive(Default)]
pub(crate) struct Warnings {
    all: Vec<ReadWarning>,
    taken: usize,
}

impl Warnings {
    const MOST: usize = 100;

    pub fn add(&mut self, line: u64, cause: &str) {
        let is_full = self.all.len() >= Self::MOST;
        let cause = if is_full { "there are more warnings, which are not shown" } else { cause };
        if self.all.iter().all(|warning| warning.cause != cause) {
            self.all.push(ReadWarning { line, cause: cause.to_owned() });
        }
    }

    /// Those added since the last call.
    pub fn take(&mut self) -> Vec<ReadWarning> {
        let new = self.all[self.taken..].to_vec();
        self.taken = self.all.len();
        new
    }
}
