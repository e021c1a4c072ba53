//! The progress line of a long search.

use std::fmt::Write;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::HumanCount;
use taquin_engine::internal::lock;
use taquin_engine::{Metric, Progress};

use crate::status::{self, Gauge};

/// Shorter searches show nothing but the bounds that `--progress` asks for.
pub const PATIENCE: Duration = Duration::from_millis(200);

/// A progress callback for the board with this number.
pub fn line(number: u64, metric: Metric) -> impl Fn(&Progress<'_>) + Send + Sync {
    let state = Mutex::new((Gauge::new(), None, 0));
    move |progress| {
        let (gauge, best, bound) = &mut *lock(&state);
        *best = progress.best().map(|moves| metric.length(moves)).or(progress.upper_bound()).or(*best);
        // Every rise gets its line, so that whole iterations can be timed.
        let has_risen = progress.lower_bound() > *bound;
        *bound = progress.lower_bound().max(*bound);
        if has_risen && status::lists_bounds() {
            return gauge.line(describe(number, progress, *best));
        }
        let elapsed = progress.statistics().elapsed();
        let proof_done =
            progress.proof_remaining().map(|left| elapsed.div_duration_f64(elapsed.saturating_add(left)));
        // A forecast comes just before a build, during which there is no other report.
        let is_forecast = progress.iteration_done().is_none() && progress.iteration_remaining().is_some();
        if is_forecast {
            gauge.hurry();
        }
        if elapsed >= PATIENCE || is_forecast && progress.iteration_remaining() >= Some(4 * PATIENCE) {
            gauge.show(proof_done.or(progress.iteration_done()), || describe(number, progress, *best));
        }
    }
}

fn describe(number: u64, progress: &Progress<'_>, best: Option<usize>) -> String {
    let mut line = format!("board {number}: at least {} moves", progress.lower_bound());
    if let Some(best) = best {
        let _ = write!(line, ", best so far {best}");
    }
    if let Some(done) = progress.iteration_done() {
        let _ = write!(line, "; iteration {:.0}% done", done * 100.0);
    }
    match (progress.proof_remaining(), progress.iteration_remaining()) {
        (Some(remaining), _) => line += &format!("; the proof ends in about {}", clock(remaining)),
        (None, Some(remaining)) => line += &format!("; the iteration ends in about {}", clock(remaining)),
        (None, None) => {}
    }
    let (generated, seconds) =
        (progress.statistics().generated(), progress.statistics().elapsed().as_secs_f64());
    line + &format!("; {} generated in {seconds:.2} s", HumanCount(generated))
}

/// The two largest units.
fn clock(time: Duration) -> String {
    match time.as_secs() {
        0..60 => format!("{:.1}s", time.as_secs_f64()),
        seconds @ 60..3600 => format!("{}m{:02}s", seconds / 60, seconds % 60),
        seconds @ 3600..86400 => format!("{}h{:02}m", seconds / 3600, seconds / 60 % 60),
        seconds => format!("{}d{:02}h", seconds / 86400, seconds / 3600 % 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_show_their_two_largest_units() {
        let shown = [59, 61, 3_725, 180_000].map(|seconds| clock(Duration::from_secs(seconds)));
        assert_eq!(shown, ["59.0s", "1m01s", "1h02m", "2d02h"]);
    }
}
