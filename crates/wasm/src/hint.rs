//! `hint`. The game of the last hint is kept, so that following hints keeps one plan and ends at the goal.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;
use taquin_engine::{Board, Game, Metric, Options, Solver};
use taquin_report::answer::{TileName, tile_name};
use taquin_report::review::Refusal;

use crate::puzzle::json;
use crate::request::{Request, refusal};

/// How long a hint searches where no proof is due.
const BIG_BOARD_LIMIT: Duration = Duration::from_millis(250);

pub type LastGame = Rc<Cell<Option<Game>>>;

pub struct Hinting {
    game: Game,
    last: LastGame,
    time_left: Duration,
}

#[derive(Serialize)]
struct Json {
    text: String,
    tile: TileName,
    cell: usize,
    direction: &'static str,
    #[serde(rename = "move")]
    step: char,
    board: String,
    moves_left: usize,
    lower_bound: usize,
    proven: bool,
}

impl Hinting {
    pub fn new(request: &Request, board: Board, solver: &Solver, last: LastGame) -> Result<Self, Refusal> {
        let game = match last
            .take()
            .filter(|game| game.solver().goal() == solver.goal())
            .and_then(|game| at(game, &board))
        {
            Some(game) => game,
            None => Game::new(solver, board).map_err(|error| refusal(error.kind(), error))?,
        };
        let usual = if solver.proves_by_default() { Duration::MAX } else { BIG_BOARD_LIMIT };
        let limit = request.time_limit()?.unwrap_or(usual);
        Ok(Hinting { time_left: if game.needs_search() { limit } else { Duration::ZERO }, game, last })
    }

    pub fn run_for(&mut self, slice: Duration) -> Result<Option<String>, Refusal> {
        let frame = Options::new().time_limit(slice.min(self.time_left));
        self.game.hint_with(&frame).map_err(|error| refusal(error.kind(), error))?;
        self.time_left = self.time_left.saturating_sub(slice);
        if !self.time_left.is_zero() && !self.game.is_proven() {
            return Ok(None);
        }
        self.last.set(Some(self.game.clone()));
        Ok(Some(json(self.hint())))
    }

    fn hint(&self) -> Option<Json> {
        let (hint, board) = (self.game.known_hint()?, self.game.board());
        let step = board.steps(&[hint.step()], Metric::Single).ok()?.next()?;
        Some(Json {
            text: step.to_string(),
            tile: tile_name(board, hint.tile()),
            cell: hint.cell().index(),
            direction: step.direction(),
            step: hint.step().letter(),
            board: step.board().to_string(),
            moves_left: hint.moves_left(),
            lower_bound: self.game.lower_bound(),
            proven: hint.is_proven(),
        })
    }
}

/// The game at this board, if at most one slide leads there.
fn at(mut game: Game, board: &Board) -> Option<Game> {
    game.slide_cell(board.blank());
    (game.board() == board).then_some(game)
}
