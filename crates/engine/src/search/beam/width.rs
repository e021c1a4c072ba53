//! Chooses each layer's width so that a beam reaches the goal as its time runs out.

use std::time::Duration;

use crate::runtime::Deadline;

/// Narrower beams lose more moves than they save time.
const NARROWEST: usize = 3;
/// Near the goal, where few moves gain ground, a narrower beam goes astray.
const ENDGAME_WIDTH: usize = 32;
/// A guess at the seconds that one thread takes for a board, until there is a measurement.
const FIRST_COST: f64 = 5e-7;

/// About how many moves are left at this Manhattan distance.
fn layers_left(manhattan: usize) -> f64 {
    1.32 * manhattan as f64 + 6.0
}

/// About the least time in which a beam is worth running.
pub(crate) fn shortest_run(manhattan: usize) -> Duration {
    Duration::from_secs_f64(32.0 * FIRST_COST * layers_left(manhattan))
}

/// A width that not even a fast machine could keep up for `time`.
pub(super) fn widest(manhattan: usize, time: Duration, threads: usize) -> usize {
    let boards = time.as_secs_f64() * threads as f64 / (FIRST_COST / 6.0);
    ((boards / layers_left(manhattan)) as usize).clamp(ENDGAME_WIDTH, useful(manhattan))
}

/// Near the goal, a modest beam misses nothing.
fn useful(manhattan: usize) -> usize {
    manhattan.saturating_pow(2).saturating_mul(192).max(4096)
}

pub(super) struct WidthSchedule {
    /// When to be done; the call's own deadline may allow more.
    target: Deadline,
    widest: usize,
    /// Recent work and its time, both fading, so that the width follows the machine's load.
    boards: f64,
    seconds: f64,
    last: Duration,
}

impl WidthSchedule {
    pub fn new(target: Deadline, widest: usize) -> Self {
        WidthSchedule { last: target.elapsed(), target, widest, boards: 1000.0, seconds: 1000.0 * FIRST_COST }
    }

    /// Counts the boards expanded since the last call.
    pub fn record(&mut self, boards: u64) {
        let now = self.target.elapsed();
        self.boards = 0.9 * self.boards + boards as f64;
        self.seconds = 0.9 * self.seconds + (now - std::mem::replace(&mut self.last, now)).as_secs_f64();
    }

    pub fn width(&self, manhattan: usize) -> usize {
        let seconds = self.target.remaining().map_or(f64::MAX, |left| left.as_secs_f64());
        let affordable = (seconds * self.boards / self.seconds / layers_left(manhattan)) as usize;
        affordable
            .min(useful(manhattan))
            .max(if manhattan < 64 { ENDGAME_WIDTH } else { NARROWEST })
            .min(self.widest)
    }
}
