//! Searching behind the player's back: at most one search runs at a time, and nothing here waits for it
//! but the drop.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use taquin_engine::{CancelToken, Game, HintSearch, Options, Plan, SolveError, StopReason};

/// A proof on a small board can take long, so a search of this length comes first and always gives a plan.
const GLANCE: Duration = Duration::from_millis(400);
/// How long a cancelled search is given to tidy up its files when the game ends.
const GRACE: Duration = Duration::from_millis(500);

/// Which searches to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    Glance,
    GlanceThenFull,
    Full,
}

pub(super) enum Report {
    Plan(Plan),
    Failed(String),
}

#[derive(Default)]
pub(super) struct Searcher {
    /// The search's thread hangs up as it ends.
    running: Option<(Receiver<Report>, CancelToken)>,
}

impl Searcher {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn start(&mut self, game: &Game, effort: Effort) {
        let (sender, reports) = mpsc::channel();
        let (plans, failures, cancel) = (sender.clone(), sender.clone(), CancelToken::new());
        let search = game.search().on_plan(move |plan| drop(plans.send(Report::Plan(plan))));
        let options = Options::new().cancel_token(cancel.clone());
        let spawned = thread::Builder::new().name("taquin-hints".into()).spawn(move || {
            match run(&search, &options, effort) {
                Err(SolveError::Stopped(stopped)) if *stopped.reason() == StopReason::Cancelled => {}
                Err(error) => drop(failures.send(Report::Failed(error.to_string()))),
                Ok(()) => {}
            }
        });
        if let Err(error) = spawned {
            drop(sender.send(Report::Failed(error.to_string())));
        }
        self.running = Some((reports, cancel));
    }

    pub fn cancel(&self) {
        if let Some((_, cancel)) = &self.running {
            cancel.cancel();
        }
    }

    pub fn next_report(&mut self) -> Option<Report> {
        let report = self.running.as_ref()?.0.try_recv();
        if matches!(report, Err(TryRecvError::Disconnected)) {
            self.running = None;
        }
        report.ok()
    }
}

fn run(search: &HintSearch, options: &Options, effort: Effort) -> Result<(), SolveError> {
    let proven = effort != Effort::Full && search.run(&options.clone().time_limit(GLANCE))?.is_proven();
    if !proven && effort != Effort::Glance {
        search.run(options)?;
    }
    Ok(())
}

impl Drop for Searcher {
    fn drop(&mut self) {
        self.cancel();
        let deadline = Instant::now() + GRACE;
        if let Some((reports, _)) = &self.running {
            while reports.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        }
    }
}
