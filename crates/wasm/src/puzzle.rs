//! The board and the goal of a call, from the one reader.

use serde::Serialize;
use taquin_engine::{Board, BoardReader, Goal, Size};
use taquin_report::answer::Subject;
use taquin_report::review::Refusal;

use crate::request::{Request, invalid};

#[derive(Clone)]
pub struct Puzzle {
    pub board: Board,
    pub goal: Board,
    pub id: Option<String>,
    goal_name: Option<String>,
    has_goal: bool,
    pub warnings: Vec<String>,
}

pub fn size(request: &Request) -> Result<Option<Size>, Refusal> {
    request.text("size").map(|text| text.parse().map_err(invalid)).transpose()
}

impl Puzzle {
    pub fn read(request: &Request) -> Result<Self, Refusal> {
        let text = request.text("board").unwrap_or_default();
        let size = size(request)?;
        let goal =
            request.text("goal").map(|text| Goal::from_text(&text, size).map_err(invalid)).transpose()?;
        let mut reader = BoardReader::new(text.as_bytes()).size(size).goal(goal.clone());
        let puzzle = reader.only_puzzle().map_err(invalid)?;
        let own = puzzle.goal().cloned().unwrap_or_default();
        Ok(Puzzle {
            goal: own.board(puzzle.board().size()).map_err(invalid)?,
            goal_name: (!matches!(own, Goal::Custom(_))).then(|| own.to_string()),
            has_goal: goal.is_none() && puzzle.goal().is_some(),
            id: puzzle.id().map(str::to_owned),
            board: puzzle.into_board(),
            warnings: reader.take_warnings().iter().map(ToString::to_string).collect(),
        })
    }

    /// For a call without a board: one that meets the goal.
    pub fn solved(request: &Request) -> Result<Self, Refusal> {
        let size = size(request)?;
        let goal = request
            .text("goal")
            .map(|text| Goal::from_text(&text, size).map_err(invalid))
            .transpose()?
            .unwrap_or_default();
        let size = match (&goal, size) {
            (_, Some(size)) => size,
            (Goal::Custom(board), None) => board.size(),
            _ => return Err(invalid("give a size")),
        };
        let board = goal.board(size).map_err(invalid)?;
        let goal_name = (!matches!(goal, Goal::Custom(_))).then(|| goal.to_string());
        Ok(Puzzle { goal: board.clone(), board, id: None, goal_name, has_goal: false, warnings: Vec::new() })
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
            goal_name: Option<&'a str>,
            has_goal: bool,
            warnings: &'a [String],
        }
        let cells = |board: &Board| {
            board.tiles().iter().map(|tile| (!tile.is_blank()).then(|| tile.to_string())).collect()
        };
        Json {
            subject: self.subject(),
            rows: self.board.size().rows(),
            cols: self.board.size().cols(),
            cells: cells(&self.board),
            goal_cells: cells(&self.goal),
            goal_name: self.goal_name.as_deref(),
            has_goal: self.has_goal,
            warnings: &self.warnings,
        }
    }

    /// A result as JSON, with the reader's warnings.
    pub fn with_warnings(&self, result: impl Serialize) -> String {
        #[derive(Serialize)]
        struct Json<'a, T> {
            #[serde(flatten)]
            result: T,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            warnings: &'a [String],
        }
        json(Json { result, warnings: &self.warnings })
    }
}

pub fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}
