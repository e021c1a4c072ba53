//! The stages in which people solve: which cells each finishes, and a way to do it.

use std::ops::Range;
use std::sync::Arc;

use taquin_state::{Board, Cell, Goal, Move};

use crate::area::{Area, Point};
use crate::names::Stages;
use crate::status::Status;

/// What a stage finishes, in a rectangle that is seen from its corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    Row,
    /// The first `end` cells of the row, of which those before `start` are finished already.
    Tiles {
        start: i16,
        end: i16,
    },
    Column,
    Fringe,
    All,
}

/// One stage of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    /// What is outside the finished lines. The blank stays in it.
    pub area: Area,
    /// Its corner that is farthest from the blank's home.
    pub corner: Point,
    pub cells: Cells,
}

impl Stages {
    /// The stages towards a goal, in order.
    pub(crate) fn plan(self, goal: &Board) -> Vec<Target> {
        let mut area = Area::of(goal.size());
        let home = area.point(goal.blank().index());
        let mut plan = Vec::new();
        loop {
            let Area { first, last } = area;
            let farther =
                |first: i16, last: i16, home: i16| if home - first >= last - home { first } else { last };
            let corner = Point {
                row: farther(first.row, last.row, home.row),
                col: farther(first.col, last.col, home.col),
            };
            let cells = match (area.rows(), area.cols()) {
                (3.., 3..) if self == Stages::Fringe => Cells::Fringe,
                (3.., _) => Cells::Row,
                (_, 4..) => Cells::Column,
                _ => Cells::All,
            };
            let target = Target { area, corner, cells };
            if (self, cells) == (Stages::Tiles, Cells::Row) {
                let length = area.cols() as i16;
                for start in 0..length - 1 {
                    let end = if start == length - 2 { length } else { start + 1 };
                    plan.push(Target { cells: Cells::Tiles { start, end }, ..target });
                }
            } else {
                plan.push(target);
            }
            if cells == Cells::All {
                return plan;
            }
            let next = target.point((cells != Cells::Column).into(), (cells != Cells::Row).into());
            area = Area::spanning(next, target.point(area.rows() as i16 - 1, area.cols() as i16 - 1));
        }
    }
}

impl Target {
    /// The ways from the corner into the rectangle: along its column, and along its row.
    pub fn inward(self) -> [Move; 2] {
        [
            if self.corner.row == self.area.first.row { Move::Down } else { Move::Up },
            if self.corner.col == self.area.first.col { Move::Right } else { Move::Left },
        ]
    }

    /// The cell so many rows and columns from the corner.
    pub fn point(self, rows: i16, cols: i16) -> Point {
        let [down, right] = self.inward();
        self.corner.ahead(down, rows).ahead(right, cols)
    }

    /// Whether a cell of the rectangle is finished after the stage.
    pub fn counts(self, point: Point) -> bool {
        let (is_in_row, col) = (point.row == self.corner.row, (point.col - self.corner.col).abs());
        match self.cells {
            Cells::Row => is_in_row,
            Cells::Tiles { end, .. } => is_in_row && col < end,
            Cells::Column => col == 0,
            Cells::Fringe => is_in_row || col == 0,
            Cells::All => true,
        }
    }

    /// The cells that this stage adds to the finished ones, in reading order.
    pub fn homes(self) -> Vec<Point> {
        let area = match self.cells {
            Cells::Tiles { start, end } => Area::spanning(self.point(0, start), self.point(0, end - 1)),
            _ => self.area,
        };
        area.points().filter(|&point| self.counts(point)).collect()
    }
}

/// One stage of a [`Solution`](crate::Solution), or the best way that a review found through one.
///
/// ```
/// use taquin_engine::{Board, Options, Solver, Stages};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let solver = Solver::builder(board.size()).build()?;
/// let solution = solver.solve_with(&board, &Options::new().stages(Stages::Rows))?;
/// let row = &solution.stages()[0];
/// assert_eq!((row.name().as_str(), row.len(), row.is_optimal()), ("row 1", 21, true));
/// assert_eq!(row.goal().to_string(), "1 2 3/? ? ?/? ? ?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub(crate) target: Target,
    /// That of the whole solve. A stage's own is made on demand, since a giant board has thousands.
    pub(crate) goal: Arc<Board>,
    pub(crate) moves: Arc<Vec<Move>>,
    pub(crate) range: Range<usize>,
    pub(crate) length: usize,
    pub(crate) lower_bound: usize,
    /// Whether a proof was asked for.
    pub(crate) is_proof_due: bool,
}

impl Stage {
    /// For people, such as "row 1", "row 2 and column 2", "tiles 3 and 4" or "the last 5 tiles".
    pub fn name(&self) -> String {
        let Target { area, corner, cells } = self.target;
        let tile = |home| self.goal.name(self.goal.tiles()[Area::of(self.goal.size()).index(home)]);
        match cells {
            Cells::Row => format!("row {}", corner.row + 1),
            Cells::Fringe => format!("row {} and column {}", corner.row + 1, corner.col + 1),
            Cells::All => format!("the last {} tiles", area.cells() - 1),
            Cells::Tiles { .. } | Cells::Column => match self.target.homes()[..] {
                [one, other] => format!("tiles {} and {}", tile(one), tile(other)),
                ref homes => format!("tile {}", tile(homes[0])),
            },
        }
    }

    /// What holds after it: the cells that it and the stages before it have finished.
    pub fn goal(&self) -> Goal {
        let whole = Area::of(self.goal.size());
        let counts = |cell: Cell| {
            let point = whole.point(cell.index());
            !self.target.area.contains(point) || self.target.counts(point)
        };
        Goal::partial(Board::clone(&self.goal), counts)
    }

    /// The moves of the blank, which never enters a finished line.
    pub fn moves(&self) -> &[Move] {
        &self.moves[self.range.clone()]
    }

    /// The length, in the metric that was asked for.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether its goal was met when it began.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Proven: no way to its goal that leaves the finished lines still is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether its length meets that bound.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.length
    }

    /// [`Status::Stopped`] only if [`Options::optimal`](crate::Options::optimal) asked for its proof.
    pub fn status(&self) -> Status {
        match self.is_optimal() {
            true => Status::Optimal,
            false if self.is_proof_due => Status::Stopped,
            false => Status::Solved,
        }
    }
}
