//! Where boards come from: the arguments, a file or standard input, read one at a time.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use taquin_engine::{Board, BoardReader, Goal, GoalError, GoalSet, ParseError, Puzzle, ReadError, Size};
use taquin_report::answer::{Answer, Subject};
use taquin_state::internal::GoalSpec;

use crate::flags::{GoalChoice, GoalFlag};
use crate::{interrupt, status};

const BOARD_PROMPT: &str = "type a board on one line, such as 1 2 3/4 5 6/7 0 8, or its rows and then an \
    empty line; a board that you label Start: waits for its Goal:. Ctrl-C ends";
const SOLVE_PROMPT: &str = "type a board and its moves, such as 1 2 3/4 5 6/0 7 8 RUDR; Ctrl-C ends";

/// How the reader starts an error that lies in the goal.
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

/// One board of the input.
pub struct Entry {
    pub board: Board,
    /// That of the flags, or else of the input, or else the default. It may be of another size.
    pub goal: GoalSet,
    /// Unless it was given as a board.
    pub goal_name: Option<String>,
    /// As the input wrote it, control characters included.
    pub id: Option<String>,
}

impl Entry {
    pub fn subject(&self) -> Subject<'_> {
        Subject::new(self.id.as_deref(), &self.board, &self.goal)
    }

    pub fn check_size(&self) -> Result<(), GoalError> {
        if self.goal.size() == self.board.size() {
            return Ok(());
        }
        Goal::from(self.goal.board().clone()).board(self.board.size()).map(drop)
    }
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
        let reading = Reading { size: self.size, goal: self.goal.choice(self.size)?, default_goal };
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
    pub fn new(size: Option<Size>, goal: &GoalFlag) -> anyhow::Result<Self> {
        Ok(Reading { size, goal: goal.choice(size)?, default_goal: Goal::default() })
    }

    /// The board of a command that takes only one. That board's size shapes a goal that is a flat list.
    pub fn one(text: &str, size: Option<Size>, goal: &GoalFlag) -> anyhow::Result<Entry> {
        let goal = if size.is_some() { goal.choice(size) } else { goal.choice_for(Puzzle::size_in(text)) }?;
        let reading = Reading { size, goal, default_goal: Goal::default() };
        let entry = reading.argument(text).map_err(|invalid| anyhow!(invalid.reason))?;
        entry.check_size().map_err(|error| anyhow!("{}{error}", reading.place_of_goal()))?;
        Ok(entry)
    }

    fn reader<R: Read>(&self, source: R) -> BoardReader<R> {
        let reader = BoardReader::new(source).size(self.size).goal_sets(true);
        match &self.goal {
            GoalChoice::FromInput => reader,
            GoalChoice::Given { goal, .. } => reader.goal_spec(Some(goal.clone())),
            GoalChoice::Next => reader.pairs(true),
        }
    }

    fn entry(&self, puzzle: Puzzle) -> Entry {
        let is_default = !puzzle.has_own_goal() && !matches!(self.goal, GoalChoice::Given { .. });
        let default = is_default.then(|| self.default_goal.board(puzzle.board().size()).ok()).flatten();
        let (goal, goal_name) = match default {
            Some(goal) => (goal.into(), Some(self.default_goal.to_string())),
            None => (puzzle.goal_set(), puzzle.goal_name()),
        };
        let id = puzzle.id().map(str::to_owned);
        Entry { board: puzzle.into_board(), goal, goal_name, id }
    }

    fn place_of_goal(&self) -> &'static str {
        if let GoalChoice::Given { place, .. } = self.goal { place } else { IN_THE_GOAL }
    }

    /// A goal with a repeated tile proves mistyped only beside an ordinary board, so its flag is named here.
    fn invalid(&self, error: &ParseError, line: Option<u64>) -> Invalid {
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let (place, cause) = error
            .cause()
            .strip_prefix(IN_THE_GOAL)
            .map_or(("", error.cause()), |cause| (self.place_of_goal(), cause));
        Invalid::new(format!("{line}{place}{cause}{}", advice(error)), error.id())
    }

    pub fn argument(&self, text: &str) -> Result<Entry, Invalid> {
        let mut reader = self.reader(text.as_bytes());
        let puzzle = reader.only_puzzle();
        show_warnings(&mut reader);
        match puzzle {
            Ok(puzzle) => Ok(self.entry(puzzle)),
            Err(_) if Path::new(text).is_file() => {
                Err(Invalid::new(format!("{text:?} is a file: read it with --input"), None))
            }
            Err(ReadError::Invalid(error)) if text.trim_end().contains(['\n', '\r']) => {
                Err(self.invalid(&error, error.line()))
            }
            Err(ReadError::Invalid(error)) => Err(self.invalid(&error, None)),
            Err(error) => Err(Invalid::new(error, None)),
        }
    }

    fn arguments(&self, texts: &[String]) -> Vec<Result<Entry, Invalid>> {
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

    fn numbered(&self, number: usize, text: &str) -> Result<Entry, Invalid> {
        let placed =
            |invalid: Invalid| Invalid { reason: format!("board {number}: {}", invalid.reason), ..invalid };
        self.argument(text).map_err(placed)
    }

    fn pairs(&self, texts: &[String]) -> Vec<Result<Entry, Invalid>> {
        let with = |goal| Reading { goal, ..self.clone() };
        let pair = |(number, pair): (usize, &[String])| {
            let goal = pair.get(1).ok_or("the boards come in pairs, but no goal follows this one".to_owned());
            let goal = goal.and_then(|goal| {
                let size = self.size.or_else(|| Puzzle::size_in(&pair[0]));
                GoalSpec::from_text_for(goal, size).map_err(|error| format!("{IN_THE_GOAL}{error}"))
            });
            match goal {
                Ok(goal) => with(GoalChoice::Given { goal, place: IN_THE_GOAL }).numbered(number, &pair[0]),
                Err(cause) => {
                    let id = Puzzle::from_text(&pair[0], self.size, None)
                        .ok()
                        .and_then(|(start, _)| start.id().map(str::to_owned));
                    Err(Invalid { reason: format!("board {number}: {cause}"), id })
                }
            }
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
            reader: self.reader(open(path)?),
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
    taquin_engine::read_text(open(path)?).with_context(|| format!("cannot read {}", name(path)))
}

/// The flag that settles an error, as the end of its sentence.
pub fn advice(error: &ParseError) -> &'static str {
    if error.needs_size() {
        "; give --size ROWSxCOLS"
    } else if error.needs_goal() {
        "; write them in --goal"
    } else {
        ""
    }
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
    arguments: std::vec::IntoIter<Result<Entry, Invalid>>,
    stream: Option<Stream>,
}

impl Iterator for Entries {
    type Item = Result<Entry, Invalid>;

    fn next(&mut self) -> Option<Self::Item> {
        interrupt::while_idle(|| {
            self.arguments.next().or_else(|| {
                let stream = self.stream.as_mut()?;
                let is_first = !std::mem::replace(&mut stream.has_started, true);
                let nothing = |name: &str| Err(Invalid::new(format!("no board in {name}"), None));
                match stream.next() {
                    Some(entry) => Some(entry.map(|(entry, _)| entry)),
                    None => is_first.then(|| nothing(&stream.name)),
                }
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
    /// The next board, and the moves beside it.
    pub fn next(&mut self) -> Option<Result<(Entry, Option<String>), Invalid>> {
        let puzzle = self.reader.next_puzzle();
        show_warnings(&mut self.reader);
        Some(match puzzle? {
            Ok(puzzle) => {
                let moves = puzzle.moves().map(str::to_owned);
                Ok((self.reading.entry(puzzle), moves))
            }
            Err(ReadError::Invalid(error)) => Err(self.reading.invalid(&error, error.line())),
            Err(error) => Err(Invalid::new(format!("{}: {error}", self.name), None)),
        })
    }

    /// The line on which the last board began.
    pub fn line(&self) -> u64 {
        self.reader.line()
    }
}
