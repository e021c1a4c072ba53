//! `taquin check`: whether a board can be solved, how far it is at least, and whether given moves solve it.

use std::io::{self, Write};
use std::path::PathBuf;

use taquin_engine::{Goal, HeuristicKind, Puzzle};
use taquin_report::answer::About;
use taquin_report::check::{Replay, Report, Request, check};

use crate::exit::Exit;
use crate::flags::{
    Format, FormatFlag, MetricFlag, MovesFlag, OPTION_NAMES, PartitionFlag, ResourceFlags, named,
};
use crate::input::{self, BoardFlags, Invalid, subject};
use crate::output;
use crate::solvers::Solvers;

/// Say whether boards can be solved and why, give each heuristic's value, and test a solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin check '1 3 4/8 0 2/7 6 5'
  taquin check 'B A/A _' --goal 'A A/B _'
  taquin check '8 6 7/2 5 4/3 0 1' --partition 4-4
  taquin check '1 2 3/4 0 6/7 5 8' --solution DR
  taquin check '1 2 3/4 0 6/7 5 8' --solution '5 8' --moves numbers")]
pub struct Args {
    #[command(flatten)]
    boards: BoardFlags,

    /// Moves to play on each board, such as RRDL or R2DL
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,

    /// Read the solution from this file
    #[arg(long, value_name = "FILE", conflicts_with = "solution")]
    solution_file: Option<PathBuf>,

    /// Give this heuristic's value too; pdb, which --partition implies, opens or builds tables
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = named(HeuristicKind::ALL, HeuristicKind::name, HeuristicKind::from_name))]
    heuristic: Option<HeuristicKind>,

    #[command(flatten)]
    moves: MovesFlag,

    #[command(flatten)]
    metric: MetricFlag,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    partition: PartitionFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let solution = match &args.solution_file {
        Some(path) => Some(input::read_text(path)?),
        None => args.solution.clone(),
    };
    let request = Request {
        heuristic: args.heuristic,
        has_partitions: !args.partition.partition.is_empty(),
        solution: solution.as_deref(),
        notation: args.moves.moves.notation(),
        metric: args.metric.get(),
        names: OPTION_NAMES,
    };
    let mut solvers = Solvers::new(&args.resources, args.partition.partition.clone());
    let mut out = output::stdout();
    let mut exit = Exit::Answered;
    for (index, entry) in args.boards.read(Goal::default())?.enumerate() {
        let report = entry.and_then(|entry| {
            let solver = solvers.get(&entry).map_err(|error| error.to_string());
            match solver.and_then(|solver| check(&solver, entry.board(), &request)) {
                Ok(report) => Ok((report, entry)),
                Err(reason) => Err(Invalid::new(reason, entry.id())),
            }
        });
        exit = exit.max(report.as_ref().map_or(Exit::Invalid, |(report, _)| exit_of(report)));
        match (args.format.format, report) {
            (Format::Json, Ok((report, entry))) => {
                output::json_line(&mut out, &About { subject: subject(&entry), report })?
            }
            (Format::Json, Err(invalid)) => output::json_line(&mut out, &invalid.answer())?,
            (Format::Text, report) => {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                match report {
                    Ok((report, entry)) => write(&mut out, &entry, &report)?,
                    Err(Invalid { reason, id }) => {
                        output::id_line(&mut out, "id: ", id.as_deref())?;
                        writeln!(out, "invalid: {reason}")?;
                    }
                }
                out.flush()?;
            }
        }
    }
    Ok(exit)
}

fn exit_of(report: &Report) -> Exit {
    let holds = report.solvable && report.replay.as_ref().is_none_or(|replay| replay.solves);
    if holds { Exit::Answered } else { Exit::Negative }
}

fn write(out: &mut impl Write, entry: &Puzzle, report: &Report) -> io::Result<()> {
    output::puzzle_lines(out, entry)?;
    writeln!(out, "{}: {}", if report.solvable { "solvable" } else { "unsolvable" }, report.reason)?;
    let values: Vec<String> =
        report.heuristics.iter().map(|(name, value)| format!("{name} {value}")).collect();
    writeln!(out, "heuristics: {}", values.join(", "))?;
    for value in &report.partitions {
        let label = if value.is_mirror_image() { "mirror image" } else { "partition" };
        let values: Vec<String> = value.values().iter().map(usize::to_string).collect();
        writeln!(out, "{label}: {}: {} = {}", value.partition(), values.join(" + "), value.sum())?;
    }
    match &report.replay {
        Some(Replay { fault: Some(fault), .. }) => writeln!(out, "wrong solution: {fault}"),
        Some(Replay { length: Some(1), .. }) => writeln!(out, "the solution works: 1 move"),
        Some(Replay { length: Some(length), .. }) => writeln!(out, "the solution works: {length} moves"),
        _ => Ok(()),
    }
}
