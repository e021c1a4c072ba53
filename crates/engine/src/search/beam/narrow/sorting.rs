//! Brings all tiles near their homes at once, by lowering the sum of their squared distances.
//!
//! The work goes in rounds, each with a fresh [`Field`]. Threads share a round as bands of the board, of rows and of
//! columns by turns. Any moves are legal whatever the tiles, so the bands' plans are played one after another.

use taquin_pdb::internal::Pauses;
use taquin_state::Move;

use super::Reduction;
use super::disorder::Disorder;
use super::field::{Field, Survey};
use super::grid::{Grid, Tile, UNIT};
use super::lookahead::Lookahead;
use super::poisson::Poisson;
use crate::area::{Area, Point};

/// At this mean distance from home, placing the tiles costs less than sorting them further.
const SORTED: usize = 2;
/// Sorting has stalled when `PATIENCE` moves for each cell take more than this many for each step that they gain.
const MOST_MOVES_A_STEP: usize = 16;
const PATIENCE: usize = 4;

/// The toll of a visit, over the tiles' mean distance. A narrow beam, or one on a long and thin board, is easily
/// trapped, so it pays more: by the inverse of its width, and by the ratio of the sides.
const TOLL: f32 = 0.06;
const TOLL_BY_SHAPE: f32 = 0.003;
/// A toll lasts for about this many moves for each cell.
const TOLL_LIFE: f32 = 1.5;
/// Where slides count, the cost of a turn over the tiles' mean distance, and how many times more moves that takes.
const TURN: f32 = 4.0;
const MORE_MOVES_IN_SLIDES: usize = 2;

/// A shorter round is not worth its survey.
const SHORTEST_ROUND: usize = 96;
/// For each cell, placing is left the time of this Manhattan distance, and at least of so many nodes on one thread.
const PLACING_DISTANCE: usize = 10;
const PLACING_NODES: usize = 200;
/// From this width on, more threads gain less than the walks between their bands cost.
const WIDEST_IN_BANDS: usize = 40;
const THINNEST_BAND: usize = 16;

/// The part of a round that one thread plans, as if the blank were at `start`.
#[derive(Clone, Copy)]
struct Band {
    area: Area,
    start: Point,
}

/// What all bands of a round are given.
struct Round<'a> {
    survey: Survey<'a>,
    turn: i32,
    /// The moves in each band.
    length: usize,
}

impl Reduction<'_, '_> {
    /// Sorts until the tiles are near their homes, the learned beam can take over, or it stalls.
    pub(super) async fn sort(&mut self) {
        let board = self.builder.arrangement.area();
        let (mut visits, mut poisson) = (vec![0.0; board.cells()], Poisson::default());
        // The moves and the distance when it was last seen to gain.
        let mut mark = (self.builder.moves.len(), usize::MAX);
        let mut are_rows = false;
        while let Some(left @ Disorder { area, distance, .. }) = self.work_left().await {
            let (short, long) = (area.rows().min(area.cols()), area.rows().max(area.cols()));
            let excess = distance.saturating_sub(SORTED * area.cells());
            let played = self.builder.moves.len().saturating_sub(mark.0);
            if mark.1.saturating_sub(distance) >= played / MOST_MOVES_A_STEP {
                mark = (self.builder.moves.len(), distance);
            } else if played > PATIENCE * area.cells() {
                return;
            }
            if excess == 0 || short < 2 {
                return;
            }

            let width = self.sorting_width(&left);
            are_rows = !are_rows;
            let threads = if width < WIDEST_IN_BANDS { self.threads } else { 1 };
            let bands = bands(area, threads, are_rows, self.builder.arrangement.blank());
            poisson.prepare(bands.iter().flat_map(|band| [band.area.rows(), band.area.cols()]));
            let spread = UNIT as f32 * distance as f32 / left.tiles as f32;
            let toll = spread * (TOLL + 1.0 / width as f32 + TOLL_BY_SHAPE * (long / short) as f32);
            // A field is out of date once the blank has stirred much of a square as wide as the area.
            let length = (short * short / 4).max(area.cells() / 16).min(2 * excess).max(SHORTEST_ROUND);
            let round = Round {
                survey: Survey { poisson: &poisson, board, visits: &visits, toll, width },
                turn: if self.attempt.counts_slides { (TURN * spread) as i32 } else { 0 },
                length,
            };
            let pauses = &self.attempt.runtime.pauses;
            let plans: Vec<_> = pauses.map_pausing(bands.clone(), |band| self.plan(band, &round)).await;

            let fading = 1.0 / (1.0 + (length * bands.len()) as f32 / (TOLL_LIFE * area.cells() as f32));
            visits.iter_mut().for_each(|visits| *visits *= fading);
            for (band, plan) in bands.iter().zip(&plans) {
                self.play(band.start, &plan.settled, &mut visits).await;
            }
            self.count(plans.iter().map(|plan| plan.expanded).sum());
        }
    }

    fn sorting_width(&self, left: &Disorder) -> usize {
        let sorting = left.distance * if self.attempt.counts_slides { MORE_MOVES_IN_SLIDES } else { 1 };
        let width = |placing: usize| self.width(sorting + placing * left.area.cells());
        // Placing runs on one thread.
        width(PLACING_DISTANCE.max(PLACING_NODES * self.threads / width(PLACING_DISTANCE)))
    }

    async fn plan(&self, band: Band, round: &Round<'_>) -> Lookahead {
        let (builder, pauses) = (&*self.builder, &self.attempt.runtime.pauses);
        let tile = |point| {
            let home = builder.arrangement.tile(point);
            let counts = builder.counts(home) && point != builder.arrangement.blank();
            Tile { home, weight: if counts { UNIT as i16 } else { 0 }, tag: 0 }
        };
        let grid = Grid::new(band.area, band.start, 1, tile, pauses).await;
        let (mut field, mut blank) = (Field::new(&grid, &round.survey, pauses).await, grid.blank);
        let mut beam = Lookahead::new(grid, builder.last_move(), 0, round.turn, round.survey.width);
        while beam.settled.len() < round.length && beam.may_go_on(&self.attempt.deadline, pauses).await {
            let settled = beam.settled.len();
            beam.advance(&field).expect("a band has no dead end");
            for &step in &beam.settled[settled..] {
                blank = beam.grid.after(blank, step);
                field.visit(blank);
            }
        }
        beam
    }

    async fn play(&mut self, start: Point, moves: &[Move], visits: &mut [f32]) {
        // This walk shifts a few tiles that a plan has counted on, which then follow a neighbour's way.
        self.builder.walk_to(start);
        for piece in moves.chunks(Pauses::PIECE as usize) {
            for &step in piece {
                self.builder.play(step);
                let board = &self.builder.arrangement;
                visits[board.area().index(board.blank())] += 1.0;
            }
            self.attempt.runtime.pauses.after(piece.len() as u64).await;
        }
    }
}

/// At most `most` bands of rows or of columns. The blank's is first, and the others start near the middle.
fn bands(area: Area, most: usize, are_rows: bool, blank: Point) -> Vec<Band> {
    let side = if are_rows { area.rows() } else { area.cols() };
    let count = most.min(side / THINNEST_BAND).max(1);
    let along = if are_rows { Move::Down } else { Move::Right };
    let band = |index: usize| {
        let first = area.first.ahead(along, (side * index / count) as i16);
        let last = area.last.ahead(along.opposite(), (side - side * (index + 1) / count) as i16);
        let (band, middle) = (Area { first, last }, area.first.midpoint(area.last));
        Band { area: band, start: if band.contains(blank) { blank } else { band.nearest(middle) } }
    };
    let mut bands: Vec<Band> = (0..count).map(band).collect();
    let own = bands.iter().position(|band| band.start == blank);
    bands.rotate_left(own.expect("the area holds the blank"));
    bands
}
