//! Where a solve lost moves.

use serde::Serialize;
use taquin_engine::{Board, Move, Options, Review, ReviewError, Solver};

use crate::check::other_notation;
use crate::{OptionNames, Spelling};

/// Why a solve has no review.
#[derive(Serialize)]
pub struct Refusal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub reason: String,
    pub status: &'static str,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl ToString) -> Self {
        Refusal { id: None, reason: reason.to_string(), status }
    }
}

#[derive(Serialize)]
pub struct Report {
    pub status: &'static str,
    pub finished: bool,
    pub length: usize,
    /// The distance from the goal after the last move.
    pub remaining: Option<usize>,
    pub optimal: Option<usize>,
    pub mistakes: Vec<usize>,
    pub details: Vec<Detail>,
    pub reviewed: usize,
    pub solution: String,
    pub solution_length: usize,
    pub lower_bound: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why the text of `solution` does not tell its moves.
    #[serde(skip)]
    pub ambiguity: Option<String>,
}

#[derive(Serialize)]
pub struct Detail {
    #[serde(rename = "move")]
    pub number: usize,
    pub board: String,
    pub distance: usize,
    pub played: String,
    pub lost: usize,
    pub best: Vec<String>,
}

fn invalid(reason: impl ToString) -> Refusal {
    Refusal::new("invalid", reason)
}

/// Reviews the moves in `text`, which need not reach the goal.
pub fn review(
    solver: &Solver,
    board: &Board,
    text: &str,
    spelling: Spelling,
    options: &Options,
    names: OptionNames,
) -> Result<Report, Refusal> {
    if let Some(reason) = board.why_unsolvable(solver.goal()) {
        return Err(Refusal::new("unsolvable", reason));
    }
    let notation = spelling.notation;
    let hint = || other_notation(notation, text, board, solver.goal(), names);
    let moves = notation.read(text, board).map_err(|error| match error.illegal_move() {
        Some(_) => Refusal::new("wrong", format!("{error}{}", hint())),
        None => invalid(format!("the moves: {error}{}", hint())),
    })?;
    let report =
        Report::new(board, spelling, &solver.review_so_far(board, &moves, options).map_err(invalid)?);
    let end = board.after(&moves).map_err(invalid)?;
    if solver.goal().is_met_by(&end) {
        return Ok(report);
    }
    // Scripts tell by this status that the moves do not solve the board.
    let limit = report.reason.as_ref().map(|reason| format!("; {reason}")).unwrap_or_default();
    let reason = format!("{}{}{limit}", ReviewError::Unfinished(end), hint());
    Ok(Report { status: "wrong", finished: false, reason: Some(reason), ..report })
}

impl Report {
    fn new(board: &Board, spelling: Spelling, review: &Review) -> Self {
        let spell = |board: &Board, moves: &[Move]| spelling.write(board, moves).to_string();
        let details = review.mistakes().iter().map(|mistake| Detail {
            number: mistake.number(),
            board: mistake.board().to_string(),
            distance: mistake.distance(),
            played: spell(mistake.board(), mistake.played()),
            lost: mistake.lost(),
            best: mistake.best().map(|moves| spell(mistake.board(), moves)).collect(),
        });
        let cause = review
            .stop_reason()
            .map_or("no tables prove multi-tile lengths above 16 cells".to_owned(), ToString::to_string);
        let (status, reason) = match review.optimal() {
            _ if review.is_complete() => ("reviewed", None),
            Some(_) => (
                "stopped",
                Some(format!("only the first {} moves were reviewed: {cause}", review.reviewed())),
            ),
            None => {
                ("shortened", Some(format!("the optimum is out of reach, so no move was reviewed: {cause}")))
            }
        };
        Report {
            status,
            finished: true,
            length: review.length(),
            remaining: review.remaining(),
            optimal: review.optimal(),
            mistakes: review.mistakes().iter().map(|mistake| mistake.number()).collect(),
            details: details.collect(),
            reviewed: review.reviewed(),
            solution: spell(board, review.solution().moves()),
            solution_length: review.solution().len(),
            lower_bound: review.solution().lower_bound(),
            reason,
            ambiguity: spelling.write(board, review.solution().moves()).ambiguity(),
        }
    }
}
