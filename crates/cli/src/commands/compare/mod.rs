//! `taquin compare`. The runs take turns, so each has the whole machine and its time is its own.

mod chart;
mod method;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use serde::Serialize;
use taquin_engine::{Goal, Solution, SolveError, Statistics};

use self::chart::Chart;
use self::method::{Method, MethodFlags};
use self::table::Table;
use crate::answer::{Answer, Status};
use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, MovesFlag, ResourceFlags, TimeLimitFlag, svg_path};
use crate::input::{BoardFlags, Invalid};
use crate::solvers::Solvers;
use crate::{interrupt, output, status};

const EXAMPLES: &str = "\
Examples:
  taquin compare '8 6 7/2 5 4/3 0 1' --output chart.svg
  taquin compare '8 6 7/2 5 4/3 0 1' --algorithm astar --heuristic manhattan --weight 1,1.5,3
  taquin scramble --size 4 | taquin compare --algorithm astar,ida --time-limit 10s --format json";

const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

/// Run the algorithms side by side
///
/// Each run is one row: its length, whether that is proven shortest, and the boards and time it took.
/// A run that hits its limit is a row too, not an error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each run on each board [default: 2s]")))]
pub struct Args {
    #[command(flatten)]
    boards: BoardFlags,

    #[command(flatten)]
    format: FormatFlag,

    /// Also draw a chart into this SVG file
    #[arg(short, long, value_name = "FILE", value_parser = svg_path())]
    output: Option<PathBuf>,

    #[command(flatten)]
    moves: MovesFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    methods: MethodFlags,

    #[command(flatten)]
    resources: ResourceFlags,
}

/// One method on one board.
struct Row {
    method: Method,
    result: Result<Solution, SolveError>,
}

impl Row {
    fn statistics(&self) -> Option<Statistics> {
        match &self.result {
            Ok(solution) => Some(solution.statistics()),
            Err(SolveError::Stopped(stopped)) => Some(stopped.statistics()),
            Err(_) => None,
        }
    }
}

#[derive(Serialize)]
struct JsonRow<'a> {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    #[serde(flatten)]
    answer: Answer<'a>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let methods = args.methods.list()?;
    let mut solvers = Solvers::new(&args.resources);
    let mut table = Table::new(&methods);
    let mut chart = args.output.as_ref().map(|_| Chart::default());
    let mut out = output::stdout();
    let mut exit = Exit::Answered;
    let as_json = args.format.format == Format::Json;
    let options = args.time_limit.options().time_limit(args.time_limit.time_limit.unwrap_or(DEFAULT_LIMIT));

    for entry in args.boards.read(Goal::default())? {
        let ready = entry.and_then(|entry| {
            Ok((solvers.get(&entry).map_err(|error| Invalid::new(error, entry.id.as_deref()))?, entry))
        });
        let (solver, entry) = match ready {
            Ok(ready) => ready,
            Err(invalid) => {
                exit = exit.max(Exit::Invalid);
                if as_json {
                    output::json_line(&mut out, &Answer::invalid(&invalid))?;
                } else {
                    status::warn(invalid.reason);
                }
                continue;
            }
        };
        let board = &entry.board;
        let goal = solver.goal();
        if let Some(reason) = board.why_unsolvable(goal) {
            exit = exit.max(Exit::Negative);
            if as_json {
                output::json_line(&mut out, &Answer::unsolvable(&reason).about(&entry, goal))?;
            } else {
                table.unsolvable(&mut out, &entry, goal, &reason)?;
            }
            continue;
        }
        let methods = args.methods.prepare(&methods, &solver, &args.time_limit.options());
        if !as_json {
            table.heading(&mut out, &entry, goal)?;
        }
        let mut rows = Vec::new();
        for method in methods.into_iter().take_while(|_| !interrupt::happened()) {
            let row = Row { method, result: solver.solve_with(board, &method.options(&options)) };
            if Status::of(&row.result) == Status::Invalid {
                exit = exit.max(Exit::Invalid);
            }
            if as_json {
                let json = JsonRow {
                    algorithm: method.algorithm.name(),
                    heuristic: method.heuristic.map(|heuristic| heuristic.name()),
                    weight: method.weight,
                    answer: Answer::new(&entry, goal, &row.result, args.moves.moves),
                };
                output::json_line(&mut out, &json)?;
            } else {
                table.row(&mut out, &row)?;
            }
            rows.push(row);
        }
        if let Some(chart) = &mut chart {
            chart.add(board, goal, &rows);
        }
    }

    match args.output.zip(chart) {
        Some((path, chart)) if chart.is_empty() => {
            status::warn(format_args!("no run to draw, so {path:?} was not written"));
        }
        Some((path, chart)) => {
            std::fs::write(&path, chart.to_string()).with_context(|| format!("cannot write {path:?}"))?;
        }
        None => {}
    }
    Ok(exit)
}
