//! Finishes a line of a nearly sorted board, and brings the tiles behind it nearer their homes on the way.
//!
//! The tiles of the line are placed in order and then stay, but for the last two, which go in together. The numbers
//! are in squared cells, and were fitted by an evolution strategy on sorted 36x36 boards.

use taquin_state::Move;

use super::Reduction;
use super::grid::{Grid, Tile, UNIT};
use super::lookahead::{Leader, Lookahead, Node, Rating, Score};
use crate::area::{Area, Point};
use crate::search::constructive::Line;

/// The weights of the tiles that belong in the line, and in the next.
const WEIGHTS: [i16; 2] = [9 * UNIT as i16 / 2, 8 * UNIT as i16 / 3];
/// A tile that is farther from home pulls no harder, so that it does not draw the blank from the line.
const REACH: i32 = 4;
/// The reward for placing a tile.
const PLACED: i32 = 10 * UNIT;
/// The costs of each step between the next tile and its home, between the blank and that tile, and between the
/// blank and the rectangle that the tile has to cross.
const TO_HOME: i32 = 7 * UNIT;
const TO_TILE: i32 = 2 * UNIT;
const TO_WAY: i32 = 5 * UNIT;
/// The outlook of a finished line, which outweighs all else: it leads at once, and the search ends.
const FINISHED: i32 = -100_000 * UNIT;
/// The cost of a turn where slides count.
const TURN: i32 = 6 * UNIT;
/// The beam has stalled after this many layers without a better leader.
const PATIENCE: usize = 32;
/// The grid holds the line, its tiles and the blank, and so many cells round them.
const MARGIN: i16 = 4;
/// Narrower beams often stall.
const NARROWEST: usize = 16;
/// Placing a tile takes as many moves as this Manhattan distance.
const DISTANCE_A_TILE: usize = 4;

/// The score. A tile's tag is its number in the line, and a path's progress is the number that it has placed.
struct Placing {
    /// The cells of the line.
    homes: Vec<u32>,
    /// For each cell, its number in the line, or the line's length.
    numbers: Vec<u16>,
}

impl Score for Placing {
    #[inline(always)]
    fn rate(&self, grid: &Grid, parent: &Node, step: Move, to: usize) -> Option<Rating> {
        if self.numbers[to] < parent.progress {
            return None;
        }
        let tile = grid.tiles[to];
        let place =
            |number| if number == usize::from(tile.tag) { grid.blank as u32 } else { grid.places[number] };
        let is_home = |number| place(number) == self.homes[number];
        let (mut placed, pair) = (usize::from(parent.progress), self.homes.len() - 2);
        while placed < pair && is_home(placed) {
            placed += 1;
        }
        // Of the last two, either may be the next.
        let next = placed + usize::from(placed == pair && is_home(pair));
        let (point, home) = (grid.points[place(next) as usize], grid.points[self.homes[next] as usize]);
        let blank = grid.points[to];
        let mut outlook = TO_HOME * point.distance(home)
            + TO_TILE * blank.distance(point)
            + TO_WAY * Area::spanning(point, home).nearest(blank).distance(blank);
        let cost =
            tile.cost(grid.points[to], step, REACH) - PLACED * (placed as i32 - i32::from(parent.progress));
        // Paths are alike if they have the blank and the next two tiles in the same cells.
        let cells = [to as u32, place(placed), place(placed + 1)];
        let class = cells
            .into_iter()
            .fold(placed as u32, |class, cell| class.wrapping_mul(104_729).wrapping_add(cell));
        if placed == pair && is_home(pair) && is_home(pair + 1) {
            (placed, outlook) = (pair + 2, FINISHED);
        } else if next == pair {
            let (last, corner) = (place(pair + 1) as usize, self.homes[pair + 1] as usize);
            outlook += TO_HOME * grid.points[last].distance(grid.points[corner]);
        }
        Some(Rating { cost, outlook, class, progress: placed as u16 })
    }
}

impl Reduction<'_, '_> {
    /// Finishes a line. Where the beam stalls, the constructive solver places a tile.
    pub(super) async fn place(&mut self, line: Line) {
        while self.builder.placed(line) < line.length && self.attempt.deadline.check().is_ok() {
            for step in self.search_line(line).await {
                self.builder.play(step);
            }
            match self.builder.placed(line) {
                placed if placed < line.length - 2 => self.builder.fill(line, placed + 1),
                _ => break,
            }
        }
        self.builder.peel_line(line);
    }

    /// The moves that finish the line, or else those to the best board that the beam met.
    async fn search_line(&mut self, line: Line) -> Vec<Move> {
        let (builder, length) = (&*self.builder, line.length as u16);
        let tile = |point: Point| {
            let home = builder.arrangement.tile(point);
            let (number, depth) = line.locate(home);
            let usual = if depth == 0 || builder.counts(home) { UNIT as i16 } else { 0 };
            let weight = WEIGHTS.get(depth as usize).map_or(usual, |&weight| weight * usual / UNIT as i16);
            Tile { home, weight, tag: if depth == 0 { number as u16 } else { length } }
        };
        let mut area = Area::spanning(builder.arrangement.blank(), line.cell(0));
        for home in (0..line.length).map(|number| line.cell(number)) {
            area = area.with(home).with(builder.arrangement.place(home));
        }
        let (area, pauses) = (area.widened(MARGIN, builder.unsolved), &self.attempt.runtime.pauses);
        let grid = Grid::new(area, builder.arrangement.blank(), usize::from(length) + 1, tile, pauses).await;
        let homes: Vec<u32> = (0..line.length).map(|number| grid.cell(line.cell(number)) as u32).collect();
        let mut numbers = vec![length; grid.tiles.len()];
        homes.iter().zip(0..).for_each(|(&home, number)| numbers[home as usize] = number);
        let score = Placing { homes, numbers };

        let width = self.width(DISTANCE_A_TILE * builder.unsolved.cells()).max(NARROWEST);
        let turn = if self.attempt.counts_slides { TURN } else { 0 };
        let placed = builder.placed(line).min(line.length - 2) as u16;
        let mut beam = Lookahead::new(grid, builder.last_move(), placed, turn, width);
        let (mut best, mut idle) = (None::<Leader>, 0);
        while idle < PATIENCE
            && best.is_none_or(|best| best.progress < length)
            && beam.may_go_on(&self.attempt.deadline, pauses).await
            && let Some(leader) = beam.advance(&score)
        {
            idle += 1;
            if best.is_none_or(|best| leader.rank < best.rank) {
                (best, idle) = (Some(leader), 0);
            }
        }
        self.count(beam.expanded);
        best.iter().flat_map(|best| beam.moves(best)).collect()
    }
}
