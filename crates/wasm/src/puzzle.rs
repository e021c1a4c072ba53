//! The board and the goal of a call, from the one reader.

use serde::Serialize;
use taquin_engine::{Board, Goal, GoalSet, ParseError, Size, Tile};
use taquin_report::answer::Subject;
use taquin_report::review::Refusal;

use crate::request::{Request, invalid};

#[derive(Clone)]
pub struct Puzzle {
    pub board: Board,
    pub goal: GoalSet,
    pub id: Option<String>,
    goal_name: Option<String>,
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
        Puzzle::from_text(&request.text("board").unwrap_or_default(), request)
    }

    /// For a call without a board: one that meets the goal.
    pub fn solved(request: &Request) -> Result<Self, Refusal> {
        let goal = request.text("goal").unwrap_or_else(|| Goal::default().to_string());
        let goal = GoalSet::from_text(&goal, size(request)?).map_err(with_advice)?;
        Puzzle::from_text(&goal.board().to_string(), request)
    }

    fn from_text(board: &str, request: &Request) -> Result<Self, Refusal> {
        let read = taquin_engine::Puzzle::from_text(board, size(request)?, request.text("goal").as_deref());
        let (puzzle, warnings) = read.map_err(with_advice)?;
        Ok(Puzzle {
            goal: puzzle.goal_set(),
            goal_name: puzzle.goal_name(),
            has_goal: puzzle.has_own_goal(),
            id: puzzle.id().map(str::to_owned),
            board: puzzle.into_board(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        })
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
            solvable: bool,
            warnings: &'a [String],
        }
        let name = |board: &Board, tile: Tile| (!tile.is_blank()).then(|| board.name(tile).to_string());
        let goal = self.goal.board();
        let wanted =
            |(cell, &tile)| if self.goal.counts(cell) { name(goal, tile) } else { Some("?".to_owned()) };
        Json {
            subject: self.subject(),
            rows: self.board.size().rows(),
            cols: self.board.size().cols(),
            cells: self.board.tiles().iter().map(|&tile| name(&self.board, tile)).collect(),
            goal_cells: goal.size().iter().zip(goal.tiles()).map(wanted).collect(),
            goal_name: self.goal_name.as_deref(),
            has_goal: self.has_goal,
            solvable: self.goal.can_be_reached_from(&self.board),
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
