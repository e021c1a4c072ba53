//! Where boards come from: the arguments, a file or standard input, read one at a time.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use taquin_engine::{Board, BoardReader, Goal, ParseError, ReadError, Size};

use crate::flags::GoalFlag;
use crate::{interrupt, status};

/// `[BOARD]...`, `--input`, `--size` and `--goal`.
#[derive(clap::Args, Clone)]
pub struct BoardFlags {
    /// Boards such as '1 2 3/4 5 6/7 0 8' [default: read standard input]
    #[arg(value_name = "BOARD")]
    pub boards: Vec<String>,

    /// Read boards from this file; - is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// The boards' size, ROWSxCOLS or N, where their text does not show it
    #[arg(short, long)]
    pub size: Option<Size>,

    #[command(flatten)]
    pub goal: GoalFlag,
}

/// A board, or a sentence that says where the input is not one, and why.
pub type Entry = Result<Board, String>;

impl BoardFlags {
    pub fn goal(&self) -> anyhow::Result<Goal> {
        self.goal.get(self.size)
    }

    /// The arguments' boards, then the file's. A failed read, and input without any board, are entries
    /// too. It ends early after Ctrl-C.
    pub fn read(&self) -> anyhow::Result<Entries> {
        let stream = match &self.input {
            None if !self.boards.is_empty() => None,
            path => Some(Stream::open(path.as_deref(), self.size)?),
        };
        Ok(Entries { arguments: self.arguments().into_iter(), stream })
    }

    fn arguments(&self) -> Vec<Entry> {
        let parse = |(index, text): (usize, &String)| {
            Board::from_text(text, self.size).map_err(|error| match self.boards.len() {
                _ if Path::new(text).is_file() => format!("{text:?} is a file: read it with --input"),
                1 => explain(&error),
                _ => format!("board {}: {}", index + 1, explain(&error)),
            })
        };
        let entries: Vec<Entry> = self.boards.iter().enumerate().map(parse).collect();
        // One board without its quotes arrives as many arguments, none of them a board.
        if entries.len() > 1 && entries.iter().all(Result::is_err) {
            let joined = Board::from_text(&self.boards.join(" "), self.size);
            if joined.is_ok() || self.boards.iter().all(|word| word.len() <= 3) {
                return vec![joined.map_err(|error| explain(&error))];
            }
        }
        entries
    }
}

/// The error, and the flag that settles it.
pub fn explain(error: &ParseError) -> String {
    if error.needs_size() { format!("{error}; give --size ROWSxCOLS") } else { error.to_string() }
}

pub struct Entries {
    arguments: std::vec::IntoIter<Entry>,
    stream: Option<Stream>,
}

impl Iterator for Entries {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        interrupt::while_idle(|| self.arguments.next().or_else(|| self.stream.as_mut()?.next()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.stream.is_none().then_some(self.arguments.len()))
    }
}

struct Stream {
    name: String,
    reader: BoardReader<Box<dyn Read + Send>>,
    started: bool,
}

impl Stream {
    fn open(path: Option<&Path>, size: Option<Size>) -> anyhow::Result<Self> {
        let (name, source): (_, Box<dyn Read + Send>) = match path.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
                (format!("{path:?}"), Box::new(file))
            }
            None => {
                if io::stdin().is_terminal() {
                    status::warn("type a board, such as 1 2 3/4 5 6/7 0 8; Ctrl-C ends");
                }
                ("standard input".to_owned(), Box::new(io::stdin()))
            }
        };
        Ok(Stream { name, reader: BoardReader::new(source).size(size), started: false })
    }

    fn next(&mut self) -> Option<Entry> {
        let first = !std::mem::replace(&mut self.started, true);
        match self.reader.next() {
            Some(Ok(board)) => Some(Ok(board)),
            Some(Err(ReadError::Invalid(error))) => Some(Err(explain(&error))),
            Some(Err(error)) => Some(Err(format!("{}: {error}", self.name))),
            None => first.then(|| Err(format!("no board in {}", self.name))),
        }
    }
}
