//! Chooses each layer's width so that a beam reaches the goal as its budget runs out.

use std::time::Duration;

use crate::runtime::Deadline;
use crate::tables::NODE_SECONDS;

/// Narrower beams lose more moves than they save time.
const NARROWEST: usize = 3;
/// Near the goal, where few moves gain ground, a narrower beam goes astray.
const ENDGAME_WIDTH: usize = 32;
/// A guess at the seconds that one thread takes for a board, until there is a measurement.
const FIRST_COST: f64 = 5e-7;
/// A beam expands a board in the time that a pass generates 22 nodes.
pub(crate) const BOARD_SECONDS: f64 = 22.0 * NODE_SECONDS;

/// What a beam may spend.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    /// The time to aim for.
    Time(Duration),
    /// About how many boards to expand. The widths then do not depend on the clock.
    Boards(u64),
}

impl Budget {
    /// One of so many equal parts.
    pub fn share(self, parts: u32) -> Self {
        match self {
            Budget::Time(time) => Budget::Time(time / parts),
            Budget::Boards(boards) => Budget::Boards(boards / u64::from(parts)),
        }
    }

    /// What is left after some time. Boards are not used up by it.
    pub(super) fn after(self, spent: Duration) -> Self {
        match self {
            Budget::Time(time) => Budget::Time(time.saturating_sub(spent)),
            boards => boards,
        }
    }

    pub fn seconds(self) -> f64 {
        match self {
            Budget::Time(time) => time.as_secs_f64(),
            Budget::Boards(boards) => boards as f64 * BOARD_SECONDS,
        }
    }

    pub(super) fn is_worth_threads(self) -> bool {
        match self {
            Budget::Time(time) => time >= Duration::from_millis(10),
            Budget::Boards(boards) => boards >= 100_000,
        }
    }

    /// The width that no layer needs more than.
    pub(super) fn widest(self, manhattan: usize, threads: usize) -> usize {
        let boards = match self {
            // Not even a fast machine could expand so many.
            Budget::Time(time) => time.as_secs_f64() * threads as f64 / (FIRST_COST / 6.0),
            // The layers narrow from twice their mean width.
            Budget::Boards(boards) => 2.0 * boards as f64,
        };
        ((boards / layers_left(manhattan)) as usize).clamp(ENDGAME_WIDTH, useful(manhattan))
    }
}

/// About how many moves are left at this Manhattan distance.
fn layers_left(manhattan: usize) -> f64 {
    1.32 * manhattan as f64 + 6.0
}

/// About the least time in which a beam is worth running. On a giant board, narrow beams do most of the layers cheaply.
pub(crate) fn shortest_run(manhattan: usize) -> Duration {
    let (learned, narrow) = (32.0 * layers_left(manhattan), 2.0 * layers_left(manhattan) + 32_000.0);
    Duration::from_secs_f64(FIRST_COST * learned.min(narrow))
}

/// Near the goal, a modest beam misses nothing.
fn useful(manhattan: usize) -> usize {
    manhattan.saturating_pow(2).saturating_mul(192).max(4096)
}

pub(super) enum WidthSchedule {
    Timed(Pace),
    /// The width falls with the Manhattan distance, since most shortest solutions are lost early.
    Tapered {
        widest: usize,
        first_manhattan: usize,
    },
}

pub(super) struct Pace {
    /// When to be done; the call's own deadline may allow more.
    target: Deadline,
    widest: usize,
    /// Recent work and its time, both fading, so that the width follows the machine's load.
    boards: f64,
    seconds: f64,
    last: Duration,
}

impl WidthSchedule {
    pub fn new(budget: Budget, deadline: &Deadline, widest: usize, manhattan: usize) -> Self {
        match budget {
            Budget::Time(time) => WidthSchedule::Timed(Pace {
                target: deadline.within(time),
                widest,
                boards: 1000.0,
                seconds: 1000.0 * FIRST_COST,
                last: deadline.elapsed(),
            }),
            Budget::Boards(_) => WidthSchedule::Tapered { widest, first_manhattan: manhattan.max(1) },
        }
    }

    /// Counts the boards expanded since the last call.
    pub fn record(&mut self, boards: u64) {
        if let WidthSchedule::Timed(pace) = self {
            let now = pace.target.elapsed();
            pace.boards = 0.9 * pace.boards + boards as f64;
            pace.seconds = 0.9 * pace.seconds + (now - std::mem::replace(&mut pace.last, now)).as_secs_f64();
        }
    }

    pub fn width(&self, manhattan: usize) -> usize {
        let (affordable, widest) = match *self {
            WidthSchedule::Timed(ref pace) => {
                let seconds = pace.target.seconds_left();
                ((seconds * pace.boards / pace.seconds / layers_left(manhattan)) as usize, pace.widest)
            }
            WidthSchedule::Tapered { widest, first_manhattan } => {
                (widest.saturating_mul(manhattan) / first_manhattan, widest)
            }
        };
        affordable
            .min(useful(manhattan))
            .max(if manhattan < 64 { ENDGAME_WIDTH } else { NARROWEST })
            .min(widest)
    }
}
