//! What became of one board, as the JSON object that `solve` prints and `compare` extends.

use serde::Serialize;
use taquin_engine::{Board, Solution, SolveError, Statistics, StopReason, Unsolvable};

use crate::exit::Exit;
use crate::flags::{Moves, Written};
use crate::input::{Entry, Invalid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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

    pub fn exit(self) -> Exit {
        match self {
            Status::Optimal | Status::Solved => Exit::Answered,
            Status::Unsolvable => Exit::Negative,
            Status::Stopped => Exit::Stopped,
            Status::Invalid => Exit::Invalid,
        }
    }
}

/// Which board an answer is about.
#[derive(Default, Serialize)]
pub struct Subject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
}

impl<'a> Subject<'a> {
    pub fn new(entry: &'a Entry, goal: &Board) -> Self {
        Subject {
            id: entry.id.as_deref(),
            board: Some(entry.board.to_string()),
            goal: Some(goal.to_string()),
        }
    }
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
            seconds: statistics.elapsed().as_micros() as f64 / 1e6,
        }
    }
}

impl<'a> Answer<'a> {
    pub fn new(
        entry: &'a Entry,
        goal: &Board,
        result: &'a Result<Solution, SolveError>,
        moves: Moves,
    ) -> Self {
        match result {
            Ok(solution) => Answer {
                length: Some(solution.len()),
                moves: Some(moves.plain(&entry.board, solution.moves())),
                lower_bound: Some(solution.lower_bound()),
                work: Some(solution.statistics().into()),
                ..Answer::bare(Status::of(result))
            },
            Err(error) => Answer::failure(error, &entry.board, moves),
        }
        .about(entry, goal)
    }

    /// For input that is not a board, or that the flags do not suit.
    pub fn invalid(invalid: &'a Invalid) -> Self {
        let subject = Subject { id: invalid.id.as_deref(), ..Subject::default() };
        Answer { subject, reason: Some(invalid.reason.clone()), ..Answer::bare(Status::Invalid) }
    }

    pub fn unsolvable(reason: &Unsolvable) -> Self {
        Answer { reason: Some(reason.to_string()), ..Answer::bare(Status::Unsolvable) }
    }

    pub fn failure(error: &'a SolveError, board: &'a Board, moves: Moves) -> Self {
        let answer = Answer { reason: Some(error.to_string()), ..Answer::bare(Status::of_failure(error)) };
        match error {
            SolveError::Stopped(stopped) => Answer {
                length: stopped.best().map(Solution::len),
                moves: stopped.best().map(|best| moves.plain(board, best.moves())),
                lower_bound: Some(stopped.lower_bound()),
                work: Some(stopped.statistics().into()),
                local_minimum: match stopped.reason() {
                    StopReason::LocalMinimum(board) => Some(board.to_string()),
                    _ => None,
                },
                ..answer
            },
            _ => answer,
        }
    }

    pub fn about(self, entry: &'a Entry, goal: &Board) -> Self {
        Answer { subject: Subject::new(entry, goal), ..self }
    }

    pub fn bare(status: Status) -> Self {
        Answer {
            subject: Subject::default(),
            status,
            length: None,
            moves: None,
            lower_bound: None,
            work: None,
            reason: None,
            local_minimum: None,
        }
    }
}
