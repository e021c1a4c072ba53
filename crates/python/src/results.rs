//! Results as the fields of their Python classes. `taquin_report` shapes them, as it does the command's JSON;
//! here boards only become objects again.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Serialize;
use taquin_engine::analysis::{Review, StageReview};
use taquin_engine::search::Expansion;
use taquin_engine::{Board, CancelToken, Metric, Move, Notation, Solution, Stage};
use taquin_report::Spelling;
use taquin_report::answer::{self, Answer};
use taquin_report::review::Report;
use taquin_report::steps::Steps;
use taquin_report::trace::Expanded;

use crate::board::PyBoard;
use crate::convert::metric_name;
use crate::errors::stopped;
use crate::goal::PyGoal;

pub type Fields<'py> = Bound<'py, PyDict>;

pub fn shaped<'py>(py: Python<'py>, report: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, report)?)
}

/// Those of `taquin.Solution`, but for its board and goal. A dead end is an error, since it leaves no moves to show.
pub fn solution<'py>(py: Python<'py>, board: &Board, solution: &Solution) -> PyResult<Fields<'py>> {
    if let Some(reason) = solution.stop_reason().filter(|_| !answer::has_moves(solution)) {
        return Err(stopped(answer::stopped(reason, solution), solution.lower_bound()));
    }
    let fields: Fields = shaped(py, &Answer::of(board, solution, Notation::Blank))?.cast_into()?;
    fields.set_item("metric", metric_name(solution.metric()))?;
    set_goals(&fields, board, solution.stages().iter())?;
    Ok(fields)
}

/// Each of the stages gets its `goal` as an object.
fn set_goals<'a>(
    fields: &Fields<'_>,
    board: &Board,
    stages: impl Iterator<Item = &'a Stage>,
) -> PyResult<()> {
    let Some(list) = fields.get_item("stages")? else { return Ok(()) };
    for (item, stage) in list.try_iter()?.zip(stages) {
        item?.set_item("goal", PyGoal::new(&stage.goal(), board.size())?)?;
    }
    Ok(())
}

/// Each item of a list gets its `board` as an object.
fn with_boards<'py>(
    list: Bound<'py, PyAny>,
    boards: impl Iterator<Item = Board>,
) -> PyResult<Bound<'py, PyAny>> {
    for (item, board) in list.try_iter()?.zip(boards) {
        item?.set_item("board", PyBoard(board))?;
    }
    Ok(list)
}

pub fn steps<'py>(
    py: Python<'py>,
    board: &Board,
    moves: &[Move],
    metric: Metric,
) -> PyResult<Bound<'py, PyAny>> {
    let steps = Steps { board, moves, metric, stages: &[], interrupt: CancelToken::new() };
    with_boards(shaped(py, &steps)?, steps.numbered().map(|(_, step)| step.board().clone()))
}

pub fn expansions<'py>(py: Python<'py>, start: &Board, nodes: &[Expansion]) -> PyResult<Bound<'py, PyAny>> {
    let list: Vec<_> = nodes.iter().map(|node| Expanded::new(start, node, Notation::Blank)).collect();
    with_boards(shaped(py, &list)?, nodes.iter().map(|node| node.board().clone()))
}

pub fn review<'py>(
    py: Python<'py>,
    board: &Board,
    moves: &[Move],
    review: &Review,
) -> PyResult<Bound<'py, PyAny>> {
    let fields = shaped(py, &Report::new(board, moves, Spelling::plain(Notation::Blank), review))?;
    with_boards(
        fields.get_item("details")?,
        review.mistakes().iter().map(|mistake| mistake.board().clone()),
    )?;
    set_goals(fields.cast()?, board, review.stages().iter().map(StageReview::best))?;
    fields.set_item("solution", solution(py, board, review.solution())?)?;
    Ok(fields)
}
