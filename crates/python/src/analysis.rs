//! Traces, reviews and the values of partitions, as the fields of their Python classes.

use std::mem;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use taquin_engine::internal::lock;
use taquin_engine::{
    Board, Expansion, Mistake, Options, PartitionValue, Review, Solution, SolveError, Solver, StopReason,
};
use taquin_play::SearchTree;

use crate::board::PyBoard;
use crate::convert::{letters, numbers};
use crate::engine::Found;

#[derive(IntoPyObject)]
pub struct ValueFields {
    groups: Vec<Vec<u16>>,
    values: Vec<usize>,
    mirror_image: bool,
}

impl From<&PartitionValue> for ValueFields {
    fn from(value: &PartitionValue) -> Self {
        ValueFields {
            groups: value.partition().groups().map(numbers).collect(),
            values: value.values().to_vec(),
            mirror_image: value.is_mirror_image(),
        }
    }
}

#[derive(IntoPyObject)]
pub struct TraceFields {
    expansions: Vec<ExpansionFields>,
    solution: Option<Found>,
    reason: Option<String>,
    #[pyo3(item("_dot"))]
    dot: Option<String>,
}

#[derive(IntoPyObject)]
struct ExpansionFields {
    number: u64,
    board: PyBoard,
    moves: String,
    g: usize,
    h: usize,
    f: usize,
    frontier: usize,
    bound: Option<usize>,
}

/// Stops the search at its expansion after `limit`.
pub fn trace(
    solver: &Solver,
    board: &Board,
    limit: usize,
    options: &Options,
) -> Result<TraceFields, SolveError> {
    let kept = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&kept);
    let options = options.clone().on_expansion(move |node| {
        let mut nodes = lock(&shared);
        if nodes.len() == limit {
            return ControlFlow::Break(());
        }
        nodes.push(node.clone());
        ControlFlow::Continue(())
    });
    let (solution, reason) = match solver.solve_with(board, &options) {
        Ok(solution) => (Some(solution), None),
        Err(SolveError::Stopped(stopped)) if *stopped.reason() == StopReason::Cancelled => {
            (None, Some(format!("the limit of {limit} expansions was reached")))
        }
        Err(SolveError::Stopped(stopped)) => (None, Some(stopped.to_string())),
        Err(error) => return Err(error),
    };
    let nodes = mem::take(&mut *lock(&kept));
    let tree = SearchTree::new(board, &nodes, solution.as_ref().map(Solution::moves));
    let fields = |node: Expansion| ExpansionFields {
        number: node.number(),
        board: PyBoard(node.board().clone()),
        moves: letters(node.moves()),
        g: node.g(),
        h: node.h(),
        f: node.f(),
        frontier: node.frontier(),
        bound: node.bound(),
    };
    Ok(TraceFields {
        expansions: nodes.into_iter().map(fields).collect(),
        solution: solution.map(Found::from),
        reason,
        dot: tree.ok().map(|tree| tree.to_string()),
    })
}

#[derive(IntoPyObject)]
pub struct ReviewFields {
    length: usize,
    optimal: Option<usize>,
    remaining: Option<usize>,
    reviewed: usize,
    mistakes: Vec<MistakeFields>,
    solution: Found,
}

#[derive(IntoPyObject)]
struct MistakeFields {
    number: usize,
    board: PyBoard,
    distance: usize,
    played: String,
    lost: usize,
    best: Vec<String>,
}

impl From<Review> for ReviewFields {
    fn from(review: Review) -> Self {
        let fields = |mistake: &Mistake| MistakeFields {
            number: mistake.number(),
            board: PyBoard(mistake.board().clone()),
            distance: mistake.distance(),
            played: letters(mistake.played()),
            lost: mistake.lost(),
            best: mistake.best().map(letters).collect(),
        };
        ReviewFields {
            length: review.length(),
            optimal: review.optimal(),
            remaining: review.remaining(),
            reviewed: review.reviewed(),
            mistakes: review.mistakes().iter().map(fields).collect(),
            solution: review.solution().clone().into(),
        }
    }
}
