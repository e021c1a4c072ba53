//! A board in which each tile is named after its home, so that one code serves every goal.
//!
//! `tiles` and `places` are inverse permutations, and the blank is a tile like any other in both.

use taquin_state::{Board, Move};

use crate::area::{Area, Point};

#[derive(Clone, Debug)]
pub(crate) struct Arrangement {
    area: Area,
    tiles: Vec<Point>,
    places: Vec<Point>,
    blank: Point,
}

impl Arrangement {
    pub fn new(board: &Board, goal: &Board) -> Arrangement {
        let area = Area::of(board.size());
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

/// The moves without those that cancel.
pub(crate) fn reduced(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let mut reduced = Vec::new();
    moves.for_each(|step| push_reduced(&mut reduced, step));
    reduced
}
