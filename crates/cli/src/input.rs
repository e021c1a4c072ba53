//! Where boards come from: the arguments, a file or standard input, read one at a time.

use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use anyhow::Context;
use taquin_engine::{Board, Size};

use crate::flags::GoalFlag;
use crate::interrupt;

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
    /// The boards in input order. It ends early after Ctrl-C, and after reporting an I/O error.
    pub fn read(&self) -> anyhow::Result<impl Iterator<Item = Entry> + Send + use<>> {
        let source: Box<dyn BufRead + Send> = match &self.input {
            Some(path) if path.as_os_str() != "-" => Box::new(BufReader::new(
                std::fs::File::open(path).with_context(|| format!("cannot read {path:?}"))?,
            )),
            None if !self.boards.is_empty() => Box::new(io::empty()),
            _ => Box::new(BufReader::new(io::stdin())),
        };
        let lines = self.boards.clone().into_iter().chain(source.lines().map_while(Result::ok));
        let mut entries = lines.map(|text| text.parse::<Board>().map_err(|error| error.to_string()));
        Ok(std::iter::from_fn(move || interrupt::while_idle(|| entries.next())))
    }
}
