//! What the review of a solve says. Every distance in it is proven.

use std::ops::Range;

use taquin_state::{Board, Move};

use crate::error::StopReason;
use crate::names::Stages;
use crate::solution::Solution;
use crate::stage::Stage;

/// A solve set against the best play, from [`Solver::review`](crate::Solver::review).
///
/// ```
/// use taquin_engine::{Board, Move, Notation, Options, Solver};
///
/// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
/// let moves = Notation::Blank.read("RUDR", &board)?;
/// let review = Solver::builder(board.size()).build()?.review(&board, &moves, &Options::new())?;
/// assert_eq!((review.length(), review.optimal()), (4, Some(2)));
/// let mistake = &review.mistakes()[0];
/// assert_eq!((mistake.number(), mistake.lost()), (2, 2));
/// assert_eq!(mistake.best().collect::<Vec<_>>(), [[Move::Right]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub(super) length: usize,
    pub(super) ignored: usize,
    pub(super) solution: Solution,
    pub(super) mistakes: Vec<Mistake>,
    pub(super) reviewed: usize,
    pub(super) remaining: Option<usize>,
    pub(super) stop_reason: Option<StopReason>,
    pub(super) is_by_stages: bool,
    pub(super) method: Option<Stages>,
    pub(super) fitting_method: Option<Stages>,
    pub(super) stages: Vec<StageReview>,
}

impl Review {
    /// The solve's length, in the metric that was asked for. It ends at the first board that meets the goal.
    pub fn length(&self) -> usize {
        self.length
    }

    /// How many more moves were made after that, which are not judged.
    pub fn ignored(&self) -> usize {
        self.ignored
    }

    /// Whether the solve reaches the goal.
    pub fn is_finished(&self) -> bool {
        self.remaining == Some(0)
    }

    /// The length of a shortest solution, unless that was out of reach.
    pub fn optimal(&self) -> Option<usize> {
        self.solution.is_optimal().then(|| self.solution.len())
    }

    /// A shortest solution, or else the solve shortened. It is never longer than a finished solve.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The reviewed moves that did not bring the goal nearer, in order.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// How many moves were reviewed, from the first on.
    pub fn reviewed(&self) -> usize {
        self.reviewed
    }

    /// Whether every move was reviewed. The mistakes then account for all of the solve's excess.
    pub fn is_complete(&self) -> bool {
        self.reviewed == self.length && self.remaining.is_some()
    }

    /// The distance from the goal after the last move: 0 for a finished solve, and `None` if the review of an
    /// unfinished one did not get that far.
    pub fn remaining(&self) -> Option<usize> {
        self.remaining
    }

    /// The limit that left the review incomplete, if one did.
    pub fn stop_reason(&self) -> Option<&StopReason> {
        self.stop_reason.as_ref()
    }

    /// Whether [`Options::stages`](crate::Options::stages) asked for stages, so that no single move was judged.
    pub fn is_by_stages(&self) -> bool {
        self.is_by_stages
    }

    /// The stages that the review went by, if it did: those of [`Options::stages`](crate::Options::stages), or
    /// those that fit a solve whose optimum was out of reach.
    pub fn method(&self) -> Option<Stages> {
        self.method
    }

    /// The stages that the solve went by: the [`method`](Self::method) if it did, another, or none. This is a
    /// judgement, from the order in which the tiles came home.
    pub fn fitting_method(&self) -> Option<Stages> {
        self.fitting_method
    }

    /// Each stage of the [`method`](Self::method) that the solve finished or began, in order.
    pub fn stages(&self) -> &[StageReview] {
        &self.stages
    }
}

/// The part of a solve up to where a stage was finished for good, set against the best way through that stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageReview {
    pub(super) number: usize,
    pub(super) steps: Range<usize>,
    pub(super) length: usize,
    pub(super) lost: usize,
    pub(super) is_finished: bool,
    pub(super) best: Stage,
}

impl StageReview {
    /// The number of its first move in the solve, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Which of the moves that were given belong to it.
    pub fn steps(&self) -> Range<usize> {
        self.steps.clone()
    }

    /// The moves that the solve spent on it, in the metric that was asked for.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether the solve finished it. Only the last may be under way.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The fewest moves from where it began, unless that was out of reach.
    pub fn optimal(&self) -> Option<usize> {
        self.best.is_optimal().then_some(self.best.length)
    }

    /// The stage's name and goal, and the best way that was found from where it began.
    pub fn best(&self) -> &Stage {
        &self.best
    }

    /// How many more moves the solve spent than that way. For a stage that is under way, the moves that it is proven
    /// to need still count as spent.
    pub fn lost(&self) -> usize {
        self.lost
    }
}

/// A move that did not bring the goal nearer. In the multi-tile metric a move is a whole slide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(super) number: usize,
    pub(super) board: Board,
    pub(super) distance: usize,
    pub(super) played: Vec<Move>,
    pub(super) lost: usize,
    pub(super) best: Vec<Vec<Move>>,
}

impl Mistake {
    /// The move's number in the solve, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The board before the move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// That board's distance from the goal.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// The move, as one step of the blank for each tile.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The moves that it cost: 2 if it led away from the goal, 1 if it left the distance as it was.
    pub fn lost(&self) -> usize {
        self.lost
    }

    /// Every move that would have brought the goal nearer.
    pub fn best(&self) -> impl ExactSizeIterator<Item = &[Move]> {
        self.best.iter().map(Vec::as_slice)
    }
}
