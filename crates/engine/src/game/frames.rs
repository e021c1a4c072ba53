//! A hint's search that goes on from one frame to the next.

use std::time::Duration;

use web_time::Instant;

use super::paused::PausedSearch;
use super::route::Route;
use super::state::Game;
use crate::error::SolveError;
use crate::options::Options;
use crate::runtime::{CancelToken, Progress};
use crate::search::DEFAULT_LIMIT;

/// Beams from a board this many moves back seldom find a plan that repays the way back to it.
const MOST_MOVES_BEHIND: usize = 4;

impl Game {
    /// Goes on with the search for `limit`, or starts one. The options suit a sliced solve.
    pub(super) fn search_for(&mut self, limit: Duration, options: &Options) -> Result<(), SolveError> {
        let started = Instant::now();
        if self.needs_search() || options.optimal {
            self.paused.spent = Duration::ZERO;
        }
        let mut search = match self.paused.search.take() {
            // Following the long plan of a big board must not cost a search at every move.
            _ if self.is_proven() || self.paused.spent >= DEFAULT_LIMIT => return Ok(()),
            Some(search) if self.is_served_by(&search, options) => search,
            _ => self.start_search(options)?,
        };
        let is_cancelled = || options.cancel.as_ref().is_some_and(CancelToken::is_cancelled);
        search.solve.run_while(|_, _| started.elapsed() < limit && !is_cancelled());

        let best = search.solve.best();
        let figures = Some((best.len(), best.lower_bound()));
        if std::mem::replace(&mut search.given, figures) != figures {
            let before = self.moves_left();
            self.take_plan(&search.played, best.moves().into(), best.lower_bound());
            if let Some(route) = self.route.as_mut().filter(|route| route.is_left()) {
                route.confirm();
                search.is_behind = true;
            }
            if let Some(callback) = &options.on_progress {
                let moves: Option<Vec<_>> =
                    (self.moves_left() != before).then(|| self.planned_moves().collect());
                let (lower_bound, statistics) = (self.lower_bound(), best.statistics());
                callback(&Progress {
                    lower_bound,
                    best: moves.as_deref(),
                    statistics,
                    ..Progress::default()
                });
            }
        }
        let has_ended = search.solve.is_finished() && !search.is_behind;
        self.paused.spent = if has_ended { DEFAULT_LIMIT } else { self.paused.spent + started.elapsed() };
        self.paused.search = Some(search);
        Ok(())
    }

    /// A proof of an earlier board still proves the plan, as long as the player follows that.
    fn is_served_by(&self, search: &PausedSearch, options: &Options) -> bool {
        let is_near = self.moves().len().abs_diff(search.played.len()) <= MOST_MOVES_BEHIND;
        if search.is_behind
            || search.is_optimal != options.optimal
            || self.route.as_ref().is_some_and(Route::is_left)
        {
            false
        } else if search.solve.is_finished() {
            search.board == self.board
        } else {
            is_near || self.is_small() || options.optimal
        }
    }

    fn start_search(&self, options: &Options) -> Result<Box<PausedSearch>, SolveError> {
        // The limit, the token and the callback are those of one frame.
        let options = Options { time_limit: None, cancel: None, on_progress: None, ..options.clone() };
        let known = self.moves_left().map(|_| self.planned_moves().collect());
        let solve = self.solver.solve_in_slices_from(&self.board, known, &options)?;
        Ok(Box::new(PausedSearch {
            board: self.board.clone(),
            played: self.moves().to_vec(),
            solve,
            given: None,
            is_behind: false,
            is_optimal: options.optimal,
        }))
    }
}
