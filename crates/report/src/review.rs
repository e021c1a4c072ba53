//! Where a solve lost moves.

use serde::Serialize;
use taquin_engine::analysis::Review;
use taquin_engine::{Board, Goal, Move, Stages};

use crate::check::other_notation;
use crate::stages::ReviewedStage;
use crate::{Cause, OptionNames, Refusal, Spelling};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every move is judged, or every stage if those were asked for.
    Reviewed,
    /// The optimum is proven, but not every move is judged.
    Stopped,
    /// The optimum is out of reach.
    Shortened,
}

#[derive(Serialize)]
pub struct Report {
    pub status: Status,
    pub finished: bool,
    pub length: usize,
    /// The moves that followed the goal, and are not judged.
    pub ignored: usize,
    /// The distance from the goal after the last move.
    pub remaining: Option<usize>,
    pub optimal: Option<usize>,
    pub mistakes: Vec<usize>,
    pub details: Vec<Detail>,
    pub reviewed: usize,
    pub solution: String,
    pub solution_length: usize,
    pub lower_bound: usize,
    #[serde(flatten)]
    pub by_stages: Option<ByStages>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Whether stages were asked for, so that the whole optimum was not sought.
    #[serde(skip)]
    pub is_by_stages: bool,
    /// Why the text of `solution` does not tell its moves.
    #[serde(skip)]
    pub ambiguity: Option<String>,
}

#[derive(Serialize)]
pub struct ByStages {
    pub method: &'static str,
    pub fitting_method: Option<&'static str>,
    pub stages: Vec<ReviewedStage>,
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

/// A solve as its user wrote it.
pub struct Solve {
    pub moves: Vec<Move>,
    spelling: Spelling,
    /// What to tell someone whose moves miss the goal, but reach it in another notation.
    advice: Option<String>,
}

impl Solve {
    /// The moves in `text` need not reach the goal.
    pub fn read(
        board: &Board,
        goal: &Goal,
        text: &str,
        spelling: Spelling,
        names: OptionNames,
    ) -> Result<Self, Refusal> {
        if let Some(reason) = board.why_unsolvable(goal) {
            return Err(Refusal::new(Cause::Unsolvable, reason));
        }
        let hint = || other_notation(spelling.notation, text, board, goal, names);
        let moves = spelling.notation.read(text, board).map_err(|error| match error.illegal_move() {
            Some(_) => Refusal::new(Cause::Wrong, format!("{error}{}", hint())),
            None => Refusal::invalid(format!("the moves: {error}{}", hint())),
        })?;
        let advice =
            Some(hint()).filter(|hint| !hint.is_empty()).map(|hint| format!("the solve is unfinished{hint}"));
        Ok(Solve { moves, spelling, advice })
    }

    pub fn report(&self, board: &Board, review: &Review) -> Report {
        let mut report = Report::new(board, &self.moves, self.spelling, review);
        if let Some(advice) = self.advice.as_ref().filter(|_| !report.finished) {
            let limit = report.reason.map(|reason| format!("; {reason}")).unwrap_or_default();
            report.reason = Some(format!("{advice}{limit}"));
        }
        report
    }
}

impl Report {
    pub fn new(board: &Board, moves: &[Move], spelling: Spelling, review: &Review) -> Self {
        let spell = |board: &Board, moves: &[Move]| spelling.write(board, moves).to_string();
        let details = review.mistakes().iter().map(|mistake| Detail {
            number: mistake.number(),
            board: mistake.board().to_string(),
            distance: mistake.distance(),
            played: spell(mistake.board(), mistake.played()),
            lost: mistake.lost(),
            best: mistake.best().map(|moves| spell(mistake.board(), moves)).collect(),
        });
        let cause = review.stop_reason().map(|cause| format!(": {cause}")).unwrap_or_default();
        let (status, reason) = match review.optimal() {
            _ if review.is_by_stages() => by_stages(review, &cause),
            _ if review.is_complete() => (Status::Reviewed, None),
            Some(_) => (
                Status::Stopped,
                Some(format!("only the first {} moves were reviewed{cause}", review.reviewed())),
            ),
            None if let Some(method) = review.method() => (
                Status::Shortened,
                Some(format!(
                    "the optimum is out of reach{cause}; the solve goes by {method}, and so does this review"
                )),
            ),
            None => (
                Status::Shortened,
                Some(format!("the optimum is out of reach, so no move was reviewed{cause}")),
            ),
        };
        Report {
            status,
            finished: review.is_finished(),
            length: review.length(),
            ignored: review.ignored(),
            remaining: review.remaining(),
            optimal: review.optimal(),
            mistakes: review.mistakes().iter().map(|mistake| mistake.number()).collect(),
            details: details.collect(),
            reviewed: review.reviewed(),
            solution: spell(board, review.solution().moves()),
            solution_length: review.solution().len(),
            lower_bound: review.solution().lower_bound(),
            by_stages: review.method().map(|method| ByStages {
                method: method.name(),
                fitting_method: review.fitting_method().map(Stages::name),
                stages: ReviewedStage::all(board, moves, review.stages(), spelling),
            }),
            reason,
            is_by_stages: review.is_by_stages(),
            ambiguity: spelling.write(board, review.solution().moves()).ambiguity(),
        }
    }
}

/// The status and the reason of a review whose stages were asked for.
fn by_stages(review: &Review, cause: &str) -> (Status, Option<String>) {
    let mut reasons = Vec::new();
    match (review.method(), review.fitting_method()) {
        (Some(asked), Some(fitting)) if asked != fitting => {
            reasons.push(format!("the solve does not go by {asked}; the method that fits is {fitting}"))
        }
        (Some(asked), None) => {
            reasons.push(format!("the solve does not go by {asked}, or by any other method"))
        }
        _ => {}
    }
    let unjudged = review.stages().iter().filter(|stage| stage.optimal().is_none()).count();
    if unjudged > 0 {
        reasons.push(format!("the optimum of {unjudged} of the stages is out of reach{cause}"));
    }
    let status = if unjudged > 0 { Status::Shortened } else { Status::Reviewed };
    (status, (!reasons.is_empty()).then(|| reasons.join("; ")))
}
