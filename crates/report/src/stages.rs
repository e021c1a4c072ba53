//! The stages of a solution and of a review. Their goals are made as they are written, since each is as large as the
//! board.

use serde::{Serialize, Serializer};
use taquin_engine::analysis::StageReview;
use taquin_engine::{Board, Move, Size, Stage, Stages};

use crate::Spelling;
use crate::answer::{Status, goal_text};

/// The most cells of a board whose goals by `tiles` are held all at once. They take 80 MB.
const MOST_CELLS_BY_TILES: usize = 64 * 64;

/// For a front that holds a whole result in memory.
pub fn check_size(stages: Stages, size: Size) -> Result<(), String> {
    if stages == Stages::Tiles && size.cells() > MOST_CELLS_BY_TILES {
        return Err(format!(
            "the stages of tiles take boards of up to {MOST_CELLS_BY_TILES} cells here, and this is {size}; use rows, or the taquin command"
        ));
    }
    Ok(())
}

/// Each item with the board on which it begins. `played` leads from that to the next.
fn with_boards<'a, T>(
    start: &Board,
    items: &'a [T],
    played: impl Fn(&'a T) -> &'a [Move],
) -> impl Iterator<Item = (Board, &'a T)> {
    items.iter().scan(start.clone(), move |board, item| {
        let next = board.after(played(item)).expect("the moves are legal");
        Some((std::mem::replace(board, next), item))
    })
}

pub struct Solved<'a> {
    pub board: &'a Board,
    pub stages: &'a [Stage],
    pub spelling: Spelling,
}

#[derive(Serialize)]
pub struct SolvedStage {
    pub name: String,
    #[serde(serialize_with = "write_goal")]
    goal: Stage,
    pub status: Status,
    pub length: usize,
    pub moves: String,
    pub lower_bound: usize,
}

fn write_goal<S: Serializer>(stage: &Stage, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&goal_text(&stage.goal()))
}

impl Solved<'_> {
    pub fn iter(&self) -> impl Iterator<Item = SolvedStage> {
        with_boards(self.board, self.stages, Stage::moves).map(|(board, stage)| SolvedStage {
            name: stage.name(),
            goal: stage.clone(),
            status: stage.status().into(),
            length: stage.len(),
            moves: self.spelling.write(&board, stage.moves()).to_string(),
            lower_bound: stage.lower_bound(),
        })
    }
}

impl Serialize for Solved<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[derive(Serialize)]
pub struct ReviewedStage {
    pub name: String,
    #[serde(serialize_with = "write_goal")]
    goal: Stage,
    /// Of its first move.
    #[serde(rename = "move")]
    pub number: usize,
    pub finished: bool,
    pub length: usize,
    pub optimal: Option<usize>,
    pub lost: usize,
    pub solution: String,
    pub solution_length: usize,
    pub lower_bound: usize,
}

impl ReviewedStage {
    /// Those of the solve that `moves` make from `board`.
    pub fn all(board: &Board, moves: &[Move], stages: &[StageReview], spelling: Spelling) -> Vec<Self> {
        let reviewed = |(board, stage): (Board, &StageReview)| ReviewedStage {
            name: stage.best().name(),
            goal: stage.best().clone(),
            number: stage.number(),
            finished: stage.is_finished(),
            length: stage.length(),
            optimal: stage.optimal(),
            lost: stage.lost(),
            solution: spelling.write(&board, stage.best().moves()).to_string(),
            solution_length: stage.best().len(),
            lower_bound: stage.best().lower_bound(),
        };
        with_boards(board, stages, |stage| &moves[stage.steps()]).map(reviewed).collect()
    }
}
