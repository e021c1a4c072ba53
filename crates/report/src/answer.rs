//! What became of one board, as the JSON object that `solve` prints and `compare` extends.

use std::borrow::Cow;
use std::time::Duration;

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use taquin_engine::{
    Algorithm, Board, CancelToken, Goal, HeuristicKind, Iteration, Metric, Move, Notation, Partition,
    SearchRecord, Solution, SolveError, Statistics, Step, StopReason, Tile, Unsolvable,
};

use crate::{Spelling, Written};

/// An interrupted call still gets the best solution's steps, but not the gigabytes of a large board's.
const STEPS_AFTER_INTERRUPT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Status {
    Optimal,
    Solved,
    Unsolvable,
    Stopped,
    Invalid,
}

impl Status {
    pub fn of(result: &Result<Solution, SolveError>) -> Self {
        match result {
            Ok(solution) if solution.is_optimal() => Status::Optimal,
            Ok(_) => Status::Solved,
            Err(error) => Status::of_failure(error),
        }
    }

    pub fn of_failure(error: &SolveError) -> Self {
        match error {
            SolveError::Unsolvable(_) => Status::Unsolvable,
            SolveError::Stopped(_) => Status::Stopped,
            _ => Status::Invalid,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped => "stopped",
            Status::Invalid => "invalid",
        }
    }
}

impl From<Status> for &str {
    fn from(status: Status) -> Self {
        status.name()
    }
}

/// Which board an answer is about.
#[derive(Clone, Default)]
pub struct Subject<'a> {
    pub id: Option<&'a str>,
    /// The board, and its goal cell by cell.
    pub puzzle: Option<(&'a Board, Cow<'a, Goal>)>,
}

impl<'a> Subject<'a> {
    /// The goal suits the board.
    pub fn new(id: Option<&'a str>, board: &'a Board, goal: &'a Goal) -> Self {
        let cells = goal.size().is_none().then(|| goal.at(board.size()).ok()).flatten();
        Subject { id, puzzle: Some((board, cells.map_or(Cow::Borrowed(goal), Cow::Owned))) }
    }
}

/// Programs take 0 for the blank, so tiles that are named from 0 are written one higher, beside `first_tile`.
impl Serialize for Subject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(id) = self.id {
            map.serialize_entry("id", id)?;
        }
        match &self.puzzle {
            Some((board, goal)) if board.counts_from_zero() => {
                let example = goal.board(board.size()).map_err(S::Error::custom)?.without_names();
                map.serialize_entry("board", &(*board).clone().without_names().to_string())?;
                map.serialize_entry("goal", &goal.with_board(example).to_string())?;
                map.serialize_entry("first_tile", &0)?;
            }
            Some((board, goal)) => {
                map.serialize_entry("board", &board.to_string())?;
                map.serialize_entry("goal", &goal.to_string())?;
            }
            None => {}
        }
        map.end()
    }
}

/// A report with the board that it is about.
#[derive(Serialize)]
pub struct About<'a, T> {
    #[serde(flatten)]
    pub subject: Subject<'a>,
    #[serde(flatten)]
    pub report: T,
}

/// Fields that do not apply are left out.
#[derive(Serialize)]
pub struct Answer<'a> {
    #[serde(flatten)]
    pub subject: Subject<'a>,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Written<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    #[serde(flatten)]
    pub work: Option<Work>,
    #[serde(flatten)]
    pub ran: Option<Ran>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_texts")]
    pub tables: &'a [Partition],
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "write_iterations")]
    pub iterations: Option<&'a [Iteration]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Where hill climbing stuck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_minimum: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Work {
    pub generated: u64,
    pub expanded: u64,
    pub stored: u64,
    pub seconds: f64,
}

impl From<Statistics> for Work {
    fn from(statistics: Statistics) -> Self {
        Work {
            generated: statistics.generated(),
            expanded: statistics.expanded(),
            stored: statistics.stored(),
            seconds: seconds(statistics.elapsed()),
        }
    }
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

#[derive(Clone, Copy, Serialize)]
pub struct Ran {
    pub algorithm: &'static str,
    pub heuristic: Option<&'static str>,
}

pub fn as_texts<S: Serializer>(partitions: &[Partition], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(partitions.iter().map(Partition::to_string))
}

fn write_iterations<S: Serializer>(
    iterations: &Option<&[Iteration]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json {
        bound: usize,
        generated: u64,
        seconds: f64,
    }
    let json = |one: &Iteration| Json {
        bound: one.bound(),
        generated: one.generated(),
        seconds: seconds(one.elapsed()),
    };
    serializer.collect_seq(iterations.iter().copied().flatten().map(json))
}

/// A solution's steps, which are made as they are written: those of a large board would fill the memory.
pub struct Steps<'a> {
    pub board: &'a Board,
    pub moves: &'a [Move],
    pub metric: Metric,
    pub interrupt: CancelToken,
}

impl<'a> Steps<'a> {
    pub fn new(board: &'a Board, solution: &'a Solution, interrupt: CancelToken) -> Self {
        Steps { board, moves: solution.moves(), metric: solution.metric(), interrupt }
    }

    pub fn numbered(&self) -> impl Iterator<Item = (usize, Step)> {
        let steps = self.board.steps(self.moves, self.metric).expect("a solution is legal");
        (1..)
            .zip(steps)
            .take_while(move |&(number, _)| number <= STEPS_AFTER_INTERRUPT || !self.interrupt.is_cancelled())
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            step: usize,
            text: String,
            tiles: Vec<TileName>,
            direction: &'static str,
            board: String,
        }
        serializer.collect_seq(self.numbered().map(|(number, step)| Json {
            step: number,
            text: step.to_string(),
            tiles: step.tiles().iter().map(|&tile| tile_name(self.board, tile)).collect(),
            direction: step.direction(),
            board: step.board().to_string(),
        }))
    }
}

/// A tile as the user named it: a number, unless the board has letters.
#[derive(Serialize)]
#[serde(untagged)]
pub enum TileName {
    Number(u32),
    Word(String),
}

pub fn tile_name(board: &Board, tile: Tile) -> TileName {
    if !board.has_names() {
        return TileName::Number(tile.number().into());
    }
    let name = board.name(tile).to_string();
    name.parse().ok().filter(|_| !board.has_letters()).map_or(TileName::Word(name), TileName::Number)
}

/// The solution, or the best of a search that was stopped.
pub fn best(result: &Result<Solution, SolveError>) -> Option<&Solution> {
    match result {
        Ok(solution) => Some(solution),
        Err(SolveError::Stopped(stopped)) => stopped.best(),
        Err(_) => None,
    }
}

impl<'a> Answer<'a> {
    pub fn new(
        subject: Subject<'a>,
        board: &'a Board,
        result: &'a Result<Solution, SolveError>,
        notation: Notation,
    ) -> Self {
        match result {
            Ok(solution) => Answer {
                length: Some(solution.len()),
                moves: Some(Spelling::plain(notation).write(board, solution.moves())),
                lower_bound: Some(solution.lower_bound()),
                ..Answer::bare(Status::of(result)).searched(solution.statistics(), solution.record())
            },
            Err(error) => Answer::failure(error, board, notation),
        }
        .about(subject)
    }

    /// For input that is not a board, or that the options do not suit.
    pub fn invalid(id: Option<&'a str>, reason: &str) -> Self {
        let subject = Subject { id, ..Subject::default() };
        Answer { subject, reason: Some(reason.to_owned()), ..Answer::bare(Status::Invalid) }
    }

    pub fn unsolvable(reason: &Unsolvable) -> Self {
        Answer { reason: Some(reason.to_string()), ..Answer::bare(Status::Unsolvable) }
    }

    pub fn failure(error: &'a SolveError, board: &'a Board, notation: Notation) -> Self {
        let answer = Answer { reason: Some(error.to_string()), ..Answer::bare(Status::of_failure(error)) };
        match error {
            SolveError::Stopped(stopped) => Answer {
                length: stopped.best().map(Solution::len),
                moves: stopped.best().map(|best| Spelling::plain(notation).write(board, best.moves())),
                lower_bound: Some(stopped.lower_bound()),
                local_minimum: match stopped.reason() {
                    StopReason::LocalMinimum(board) => Some(board.to_string()),
                    _ => None,
                },
                ..answer.searched(stopped.statistics(), stopped.record())
            },
            _ => answer,
        }
    }

    pub fn searched(self, statistics: Statistics, record: &'a SearchRecord) -> Self {
        Answer {
            work: Some(statistics.into()),
            ran: Some(Ran {
                algorithm: record.algorithm().name(),
                heuristic: record.heuristic().map(HeuristicKind::name),
            }),
            tables: record.tables(),
            iterations: Some(record.iterations())
                .filter(|run| record.algorithm() == Algorithm::Ida || !run.is_empty()),
            ..self
        }
    }

    pub fn about(self, subject: Subject<'a>) -> Self {
        Answer { subject, ..self }
    }

    pub fn bare(status: Status) -> Self {
        Answer {
            subject: Subject::default(),
            status,
            length: None,
            moves: None,
            lower_bound: None,
            work: None,
            ran: None,
            tables: &[],
            iterations: None,
            steps: None,
            reason: None,
            local_minimum: None,
        }
    }
}
