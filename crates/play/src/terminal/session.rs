//! The state of play, and how actions and time change it. It does no I/O and never waits.

use std::time::{Duration, Instant};

use taquin_engine::tables::Notice;
use taquin_engine::{Board, Game, Hint, Move};

use super::controls::Action;
use super::grid::Grid;
use super::searcher::Searcher;

/// How long watching waits for a better plan before it sets off with the one in hand.
const PATIENCE: Duration = Duration::from_millis(2500);
/// A proof on a small board can take long, so a search of this length comes first and always gives a plan.
const GLANCE: Duration = Duration::from_millis(400);
const SMALL_BOARD_LIMITS: &[Duration] = &[GLANCE, Duration::MAX];
const BIG_BOARD_LIMITS: &[Duration] = &[Duration::from_millis(20), Duration::from_secs(2)];
const FIRST_SPEED: u32 = 4;
const TOP_SPEED: u32 = 1 << 20;

/// What covers the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Overlay {
    Goal,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Watch {
    Waiting {
        since: Instant,
    },
    /// Moves are owed for the time since `paid`.
    Playing {
        paid: Instant,
    },
}

pub(super) struct Session {
    pub game: Game,
    pub deal: Option<Box<dyn FnMut() -> Board + Send>>,
    pub arrows_move_blank: bool,
    pub hints: bool,
    pub watch: Option<Watch>,
    /// Moves a second while watching.
    pub speed: u32,
    pub overlay: Option<Overlay>,
    /// Shown until the next action.
    pub message: Option<String>,
    /// The length of a shortest solution of the first board, once it is proven.
    pub shortest: Option<usize>,
    pub assisted: bool,
    /// Runs from the first move until the goal.
    pub clock: Duration,
    pub grid: Grid,
    last_tick: Option<Instant>,
    searcher: Searcher,
    glanced: bool,
    /// The board of the last full search, which is not searched twice running.
    searched: Option<Board>,
    /// Whether the player has gone their own way since the running search began.
    strayed: bool,
}

impl Session {
    pub fn new(game: Game) -> Self {
        Session {
            grid: Grid::new(game.board().size()).with_name_width(game.board().name_width()),
            game,
            deal: None,
            arrows_move_blank: false,
            hints: false,
            watch: None,
            speed: FIRST_SPEED,
            overlay: None,
            message: None,
            shortest: None,
            assisted: false,
            clock: Duration::ZERO,
            last_tick: None,
            searcher: Searcher::default(),
            glanced: false,
            searched: None,
            strayed: false,
        }
    }

    pub fn wants_hints(&self) -> bool {
        self.hints || self.watch.is_some()
    }

    /// The hint to show.
    pub fn hint(&self) -> Option<Hint> {
        self.game.known_hint().filter(|_| self.hints && self.watch.is_none())
    }

    pub fn is_searching(&self) -> bool {
        self.searcher.is_running() && !self.game.is_proven()
    }

    /// The longest wait before the next tick.
    pub fn frame_time(&self) -> Duration {
        Duration::from_millis(if self.searcher.is_running() || self.watch.is_some() { 25 } else { 100 })
    }

    pub fn notify(&mut self, notice: &Notice) {
        self.message = (!matches!(notice, Notice::BuildEnded { .. })).then(|| notice.to_string());
    }

    pub fn act(&mut self, action: Action, now: Instant) {
        self.run_clock(now);
        self.message = None;
        let covered = self.overlay;
        if !matches!(action, Action::Scroll { .. }) {
            self.overlay = None;
        }
        let toggled = |overlay| (covered != Some(overlay)).then_some(overlay);
        match action {
            Action::ToggleGoal => self.overlay = toggled(Overlay::Goal),
            Action::ToggleHelp => self.overlay = toggled(Overlay::Help),
            // The player could not see what these would do; they only uncover the board.
            Action::Arrow { .. } | Action::Click(_) | Action::Dismiss if covered.is_some() => {}
            Action::Dismiss => self.watch = None,
            // A key that is held down must not run on past the goal.
            Action::Arrow { .. } | Action::Click(_) if self.game.is_solved() && self.game.can_undo() => {}
            Action::Arrow { direction, line } => {
                let step = if self.arrows_move_blank { direction } else { direction.opposite() };
                self.play(now, |game| slide(game, step, line));
            }
            Action::Click(position) => {
                if let Some(cell) = self.grid.cell_at(position) {
                    self.play(now, |game| game.slide_cell(cell) > 0);
                }
            }
            Action::Undo => self.play(now, Game::undo),
            Action::Redo => self.play(now, Game::redo),
            Action::Restart => {
                self.game.restart();
                self.begin_attempt();
            }
            Action::NewBoard => self.new_board(),
            Action::ToggleHints => self.hints = !self.hints,
            Action::PlayHint => {
                self.hints = true;
                if let Some(hint) = self.game.known_hint() {
                    self.assisted = true;
                    self.play(now, |game| game.slide(hint.step()).is_some());
                }
            }
            Action::ToggleWatch => self.watch = self.watch.is_none().then_some(Watch::Waiting { since: now }),
            Action::Faster => self.speed = (self.speed * 2).min(TOP_SPEED),
            Action::Slower => self.speed = (self.speed / 2).max(1),
            Action::InvertArrows => {
                self.arrows_move_blank = !self.arrows_move_blank;
                let moved = if self.arrows_move_blank { "the blank" } else { "a tile" };
                self.message = Some(format!("The arrows now move {moved}"));
            }
            Action::Scroll { direction, page } => self.grid.scroll(direction, page),
        }
    }

    pub fn tick(&mut self, now: Instant) {
        self.run_clock(now);
        self.take_reports();
        self.steer_search();
        self.advance_watch(now);
        self.assisted |= self.wants_hints() && self.game.known_hint().is_some();
    }

    fn run_clock(&mut self, now: Instant) {
        if let Some(last) = self.last_tick.as_mut() {
            if !self.game.is_solved() {
                self.clock += now.saturating_duration_since(*last);
            }
            *last = now;
        }
    }

    /// Lets the player change the board; `change` says whether it did.
    fn play(&mut self, now: Instant, change: impl FnOnce(&mut Game) -> bool) {
        self.watch = None;
        let before = self.game.moves_left();
        if change(&mut self.game) {
            self.strayed |= self.game.moves_left() >= before;
            self.moved(now);
        }
    }

    fn moved(&mut self, now: Instant) {
        self.last_tick = Some(now);
        self.grid.follow_blank();
    }

    fn begin_attempt(&mut self) {
        (self.watch, self.last_tick, self.clock, self.strayed) = (None, None, Duration::ZERO, true);
        self.grid.follow_blank();
    }

    fn new_board(&mut self) {
        let Some(deal) = &mut self.deal else { return };
        match Game::new(self.game.solver(), deal()) {
            Ok(game) => {
                self.searcher.cancel();
                (self.game, self.shortest, self.searched) = (game, None, None);
                (self.hints, self.assisted, self.glanced) = (false, false, false);
                self.begin_attempt();
            }
            Err(error) => self.message = Some(format!("No new board: {error}")),
        }
    }

    fn take_reports(&mut self) {
        while let Some(report) = self.searcher.next_report() {
            match report {
                Ok(clone) => {
                    self.game.adopt(&clone);
                    if clone.is_proven() && clone.board() == self.game.start() {
                        self.shortest = clone.moves_left();
                    }
                }
                Err(cause) => self.message = Some(format!("No hint: {cause}")),
            }
        }
    }

    /// Long searches run only while the player wants hints.
    fn steer_search(&mut self) {
        // The solver then looks for a proof, which a first quick search usually finds.
        let small = self.game.solver().proves_by_default();
        let wanted = self.wants_hints() && self.game.needs_search();
        if self.searcher.is_running() {
            let unwanted = self.searched.is_some() && (!self.wants_hints() || self.game.is_proven());
            if unwanted || (wanted && self.strayed) {
                self.searcher.cancel();
                self.searched = None;
            }
        } else if wanted && self.searched.as_ref() != Some(self.game.board()) {
            self.searcher.start(&self.game, if small { SMALL_BOARD_LIMITS } else { BIG_BOARD_LIMITS });
            (self.searched, self.glanced, self.strayed) = (Some(self.game.board().clone()), true, false);
        } else if small && !self.glanced {
            self.searcher.start(&self.game, &[GLANCE]);
            (self.glanced, self.strayed) = (true, false);
        }
    }

    fn advance_watch(&mut self, now: Instant) {
        match self.watch {
            Some(_) if self.game.is_solved() => self.watch = None,
            Some(Watch::Waiting { since }) => {
                let (planned, searching) = (self.game.moves_left().is_some(), self.is_searching());
                if planned && (!searching || now >= since + PATIENCE) {
                    self.watch = Some(Watch::Playing { paid: now });
                } else if !searching {
                    self.watch = None;
                }
            }
            Some(Watch::Playing { .. }) if self.overlay.is_some() => {
                self.watch = Some(Watch::Playing { paid: now })
            }
            Some(Watch::Playing { paid }) => {
                // After a stall or a suspension, go on from here rather than catch up.
                let period = Duration::from_secs(1) / self.speed;
                let unpaid = now.saturating_duration_since(paid).min(period + Duration::from_millis(100));
                let owed = (unpaid.as_nanos() / period.as_nanos()) as u32;
                let steps: Vec<Move> = self.game.planned_moves().take(owed as usize).collect();
                for step in steps {
                    if !self.game.is_solved() {
                        self.game.slide(step);
                        self.moved(now);
                    }
                }
                self.watch = Some(Watch::Playing { paid: now - (unpaid - period * owed) });
            }
            None => {}
        }
    }
}

/// Moves the blank one step, or to the board's edge. Returns whether it moved.
fn slide(game: &mut Game, step: Move, to_edge: bool) -> bool {
    let size = game.board().size();
    let line = std::iter::successors(Some(game.board().blank()), |&cell| size.neighbour(cell, step));
    line.take(if to_edge { usize::MAX } else { 2 }).last().is_some_and(|cell| game.slide_cell(cell) > 0)
}
