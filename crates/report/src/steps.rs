//! Moves in words: a solution's steps, and a game's hint.

use serde::{Serialize, Serializer};
use taquin_engine::analysis::Step;
use taquin_engine::{Board, CancelToken, Game, Metric, Move, Solution, Stage, Tile};

/// An interrupted call still gets the best solution's steps, but not the gigabytes of a large board's.
const STEPS_AFTER_INTERRUPT: usize = 1000;

/// A solution's steps, which are made as they are written: those of a large board would fill the memory.
pub struct Steps<'a> {
    pub board: &'a Board,
    pub moves: &'a [Move],
    pub metric: Metric,
    pub stages: &'a [Stage],
    pub interrupt: CancelToken,
}

impl<'a> Steps<'a> {
    pub fn new(board: &'a Board, solution: &'a Solution, interrupt: CancelToken) -> Self {
        Steps {
            board,
            moves: solution.moves(),
            metric: solution.metric(),
            stages: solution.stages(),
            interrupt,
        }
    }

    /// For each step, the index of its stage.
    pub fn stage_of_each(&self) -> impl Iterator<Item = usize> {
        self.stages.iter().enumerate().flat_map(|(index, stage)| std::iter::repeat_n(index, stage.len()))
    }

    pub fn numbered(&self) -> impl Iterator<Item = (usize, Step)> {
        let steps = self.board.steps(self.moves, self.metric).expect("a solution is legal");
        (1..)
            .zip(steps)
            .take_while(move |&(number, _)| number <= STEPS_AFTER_INTERRUPT || !self.interrupt.is_cancelled())
    }
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            step: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            stage: Option<usize>,
            text: String,
            tiles: Vec<TileName>,
            direction: &'static str,
            board: String,
        }
        let mut stages = self.stage_of_each();
        serializer.collect_seq(self.numbered().map(|(number, step)| Json {
            step: number,
            stage: stages.next().map(|index| index + 1),
            text: step.to_string(),
            tiles: step.tiles().iter().map(|&tile| tile_name(self.board, tile)).collect(),
            direction: step.direction(),
            board: step.board().to_string(),
        }))
    }
}

/// A tile as the user named it: a number, unless the board has letters.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum TileName {
    Number(u32),
    Word(String),
}

pub fn tile_name(board: &Board, tile: Tile) -> TileName {
    if !board.has_names() {
        return TileName::Number(tile.number().into());
    }
    let name = board.name(tile).to_string();
    name.parse().ok().filter(|_| !board.has_letters()).map_or(TileName::Word(name), TileName::Number)
}

#[derive(Serialize)]
pub struct Hint {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<String>,
}

impl Hint {
    /// The next move of the game's plan, unless it has none.
    pub fn of(game: &Game, has_plan: bool) -> Option<Self> {
        let hint = game.known_hint()?;
        let step = game.board().steps(&[hint.step()], Metric::Single).ok()?.next()?;
        Some(Hint {
            text: step.to_string(),
            tile: tile_name(game.board(), hint.tile()),
            cell: hint.cell().index(),
            direction: step.direction(),
            step: hint.step().letter(),
            board: step.board().to_string(),
            moves_left: hint.moves_left(),
            lower_bound: game.lower_bound(),
            proven: hint.is_proven(),
            plan: has_plan.then(|| game.planned_moves().map(Move::letter).collect()),
        })
    }
}
