//! `taquin review`: where a solve lost moves.

mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use taquin_engine::{Options, Puzzle, Size};
use taquin_report::answer::About;
use taquin_report::review::{Report, Solve, Status};
use taquin_report::{Cause, Refusal};

use crate::exit::Exit;
use crate::flags::{
    Format, FormatFlag, GoalFlag, MetricFlag, MovesFlag, OPTION_NAMES, PartitionFlag, ResourceFlags,
    StagesFlag, TimeLimitFlag,
};
use crate::input::{Invalid, Reading, subject};
use crate::solvers::Solvers;
use crate::{interrupt, output};

/// Compare a solve, finished or not, with the optimum, and show each move or stage that lost ground
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin review '1 2 3/4 5 6/0 7 8' RUDR
  taquin review '1 2 3/4 5 6/0 7 8' LDUL --moves tile --metric multi
  taquin review '4 1 3/7 2 6/0 5 8' UURDDRULDR --stages rows
  taquin review --input solves.txt --format json")]
pub struct Args {
    /// The board before the solve [default: read solves from standard input]
    #[arg(requires = "solve", conflicts_with = "input")]
    board: Option<String>,

    /// The moves that were played, such as RRDL or R2DL
    #[arg(value_name = "MOVES")]
    solve: Vec<String>,

    /// Read solves from this file, one 'BOARD MOVES' or 'BOARD: MOVES' a line, CSV or JSON; - is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The boards' size, ROWSxCOLS or N, where their text does not show it
    #[arg(short, long)]
    size: Option<Size>,

    #[command(flatten)]
    goal: GoalFlag,

    #[command(flatten)]
    stages: StagesFlag,

    /// Prove every distance above 16 cells too, however long that takes
    #[arg(long)]
    optimal: bool,

    #[command(flatten)]
    moves: MovesFlag,

    #[command(flatten)]
    metric: MetricFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    partition: PartitionFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let reading = Reading::new(args.size, &args.goal)?;
    let mut solvers = Solvers::new(&args.resources, args.partition.get(args.metric.get())?);
    let options =
        args.stages.add_to(args.time_limit.options()).metric(args.metric.get()).optimal(args.optimal);
    let mut out = output::stdout();
    let mut exit = Exit::Answered;
    let mut count = 0;
    // `moves` are those of the arguments. Otherwise the solve is one of a file, and an error names its line.
    let mut answer = |solve: Result<Puzzle, Invalid>, moves: Option<&str>| -> io::Result<()> {
        let report = solve
            .map_err(|Invalid { reason, id }| Refusal { id, reason, status: Cause::Invalid })
            .and_then(|entry| {
                let place = if moves.is_some() { String::new() } else { format!("line {}: ", entry.line()) };
                match review_entry(&args, &options, &mut solvers, &entry, moves.or(entry.moves())) {
                    Ok((report, exit)) => Ok((entry, report, exit)),
                    Err(refusal) => Err(Refusal {
                        reason: place + &refusal.reason,
                        id: entry.id().map(str::to_owned),
                        ..refusal
                    }),
                }
            });
        exit = exit.max(match &report {
            Ok((_, _, exit)) => *exit,
            Err(refusal) => refusal.status.into(),
        });
        count += 1;
        write(&mut out, args.format.format, count == 1, report.map(|(entry, report, _)| (entry, report)))
    };

    if let Some(board) = &args.board {
        answer(reading.argument(board), Some(&args.solve.join(" ")))?;
        return Ok(exit);
    }
    let mut solves = reading.solves(args.input.as_deref())?;
    while let Some(solve) = interrupt::while_idle(|| solves.next()) {
        answer(solve, None)?;
    }
    anyhow::ensure!(count > 0 || interrupt::happened(), "no solve in {}", solves.name);
    Ok(exit)
}

fn review_entry(
    args: &Args,
    options: &Options,
    solvers: &mut Solvers,
    entry: &Puzzle,
    text: Option<&str>,
) -> Result<(Report, Exit), Refusal> {
    let text = text
        .ok_or_else(|| Refusal::invalid("no moves follow the board; write BOARD MOVES, or BOARD: MOVES"))?;
    let solver = solvers.get(entry).map_err(Refusal::invalid)?;
    let spelling = args.moves.moves.spelling(args.format.format);
    let solve = Solve::read(entry.board(), solver.goal(), text, spelling, OPTION_NAMES)?;
    let review = solver.review(entry.board(), &solve.moves, options).map_err(Refusal::invalid)?;
    let report = solve.report(entry.board(), &review);
    if let Some(ambiguity) = &report.ambiguity {
        crate::status::warn(format_args!("in the solution, {ambiguity}, with --moves blank or tile"));
    }
    let is_proof_due = args.optimal || solver.proves_by_default_in(args.stages.stages);
    let exit = if is_proof_due && report.status != Status::Reviewed { Exit::Stopped } else { Exit::Answered };
    Ok((report, exit))
}

fn write(
    out: &mut impl Write,
    format: Format,
    first: bool,
    report: Result<(Puzzle, Report), Refusal>,
) -> io::Result<()> {
    if format == Format::Text && !first {
        writeln!(out)?;
    }
    match (format, report) {
        (Format::Json, Ok((entry, report))) => {
            output::json_line(out, &About { subject: subject(&entry), report })?
        }
        (Format::Json, Err(refusal)) => output::json_line(out, &refusal)?,
        (Format::Text, Ok((entry, report))) => {
            output::puzzle_lines(out, &entry)?;
            text::for_people(out, &report)?;
        }
        (Format::Text, Err(Refusal { id, status, reason, .. })) => {
            output::id_line(out, "id: ", id.as_deref())?;
            writeln!(out, "{}: {reason}", <&str>::from(status))?;
        }
    }
    out.flush()
}
