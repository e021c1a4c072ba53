//! A board in which each tile is named after its home, so that one code serves every goal.
//!
//! `tiles` and `places` are inverse permutations, and the blank is a tile like any other in both.

use taquin_state::{Board, Move};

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
    pub fn sized(rows: usize, cols: usize) -> Area {
        Area { first: Point::default(), last: Point { row: rows as i16 - 1, col: cols as i16 - 1 } }
    }

    pub fn spanning(a: Point, b: Point) -> Area {
        Area {
            first: Point { row: a.row.min(b.row), col: a.col.min(b.col) },
            last: Point { row: a.row.max(b.row), col: a.col.max(b.col) },
        }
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

    /// The cells in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (self.first.row..=self.last.row)
            .flat_map(move |row| (self.first.col..=self.last.col).map(move |col| Point { row, col }))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    area: Area,
    tiles: Vec<Point>,
    places: Vec<Point>,
    blank: Point,
}

impl Arrangement {
    pub fn new(board: &Board, goal: &Board) -> Arrangement {
        let area = Area::sized(board.size().rows(), board.size().cols());
        let (points, homes): (Vec<Point>, _) = (area.points().collect(), goal.positions());
        let tiles: Vec<Point> =
            board.tiles().iter().map(|tile| points[homes[tile.index()].index()]).collect();
        let mut places = points.clone();
        for (&point, &tile) in points.iter().zip(&tiles) {
            places[area.index(tile)] = point;
        }
        Arrangement { area, tiles, places, blank: points[board.blank().index()] }
    }

    #[inline]
    pub fn area(&self) -> Area {
        self.area
    }

    #[inline]
    pub fn blank(&self) -> Point {
        self.blank
    }

    pub fn blank_home(&self) -> Point {
        self.tile(self.blank)
    }

    /// The home of the tile that stands at `point`.
    #[inline]
    pub fn tile(&self, point: Point) -> Point {
        self.tiles[self.area.index(point)]
    }

    /// Where the tile with this home stands.
    #[inline]
    pub fn place(&self, tile: Point) -> Point {
        self.places[self.area.index(tile)]
    }

    /// Plays a legal move, and returns the tile that slid.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Point {
        let target = self.blank.step(step);
        let (from, to) = (self.area.index(self.blank), self.area.index(target));
        self.tiles.swap(from, to);
        self.places.swap(self.area.index(self.tiles[from]), self.area.index(self.tiles[to]));
        self.blank = target;
        self.tiles[from]
    }

    pub fn manhattan(&self) -> usize {
        let tiles = self.area.points().filter(|&point| point != self.blank);
        tiles.map(|point| point.distance(self.tile(point)) as usize).sum()
    }
}

/// Appends a move, or takes back the last one if the two cancel.
#[inline]
pub(crate) fn push_reduced(moves: &mut Vec<Move>, step: Move) {
    if moves.pop_if(|last| *last == step.opposite()).is_none() {
        moves.push(step);
    }
}
