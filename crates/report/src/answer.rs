//! What became of one board, as the JSON object that `solve` prints and `compare` extends.

use std::borrow::Cow;
use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use taquin_engine::error::Unsolvable;
use taquin_engine::search::{Iteration, SearchRecord, Statistics};
use taquin_engine::tables::Partition;
use taquin_engine::{
    Algorithm, Board, ErrorKind, Goal, HeuristicKind, Notation, Solution, SolveError, StopReason,
};

use crate::stages::Solved;
use crate::steps::Steps;
use crate::{Spelling, Written};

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
            Ok(solution) => solution.status().into(),
            Err(error) => error.kind().into(),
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

impl From<taquin_engine::Status> for Status {
    fn from(status: taquin_engine::Status) -> Self {
        match status {
            taquin_engine::Status::Optimal => Status::Optimal,
            taquin_engine::Status::Solved => Status::Solved,
            taquin_engine::Status::Stopped => Status::Stopped,
        }
    }
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Unsolvable => Status::Unsolvable,
            ErrorKind::Stopped => Status::Stopped,
            _ => Status::Invalid,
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
pub(crate) fn goal_text(goal: &Goal) -> String {
    match goal {
        Goal::Custom(board) | Goal::Partial { board, .. } if board.counts_from_zero() => {
            goal.with_board(board.clone().without_names()).to_string()
        }
        _ => goal.to_string(),
    }
}

impl Serialize for Subject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(id) = self.id {
            map.serialize_entry("id", id)?;
        }
        match &self.puzzle {
            Some((board, goal)) if board.counts_from_zero() => {
                map.serialize_entry("board", &(*board).clone().without_names().to_string())?;
                map.serialize_entry("goal", &goal_text(goal))?;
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
    pub stages: Option<Solved<'a>>,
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

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Ran {
    pub algorithm: &'static str,
    pub heuristic: Option<&'static str>,
}

impl From<&SearchRecord> for Ran {
    fn from(record: &SearchRecord) -> Self {
        Ran { algorithm: record.algorithm().name(), heuristic: record.heuristic().map(HeuristicKind::name) }
    }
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

/// Whether a front shows the answer's moves. After a dead end they are another search's, and would pass for its own.
pub fn has_moves(solution: &Solution) -> bool {
    !matches!(solution.stop_reason(), Some(StopReason::LocalMinimum(_) | StopReason::DeadEnd))
}

/// What a search that was stopped has proven, in one sentence.
pub fn stopped(reason: &StopReason, solution: &Solution) -> String {
    if !solution.stages().is_empty() {
        return format!("{reason}; not every stage is proven shortest");
    }
    format!("{reason}; no solution is shorter than {} moves", solution.lower_bound())
}

impl<'a> Answer<'a> {
    pub fn new(
        subject: Subject<'a>,
        board: &'a Board,
        result: &'a Result<Solution, SolveError>,
        notation: Notation,
    ) -> Self {
        result
            .as_ref()
            .map_or_else(Answer::failure, |solution| Answer::of(board, solution, notation))
            .about(subject)
    }

    pub fn of(board: &'a Board, solution: &'a Solution, notation: Notation) -> Self {
        let record = solution.record();
        let shown = Some(solution).filter(|solution| has_moves(solution));
        Answer {
            length: shown.map(Solution::len),
            moves: shown.map(|solution| Spelling::plain(notation).write(board, solution.moves())),
            lower_bound: Some(solution.lower_bound()),
            work: Some(solution.statistics().into()),
            ran: Some(record.into()),
            tables: record.tables(),
            iterations: Some(record.iterations())
                .filter(|run| record.algorithm() == Algorithm::Ida || !run.is_empty())
                .filter(|_| solution.stages().is_empty()),
            stages: Some(solution.stages()).filter(|stages| !stages.is_empty()).map(|stages| Solved {
                board,
                stages,
                spelling: Spelling::plain(notation),
            }),
            reason: solution.stop_reason().map(|reason| stopped(reason, solution)),
            local_minimum: match solution.stop_reason() {
                Some(StopReason::LocalMinimum(board)) => Some(board.to_string()),
                _ => None,
            },
            ..Answer::bare(solution.status().into())
        }
    }

    /// For input that is not a board, or that the options do not suit.
    pub fn invalid(id: Option<&'a str>, reason: &str) -> Self {
        let subject = Subject { id, ..Subject::default() };
        Answer { subject, reason: Some(reason.to_owned()), ..Answer::bare(Status::Invalid) }
    }

    pub fn unsolvable(reason: &Unsolvable) -> Self {
        Answer { reason: Some(reason.to_string()), ..Answer::bare(Status::Unsolvable) }
    }

    pub fn failure(error: &SolveError) -> Self {
        Answer { reason: Some(error.to_string()), ..Answer::bare(error.kind().into()) }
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
            stages: None,
            steps: None,
            reason: None,
            local_minimum: None,
        }
    }
}
