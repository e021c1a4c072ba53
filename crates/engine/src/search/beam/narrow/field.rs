//! The score of sorting: the tiles' squared distances, a potential of the blank's cell, and tolls.
//!
//! Where the tiles of a region lean one way, a walk through it seems to gain, but the way back loses as much. The
//! potential is the one whose slopes best cancel that lean, so that only what a round trip would keep counts. It
//! solves Poisson's equation. Each visit leaves a toll on its cell, which sends the blank on to unsorted places.

use taquin_pdb::internal::Pauses;
use taquin_state::Move;

use super::grid::Grid;
use super::lookahead::{Node, Rating, Score};
use super::poisson::Poisson;
use crate::area::Area;

/// Beyond every home.
const REACH: i32 = 1 << 10;

/// What a field is made from, besides its grid.
pub struct Survey<'a> {
    pub poisson: &'a Poisson,
    /// The recent visits to each cell of the board, and the toll of one.
    pub board: Area,
    pub visits: &'a [f32],
    pub toll: f32,
    pub width: usize,
}

pub struct Field {
    /// For each cell of the grid.
    potentials: Vec<i32>,
    tolls: Vec<i32>,
    toll: i32,
    /// Paths to one cell are in one class, unless they differ in these last moves. A wider beam tells more apart.
    history: u32,
}

impl Field {
    pub async fn new(grid: &Grid, survey: &Survey<'_>, pauses: &Pauses) -> Self {
        let potentials = survey.poisson.solve(&lean(grid, pauses).await, grid.area.cols(), pauses).await;
        let mut field = Field {
            potentials: vec![0; grid.tiles.len()],
            tolls: vec![0; grid.tiles.len()],
            toll: survey.toll as i32,
            history: 4_u32.pow((survey.width / 4).max(1).ilog(4)) - 1,
        };
        for row in grid.area.lines() {
            for (point, cell) in row.points().zip(grid.cell(row.first)..) {
                field.potentials[cell] = potentials[grid.area.index(point)] as i32;
                field.tolls[cell] = (survey.toll * survey.visits[survey.board.index(point)]) as i32;
            }
            pauses.after(row.cells() as u64).await;
        }
        field
    }

    pub fn visit(&mut self, cell: usize) {
        self.tolls[cell] += self.toll;
    }
}

impl Score for Field {
    #[inline(always)]
    fn rate(&self, grid: &Grid, parent: &Node, step: Move, to: usize) -> Option<Rating> {
        Some(Rating {
            cost: grid.tiles[to].cost(grid.points[to], step, REACH) + self.tolls[to],
            outlook: self.potentials[to],
            class: (to as u32) << 8 | ((parent.path as u32) << 2 | step as u32) & self.history,
            progress: 0,
        })
    }
}

/// For each cell in reading order, the sum over its sides of what a step out costs, beyond half of a round trip.
async fn lean(grid: &Grid, pauses: &Pauses) -> Vec<f32> {
    let (mut sums, cols) = (vec![0.0; grid.area.cells()], grid.area.cols());
    let pull = |cell: usize, step| {
        i32::from(grid.tiles[cell].weight) * grid.tiles[cell].ahead(grid.points[cell], step)
    };
    for row in grid.area.lines() {
        for (index, cell) in (grid.area.index(row.first)..).zip(grid.cell(row.first)..=grid.cell(row.last)) {
            for (step, other) in [(Move::Right, index + 1), (Move::Down, index + cols)] {
                if !grid.tiles[grid.after(cell, step)].is_wall() {
                    let cost = (pull(cell, step) + pull(grid.after(cell, step), step)) as f32;
                    sums[index] += cost;
                    sums[other] -= cost;
                }
            }
        }
        pauses.after(cols as u64).await;
    }
    sums
}
