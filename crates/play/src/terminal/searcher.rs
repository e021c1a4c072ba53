//! Searching behind the player's back: at most one search runs at a time, and nothing here waits for it
//! but the drop.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use taquin_engine::{CancelToken, Game, Options};

/// How long a cancelled search is given to tidy up its files when the game ends.
const GRACE: Duration = Duration::from_millis(500);

/// A clone of the game that has searched for a hint, or why it has none.
pub(super) type Report = Result<Game, String>;

#[derive(Default)]
pub(super) struct Searcher {
    /// The search's thread hangs up as it ends.
    running: Option<(Receiver<Report>, CancelToken)>,
}

impl Searcher {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Searches the game's board within each limit in turn, until a plan is proven.
    pub fn start(&mut self, game: &Game, limits: &'static [Duration]) {
        let (sender, reports) = mpsc::channel();
        let failures = sender.clone();
        let cancel = CancelToken::new();
        let (game, token) = (game.clone(), cancel.clone());
        let search = move || {
            for &limit in limits.iter().take_while(|_| !token.is_cancelled()) {
                let mut clone = game.clone();
                let hint = clone.hint_with(&Options::new().cancel_token(token.clone()).time_limit(limit));
                let is_last = hint.is_err() || clone.is_proven();
                if sender.send(hint.map(|_| clone).map_err(|error| error.to_string())).is_err() || is_last {
                    return;
                }
            }
        };
        if let Err(error) = thread::Builder::new().name("taquin-hints".into()).spawn(search) {
            drop(failures.send(Err(error.to_string())));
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

impl Drop for Searcher {
    fn drop(&mut self) {
        self.cancel();
        let deadline = Instant::now() + GRACE;
        if let Some((reports, _)) = &self.running {
            while reports.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        }
    }
}
