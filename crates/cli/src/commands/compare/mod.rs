//! `taquin compare`. The runs take turns, so each has the whole machine and its time is its own.

mod chart;
mod method;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use taquin_engine::search::Statistics;
use taquin_engine::{Goal, HeuristicKind, Solution, SolveError};
use taquin_report::answer::{Answer, Status};

use self::chart::Chart;
use self::method::{Method, MethodFlags};
use self::table::Table;
use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, MovesFlag, ResourceFlags, TimeLimitFlag, svg_path};
use crate::input::{BoardFlags, Invalid, subject};
use crate::solvers::Solvers;
use crate::summary::Summary;
use crate::{interrupt, output, status, svg};

const EXAMPLES: &str = "\
Examples:
  taquin compare '8 6 7/2 5 4/3 0 1' --output chart.svg
  taquin compare '8 6 7/2 5 4/3 0 1' --algorithm astar --heuristic manhattan --weight 1,1.5,3
  taquin compare --input boards.txt --heuristic manhattan --partition 6-6-3 --partition 7-8 --time-limit 5m
  taquin scramble --size 4 | taquin compare --algorithm astar,ida --time-limit 10s --format json";

const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

/// Run the algorithms side by side
///
/// Each run is one row: its length, whether that is proven shortest, and the boards and time it took.
/// A run that hits its limit is a row too, not an error. Several boards end with each method's means.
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

    /// End with each method's totals, means and medians, on standard error
    #[arg(long)]
    summary: bool,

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
        self.result.as_ref().ok().map(Solution::statistics)
    }
}

#[derive(Serialize)]
struct JsonMethod {
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partition: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
}

impl From<&Method> for JsonMethod {
    fn from(method: &Method) -> Self {
        JsonMethod {
            algorithm: method.algorithm.name(),
            heuristic: method.heuristic.map(HeuristicKind::name),
            partition: method.partition.as_ref().map(ToString::to_string),
            weight: method.weight,
        }
    }
}

#[derive(Serialize)]
struct JsonRow<'a> {
    #[serde(flatten)]
    method: JsonMethod,
    #[serde(flatten)]
    answer: Answer<'a>,
}

#[derive(Serialize)]
struct JsonSummary<'a> {
    #[serde(flatten)]
    method: JsonMethod,
    #[serde(flatten)]
    summary: &'a Summary,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let methods = args.methods.list()?;
    // Threads would make node counts differ from run to run.
    let has_partitions = !args.methods.partition.is_empty();
    let resources =
        if has_partitions { args.resources.one_thread_by_default() } else { args.resources.clone() };
    let mut solvers = Solvers::new(&resources, Vec::new());
    // The methods as they were asked for, and beside each its summary, under the name that all its runs had.
    let mut asked: Vec<Method> = Vec::new();
    let mut summaries: Vec<(Method, Summary)> = Vec::new();
    let mut table = Table::new(&methods);
    let mut chart = args.output.as_ref().map(|_| Chart::default());
    let mut out = output::stdout();
    let mut exit = Exit::Answered;
    let as_json = args.format.format == Format::Json;
    let options = args.time_limit.options().time_limit(args.time_limit.time_limit.unwrap_or(DEFAULT_LIMIT));

    for entry in args.boards.read(Goal::default())? {
        let ready = entry.and_then(|entry| {
            Ok((solvers.get(&entry).map_err(|error| Invalid::new(error, entry.id()))?, entry))
        });
        let (solver, entry) = match ready {
            Ok(ready) => ready,
            Err(invalid) => {
                exit = exit.max(Exit::Invalid);
                if as_json {
                    output::json_line(&mut out, &invalid.answer())?;
                } else {
                    status::warn(invalid.reason);
                }
                continue;
            }
        };
        let board = entry.board();
        let goal = solver.goal();
        if let Some(reason) = board.why_unsolvable(goal) {
            exit = exit.max(Exit::Negative);
            if as_json {
                output::json_line(&mut out, &Answer::unsolvable(&reason).about(subject(&entry)))?;
            } else {
                table.unsolvable(&mut out, &entry, &reason)?;
            }
            continue;
        }
        let methods = args.methods.prepare(&methods, &solver, &args.time_limit.options());
        if !as_json {
            table.heading(&mut out, &entry)?;
        }
        let mut rows = Vec::new();
        for method in methods.into_iter().take_while(|_| !interrupt::happened()) {
            let solver = method
                .solver(&solver, resources.tables)
                .map_err(|error| SolveError::Unsupported(error.to_string()));
            let result = solver.and_then(|solver| solver.solve_with(board, &method.options(&options)));
            let run = result.as_ref().map_or(method.clone(), |solution| method.as_run(solution.record()));
            let known = asked.iter().position(|known| *known == method).unwrap_or_else(|| {
                asked.push(method.clone());
                summaries.push((run.clone(), Summary::default()));
                summaries.len() - 1
            });
            if summaries[known].0 != run {
                summaries[known].0 = method;
            }
            summaries[known].1.add_result(&result);
            let row = Row { method: run, result };
            if Status::of(&row.result) == Status::Invalid {
                exit = exit.max(Exit::Invalid);
            }
            if as_json {
                let answer =
                    Answer::new(subject(&entry), entry.board(), &row.result, args.moves.moves.notation());
                output::json_line(
                    &mut out,
                    &JsonRow { method: (&row.method).into(), answer: Answer { ran: None, ..answer } },
                )?;
            } else {
                table.row(&mut out, &row)?;
            }
            rows.push(row);
        }
        if let Some(chart) = &mut chart {
            chart.add(board, goal, &rows);
        }
    }

    if !as_json && table.boards_compared() > 1 {
        table.means(&mut out, &summaries)?;
    }
    if args.summary {
        print_summaries(&summaries, as_json)?;
    }
    if let Some(path) = &args.output {
        svg::save(path, chart.filter(|chart| !chart.is_empty()), "run")?;
    }
    Ok(exit)
}

fn print_summaries(summaries: &[(Method, Summary)], as_json: bool) -> io::Result<()> {
    let mut text = Vec::new();
    for (method, summary) in summaries {
        if as_json {
            output::json_line(&mut text, &JsonSummary { method: method.into(), summary })?;
        } else {
            write!(text, "\n{}, {}; ", method.name(), method.heuristic_name())?;
            summary.write(&mut text)?;
        }
    }
    status::print(&text);
    Ok(())
}
