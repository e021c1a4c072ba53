//! `hint`. The game of the last hint is kept, so that following hints keeps one plan and ends at the goal.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use taquin_engine::{Board, Game, Options, Solver};
use taquin_report::Refusal;
use taquin_report::steps::Hint;

use crate::puzzle::json;
use crate::request::Request;

/// How long a hint searches where no proof is due.
const BIG_BOARD_LIMIT: Duration = Duration::from_millis(250);

pub type LastGame = Rc<Cell<Option<Game>>>;

pub struct Hinting {
    game: Game,
    last: LastGame,
    time_left: Duration,
    has_plan: bool,
}

impl Hinting {
    pub fn new(request: &Request, board: Board, solver: &Solver, last: LastGame) -> Result<Self, Refusal> {
        let game = match last
            .take()
            .filter(|game| game.solver().goal() == solver.goal())
            .and_then(|game| at(game, &board))
        {
            Some(game) => game,
            None => Game::new(solver, board).map_err(|error| Refusal::new(error.kind(), error))?,
        };
        let usual = if solver.proves_by_default() { Duration::MAX } else { BIG_BOARD_LIMIT };
        let limit = request.time_limit()?.unwrap_or(usual);
        let time_left = if game.needs_search() { limit } else { Duration::ZERO };
        Ok(Hinting { time_left, game, last, has_plan: request.flag("plan")? })
    }

    pub fn run_for(&mut self, slice: Duration) -> Result<Option<String>, Refusal> {
        let frame = Options::new().time_limit(slice.min(self.time_left));
        self.game.hint_with(&frame).map_err(|error| Refusal::new(error.kind(), error))?;
        self.time_left = self.time_left.saturating_sub(slice);
        if !self.time_left.is_zero() && !self.game.is_proven() {
            return Ok(None);
        }
        self.last.set(Some(self.game.clone()));
        Ok(Some(json(Hint::of(&self.game, self.has_plan))))
    }
}

/// The game at this board, if at most one slide leads there.
fn at(mut game: Game, board: &Board) -> Option<Game> {
    game.slide_cell(board.blank());
    (game.board() == board).then_some(game)
}
