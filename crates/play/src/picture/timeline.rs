//! When things move. Every animation of a picture lasts the whole loop, so they never drift apart.
//!
//! A tile has key frames only for its own moves, which keeps the file linear in the number of moves.

use std::fmt;
use std::time::Duration;

/// Seconds for which the first and the last board stand still.
const FIRST_PAUSE: f64 = 1.0;
const LAST_PAUSE: f64 = 2.5;
/// The share of a move's time in which its tile is sliding.
const SLIDING: f64 = 0.8;
const EASE: &str = ".4 0 .2 1";

/// An offset in the picture's units.
pub(super) type Point = (i64, i64);

pub(super) struct Timeline {
    moves: usize,
    move_seconds: f64,
}

impl Timeline {
    pub fn new(moves: usize, move_time: Duration) -> Self {
        Timeline { moves, move_seconds: move_time.as_secs_f64() }
    }

    fn seconds(&self) -> f64 {
        FIRST_PAUSE + self.moves as f64 * self.move_seconds + LAST_PAUSE
    }

    /// The share of the loop that has passed after this many moves.
    fn after(&self, moves: f64) -> f64 {
        (FIRST_PAUSE + moves * self.move_seconds) / self.seconds()
    }

    /// Slides the parent element from `start` to each stop, during the move of that index.
    pub fn slide(&self, f: &mut fmt::Formatter<'_>, start: Point, stops: &[(usize, Point)]) -> fmt::Result {
        let (mut frames, mut at) = (vec![(0.0, start)], start);
        for &(index, stop) in stops {
            frames.extend([(self.after(index as f64), at), (self.after(index as f64 + SLIDING), stop)]);
            at = stop;
        }
        frames.push((1.0, at));
        let splines = vec![EASE; frames.len() - 1].join(";");
        let timing = self.timing(frames.iter().map(|&(time, _)| time));
        let values: Vec<String> = frames.iter().map(|(_, (x, y))| format!("{x} {y}")).collect();
        write!(f, r#"<animateTransform attributeName="transform" type="translate" {timing} "#)?;
        write!(f, r#"values="{}" calcMode="spline" keySplines="{splines}"/>"#, values.join(";"))
    }

    /// Shows the parent element only while the number of moves done, counted mid-slide, passes `shown`.
    pub fn blink(&self, f: &mut fmt::Formatter<'_>, shown: impl Fn(usize) -> bool) -> fmt::Result {
        let changes = || (1..=self.moves).filter(|&done| shown(done) != shown(done - 1));
        let times = changes().map(|done| self.after(done as f64 - 1.0 + SLIDING / 2.0));
        let timing = self.timing([0.0].into_iter().chain(times));
        let values: Vec<_> =
            [0].into_iter().chain(changes()).map(|done| if shown(done) { "1" } else { "0" }).collect();
        write!(
            f,
            r#"<animate attributeName="opacity" {timing} values="{}" calcMode="discrete"/>"#,
            values.join(";")
        )
    }

    /// Widens the parent rectangle from nothing to `width` over all the moves.
    pub fn grow(&self, f: &mut fmt::Formatter<'_>, width: i64) -> fmt::Result {
        let times = [0.0, self.after(0.0), self.after(self.moves as f64), 1.0];
        let timing = self.timing(times.into_iter());
        write!(f, r#"<animate attributeName="width" {timing} values="0;0;{width};{width}"/>"#)
    }

    fn timing(&self, times: impl Iterator<Item = f64>) -> String {
        // Enough digits to tell apart moments that are a hundredth of a move apart.
        let scale = 10f64.powf((100.0 * self.seconds() / self.move_seconds.min(FIRST_PAUSE)).log10().ceil());
        let times: Vec<String> = times.map(|time| ((time * scale).round() / scale).to_string()).collect();
        format!(r#"dur="{:.3}s" repeatCount="indefinite" keyTimes="{}""#, self.seconds(), times.join(";"))
    }
}
