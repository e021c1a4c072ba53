//! A stage as a puzzle of its own.
//!
//! It is the rectangle outside the finished lines, mirrored so that the stage begins at its top left. So every goal
//! shares the tables of `top-row` and `fringe`.

use taquin_state::{Board, Goal, Move, Size};

use crate::area::{Area, Point};
use crate::search::constructive::Arrangement;
use crate::stage::{Cells, Target};

pub(crate) struct Part {
    target: Target,
    /// The rectangle in its own coordinates.
    own: Area,
    blank_home: Point,
}

impl Part {
    pub fn new(target: Target, whole_goal: &Board) -> Self {
        let blank_home = Area::of(whole_goal.size()).point(whole_goal.blank().index());
        Part { target, own: Area::sized(target.area.rows(), target.area.cols()), blank_home }
    }

    pub fn goal(&self) -> Goal {
        if self.target.cells == Cells::All {
            return self.filled(&|point| point).into();
        }
        let solved = Goal::BlankLast.board(self.size()).expect("the goal suits every size");
        Goal::partial(solved, |cell| self.target.counts(self.leave(cell.index())))
    }

    /// The finished lines of `arrangement` are the stage's.
    pub fn board(&self, arrangement: &Arrangement) -> Board {
        self.filled(&|point| arrangement.tile(point))
    }

    /// The moves of the part as those of the board, or the other way round.
    pub fn mirrored(&self, moves: &[Move]) -> Vec<Move> {
        let [down, right] = self.target.inward();
        let is_mirrored =
            |step: Move| if step.is_vertical() { down == Move::Up } else { right == Move::Left };
        moves.iter().map(|&step| if is_mirrored(step) { step.opposite() } else { step }).collect()
    }

    fn size(&self) -> Size {
        Size::new(self.own.rows(), self.own.cols()).expect("a plan leaves two lines each way")
    }

    fn leave(&self, cell: usize) -> Point {
        let Point { row, col } = self.own.point(cell);
        self.target.point(row, col)
    }

    fn enter(&self, point: Point) -> usize {
        let corner = self.target.corner;
        self.own.index(Point { row: (point.row - corner.row).abs(), col: (point.col - corner.col).abs() })
    }

    /// Tiles have their numbers in blank-last. The one whose home is the last cell takes the number that the blank spares.
    fn filled(&self, home_of_tile_at: &dyn Fn(Point) -> Point) -> Board {
        let (blank, last) = (self.enter(self.blank_home), self.own.cells() - 1);
        let number = |cell| match self.enter(home_of_tile_at(self.leave(cell))) {
            home if home == blank => 0,
            home if home == last => blank as u16 + 1,
            home => home as u16 + 1,
        };
        Board::new(self.size(), (0..=last).map(number)).expect("the rectangle holds its own tiles")
    }
}
