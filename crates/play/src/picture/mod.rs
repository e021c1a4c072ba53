//! Boards and solutions as SVG.
//!
//! A picture's moves are always legal on its board. The file holds only letters, digits and fixed words,
//! and no script, style sheet or id, so any number of pictures can share a page.

mod sheet;
mod svg;
mod timeline;

use std::fmt;
use std::time::Duration;

use taquin_engine::error::{GoalError, IllegalMove};
use taquin_engine::{Board, Goal, Metric, Move};

/// A browser cannot play a much longer animation smoothly.
const MAX_MOVES: usize = 10_000;

/// The tiles of all the boards on a sheet, which make some megabytes.
const MAX_SHEET_CELLS: usize = 100_000;

/// A board, still or with moves played on it in a loop. It displays as an SVG file.
///
/// Each row of the goal has a colour, so a solved board shows as stripes. Tiles that are alike share a
/// colour, and those that the goal does not ask for are grey.
///
/// ```
/// use taquin_engine::{Board, Goal, Move};
/// use taquin_play::Picture;
///
/// let board: Board = "1 2 0/3 4 5/6 7 8".parse()?;
/// let picture = Picture::new(&board).goal(Goal::BlankFirst)?.moves(&[Move::Left, Move::Left])?;
/// assert!(picture.to_string().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    board: Board,
    goal: Goal,
    moves: Vec<Move>,
    move_time: Duration,
}

/// Why a picture cannot show what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// A move would take the blank off the board.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// There are more moves than a browser can play.
    #[error("{moves} moves are too many to animate; the most is {limit}")]
    #[non_exhaustive]
    TooManyMoves {
        /// How many were given.
        moves: usize,
        /// How many a picture takes.
        limit: usize,
    },
    /// There are more steps than a sheet takes on a board of this size.
    #[error("{steps} steps are too many for a sheet; the most on this board is {limit}")]
    #[non_exhaustive]
    TooManySteps {
        /// How many were given.
        steps: usize,
        /// How many a sheet takes.
        limit: usize,
    },
}

impl Picture {
    /// A still picture of a board, solvable or not.
    pub fn new(board: &Board) -> Self {
        let move_time = Duration::from_millis(300);
        let goal = Goal::default().board(board.size()).expect("a named goal has every size");
        Picture { board: board.clone(), goal: goal.with_names_of(board).into(), moves: Vec::new(), move_time }
    }

    /// Sets the goal whose rows give the tiles their colours; the default is blank-last.
    pub fn goal(self, goal: impl Into<Goal>) -> Result<Self, PictureError> {
        let goal = goal.into().at(self.board.size())?;
        Ok(Picture { goal, ..self })
    }

    /// Animates up to 10,000 moves of the blank. They need not reach the goal.
    pub fn moves(self, moves: &[Move]) -> Result<Self, PictureError> {
        if moves.len() > MAX_MOVES {
            return Err(PictureError::TooManyMoves { moves: moves.len(), limit: MAX_MOVES });
        }
        self.board.after(moves)?;
        Ok(Picture { moves: moves.to_vec(), ..self })
    }

    /// Sets the time for each move, held to between 10 ms and a minute; the default is 300 ms.
    pub fn move_time(self, time: Duration) -> Self {
        Picture { move_time: time.clamp(Duration::from_millis(10), Duration::from_secs(60)), ..self }
    }

    /// The moves as an SVG sheet to print: each step of `metric` in words, over the board after it.
    ///
    /// ```
    /// use taquin_engine::{Board, Metric, Move};
    /// use taquin_play::Picture;
    ///
    /// let board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
    /// let sheet = Picture::new(&board).moves(&[Move::Right])?.sheet(Metric::Single)?.to_string();
    /// assert!(sheet.contains("1. Slide 8 left"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sheet(&self, metric: Metric) -> Result<impl fmt::Display + use<>, PictureError> {
        let (steps, limit) = (metric.length(&self.moves), MAX_SHEET_CELLS / self.board.size().cells());
        if steps > limit {
            return Err(PictureError::TooManySteps { steps, limit });
        }
        Ok(sheet::Sheet {
            start: self.board.clone(),
            steps: self.board.steps(&self.moves, metric)?.collect(),
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        svg::write(f, self)
    }
}
