//! `taquin check`: whether a board can be solved, how far it is at least, and whether given moves solve it.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Serialize, Serializer};
use taquin_engine::{Board, Goal, HeuristicKind, Metric, Notation, Partition, PartitionValue, Solver};

use crate::answer::{Answer, as_texts};
use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, MetricFlag, MovesFlag, PartitionFlag, ResourceFlags, named};
use crate::input::{self, BoardFlags, Entry, Invalid};
use crate::output;
use crate::solvers::Solvers;

/// Say whether boards can be solved and why, give each heuristic's value, and test a solution
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin check '1 3 4/8 0 2/7 6 5'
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

/// These need no tables, so the command stays quick.
const TABLE_FREE: [HeuristicKind; 5] = [
    HeuristicKind::Misplaced,
    HeuristicKind::Manhattan,
    HeuristicKind::Max,
    HeuristicKind::Conflict,
    HeuristicKind::Walking,
];

#[derive(Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    board: String,
    goal: String,
    #[serde(skip)]
    goal_name: Goal,
    solvable: bool,
    reason: String,
    reachable_goals: Vec<String>,
    #[serde(serialize_with = "as_map")]
    heuristics: Vec<(&'static str, usize)>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_texts")]
    tables: Vec<Partition>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "write_partitions")]
    partitions: Vec<PartitionValue>,
    #[serde(flatten)]
    replay: Option<Replay>,
}

#[derive(Serialize)]
struct Replay {
    solves: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    illegal_move: Option<usize>,
    /// Why the moves do not solve the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
}

fn as_map<S: Serializer>(pairs: &[(&str, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

fn write_partitions<S: Serializer>(partitions: &[PartitionValue], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Json<'a> {
        partition: String,
        values: &'a [usize],
        sum: usize,
        mirror_image: bool,
    }
    serializer.collect_seq(partitions.iter().map(|value| Json {
        partition: value.partition().to_string(),
        values: value.values(),
        sum: value.sum(),
        mirror_image: value.is_mirror_image(),
    }))
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let solution = match &args.solution_file {
        Some(path) => Some(input::read_text(path)?),
        None => args.solution.clone(),
    };
    let mut solvers = Solvers::new(&args.resources, args.partition.partition.clone());
    let mut out = output::stdout();
    let mut exit = Exit::Answered;
    for (index, entry) in args.boards.read(Goal::default())?.enumerate() {
        let report = entry.and_then(|entry| {
            let solver = solvers.get(&entry).map_err(|error| error.to_string());
            let report = solver.and_then(|solver| check(&args, &solver, &entry, solution.as_deref()));
            report.map_err(|reason| Invalid { reason, id: entry.id })
        });
        exit = exit.max(report.as_ref().map_or(Exit::Invalid, Report::exit));
        match (args.format.format, report) {
            (Format::Json, Ok(report)) => output::json_line(&mut out, &report)?,
            (Format::Json, Err(invalid)) => output::json_line(&mut out, &Answer::invalid(&invalid))?,
            (Format::Text, report) => {
                out.write_all(if index == 0 { b"" } else { b"\n" })?;
                match report {
                    Ok(report) => report.write(&mut out)?,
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

fn check(args: &Args, solver: &Solver, entry: &Entry, solution: Option<&str>) -> Result<Report, String> {
    let board = &entry.board;
    let goal = solver.goal();
    let unsolvable = board.why_unsolvable(goal);
    // Tables give no value for a board that cannot be solved.
    let auto = args.heuristic.filter(|&kind| kind == HeuristicKind::Auto && unsolvable.is_none());
    let mut heuristics: Vec<_> = (TABLE_FREE.into_iter().chain(auto))
        .map(|kind| Ok((kind.name(), solver.estimate(board, kind).map_err(|error| error.to_string())?)))
        .collect::<Result<_, String>>()?;
    let wants_tables = args.heuristic == Some(HeuristicKind::Pdb) || !args.partition.partition.is_empty();
    let mut partitions = Vec::new();
    if wants_tables && unsolvable.is_none() {
        partitions = solver.partition_values(board).map_err(|error| error.to_string())?;
        heuristics.extend(partitions.iter().map(|value| (HeuristicKind::Pdb.name(), value.sum())).max());
    }
    let given = partitions.iter().filter(|value| !value.is_mirror_image());
    let is_reachable = |named: &Goal| named.board(board.size()).is_ok_and(|named| board.can_reach(&named));
    let replay = |text| replay(text, board, goal, args.moves.moves.notation(), args.metric.get());
    Ok(Report {
        id: entry.id.clone(),
        board: board.to_string(),
        goal_name: entry.goal.clone(),
        goal: goal.to_string(),
        solvable: unsolvable.is_none(),
        reason: unsolvable.map_or_else(|| why_solvable(board, goal), |reason| reason.to_string()),
        reachable_goals: Goal::named().filter(is_reachable).map(|named| named.to_string()).collect(),
        heuristics,
        tables: given.map(|value| value.partition().clone()).collect(),
        partitions,
        replay: solution.map(replay).transpose()?,
    })
}

fn why_solvable(board: &Board, goal: &Board) -> String {
    let steps = board.size().distance(board.blank(), goal.blank());
    let parity = if steps.is_multiple_of(2) { "even" } else { "odd" };
    format!(
        "sorting the board takes an {parity} number of exchanges, and the blank is an {parity} number of \
         steps from its goal cell ({steps})"
    )
}

/// An error is for text that is not moves at all.
fn replay(
    text: &str,
    board: &Board,
    goal: &Board,
    notation: Notation,
    metric: Metric,
) -> Result<Replay, String> {
    let wrong = |illegal: Option<usize>, mut fault: String| {
        fault += &other_notation(notation, text, board, goal);
        Replay {
            solves: false,
            length: None,
            illegal_move: illegal.map(|index| index + 1),
            fault: Some(fault),
        }
    };
    let moves = match notation.read_legal(text, board) {
        Ok(moves) => moves,
        Err(error) if error.illegal_move().is_some() => {
            return Ok(wrong(error.illegal_move(), error.to_string()));
        }
        Err(error) if notation != Notation::Numbers && Notation::Numbers.read(text, board).is_ok() => {
            return Err(format!("--solution: {error}; give --moves numbers"));
        }
        Err(error) => return Err(format!("--solution: {error}")),
    };
    let length = Some(metric.length(&moves));
    let end = board.after(&moves).map_err(|illegal| illegal.to_string())?;
    drop(moves);
    if &end == goal {
        return Ok(Replay { solves: true, length, illegal_move: None, fault: None });
    }
    Ok(Replay { length, ..wrong(None, format!("the moves end at {end}, which is not the goal")) })
}

/// The end of a sentence that names the notation in which the moves do solve the board, if there is one.
/// Speed-solvers name the tiles' direction, so moves that fail are often right in another.
pub fn other_notation(given: Notation, text: &str, board: &Board, goal: &Board) -> String {
    let solves = |other: &&Notation| {
        **other != given
            && other.read_legal(text, board).is_ok_and(|moves| board.after(&moves).as_ref() == Ok(goal))
    };
    let other = Notation::ALL.iter().find(solves);
    other.map(|other| format!("; the moves do solve it with --moves {other}")).unwrap_or_default()
}

impl Report {
    fn exit(&self) -> Exit {
        let holds = self.solvable && self.replay.as_ref().is_none_or(|replay| replay.solves);
        if holds { Exit::Answered } else { Exit::Negative }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        output::id_line(out, "id: ", self.id.as_deref())?;
        writeln!(out, "board: {}\ngoal: {}", self.board, self.goal_name)?;
        writeln!(out, "{}: {}", if self.solvable { "solvable" } else { "unsolvable" }, self.reason)?;
        let values: Vec<String> =
            self.heuristics.iter().map(|(name, value)| format!("{name} {value}")).collect();
        writeln!(out, "heuristics: {}", values.join(", "))?;
        for value in &self.partitions {
            let label = if value.is_mirror_image() { "mirror image" } else { "partition" };
            let values: Vec<String> = value.values().iter().map(usize::to_string).collect();
            writeln!(out, "{label}: {}: {} = {}", value.partition(), values.join(" + "), value.sum())?;
        }
        match &self.replay {
            Some(Replay { fault: Some(fault), .. }) => writeln!(out, "wrong solution: {fault}"),
            Some(Replay { length: Some(1), .. }) => writeln!(out, "the solution works: 1 move"),
            Some(Replay { length: Some(length), .. }) => writeln!(out, "the solution works: {length} moves"),
            _ => Ok(()),
        }
    }
}
