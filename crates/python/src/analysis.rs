//! Traces and the values of partitions, as the fields of their Python classes.

use std::mem;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use taquin_engine::internal::lock;
use taquin_engine::search::Expansion;
use taquin_engine::tables::PartitionValue;
use taquin_engine::{Board, Options, Solution, SolveError, Solver, StopReason};
use taquin_play::SearchTree;
use taquin_report::answer;

use crate::convert::numbers;
use crate::results::{self, Fields};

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
pub struct TraceFields<'py> {
    expansions: Bound<'py, PyAny>,
    solution: Option<Fields<'py>>,
    reason: Option<String>,
    #[pyo3(item("_dot"))]
    dot: Option<String>,
}

pub struct Trace {
    nodes: Vec<Expansion>,
    solution: Solution,
}

impl Trace {
    /// Stops the search at its expansion after `limit`.
    pub fn run(solver: &Solver, board: &Board, limit: usize, options: &Options) -> Result<Self, SolveError> {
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
        let solution = solver.solve_with(board, &options)?;
        Ok(Trace { nodes: mem::take(&mut *lock(&kept)), solution })
    }

    pub fn fields<'py>(&self, py: Python<'py>, board: &Board) -> PyResult<TraceFields<'py>> {
        let reason = self.solution.stop_reason().map(|reason| match reason {
            StopReason::Cancelled => format!("the limit of {} expansions was reached", self.nodes.len()),
            reason => answer::stopped(reason, &self.solution),
        });
        // The moves of a search that was stopped are in no tree.
        let own = Some(&self.solution).filter(|_| reason.is_none());
        Ok(TraceFields {
            expansions: results::expansions(py, board, &self.nodes)?,
            solution: own.map(|solution| results::solution(py, board, solution)).transpose()?,
            dot: SearchTree::new(board, &self.nodes, own.map(Solution::moves))
                .ok()
                .map(|tree| tree.to_string()),
            reason,
        })
    }
}
