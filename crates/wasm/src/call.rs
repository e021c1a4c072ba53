//! One call of the package, which the worker runs a slice at a time where the engine can pause.

use std::rc::Rc;
use std::time::Duration;

use serde::Serialize;
use taquin_engine::error::BuildError;
use taquin_engine::{Metric, Scrambler, SlicedSolve, Solver, Stages, StopReason};
use taquin_report::answer::{About, Answer};
use taquin_report::check::{self, check};
use taquin_report::scramble::Dealt;
use taquin_report::stages::check_size;
use taquin_report::{Cause, Refusal};
use taquin_report::{Spelling, Written};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::hint::{Hinting, LastGame};
use crate::puzzle::{Puzzle, json};
use crate::request::{Method, OPTION_NAMES, Request, invalid};
use crate::review::Reviewing;
use crate::solve::Solving;

/// Other calls, and the news that one was aborted, wait this long.
const SLICE: Duration = Duration::from_millis(10);

/// A call under way. Its errors are the JSON of a refusal.
#[wasm_bindgen]
pub struct Call {
    /// The solvers whose tables it may read.
    searchers: Vec<Solver>,
    metric: Metric,
    work: Work,
}

enum Work {
    Done(String),
    Solving(Box<Solving>),
    Hinting(Box<Hinting>),
    Reviewing(Box<Reviewing>),
    Building(SlicedSolve<Result<(), StopReason>>),
    /// Work that cannot pause.
    Blocking(Rc<dyn Fn() -> Result<String, Refusal>>),
}

impl Call {
    pub(crate) fn new(
        request: Request,
        puzzle: Puzzle,
        solver: Solver,
        game: LastGame,
    ) -> Result<Self, Refusal> {
        let metric = request.metric()?;
        let stages = request.stages()?;
        stages.map_or(Ok(()), |stages| check_size(stages, solver.size())).map_err(invalid)?;
        let mut searchers = solver.searchers(stages).map_err(invalid)?;
        if matches!(request.method, Method::Review | Method::BuildAsked)
            && stages.is_none()
            && !solver.proves_by_default()
        {
            // A review will go by the stages that fit, most often these.
            searchers.extend(solver.searchers(Some(Stages::Rows)).unwrap_or_default());
        }
        let own = solver.clone();
        let blocking = |work: fn(&Request, &Puzzle, &Solver) -> Result<String, Refusal>, request, puzzle| {
            Work::Blocking(Rc::new(move || work(&request, &puzzle, &own)))
        };
        let work = match request.method {
            Method::Read | Method::Solved => Work::Done(json(puzzle.json())),
            Method::Check => Work::Done(checked(&request, &puzzle, &solver)?),
            Method::Convert => Work::Done(converted(&request, &puzzle)?),
            Method::Scramble if request.text("distance").is_none() => {
                Work::Done(dealt(&request, &puzzle, &solver)?)
            }
            Method::Scramble => blocking(dealt, request, puzzle),
            Method::Review => Work::Reviewing(Box::new(Reviewing::new(&request, puzzle, &solver)?)),
            Method::BuildTables => blocking(built, request, puzzle),
            Method::BuildAsked => {
                let name = request.text("name").unwrap_or_default();
                let build = searchers.iter().find_map(|solver| solver.build_in_slices(&name, metric));
                build.map_or_else(|| Work::Done(json(())), Work::Building)
            }
            Method::Hint => Work::Hinting(Box::new(Hinting::new(&request, puzzle.board, &solver, game)?)),
            Method::Solve => match solver.solve_in_slices(&puzzle.board, &request.engine_options()?) {
                Ok(solve) => Work::Solving(Box::new(Solving::new(&request, puzzle, solve)?)),
                Err(error) => {
                    Work::Done(puzzle.with_warnings(Answer::failure(&error).about(puzzle.subject()), None))
                }
            },
        };
        Ok(Call { searchers, metric, work })
    }
}

#[wasm_bindgen]
impl Call {
    /// Whether [`run`](Self::run) goes on to the end, however long that takes.
    pub fn blocks(&self) -> bool {
        matches!(self.work, Work::Blocking(_))
    }

    /// The tables that it may want, as JSON: pairs of a name and a size.
    #[wasm_bindgen(js_name = absentTables)]
    pub fn absent_tables(&self) -> String {
        let mut tables = Vec::new();
        for solver in self.searchers.iter().filter(|_| !matches!(self.work, Work::Done(_))) {
            tables.extend(solver.absent_tables(self.metric));
        }
        json(tables)
    }

    /// Takes a table from storage. The error says what is wrong with it.
    #[wasm_bindgen(js_name = restoreTable)]
    pub fn restore_table(&self, name: &str, bytes: Vec<u8>) -> Result<(), String> {
        let wants = |solver: &&Solver| solver.absent_tables(self.metric).iter().any(|table| table.0 == name);
        let Some(solver) = self.searchers.iter().find(wants) else { return Ok(()) };
        solver.restore_table(name, bytes).map_err(|error| error.to_string())
    }

    /// Runs a slice, and gives the result once there is one.
    pub fn run(&mut self) -> Result<Option<String>, String> {
        match &mut self.work {
            Work::Done(result) => Ok(Some(std::mem::take(result))),
            Work::Solving(solving) => Ok(solving.run_for(SLICE)),
            Work::Hinting(hinting) => hinting.run_for(SLICE).map_err(json),
            Work::Reviewing(reviewing) => Ok(reviewing.run_for(SLICE)),
            Work::Building(build) => {
                build.run_for(SLICE);
                let stopped = |reason| json(Refusal::new(Cause::Stopped, BuildError::Stopped(reason)));
                build.best().clone().map(|()| build.is_finished().then(|| json(()))).map_err(stopped)
            }
            Work::Blocking(work) => work().map(Some).map_err(json),
        }
    }
}

fn checked(request: &Request, puzzle: &Puzzle, solver: &Solver) -> Result<String, Refusal> {
    let solution = request.text("solution");
    let request = check::Request {
        heuristic: None,
        has_partitions: false,
        solution: solution.as_deref(),
        notation: request.notation("moves")?,
        metric: request.metric()?,
        names: OPTION_NAMES,
    };
    let report = check(solver, &puzzle.board, &request).map_err(invalid)?;
    Ok(puzzle.with_warnings(About { subject: puzzle.subject(), report }, None))
}

fn converted(request: &Request, puzzle: &Puzzle) -> Result<String, Refusal> {
    #[derive(Serialize)]
    struct Json<'a> {
        moves: Written<'a>,
    }
    let text = request.text("played").unwrap_or_default();
    let moves = request.notation("from")?.read(&text, &puzzle.board).map_err(|error| {
        Refusal::new(if error.illegal_move().is_some() { Cause::Wrong } else { Cause::Invalid }, error)
    })?;
    let moves = Spelling::plain(request.notation("to")?).write(&puzzle.board, &moves);
    Ok(puzzle.with_warnings(Json { moves }, moves.ambiguity()))
}

fn dealt(request: &Request, _: &Puzzle, solver: &Solver) -> Result<String, Refusal> {
    let seed = request.get("seed")?.unwrap_or_default();
    let mut scrambler = Scrambler::new(solver.goal(), seed);
    let distances = match request.text("distance") {
        Some(range) if range.starts_with('[') => request.get("distance")?,
        _ => request.get("distance")?.map(|distance| (distance, distance)),
    };
    let (board, distance) = match distances {
        None => (scrambler.board(), None),
        Some((least, most)) => {
            let found = scrambler.board_in_range(solver, least..=most, &request.engine_options()?);
            let (board, distance) = found.map_err(|error| Refusal::new(error.kind(), error))?;
            (board, Some(distance))
        }
    };
    Ok(json(Dealt { board: board.to_string(), goal: &solver.goal().to_string(), seed, distance }))
}

fn built(request: &Request, _: &Puzzle, solver: &Solver) -> Result<String, Refusal> {
    let set = request.tables()?.set().ok_or_else(|| invalid("the set is one of small, default, strong"))?;
    solver
        .build_tables(set, &request.engine_options()?)
        .map_err(|error| Refusal::new(error.kind(), error))?;
    Ok(json(()))
}
