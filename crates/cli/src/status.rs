//! Standard error: warnings, notices and progress. A failure to write there never stops a command.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};
use taquin_engine::internal::lock;
use taquin_engine::tables::Notice;

use crate::output::printable;

/// Between two progress lines, where they cannot be redrawn in place.
const LINE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Quiet,
    Notices,
    Lines,
    Bars,
}

static MODE: OnceLock<Mode> = OnceLock::new();
static LISTS_BOUNDS: AtomicBool = AtomicBool::new(false);
static BARS: OnceLock<MultiProgress> = OnceLock::new();
static BUILDS: Mutex<Vec<(String, Gauge)>> = Mutex::new(Vec::new());

/// Applies `--progress` and `--quiet`.
pub fn configure(progress: bool, quiet: bool) {
    if progress && !quiet {
        LISTS_BOUNDS.store(true, Relaxed);
    }
    MODE.get_or_init(|| match (quiet, progress) {
        (true, _) => Mode::Quiet,
        _ if !ProgressDrawTarget::stderr().is_hidden() => Mode::Bars,
        (_, true) => Mode::Lines,
        _ => Mode::Notices,
    });
}

fn mode() -> Mode {
    configure(false, false);
    MODE.get().copied().unwrap_or(Mode::Notices)
}

/// Whether a `Gauge` would be seen.
pub fn shows_progress() -> bool {
    matches!(mode(), Mode::Lines | Mode::Bars)
}

/// Whether each bound gets a line of its own, as `--progress` asks.
pub fn lists_bounds() -> bool {
    LISTS_BOUNDS.load(Relaxed)
}

/// Prints what was asked for, even under `--quiet`.
pub fn print(text: &[u8]) {
    let _ = aside(|| io::stderr().write_all(text));
}

/// Prints a warning or an error, even under `--quiet`.
pub fn warn(message: impl Display) {
    print(format!("taquin: {}\n", printable(&message.to_string())).as_bytes());
}

/// Prints a notice, unless `--quiet`.
pub fn inform(message: impl Display) {
    if mode() != Mode::Quiet {
        warn(message);
    }
}

/// Writes to the terminal with the progress bars out of the way.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    match BARS.get() {
        Some(bars) => bars.suspend(write),
        None => write(),
    }
}

/// Takes the progress bars off the terminal.
pub fn clear() {
    if let Some(bars) = BARS.get() {
        let _ = bars.clear();
    }
}

/// Shows what a solver says about its tables.
pub fn notice(notice: &Notice) {
    match notice {
        Notice::Building { name, directory, .. } => {
            let advice = if directory.is_some() { "; `taquin tables remove` frees the space" } else { "" };
            inform(format_args!("{notice}{advice}"));
            lock(&BUILDS).push((name.clone(), Gauge::new()));
        }
        Notice::BuildProgress { name, done, .. } => {
            if let Some((_, gauge)) = lock(&BUILDS).iter_mut().find(|(building, _)| building == name) {
                gauge.show(Some(*done), || notice.to_string());
            }
        }
        Notice::BuildEnded { name, .. } => lock(&BUILDS).retain(|(building, _)| building != name),
        Notice::Unusable { .. } | Notice::NotSaved { .. } | Notice::Outdated { .. } => warn(notice),
        _ => inform(notice),
    }
}

/// The progress of one task: a bar on a terminal, lines under `--progress`. Dropping it clears the bar.
#[derive(Default)]
pub struct Gauge {
    bar: Option<ProgressBar>,
    printed: Option<Instant>,
}

impl Gauge {
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets the next line through, however recent the last.
    pub fn hurry(&mut self) {
        self.printed = None;
    }

    /// Prints a line that stays, on a terminal too.
    pub fn line(&mut self, message: String) {
        self.printed = Some(Instant::now());
        warn(message);
    }

    /// `done` is from 0 to 1, where it is known.
    pub fn show(&mut self, done: Option<f64>, message: impl FnOnce() -> String) {
        match mode() {
            Mode::Bars => {
                let bar = self.bar.get_or_insert_with(new_bar);
                bar.set_position((done.unwrap_or(0.0) * 1000.0) as u64);
                bar.set_message(message());
            }
            Mode::Lines if self.printed.is_none_or(|printed| printed.elapsed() >= LINE_INTERVAL) => {
                self.printed = Some(Instant::now());
                warn(message());
            }
            _ => {}
        }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:10} {wide_msg}").expect("the template is valid");
    BARS.get_or_init(MultiProgress::new).add(ProgressBar::new(1000).with_style(style))
}

impl Drop for Gauge {
    fn drop(&mut self) {
        if let (Some(bar), Some(bars)) = (self.bar.take(), BARS.get()) {
            bar.finish_and_clear();
            bars.remove(&bar);
        }
    }
}
