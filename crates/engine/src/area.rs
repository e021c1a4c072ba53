//! Points and rectangles of cells.

use taquin_state::{Move, Size};

/// A row and a column, possibly off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub row: i16,
    pub col: i16,
}

impl Point {
    #[inline]
    pub fn step(self, direction: Move) -> Point {
        self.ahead(direction, 1)
    }

    #[inline]
    pub fn ahead(self, direction: Move, steps: i16) -> Point {
        let (down, right) = direction.offset();
        Point { row: self.row + down as i16 * steps, col: self.col + right as i16 * steps }
    }

    pub fn midpoint(self, other: Point) -> Point {
        Point { row: self.row.midpoint(other.row), col: self.col.midpoint(other.col) }
    }

    #[inline]
    pub fn distance(self, other: Point) -> i32 {
        i32::from((self.row - other.row).abs() + (self.col - other.col).abs())
    }
}

/// A rectangle of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub first: Point,
    pub last: Point,
}

impl Area {
    pub fn of(size: Size) -> Area {
        Area::sized(size.rows(), size.cols())
    }

    pub fn sized(rows: usize, cols: usize) -> Area {
        Area { first: Point::default(), last: Point { row: rows as i16 - 1, col: cols as i16 - 1 } }
    }

    #[inline]
    pub fn spanning(a: Point, b: Point) -> Area {
        Area {
            first: Point { row: a.row.min(b.row), col: a.col.min(b.col) },
            last: Point { row: a.row.max(b.row), col: a.col.max(b.col) },
        }
    }

    /// The least area that holds this one and the point.
    #[inline]
    pub fn with(self, point: Point) -> Area {
        Area { first: Area::spanning(self.first, point).first, last: Area::spanning(self.last, point).last }
    }

    /// With a margin on each side, as far as `limit` allows.
    pub fn widened(self, margin: i16, limit: Area) -> Area {
        let shifted =
            |point: Point, by: i16| limit.nearest(Point { row: point.row + by, col: point.col + by });
        Area { first: shifted(self.first, -margin), last: shifted(self.last, margin) }
    }

    /// The cell that is nearest to the point.
    #[inline]
    pub fn nearest(self, point: Point) -> Point {
        let Area { first, last } = self;
        Point { row: point.row.max(first.row).min(last.row), col: point.col.max(first.col).min(last.col) }
    }

    #[inline]
    pub fn rows(self) -> usize {
        (self.last.row - self.first.row + 1) as usize
    }

    #[inline]
    pub fn cols(self) -> usize {
        (self.last.col - self.first.col + 1) as usize
    }

    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    #[inline]
    pub fn contains(self, point: Point) -> bool {
        (self.first.row..=self.last.row).contains(&point.row)
            && (self.first.col..=self.last.col).contains(&point.col)
    }

    /// The point's number in reading order.
    #[inline]
    pub fn index(self, point: Point) -> usize {
        (point.row - self.first.row) as usize * self.cols() + (point.col - self.first.col) as usize
    }

    /// The point with this number.
    pub fn point(self, index: usize) -> Point {
        let (row, col) = ((index / self.cols()) as i16, (index % self.cols()) as i16);
        Point { row: self.first.row + row, col: self.first.col + col }
    }

    /// From a random cell to this one, which it contains.
    pub fn mean_distance(self, point: Point) -> f64 {
        let steps = |gap: i16| f64::from(gap) * f64::from(gap + 1) / 2.0;
        let mean = |first, at, last| (steps(at - first) + steps(last - at)) / f64::from(last - first + 1i16);
        mean(self.first.row, point.row, self.last.row) + mean(self.first.col, point.col, self.last.col)
    }

    /// The rows, from the top.
    pub fn lines(self) -> impl Iterator<Item = Area> {
        let Area { first, last } = self;
        (first.row..=last.row)
            .map(move |row| Area { first: Point { row, ..first }, last: Point { row, ..last } })
    }

    /// The cells in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.first.row..=self.last.row)
            .flat_map(move |row| (self.first.col..=self.last.col).map(move |col| Point { row, col }))
    }
}
