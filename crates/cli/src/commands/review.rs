//! `taquin review`: where a solve lost moves.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use taquin_engine::{Board, Move, Options, Review, ReviewError, Size, Solver};

use super::check::other_notation;
use crate::exit::Exit;
use crate::flags::{
    Format, FormatFlag, GoalFlag, MetricFlag, Moves, MovesFlag, PartitionFlag, ResourceFlags, TimeLimitFlag,
};
use crate::input::{Entry, Invalid, Reading};
use crate::solvers::Solvers;
use crate::{interrupt, output};

/// Compare a solve, finished or not, with the optimum, and show each move that lost ground
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin review '1 2 3/4 5 6/0 7 8' RUDR
  taquin review '1 2 3/4 5 6/0 7 8' LDUL --moves tile --metric multi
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

/// Why a solve has no review.
#[derive(Serialize)]
struct Refusal {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    reason: String,
    status: &'static str,
    #[serde(skip)]
    exit: Exit,
}

impl From<Invalid> for Refusal {
    fn from(Invalid { reason, id }: Invalid) -> Self {
        Refusal { id, reason, status: "invalid", exit: Exit::Invalid }
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    board: String,
    goal: String,
    status: &'static str,
    finished: bool,
    length: usize,
    /// The distance from the goal after the last move.
    remaining: Option<usize>,
    optimal: Option<usize>,
    mistakes: Vec<usize>,
    details: Vec<Detail>,
    reviewed: usize,
    solution: String,
    solution_length: usize,
    lower_bound: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    exit: Exit,
}

#[derive(Serialize)]
struct Detail {
    #[serde(rename = "move")]
    number: usize,
    board: String,
    distance: usize,
    played: String,
    lost: usize,
    best: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let reading = Reading::new(args.size, &args.goal)?;
    let mut solvers = Solvers::new(&args.resources, args.partition.get(args.metric.get())?);
    let options = args.time_limit.options().metric(args.metric.get()).optimal(args.optimal);
    let mut out = output::stdout();
    let mut exit = Exit::Answered;
    let mut count = 0;
    let mut answer = |place: String, solve: Result<(Entry, Option<String>), Invalid>| -> io::Result<()> {
        let report = solve.map_err(Refusal::from).and_then(|(entry, moves)| {
            let report = review(&args, &options, &mut solvers, &entry, moves.as_deref());
            report.map_err(|refusal| Refusal { reason: place + &refusal.reason, id: entry.id, ..refusal })
        });
        exit = exit.max(report.as_ref().map_or_else(|refusal| refusal.exit, |report| report.exit));
        count += 1;
        write(&mut out, args.format.format, count == 1, report)
    };

    if let Some(board) = &args.board {
        answer(String::new(), reading.argument(board).map(|entry| (entry, Some(args.solve.join(" ")))))?;
        return Ok(exit);
    }
    let mut solves = reading.solves(args.input.as_deref())?;
    while let Some(solve) = interrupt::while_idle(|| solves.next()) {
        answer(format!("line {}: ", solves.line()), solve)?;
    }
    anyhow::ensure!(count > 0 || interrupt::happened(), "no solve in {}", solves.name);
    Ok(exit)
}

fn invalid(reason: impl ToString) -> Refusal {
    Invalid::new(reason, None).into()
}

fn negative(status: &'static str, reason: String) -> Refusal {
    Refusal { id: None, reason, status, exit: Exit::Negative }
}

fn review(
    args: &Args,
    options: &Options,
    solvers: &mut Solvers,
    entry: &Entry,
    text: Option<&str>,
) -> Result<Report, Refusal> {
    let text =
        text.ok_or_else(|| invalid("no moves follow the board; write BOARD MOVES, or BOARD: MOVES"))?;
    let board = &entry.board;
    let solver = solvers.get(entry).map_err(invalid)?;
    if let Some(reason) = board.why_unsolvable(solver.goal()) {
        return Err(negative("unsolvable", reason.to_string()));
    }
    let notation = args.moves.moves.notation();
    let hint = || other_notation(notation, text, board, solver.goal());
    let moves = notation.read_legal(text, board).map_err(|error| match error.illegal_move() {
        Some(_) => negative("wrong", format!("{error}{}", hint())),
        None => invalid(format!("the moves: {error}{}", hint())),
    })?;
    let report =
        Report::new(args, &solver, entry, &solver.review_so_far(board, &moves, options).map_err(invalid)?);
    let end = board.after(&moves).map_err(invalid)?;
    if end == *solver.goal() {
        return Ok(report);
    }
    // Scripts tell by this status and exit code that the moves do not solve the board.
    let limit = report.reason.as_ref().map(|reason| format!("; {reason}")).unwrap_or_default();
    let reason = format!("{}{}{limit}", ReviewError::Unfinished(end), hint());
    Ok(Report { status: "wrong", finished: false, reason: Some(reason), exit: Exit::Negative, ..report })
}

fn write(
    out: &mut impl Write,
    format: Format,
    first: bool,
    report: Result<Report, Refusal>,
) -> io::Result<()> {
    if format == Format::Text && !first {
        writeln!(out)?;
    }
    match (format, report) {
        (Format::Json, Ok(report)) => output::json_line(out, &report)?,
        (Format::Json, Err(refusal)) => output::json_line(out, &refusal)?,
        (Format::Text, Ok(report)) => report.write(out)?,
        (Format::Text, Err(Refusal { id, status, reason, .. })) => {
            output::id_line(out, "id: ", id.as_deref())?;
            writeln!(out, "{status}: {reason}")?;
        }
    }
    out.flush()
}

impl Report {
    fn new(args: &Args, solver: &Solver, entry: &Entry, review: &Review) -> Self {
        let board = &entry.board;
        let spell = if args.format.format == Format::Json { Moves::plain } else { Moves::text };
        let spell = |board: &Board, moves: &[Move]| spell(args.moves.moves, board, moves).to_string();
        let details = review.mistakes().iter().map(|mistake| Detail {
            number: mistake.number(),
            board: mistake.board().to_string(),
            distance: mistake.distance(),
            played: spell(mistake.board(), mistake.played()),
            lost: mistake.lost(),
            best: mistake.best().map(|moves| spell(mistake.board(), moves)).collect(),
        });
        let cause = review
            .stop_reason()
            .map_or("no tables prove multi-tile lengths above 16 cells".to_owned(), ToString::to_string);
        let (status, reason) = match review.optimal() {
            _ if review.is_complete() => ("reviewed", None),
            Some(_) => (
                "stopped",
                Some(format!("only the first {} moves were reviewed: {cause}", review.reviewed())),
            ),
            None => {
                ("shortened", Some(format!("the optimum is out of reach, so no move was reviewed: {cause}")))
            }
        };
        let proof_expected = args.optimal || board.size().cells() <= 16;
        Report {
            id: entry.id.clone(),
            board: board.to_string(),
            goal: solver.goal().to_string(),
            status,
            finished: true,
            length: review.length(),
            remaining: review.remaining(),
            optimal: review.optimal(),
            mistakes: review.mistakes().iter().map(|mistake| mistake.number()).collect(),
            details: details.collect(),
            reviewed: review.reviewed(),
            solution: spell(board, review.solution().moves()),
            solution_length: review.solution().len(),
            lower_bound: review.solution().lower_bound(),
            reason,
            exit: if proof_expected && !review.is_complete() { Exit::Stopped } else { Exit::Answered },
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Report { length, solution, .. } = self;
        output::id_line(out, "id: ", self.id.as_deref())?;
        writeln!(out, "board: {}", self.board)?;
        write!(out, "{length} {}", if *length == 1 { "move" } else { "moves" })?;
        write!(out, "{}", if self.finished { "" } else { " so far" })?;
        match (self.optimal, self.remaining) {
            (Some(optimal), _) if self.finished && optimal == *length => writeln!(out, ", which is optimal")?,
            (Some(optimal), _) if self.finished => {
                writeln!(out, ", {} more than the optimal {optimal}", length - optimal)?;
            }
            (Some(optimal), Some(remaining)) => {
                let lost = length + remaining - optimal;
                writeln!(out, ", and {remaining} to go: {lost} lost against the optimal {optimal}")?;
            }
            _ => writeln!(out, "; no solution is shorter than {}", self.lower_bound)?,
        }
        for Detail { number, board, played, lost, best, .. } in &self.details {
            let advice = if best.is_empty() {
                "it was solved".to_owned()
            } else {
                format!("best was {}", best.join(" or "))
            };
            writeln!(out, "move {number}: {played} lost {lost} at {board}; {advice}")?;
        }
        if let Some(reason) = &self.reason {
            writeln!(out, "{reason}")?;
        }
        match self.optimal {
            Some(optimal) if self.finished && optimal == *length => Ok(()),
            Some(0) if !self.finished => Ok(()),
            Some(_) => writeln!(out, "optimal: {solution}"),
            None if !self.finished => {
                writeln!(out, "completed in {} moves, not proven optimal: {solution}", self.solution_length)
            }
            None if self.solution_length == *length => writeln!(out, "no shorter solution was found"),
            None => {
                writeln!(out, "shortened to {} moves, not proven optimal: {solution}", self.solution_length)
            }
        }
    }
}
