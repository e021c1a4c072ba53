//! A solver for Python: it survives `fork`, and its notices go to `logging`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{mem, process};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;
use taquin_engine::internal::lock;
use taquin_engine::tables::{Notice, PartitionChoice, Store};
use taquin_engine::{
    Board, CancelToken, Goal, HeuristicKind, Options, Scrambler, Size, Solution, SolveError, Solver,
    SolverBuilder, TableChoice, TableSet, Task, WorkUnit,
};
use taquin_report::answer;

use crate::analysis::{Trace, TraceFields, ValueFields};
use crate::board::PyBoard;
use crate::call::Call;
use crate::convert::{self, letters, named};
use crate::errors::{invalid, unproven, unsolved};
use crate::goal::{self, PyGoal};
use crate::results::{self, Fields};
use crate::table::PyTable;

#[pyclass(module = "taquin._native", frozen)]
pub struct Engine {
    builder: SolverBuilder,
    /// Locked only with the GIL held, so never across a fork.
    local: Mutex<Arc<Local>>,
}

/// What belongs to one process.
pub struct Local {
    process: u32,
    pub solver: Solver,
    notices: Arc<Mutex<Vec<Notice>>>,
}

impl Local {
    fn new(builder: &SolverBuilder) -> PyResult<Arc<Self>> {
        let notices = Arc::<Mutex<Vec<Notice>>>::default();
        let inbox = Arc::clone(&notices);
        let solver = builder.clone().on_notice(move |notice| lock(&inbox).push(notice.clone())).build();
        Ok(Arc::new(Local { process: process::id(), solver: solver.map_err(invalid)?, notices }))
    }

    /// Whether this was made before a fork. Its threads are then gone and its locks may be held for ever,
    /// so it must be neither used nor dropped.
    pub fn is_inherited(&self) -> bool {
        self.process != process::id()
    }

    pub fn log_notices(&self, py: Python<'_>) -> PyResult<()> {
        let notices = mem::take(&mut *lock(&self.notices));
        for notice in notices {
            let level = match notice {
                Notice::Unusable { .. } | Notice::NotSaved { .. } | Notice::Outdated { .. } => "warning",
                Notice::BuildProgress { .. } | Notice::BuildEnded { .. } => "debug",
                _ => "info",
            };
            let logger = py.import("logging")?.call_method1("getLogger", ("taquin",))?;
            logger.call_method1(level, (notice.to_string(),))?;
        }
        Ok(())
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        if self.is_inherited() {
            mem::forget(self.solver.clone());
        }
    }
}

impl Engine {
    pub fn local(&self) -> PyResult<Arc<Local>> {
        let mut local = lock(&self.local);
        if local.is_inherited() {
            *local = Local::new(&self.builder)?;
        }
        Ok(Arc::clone(&local))
    }

    /// The solver of another goal, which shares this one's threads and tables.
    fn local_for(&self, goal: &Goal) -> PyResult<Arc<Local>> {
        let local = self.local()?;
        let goal = goal.at(local.solver.size()).map_err(invalid)?;
        if goal == *local.solver.goal() {
            return Ok(local);
        }
        let solver = local.solver.for_goal(goal).map_err(invalid)?;
        Ok(Arc::new(Local { process: local.process, solver, notices: Arc::clone(&local.notices) }))
    }

    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        call: &Call,
        work: impl FnOnce(&Solver, &Options, &CancelToken) -> T + Send,
    ) -> PyResult<T> {
        call.begin(py, self.local()?).run(py, work)
    }

    /// Each board with the solver of its goal: the one given, or else its text's.
    fn boards(
        &self,
        boards: &Bound<'_, PyAny>,
        given: Option<&PyGoal>,
    ) -> PyResult<Vec<(Board, Arc<Local>)>> {
        if boards.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("give a list of boards, not one text"));
        }
        let py = boards.py();
        let size = self.local()?.solver.size();
        let read = |item: PyResult<Bound<'_, PyAny>>| {
            let (board, goal) = goal::puzzle(&item?, given.into(), Some(size))?;
            Ok((board, self.local_for(&goal)?))
        };
        let placed = |(index, item)| {
            py.check_signals()?;
            read(item).map_err(|error| at_index(py, index, error))
        };
        boards.try_iter()?.enumerate().map(placed).collect()
    }

    /// Solves boards side by side, keeping what `keep` makes of each result. The first that it refuses stops all.
    fn batch<T: Send>(
        &self,
        py: Python<'_>,
        boards: &[(Board, Arc<Local>)],
        call: &Call,
        keep: impl Fn(Outcome) -> ControlFlow<Outcome, T> + Sync,
    ) -> PyResult<Vec<T>> {
        let mut kept = Vec::with_capacity(boards.len());
        let mut refused = None;
        let searches = boards.iter().map(|(board, local)| Search { board, solver: &local.solver });
        let deliver =
            |outcome| keep(outcome).map_continue(|value| kept.push(value)).map_break(|it| refused = Some(it));
        self.run(py, call, |solver, options, _| solver.solve_many(searches, options, deliver))?
            .map_err(unsolved)?;
        let error = match refused {
            None => return Ok(kept),
            Some(Err(error)) => unsolved(error),
            Some(Ok(best)) => {
                let (board, local) = &boards[kept.len()];
                let reason = best.stop_reason().expect("only an answer that was stopped is refused");
                unproven(py, reason, &best, board, local.solver.goal())
            }
        };
        Err(at_index(py, kept.len(), error))
    }
}

type Outcome = Result<Solution, SolveError>;

/// A board of a batch, with its own solver.
struct Search<'a> {
    board: &'a Board,
    solver: &'a Solver,
}

impl Task for Search<'_> {
    type Answer = Outcome;

    fn board_size(&self) -> Option<Size> {
        Some(self.board.size())
    }

    fn run(self, _: &Solver, options: &Options) -> Self::Answer {
        self.solver.solve_with(self.board, options)
    }
}

/// Puts the board's place in its batch before the message.
fn at_index(py: Python<'_>, index: usize, error: PyErr) -> PyErr {
    let exception = error.value(py);
    let prefixed = exception.setattr("args", (format!("boards[{index}]: {exception}"),));
    prefixed.err().unwrap_or(error)
}

fn table_set(name: &str) -> PyResult<TableSet> {
    let set = TableChoice::from_name(name).and_then(TableChoice::set);
    set.ok_or_else(|| invalid(format!("a set of tables is small, default or strong, not {name:?}")))
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        goal: &PyGoal,
        threads: Option<i64>,
        memory: Option<&Bound<'_, PyAny>>,
        table_dir: Option<PathBuf>,
        tables: &str,
        table_bytes: Option<PyBackedBytes>,
        partitions: Vec<String>,
    ) -> PyResult<Self> {
        let threads = match threads.unwrap_or(0) {
            threads @ 0..=4096 => threads as usize,
            threads => return Err(invalid(format!("threads must be 0 to 4096, not {threads}"))),
        };
        let mut builder = Solver::builder(goal.example.size()).goal(&goal.goal).threads(threads);
        let unknown =
            || invalid(format!("tables must be auto, small, default, strong or stored, not {tables:?}"));
        builder = builder.tables(TableChoice::from_name(tables).ok_or_else(unknown)?);
        let partitions = partitions.iter().map(|text| text.parse::<PartitionChoice>().map_err(invalid));
        builder = builder.partitions(partitions.collect::<PyResult<Vec<_>>>()?);
        if let Some(bytes) = table_bytes {
            builder = builder.table_bytes(bytes);
        }
        if let Some(memory) = memory {
            builder = builder.memory(convert::memory(memory)?);
        }
        if let Some(directory) = table_dir.or_else(Store::default_directory) {
            builder = builder.table_dir(directory);
        }
        Ok(Engine { local: Mutex::new(Local::new(&builder)?), builder })
    }

    /// This engine, or one for another goal that shares its threads and tables.
    fn for_goal(this: Bound<'_, Self>, goal: &PyGoal) -> PyResult<Py<Self>> {
        let engine = this.get();
        let local = engine.local_for(&goal.goal)?;
        if Arc::ptr_eq(&local, &engine.local()?) {
            return Ok(this.unbind());
        }
        Py::new(
            this.py(),
            Engine { builder: engine.builder.clone().goal(&goal.goal), local: Mutex::new(local) },
        )
    }

    fn solve<'py>(&self, py: Python<'py>, board: &PyBoard, call: &Call) -> PyResult<Fields<'py>> {
        call.check_size(board.0.size())?;
        results::solution(py, &board.0, &call.begin(py, self.local()?).solve(py, &board.0)?)
    }

    /// A board's goal is `None` where it is the engine's.
    fn solve_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        given: Option<&PyGoal>,
        call: &Call,
    ) -> PyResult<Vec<(PyBoard, Option<PyGoal>, Fields<'py>)>> {
        let py = boards.py();
        call.check_size(self.local()?.solver.size())?;
        let read = self.boards(boards, given)?;
        let found = self.batch(py, &read, call, |outcome| match outcome {
            Ok(solution) if answer::has_moves(&solution) => ControlFlow::Continue(solution),
            outcome => ControlFlow::Break(outcome),
        })?;
        let own = self.local()?;
        let answer = |((board, local), solution): ((Board, Arc<Local>), Solution)| {
            let goal = (!Arc::ptr_eq(&local, &own)).then(|| PyGoal::new(local.solver.goal(), board.size()));
            let fields = results::solution(py, &board, &solution)?;
            Ok((PyBoard(board), goal.transpose()?, fields))
        };
        read.into_iter().zip(found).map(answer).collect()
    }

    fn distances(
        &self,
        boards: &Bound<'_, PyAny>,
        given: Option<&PyGoal>,
        call: &Call,
    ) -> PyResult<Vec<i64>> {
        self.batch(boards.py(), &self.boards(boards, given)?, call, |outcome| match outcome {
            Ok(solution) if solution.stop_reason().is_none() => ControlFlow::Continue(solution.len() as i64),
            Err(SolveError::Unsolvable(_)) => ControlFlow::Continue(-1),
            outcome => ControlFlow::Break(outcome),
        })
    }

    fn solutions(&self, py: Python<'_>, board: &PyBoard, limit: usize, call: &Call) -> PyResult<Vec<String>> {
        let mut found = Vec::new();
        let list = |solver: &Solver, options: &Options, _: &CancelToken| {
            solver.each_solution(&board.0, options, |moves| {
                found.push(letters(moves));
                if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        };
        let all = self.run(py, call, list)?.map_err(unsolved)?;
        match all.stop_reason() {
            Some(reason) => Err(unproven(py, reason, all.solution(), &board.0, self.local()?.solver.goal())),
            None => Ok(found),
        }
    }

    fn estimate(&self, py: Python<'_>, board: &PyBoard, heuristic: &str, call: &Call) -> PyResult<usize> {
        let heuristic = named("heuristic", heuristic, HeuristicKind::ALL, HeuristicKind::name)?;
        self.run(py, call, |solver, _, _| solver.estimate(&board.0, heuristic))?.map_err(unsolved)
    }

    fn partition_values(&self, py: Python<'_>, board: &PyBoard, call: &Call) -> PyResult<Vec<ValueFields>> {
        let values =
            self.run(py, call, |solver, _, _| solver.partition_values(&board.0))?.map_err(unsolved)?;
        Ok(values.iter().map(ValueFields::from).collect())
    }

    fn trace<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        limit: usize,
        call: &Call,
    ) -> PyResult<TraceFields<'py>> {
        let trace = self.run(py, call, |solver, options, _| Trace::run(solver, &board.0, limit, options))?;
        trace.map_err(unsolved)?.fields(py, &board.0)
    }

    fn review<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        moves: &str,
        notation: &str,
        call: &Call,
    ) -> PyResult<Bound<'py, PyAny>> {
        call.check_size(board.0.size())?;
        let moves = convert::moves(moves, notation, &board.0)?;
        let review = self.run(py, call, |solver, options, _| solver.review(&board.0, &moves, options))?;
        results::review(py, &board.0, &moves, &review.map_err(unsolved)?)
    }

    fn table_histogram(&self, py: Python<'_>, table: &PyTable, call: &Call) -> PyResult<Vec<u64>> {
        let histogram = self.run(py, call, |solver, options, _| solver.table_histogram(&table.0, options))?;
        Ok(histogram.map_err(invalid)?.counts().to_vec())
    }

    fn table_distances(&self, py: Python<'_>, table: &PyTable, call: &Call) -> PyResult<Vec<u8>> {
        self.run(py, call, |solver, options, _| solver.table_distances(&table.0, options))?.map_err(invalid)
    }

    fn build_tables(&self, py: Python<'_>, tables: &str, call: &Call) -> PyResult<()> {
        let set = table_set(tables)?;
        self.run(py, call, |solver, options, _| solver.build_tables(set, options))?.map_err(invalid)
    }

    fn export_tables(&self, py: Python<'_>, tables: &str, call: &Call) -> PyResult<Vec<u8>> {
        let set = table_set(tables)?;
        self.run(py, call, |solver, options, _| solver.export_tables(set, options))?.map_err(invalid)
    }

    fn run_unit(&self, py: Python<'_>, unit: &[u8], call: &Call) -> PyResult<Vec<u8>> {
        let unit = WorkUnit::from_bytes(unit).map_err(invalid)?;
        let result = self.run(py, call, |solver, options, _| solver.run_unit(&unit, options))?;
        result.map(|result| result.to_bytes()).map_err(unsolved)
    }

    fn scramble(
        &self,
        py: Python<'_>,
        count: usize,
        seed: u64,
        distances: Option<(usize, usize)>,
        call: &Call,
    ) -> PyResult<Vec<PyBoard>> {
        let deal = |solver: &Solver, options: &Options, cancel: &CancelToken| {
            let mut scrambler = Scrambler::new(solver.goal(), seed);
            let boards = (0..count).take_while(|_| !cancel.is_cancelled()).map(|_| match distances {
                Some((least, most)) => {
                    scrambler.board_in_range(solver, least..=most, options).map(|(board, _)| board)
                }
                None => Ok(scrambler.board()),
            });
            boards.map(|board| board.map(PyBoard)).collect::<Result<Vec<_>, _>>()
        };
        self.run(py, call, deal)?.map_err(unsolved)
    }
}
