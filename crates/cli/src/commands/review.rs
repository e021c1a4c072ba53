//! `taquin review`: where a solve lost moves.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use taquin_engine::{Board, Move, Notation, Options, Review, ReviewError, Size, Solver};

use crate::exit::Exit;
use crate::flags::{
    Format, FormatFlag, GoalFlag, MetricFlag, Moves, MovesFlag, ResourceFlags, TimeLimitFlag,
};
use crate::input::explain;
use crate::solvers::Solvers;
use crate::{interrupt, output, status};

/// Compare a solve with the optimum, and show each move that lost ground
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

    /// Read solves from this file, one 'BOARD MOVES' or 'BOARD: MOVES' a line; - is standard input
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
    resources: ResourceFlags,
}

/// A solve as it was written.
#[derive(Deserialize)]
struct Solve {
    board: String,
    moves: String,
}

/// Why a solve has no review.
struct Refusal {
    status: &'static str,
    exit: Exit,
    reason: String,
}

#[derive(Serialize)]
struct Report {
    board: String,
    goal: String,
    status: &'static str,
    length: usize,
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
    let mut solvers = Solvers::new(&args.resources, args.goal.get(args.size)?);
    let options = args.time_limit.options().metric(args.metric.get()).optimal(args.optimal);
    let (mut out, mut exit, mut count) = (output::stdout(), Exit::Answered, 0);
    let mut answer = |place: String, solve: Result<Solve, Refusal>| -> io::Result<()> {
        let mut report = solve.and_then(|solve| review(&args, &options, &mut solvers, &solve));
        if let Err(refusal) = &mut report {
            refusal.reason.insert_str(0, &place);
        }
        exit = exit.max(report.as_ref().map_or_else(|refusal| refusal.exit, |report| report.exit));
        count += 1;
        write(&mut out, args.format.format, count == 1, report)
    };

    if let Some(board) = args.board.clone() {
        answer(String::new(), Ok(Solve { board, moves: args.solve.join(" ") }))?;
        return Ok(exit);
    }
    let (name, source) = open(args.input.as_ref())?;
    let mut lines = source.split(b'\n').zip(1u64..);
    while let Some((line, number)) = interrupt::while_idle(|| lines.next()) {
        let line = line.with_context(|| format!("cannot read {name}"))?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() && !line.starts_with('#') {
            answer(format!("line {number}: "), split(line))?;
        }
    }
    anyhow::ensure!(count > 0 || interrupt::happened(), "no solve in {name}");
    Ok(exit)
}

fn open(path: Option<&PathBuf>) -> anyhow::Result<(String, Box<dyn BufRead>)> {
    if let Some(path) = path.filter(|path| path.as_os_str() != "-") {
        let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
        return Ok((format!("{path:?}"), Box::new(BufReader::new(file))));
    }
    if io::stdin().is_terminal() {
        status::warn("type a board and its moves, such as 1 2 3/4 5 6/0 7 8 RUDR; Ctrl-C ends");
    }
    Ok(("standard input".to_owned(), Box::new(io::stdin().lock())))
}

fn invalid(reason: impl ToString) -> Refusal {
    Refusal { status: "invalid", exit: Exit::Invalid, reason: reason.to_string() }
}

/// Cuts a line into its board and its moves.
fn split(line: &str) -> Result<Solve, Refusal> {
    if line.contains('\0') {
        return Err(invalid("this is not UTF-8 text; save the file as UTF-8"));
    }
    if line.starts_with('{') {
        let needs =
            |error| invalid(format!("a JSON solve needs the strings \"board\" and \"moves\" ({error})"));
        return serde_json::from_str(line).map_err(needs);
    }
    let line = line.split('#').next().unwrap_or_default();
    let is_gap = |c: char| c.is_whitespace() || ",;\"'".contains(c);
    let first_move = || {
        let starts_word =
            |&(at, c): &(usize, char)| Move::from_letter(c).is_some() && line[..at].ends_with(is_gap);
        line.char_indices().find(starts_word).map(|(at, _)| line.split_at(at))
    };
    let (board, moves) = (line.split_once(':').or_else(first_move))
        .ok_or_else(|| invalid("no moves follow the board; write BOARD MOVES, or BOARD: MOVES"))?;
    Ok(Solve { board: board.trim_matches(is_gap).to_owned(), moves: moves.trim_matches(is_gap).to_owned() })
}

fn review(args: &Args, options: &Options, solvers: &mut Solvers, solve: &Solve) -> Result<Report, Refusal> {
    let board = Board::from_text(&solve.board, args.size).map_err(|error| invalid(explain(&error)))?;
    let solver = solvers.get(board.size()).map_err(invalid)?;
    if let Some(reason) = board.why_unsolvable(solver.goal()) {
        return Err(Refusal { status: "unsolvable", exit: Exit::Negative, reason: reason.to_string() });
    }
    // Speed-solvers name the tiles' direction, so moves that fail are often right in another notation.
    let hinted = |mut refusal: Refusal| {
        let solves = |notation: &&Notation| {
            let moves = notation.read(&solve.moves, &board);
            moves.is_ok_and(|moves| board.after(&moves).as_ref() == Ok(solver.goal()))
        };
        if let Some(notation) = Notation::ALL.iter().find(solves) {
            refusal.reason += &format!("; the moves do solve it with --moves {notation}");
        }
        refusal
    };
    let wrong = |reason: String| hinted(Refusal { status: "wrong", exit: Exit::Negative, reason });
    let moves = args.moves.moves.notation().read(&solve.moves, &board).map_err(|error| {
        match error.illegal_move() {
            Some(_) => wrong(error.to_string()),
            None => hinted(invalid(format!("the moves: {error}"))),
        }
    })?;
    match solver.review(&board, &moves, options) {
        Ok(review) => Ok(Report::new(args, &solver, &board, &review)),
        Err(ReviewError::Solve(error)) => Err(invalid(error)),
        Err(error) => Err(wrong(error.to_string())),
    }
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
        (Format::Json, Err(Refusal { status, reason, .. })) => {
            output::json_line(out, &serde_json::json!({ "status": status, "reason": reason }))?;
        }
        (Format::Text, Ok(report)) => report.write(out)?,
        (Format::Text, Err(Refusal { status, reason, .. })) => writeln!(out, "{status}: {reason}")?,
    }
    out.flush()
}

impl Report {
    fn new(args: &Args, solver: &Solver, board: &Board, review: &Review) -> Self {
        let spell = if args.format.format == Format::Json { Moves::plain } else { Moves::text };
        let spell = |board: &Board, moves: &[Move]| spell(args.moves.moves, board, moves);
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
            board: board.to_string(),
            goal: solver.goal().to_string(),
            status,
            length: review.length(),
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
        writeln!(out, "board: {}", self.board)?;
        write!(out, "{length} {}", if *length == 1 { "move" } else { "moves" })?;
        match self.optimal {
            Some(optimal) if optimal == *length => writeln!(out, ", which is optimal")?,
            Some(optimal) => writeln!(out, ", {} more than the optimal {optimal}", length - optimal)?,
            None => writeln!(out, "; no solution is shorter than {}", self.lower_bound)?,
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
            Some(optimal) if optimal == *length => Ok(()),
            Some(_) => writeln!(out, "optimal: {solution}"),
            None if self.solution_length == *length => writeln!(out, "no shorter solution was found"),
            None => {
                writeln!(out, "shortened to {} moves, not proven optimal: {solution}", self.solution_length)
            }
        }
    }
}
