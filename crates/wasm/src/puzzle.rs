//! The board and the goal of a call, from the one reader.

use serde::Serialize;
use taquin_engine::error::ParseError;
use taquin_engine::{Board, Goal, Size, Tile};
use taquin_input::read_goal;
use taquin_report::Refusal;
use taquin_report::answer::Subject;

use crate::request::{Request, invalid};

#[derive(Clone)]
pub struct Puzzle {
    pub board: Board,
    pub goal: Goal,
    id: Option<String>,
    has_goal: bool,
    pub warnings: Vec<String>,
}

fn size(request: &Request) -> Result<Option<Size>, Refusal> {
    request.text("size").map(|text| text.parse().map_err(invalid)).transpose()
}

fn with_advice(error: ParseError) -> Refusal {
    let advice = match &error {
        error if error.needs_size() => "; give a size",
        error if error.needs_goal() => "; give a goal",
        _ => "",
    };
    Refusal { id: error.id().map(str::to_owned), ..invalid(format_args!("{error}{advice}")) }
}

impl Puzzle {
    pub fn read(request: &Request) -> Result<Self, Refusal> {
        let board = request.text("board").unwrap_or_default();
        let read = taquin_input::Puzzle::from_text(&board, size(request)?, request.text("goal").as_deref());
        let (puzzle, warnings) = read.map_err(with_advice)?;
        Ok(Puzzle {
            board: puzzle.board().clone(),
            goal: puzzle.goal().clone(),
            id: puzzle.id().map(str::to_owned),
            has_goal: puzzle.has_own_goal(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        })
    }

    /// For a call without a board: one that meets the goal. `None` if the goal is a name, and no size is given.
    pub fn solved(request: &Request) -> Result<Option<Self>, Refusal> {
        let size = size(request)?;
        let goal =
            request.text("goal").map(|goal| read_goal(&goal, size)).transpose().map_err(with_advice)?;
        let goal = goal.unwrap_or_default();
        let board = size.or(goal.size()).map(|size| goal.board(size)).transpose().map_err(invalid)?;
        Ok(board.map(|board| Puzzle { board, goal, id: None, has_goal: false, warnings: Vec::new() }))
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject::new(self.id.as_deref(), &self.board, &self.goal)
    }

    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            subject: Subject<'a>,
            rows: usize,
            cols: usize,
            cells: Vec<Option<String>>,
            goal_cells: Vec<Option<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            goal_name: Option<String>,
            has_goal: bool,
            solvable: bool,
            warnings: &'a [String],
        }
        let name = |board: &Board, tile: Tile| (!tile.is_blank()).then(|| board.name(tile).to_string());
        let size = self.board.size();
        let goal = &self.goal.board(size).expect("the goal suits its board");
        let wanted = |(cell, &tile)| {
            if self.goal.counts(size, cell) { name(goal, tile) } else { Some("?".to_owned()) }
        };
        Json {
            subject: self.subject(),
            rows: self.board.size().rows(),
            cols: self.board.size().cols(),
            cells: self.board.tiles().iter().map(|&tile| name(&self.board, tile)).collect(),
            goal_cells: goal.size().iter().zip(goal.tiles()).map(wanted).collect(),
            goal_name: self.goal.size().is_none().then(|| self.goal.to_string()),
            has_goal: self.has_goal,
            solvable: self.board.can_reach(&self.goal),
            warnings: &self.warnings,
        }
    }

    /// A result as JSON, with the reader's warnings and any that its moves are ambiguous.
    pub fn with_warnings(&self, result: impl Serialize, ambiguity: Option<String>) -> String {
        #[derive(Serialize)]
        struct Json<'a, T> {
            #[serde(flatten)]
            result: T,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            warnings: &'a [String],
        }
        let warnings: Vec<String> = self.warnings.iter().cloned().chain(ambiguity).collect();
        json(Json { result, warnings: &warnings })
    }
}

pub fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}
