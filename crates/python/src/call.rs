//! One call of the engine from Python.
//!
//! Work that may take long runs on a thread of its own that never touches Python. The calling thread
//! waits without the GIL, and wakes to run signal handlers and callbacks; an exception from either
//! cancels the work.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use taquin_engine::internal::{Begun, lock};
use taquin_engine::{
    Algorithm, Board, CancelToken, Goal, HeuristicKind, Options, Progress, Size, Solution, Solver, Stages,
};
use taquin_report::stages::check_size;

use crate::convert::{self, letters, named};
use crate::engine::Local;
use crate::errors::{invalid, unsolved, with_best};

/// How often a waiting thread looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// The options of a call.
#[pyclass(module = "taquin._native", frozen)]
pub struct Call {
    options: Options,
    stages: Option<Stages>,
    on_progress: Option<Py<PyAny>>,
}

/// The fields of `taquin.Progress`.
#[derive(IntoPyObject)]
struct Report {
    lower_bound: usize,
    best: Option<String>,
    iteration_done: Option<f64>,
    iteration_remaining: Option<f64>,
    upper_bound: Option<usize>,
    proof_remaining: Option<f64>,
    generated: u64,
    seconds: f64,
}

impl From<&Progress<'_>> for Report {
    fn from(progress: &Progress<'_>) -> Self {
        Report {
            lower_bound: progress.lower_bound(),
            best: progress.best().map(letters),
            iteration_done: progress.iteration_done(),
            iteration_remaining: progress.iteration_remaining().map(|time| time.as_secs_f64()),
            upper_bound: progress.upper_bound(),
            proof_remaining: progress.proof_remaining().map(|time| time.as_secs_f64()),
            generated: progress.statistics().generated(),
            seconds: progress.statistics().elapsed().as_secs_f64(),
        }
    }
}

#[pymethods]
impl Call {
    #[new]
    #[pyo3(signature = (
        *, optimal=false, stages=None, time_limit=None, metric="single", algorithm="auto", heuristic="auto", weight=None,
        restarts=0, seed=0, checkpoint=None, on_progress=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        optimal: bool,
        stages: Option<&str>,
        time_limit: Option<f64>,
        metric: &str,
        algorithm: &str,
        heuristic: &str,
        weight: Option<f64>,
        restarts: u32,
        seed: u64,
        checkpoint: Option<PathBuf>,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let algorithm = named("algorithm", algorithm, Algorithm::ALL, Algorithm::name)?;
        let mut options = Options::new()
            .optimal(optimal || checkpoint.is_some())
            .metric(convert::metric(metric)?)
            .algorithm(algorithm)
            .heuristic(named("heuristic", heuristic, HeuristicKind::ALL, HeuristicKind::name)?)
            .restarts(restarts)
            .seed(seed);
        if let Some(seconds) = time_limit {
            options = options.time_limit(convert::time_limit(seconds)?);
        }
        let stages = stages.map(|name| named("stages", name, Stages::ALL, Stages::name)).transpose()?;
        options = stages.into_iter().fold(options, Options::stages);
        if let Some(weight) = weight {
            options = options.weight(weight);
        }
        if let Some(path) = checkpoint {
            options = options.checkpoint(path);
        }
        Ok(Call { options, stages, on_progress })
    }
}

/// What the engine has reported since the last waking.
type Reports = Arc<Mutex<Vec<Report>>>;

/// A call that has begun. Its token and its callback last over several steps of work.
pub struct Running {
    local: Arc<Local>,
    options: Options,
    pub cancel: CancelToken,
    on_progress: Option<(Py<PyAny>, Reports)>,
}

impl Call {
    /// Refuses stages whose goals would not fit in memory.
    pub fn check_size(&self, size: Size) -> PyResult<()> {
        self.stages.map_or(Ok(()), |stages| check_size(stages, size).map_err(invalid))
    }

    pub fn begin(&self, py: Python<'_>, local: Arc<Local>) -> Running {
        let cancel = CancelToken::new();
        let mut options = self.options.clone().cancel_token(cancel.clone());
        let on_progress = self.on_progress.as_ref().map(|callback| (callback.clone_ref(py), Arc::default()));
        if let Some((_, reports)) = &on_progress {
            let reports: Reports = Arc::clone(reports);
            options = options.on_progress(move |progress| lock(&reports).push(progress.into()));
        }
        Running { local, options, cancel, on_progress }
    }
}

impl Running {
    fn goal(&self) -> &Goal {
        self.local.solver.goal()
    }

    /// Most searches end sooner than a thread could start, so this thread begins each itself.
    pub fn solve(&self, py: Python<'_>, board: &Board) -> PyResult<Solution> {
        let begun = py.detach(|| self.local.solver.begin(board, &self.options));
        self.attend(py)?;
        let rest = match begun.map_err(unsolved)? {
            Begun::Solved(solution) => return Ok(solution),
            Begun::Unfinished(rest) => rest,
        };
        let mut answer = None;
        match (self.run(py, |_, _, _| answer = Some(rest())), answer) {
            (Err(interruption), Some(best)) => Err(with_best(py, interruption, &best, board, self.goal())),
            (ended, answer) => ended.map(|()| answer.expect("the work has ended")),
        }
    }

    /// Runs `work`, which must stop once the token is cancelled.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Solver, &Options, &CancelToken) -> T + Send,
    ) -> PyResult<T> {
        let (sender, mut done) = mpsc::channel();
        let work = move || drop(sender.send(work(&self.local.solver, &self.options, &self.cancel)));
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().name("taquin".into()).stack_size(8 << 20).spawn_scoped(scope, work)?;
            let outcome = loop {
                let done = &mut done;
                match (py.detach(move || done.recv_timeout(POLL)), self.attend(py)) {
                    (_, Err(error)) => break error,
                    (Ok(result), _) => return Ok(result),
                    (Err(RecvTimeoutError::Timeout), _) => {}
                    (Err(RecvTimeoutError::Disconnected), _) => {
                        break PyRuntimeError::new_err("the search panicked");
                    }
                }
            };
            self.cancel.cancel();
            drop(py.detach(|| worker.join()));
            Err(outcome)
        })
    }

    fn attend(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        self.local.log_notices(py)?;
        if let Some((callback, reports)) = &self.on_progress {
            let reports = mem::take(&mut *lock(reports));
            for report in reports {
                callback.call1(py, (report,))?;
            }
        }
        Ok(())
    }
}
