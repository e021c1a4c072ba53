//! Cuts a solve where each stage was finished for good, and tells which stages it went by.

use std::mem;

use taquin_state::{Metric, Move};

use crate::area::Point;
use crate::search::Arrangement;
use crate::stage::{Cells, Target};

/// A tile that is home for good within this many moves of its stage's start came with an earlier stage.
const PROMPT: usize = 2;
/// A method fits worse than another if more tiles are early: one in so many, and at least so many. Single tiles are
/// often early by chance.
const EARLY: (usize, usize) = (9, 2);
const EARLY_BY_TILES: (usize, usize) = (6, 3);
/// A solve in stages finds the next stage's tiles anywhere. With less than this share of their way left, and at
/// least so many steps less, it has worked on all at once.
const WAY_LEFT: f64 = 0.55;
const FEW_STEPS: f64 = 8.0;

pub(super) struct Cuts {
    pub plan: Vec<Target>,
    /// For each stage that is finished at the end, the single-tile moves up to its own end.
    pub ends: Vec<usize>,
    /// The tiles that came home with an earlier stage, of all.
    early: usize,
    tiles: usize,
    is_all_at_once: bool,
}

/// Placed tiles of an unfinished line have left their homes. A shortest way through the next stage may do that.
struct Excursion {
    /// The first stage of the line, and the ends of its stages before this.
    first: usize,
    ends: Vec<usize>,
    /// Where the tiles of the next stage stood.
    places: Vec<Point>,
}

impl Cuts {
    pub fn new(plan: Vec<Target>, start: &Arrangement, moves: &[Move], metric: Metric) -> Self {
        let (area, mut board) = (start.area(), start.clone());
        let homes: Vec<Vec<Point>> = plan.iter().map(|target| target.homes()).collect();
        let mut stage_of = vec![0; area.cells()];
        // For each stage, its tiles that are away from home.
        let mut away = vec![0; plan.len()];
        for (stage, homes) in homes.iter().enumerate() {
            homes.iter().for_each(|&home| stage_of[area.index(home)] = stage);
            away[stage] =
                homes.iter().filter(|&&home| board.place(home) != home && home != board.blank_home()).count();
        }
        let places = |board: &Arrangement, stage: usize| -> Vec<Point> {
            homes[stage].iter().map(|&home| board.place(home)).collect()
        };

        let mut ends = vec![0; away.iter().take_while(|&&tiles| tiles == 0).count()];
        let mut last_moved = vec![0; area.cells()];
        let (mut played, mut excursion) = (0, None::<Excursion>);
        for slide in metric.split(moves) {
            for &step in slide {
                let (to, from) = (board.blank(), board.blank().step(step));
                let tile = board.tile(from);
                let (stage, next) = (stage_of[area.index(tile)], ends.len());
                if stage < next {
                    let is_in_line =
                        |stage: usize| plan.get(next).is_some_and(|it| it.area == plan[stage].area);
                    excursion = is_in_line(stage).then(|| {
                        excursion.take().unwrap_or_else(|| {
                            let first = (0..next).rev().take_while(|&stage| is_in_line(stage)).last();
                            let first = first.unwrap_or(stage);
                            Excursion { first, ends: ends[first..].to_vec(), places: places(&board, next) }
                        })
                    });
                    ends.truncate(stage);
                }
                board.slide(step);
                played += 1;
                away[stage] = away[stage] + usize::from(from == tile) - usize::from(to == tile);
                last_moved[area.index(tile)] = played;
            }
            while away.get(ends.len()) == Some(&0) {
                ends.push(played);
            }
            if let Some(back) = excursion.take_if(|it| it.first + it.ends.len() <= ends.len()) {
                let next = back.first + back.ends.len();
                if places(&board, next) != back.places {
                    ends[back.first..next].copy_from_slice(&back.ends);
                }
            }
        }

        let later = homes.iter().skip(1).zip(&ends);
        let is_early = |home: Point, start: usize| {
            board.place(home) == home && (1..=start + PROMPT).contains(&last_moved[area.index(home)])
        };
        let early =
            later.map(|(homes, &start)| homes.iter().filter(|&&home| is_early(home, start)).count()).sum();
        let is_all_at_once = is_all_at_once(&plan, &ends, start, moves);
        Cuts { plan, ends, early, tiles: area.cells() - 1, is_all_at_once }
    }

    /// Whether the solve went by these stages, given how it is cut by all methods.
    pub fn fit(&self, all: &[Cuts]) -> bool {
        let (one_in, least) =
            if matches!(self.plan[0].cells, Cells::Tiles { .. }) { EARLY_BY_TILES } else { EARLY };
        let margin = least.max(self.tiles / one_in);
        !self.is_all_at_once
            && all.iter().all(|other| other.is_all_at_once || self.early < other.early + margin)
    }
}

/// Sets the way that each later stage's tiles had left at its start against that from a random cell. A board that is
/// only lightly scrambled has less to begin with.
fn is_all_at_once(plan: &[Target], ends: &[usize], start: &Arrangement, moves: &[Move]) -> bool {
    let whole = start.area();
    let at_random: f64 = whole.points().map(|home| whole.mean_distance(home)).sum();
    let scrambled = (start.manhattan() as f64 / at_random).min(1.0);
    let (mut board, mut played) = (start.clone(), 0);
    let (mut left, mut usual) = (0.0, 0.0);
    for (target, &start) in plan.iter().skip(1).zip(ends) {
        moves[mem::replace(&mut played, start)..start].iter().for_each(|&step| _ = board.slide(step));
        for home in target.homes().into_iter().filter(|&home| home != board.blank_home()) {
            left += f64::from(board.place(home).distance(home));
            usual += scrambled * target.area.mean_distance(home);
        }
    }
    left < WAY_LEFT * usual && left + FEW_STEPS <= usual
}
