//! One run of the beam, made to succeed.
//!
//! Where the beam stalls, the constructive solver finishes lines until it has had to move, and the beam
//! goes on in the rectangle that is left. The rectangle shrinks each time, so an attempt ends.

use std::time::Duration;

use super::beam::layout::MAX_SIDE;
use super::beam::weights::FITTED;
use super::beam::{self, Beam, Outcome, Setting};
use super::grid::Grid;
use super::pace::{self, Pace};
use super::rows::Builder;
use crate::classic::Lease;
use crate::job::{Job, Watch};
use crate::{Board, Move, Size, Statistics};

/// Below this, starting threads costs more than they bring.
const PARALLEL_TIME: Duration = Duration::from_millis(10);

pub(super) struct Attempt<'a> {
    pub job: &'a Job<'a>,
    /// The time to aim for.
    pub time: Duration,
    /// Ends the beam, early enough for the constructive solver to finish.
    pub watch: Watch,
    /// Only solutions of fewer moves are wanted.
    pub bound: usize,
    pub seed: u64,
    pub statistics: Statistics,
}

impl Attempt<'_> {
    /// Solves `start`, unless the bound, the memory or the call's watch rules that out.
    pub fn run(&mut self, start: Grid) -> Option<Vec<Move>> {
        let solver = self.job.solver;
        let threads = if self.time < PARALLEL_TIME { 1 } else { solver.threads() };
        let mut lease = Lease::new(solver);
        // The path is held up to three times, in vectors that may be half empty.
        let bytes = |width| beam::bytes(solver.size(), threads, width).saturating_add(6 * self.bound);
        let mut widest = pace::widest(start.manhattan(), self.time, threads);
        while lease.take(bytes(widest)).is_err() {
            widest = Some(widest / 4 * 3).filter(|&width| width > 0)?;
        }
        let pace = Pace::new(self.watch.within(self.time), widest);
        match threads {
            1 => self.alternate(Builder::new(start), pace, 1),
            _ => solver.crew().install(|| self.alternate(Builder::new(start), pace, threads)),
        }
    }

    fn alternate(&mut self, mut builder: Builder, mut pace: Pace, threads: usize) -> Option<Vec<Move>> {
        loop {
            let area = builder.unsolved;
            if area.rows().max(area.cols()) <= MAX_SIDE && self.watch.check().is_ok() {
                let (board, goal) = unsolved_part(&builder)?;
                let manhattan = builder.grid.manhattan();
                let bound = self.bound.checked_sub(builder.moves.len()).filter(|&bound| bound > manhattan)?;
                if manhattan == 0 {
                    return Some(builder.moves);
                }
                let setting = Setting {
                    weights: &FITTED,
                    bound,
                    width: pace.width(manhattan),
                    threads,
                    seed: self.seed,
                    doubts: true,
                };
                for step in self.descend(Beam::new(&board, &goal, setting), board.size(), &mut pace) {
                    builder.play(step);
                }
            }
            let before = builder.moves.len();
            while builder.moves.len() == before {
                self.job.watch.check().ok()?;
                if !builder.peel() {
                    return Some(builder.finish());
                }
            }
        }
    }

    /// The moves to the goal, or else to the best board that the beam met.
    fn descend(&mut self, mut beam: Beam, size: Size, pace: &mut Pace) -> Vec<Move> {
        let patience = 64 + 2 * (size.rows() + size.cols());
        let mut settled = Vec::new();
        // The best board is `settled[..kept]` and then `tail` away.
        let (mut nearest, mut kept, mut tail) = (beam.manhattan(), 0, Vec::new());
        loop {
            let (width, expanded) = (pace.width(beam.manhattan() as usize), beam.expanded);
            self.statistics.stored = self.statistics.stored.max(beam.len() as u64);
            // Reading the clock and keeping the books would take as long as a very narrow layer.
            let mut outcomes =
                (0..(512 / width).clamp(1, 16)).map(|_| beam.advance(width, &|| self.watch.check().is_err()));
            match outcomes.find(|outcome| !matches!(outcome, Outcome::Deeper)) {
                Some(Outcome::Solved(moves)) => {
                    (kept, tail) = (settled.len(), moves);
                    break;
                }
                Some(_) => break,
                None => pace.record(beam.expanded - expanded),
            }
            settled.extend(beam.settle());
            let (manhattan, path) = beam.leader();
            if manhattan < nearest {
                (nearest, kept, tail) = (manhattan, settled.len(), path);
            } else if settled.len() + path.len() > kept + tail.len() + patience {
                break;
            }
        }
        self.statistics.absorb(Statistics {
            generated: beam.generated,
            expanded: beam.expanded,
            ..Statistics::default()
        });
        settled.truncate(kept);
        settled.extend(tail);
        settled
    }
}

/// The unsolved rectangle as a puzzle of its own: its board and its goal.
fn unsolved_part(builder: &Builder) -> Option<(Board, Board)> {
    let (area, grid) = (builder.unsolved, &builder.grid);
    let (size, blank) = (Size::new(area.rows(), area.cols()).ok()?, area.index(grid.blank_home()));
    let number = |home| ((area.index(home) + area.cells() - blank) % area.cells()) as u16;
    let board = Board::new(size, area.points().map(|point| number(grid.tile(point))));
    board.ok().zip(Board::new(size, area.points().map(number)).ok())
}
