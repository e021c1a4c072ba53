//! Where boards come from: the arguments, a file or standard input, read one at a time.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use taquin_engine::error::{ParseError, ReadError};
use taquin_engine::input::BoardReader;
use taquin_engine::{Goal, Puzzle, Size};
use taquin_report::answer::{Answer, Subject};

use crate::flags::{GoalChoice, GoalFlag, goal_error};
use crate::{interrupt, status};

const BOARD_PROMPT: &str = "type a board on one line, such as 1 2 3/4 5 6/7 0 8, or its rows and then an \
    empty line; a board that you label Start: waits for its Goal:. Ctrl-C ends";
const SOLVE_PROMPT: &str = "type a board and its moves, such as 1 2 3/4 5 6/0 7 8 RUDR; Ctrl-C ends";

/// Starts an error that lies in a goal of the input.
const IN_THE_GOAL: &str = "in the goal, ";

/// `[BOARD]...`, `--input`, `--size`, `--goal` and `--goal-file`.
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

pub fn subject(puzzle: &Puzzle) -> Subject<'_> {
    Subject::new(puzzle.id(), puzzle.board(), puzzle.goal())
}

/// Input that gets no answer.
pub struct Invalid {
    /// A sentence that says where and why.
    pub reason: String,
    pub id: Option<String>,
}

impl Invalid {
    pub fn new(reason: impl ToString, id: Option<&str>) -> Self {
        Invalid { reason: reason.to_string(), id: id.map(str::to_owned) }
    }

    pub fn answer(&self) -> Answer<'_> {
        Answer::invalid(self.id.as_deref(), &self.reason)
    }
}

impl BoardFlags {
    /// The arguments' boards, then the file's. A failed read, and input without any board, are entries
    /// too. It ends early after Ctrl-C.
    pub fn read(&self, default_goal: Goal) -> anyhow::Result<Entries> {
        let reading = Reading { default_goal, ..Reading::new(self.size, &self.goal)? };
        let stream = match &self.input {
            None if !self.boards.is_empty() => None,
            path => Some(reading.stream(path.as_deref(), BOARD_PROMPT)?),
        };
        Ok(Entries { arguments: reading.arguments(&self.boards).into_iter(), stream })
    }
}

/// What the flags say about the input.
#[derive(Clone)]
pub struct Reading {
    size: Option<Size>,
    goal: GoalChoice,
    default_goal: Goal,
}

impl Reading {
    /// A goal that cannot be read is refused here, and not with each board.
    pub fn new(size: Option<Size>, goal: &GoalFlag) -> anyhow::Result<Self> {
        let reading = Reading { size, goal: goal.choice()?, default_goal: Goal::default() };
        if let GoalChoice::Given { text, place } = &reading.goal {
            reading.reader(io::empty()).map_err(|error| goal_error(text, place, &error))?;
        }
        Ok(reading)
    }

    /// The board of a command that takes only one.
    pub fn one(text: &str, size: Option<Size>, goal: &GoalFlag) -> anyhow::Result<Puzzle> {
        Reading::new(size, goal)?.argument(text).map_err(|invalid| anyhow!(invalid.reason))
    }

    fn reader<R: Read>(&self, source: R) -> Result<BoardReader<R>, ParseError> {
        let reader = BoardReader::new(source).size(self.size).default_goal(self.default_goal.clone());
        match &self.goal {
            GoalChoice::FromInput => Ok(reader),
            GoalChoice::Given { text, .. } => reader.goal(text),
            GoalChoice::Next => Ok(reader.pairs(true)),
        }
    }

    /// A goal with a repeated tile proves mistyped only beside an ordinary board, so its flag is named here.
    fn invalid(&self, error: &ParseError) -> Invalid {
        let place = if let GoalChoice::Given { place, .. } = self.goal { place } else { IN_THE_GOAL };
        Invalid::new(describe(error, place), error.id())
    }

    pub fn argument(&self, text: &str) -> Result<Puzzle, Invalid> {
        let mut reader = self.reader(text.as_bytes()).map_err(|error| self.invalid(&error.in_goal()))?;
        let puzzle = reader.only_puzzle();
        show_warnings(&mut reader);
        puzzle.map_err(|error| match error {
            _ if Path::new(text).is_file() => {
                Invalid::new(format!("{text:?} is a file: read it with --input"), None)
            }
            ReadError::Invalid(error) if text.trim_end().contains(['\n', '\r']) => self.invalid(&error),
            ReadError::Invalid(error) => self.invalid(&error.without_line()),
            error => Invalid::new(error, None),
        })
    }

    fn arguments(&self, texts: &[String]) -> Vec<Result<Puzzle, Invalid>> {
        if let [text] = texts {
            return vec![self.argument(text)];
        } else if matches!(self.goal, GoalChoice::Next) {
            return self.pairs(texts);
        }
        let entries: Vec<_> = (1..).zip(texts).map(|(number, text)| self.numbered(number, text)).collect();
        // One board without its quotes arrives as many arguments, none of them a board.
        if !entries.is_empty() && entries.iter().all(Result::is_err) {
            let joined = self.argument(&texts.join(" "));
            if joined.is_ok() || texts.iter().all(|word| word.len() <= 3) {
                return vec![joined];
            }
        }
        entries
    }

    fn numbered(&self, number: usize, text: &str) -> Result<Puzzle, Invalid> {
        let placed =
            |invalid: Invalid| Invalid { reason: format!("board {number}: {}", invalid.reason), ..invalid };
        self.argument(text).map_err(placed)
    }

    fn pairs(&self, texts: &[String]) -> Vec<Result<Puzzle, Invalid>> {
        let with = |text: &String| Reading {
            goal: GoalChoice::Given { text: text.clone(), place: IN_THE_GOAL },
            ..self.clone()
        };
        let pair = |(number, pair): (usize, &[String])| match pair {
            [start, goal] => with(goal).numbered(number, start),
            _ => self.numbered(number, &pair[0]),
        };
        (1..).zip(texts.chunks(2)).map(pair).collect()
    }

    /// The solves in a file, or on standard input.
    pub fn solves(&self, path: Option<&Path>) -> anyhow::Result<Stream> {
        let stream = self.stream(path, SOLVE_PROMPT)?;
        Ok(Stream { reader: stream.reader.with_moves(true), ..stream })
    }

    fn stream(&self, path: Option<&Path>, prompt: &str) -> anyhow::Result<Stream> {
        let path = path.unwrap_or(Path::new("-"));
        if path == "-" && io::stdin().is_terminal() {
            status::warn(prompt);
        }
        Ok(Stream {
            name: name(path),
            reader: self.reader(open(path)?)?,
            reading: self.clone(),
            has_started: false,
        })
    }
}

fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { format!("{path:?}") }
}

fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {path:?}"))?))
}

/// All of a file that holds moves or a goal.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    taquin_engine::input::read_text(open(path)?).with_context(|| format!("cannot read {}", name(path)))
}

/// An error with the flag that settles it. `goal_place` starts one that lies in the goal.
pub fn describe(error: &ParseError, goal_place: &str) -> String {
    let line = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
    let place = if error.is_in_goal() { goal_place } else { "" };
    let advice = if error.needs_size() {
        "; give --size ROWSxCOLS"
    } else if error.needs_goal() {
        "; give it with --goal"
    } else {
        ""
    };
    format!("{line}{place}{}{advice}", error.cause())
}

fn show_warnings<R: Read>(reader: &mut BoardReader<R>) {
    for warning in reader.take_warnings() {
        if warning.overrules_goal() {
            status::warn(format_args!("{warning} by --goal"));
        } else if warning.overrules_size() {
            status::warn(format_args!("{warning} by --size"));
        } else {
            status::warn(warning);
        }
    }
}

pub struct Entries {
    arguments: std::vec::IntoIter<Result<Puzzle, Invalid>>,
    stream: Option<Stream>,
}

impl Iterator for Entries {
    type Item = Result<Puzzle, Invalid>;

    fn next(&mut self) -> Option<Self::Item> {
        interrupt::while_idle(|| {
            self.arguments.next().or_else(|| {
                let stream = self.stream.as_mut()?;
                let is_first = !std::mem::replace(&mut stream.has_started, true);
                let nothing = |name: &str| Err(Invalid::new(format!("no board in {name}"), None));
                stream.next().or_else(|| is_first.then(|| nothing(&stream.name)))
            })
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.stream.is_none().then_some(self.arguments.len()))
    }
}

pub struct Stream {
    pub name: String,
    reader: BoardReader<Box<dyn Read + Send>>,
    reading: Reading,
    has_started: bool,
}

impl Stream {
    pub fn next(&mut self) -> Option<Result<Puzzle, Invalid>> {
        let puzzle = self.reader.next_puzzle();
        show_warnings(&mut self.reader);
        Some(puzzle?.map_err(|error| match error {
            ReadError::Invalid(error) => self.reading.invalid(&error),
            error => Invalid::new(format!("{}: {error}", self.name), None),
        }))
    }
}
