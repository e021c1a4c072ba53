//! A rectangle of a board with a wall round it, on which a narrow beam walks.

use taquin_pdb::internal::Pauses;
use taquin_state::Move;

use crate::area::{Area, Point};

/// The weight of an ordinary tile. Costs are whole numbers, in this fraction of a squared cell.
pub const UNIT: i32 = 16;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Tile {
    pub home: Point,
    /// How much its squared distance from home counts.
    pub weight: i16,
    /// The grid knows where the tiles with tags of their own are.
    pub tag: u16,
}

impl Tile {
    const WALL: Tile = Tile { home: Point { row: 0, col: 0 }, weight: -1, tag: 0 };

    #[inline(always)]
    pub fn is_wall(self) -> bool {
        self.weight < 0
    }

    /// How far its home lies from `place` in that direction.
    #[inline(always)]
    pub fn ahead(self, place: Point, direction: Move) -> i32 {
        let (down, right) = direction.offset();
        i32::from(self.home.row - place.row) * down as i32
            + i32::from(self.home.col - place.col) * right as i32
    }

    /// What its weighted squared distance grows by when the blank steps onto its place. A home that is beyond
    /// `reach` counts as if it were that far.
    #[inline(always)]
    pub fn cost(self, place: Point, step: Move, reach: i32) -> i32 {
        i32::from(self.weight) * (2 * self.ahead(place, step) + 1).clamp(-2 * reach, 2 * reach)
    }
}

/// Cells are numbered in reading order, with the walls. One column of wall serves both sides.
pub struct Grid {
    pub area: Area,
    offsets: [isize; 4],
    pub points: Vec<Point>,
    /// The blank's cell holds whatever was there last.
    pub tiles: Vec<Tile>,
    /// The cell of each tag.
    pub places: Vec<u32>,
    pub blank: usize,
}

impl Grid {
    /// The blank stands in for the tile at its point. Tags are below `tags`.
    pub async fn new(
        area: Area,
        blank: Point,
        tags: usize,
        tile: impl Fn(Point) -> Tile,
        pauses: &Pauses,
    ) -> Self {
        let stride = area.cols() + 1;
        let cells = (area.rows() + 2) * stride;
        let mut grid = Grid {
            area,
            offsets: Move::ALL.map(|step| step.offset().0 * stride as isize + step.offset().1),
            points: vec![blank; cells],
            tiles: vec![Tile::WALL; cells],
            places: vec![0; tags],
            blank: 0,
        };
        grid.blank = grid.cell(blank);
        for row in area.lines() {
            for (point, cell) in row.points().zip(grid.cell(row.first)..) {
                (grid.points[cell], grid.tiles[cell]) = (point, tile(point));
                grid.places[usize::from(grid.tiles[cell].tag)] = cell as u32;
            }
            pauses.after(row.cells() as u64).await;
        }
        grid
    }

    pub fn cell(&self, point: Point) -> usize {
        let Area { first, .. } = self.area;
        (point.row - first.row + 1) as usize * (self.area.cols() + 1) + (point.col - first.col) as usize
    }

    #[inline(always)]
    pub fn after(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed(self.offsets[step as usize])
    }

    /// Plays legal moves.
    #[inline(always)]
    pub fn play(&mut self, steps: impl Iterator<Item = Move>) {
        let (tiles, places, mut blank) = (&mut self.tiles[..], &mut self.places[..], self.blank);
        for step in steps {
            let to = blank.wrapping_add_signed(self.offsets[step as usize]);
            places[usize::from(tiles[to].tag)] = blank as u32;
            tiles[blank] = tiles[to];
            blank = to;
        }
        self.blank = blank;
    }
}
