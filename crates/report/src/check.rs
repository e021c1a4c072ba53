//! Whether a board can be solved, how far it is at least, and whether given moves solve it.

use serde::{Serialize, Serializer};
use taquin_engine::tables::{Partition, PartitionValue};
use taquin_engine::{Board, Goal, HeuristicKind, Metric, Notation, Solver};

use crate::OptionNames;
use crate::answer::as_texts;

/// What to report besides the verdict.
pub struct Request<'a> {
    pub heuristic: Option<HeuristicKind>,
    /// Whether the solver has the user's own partitions.
    pub has_partitions: bool,
    pub solution: Option<&'a str>,
    pub notation: Notation,
    pub metric: Metric,
    pub names: OptionNames,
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
pub struct Report {
    pub solvable: bool,
    pub reason: String,
    pub reachable_goals: Vec<String>,
    /// The cells whose tiles make an unsolvable board solvable when they are swapped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap_cells: Option<[usize; 2]>,
    #[serde(serialize_with = "as_map")]
    pub heuristics: Vec<(&'static str, usize)>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_texts")]
    pub tables: Vec<Partition>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "write_partitions")]
    pub partitions: Vec<PartitionValue>,
    #[serde(flatten)]
    pub replay: Option<Replay>,
}

#[derive(Serialize)]
pub struct Replay {
    pub solves: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub illegal_move: Option<usize>,
    /// Why the moves do not solve the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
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

pub fn check(solver: &Solver, board: &Board, request: &Request) -> Result<Report, String> {
    let goal = solver.goal();
    let unsolvable = board.why_unsolvable(goal);
    let is_one_board = goal.is_one_board(board.size());
    // Tables give no value for a board that cannot be solved.
    // Those of a goal that many boards meet are not additive, so they have one value and no partitions.
    let is_whole = |kind| kind == HeuristicKind::Auto || (kind == HeuristicKind::Pdb && !is_one_board);
    let from_tables = request.heuristic.filter(|&kind| is_whole(kind) && unsolvable.is_none());
    let applies = |&kind: &HeuristicKind| {
        let needs_homes = matches!(kind, HeuristicKind::Conflict | HeuristicKind::Walking);
        !needs_homes || is_one_board || request.heuristic == Some(kind)
    };
    let mut heuristics: Vec<_> = (TABLE_FREE.into_iter().filter(applies).chain(from_tables))
        .map(|kind| Ok((kind.name(), solver.estimate(board, kind).map_err(|error| error.to_string())?)))
        .collect::<Result<_, String>>()?;
    let wants_tables = request.heuristic == Some(HeuristicKind::Pdb) || request.has_partitions;
    let mut partitions = Vec::new();
    if wants_tables && unsolvable.is_none() && is_one_board {
        partitions = solver.partition_values(board).map_err(|error| error.to_string())?;
        heuristics.extend(partitions.iter().map(|value| (HeuristicKind::Pdb.name(), value.sum())).max());
    }
    let given = partitions.iter().filter(|value| !value.is_mirror_image());
    let is_reachable =
        |named: &Goal| (!board.has_names() || board.counts_from_zero()) && board.can_reach(named);
    let replay = |text| replay(text, board, goal, request);
    Ok(Report {
        solvable: unsolvable.is_none(),
        swap_cells: unsolvable
            .as_ref()
            .map(|why| why.tiles_to_swap().map(|tile| board.positions()[tile.index()].index())),
        reason: unsolvable
            .map(|reason| reason.to_string())
            .or_else(|| board.why_solvable(goal))
            .unwrap_or_default(),
        reachable_goals: Goal::named().filter(is_reachable).map(|named| named.to_string()).collect(),
        heuristics,
        tables: given.map(|value| value.partition().clone()).collect(),
        partitions,
        replay: request.solution.map(replay).transpose()?,
    })
}

/// An error is for text that is not moves at all.
fn replay(text: &str, board: &Board, goal: &Goal, request: &Request) -> Result<Replay, String> {
    let Request { notation, metric, names, .. } = *request;
    let wrong = |illegal: Option<usize>, mut fault: String| {
        fault += &other_notation(notation, text, board, goal, names);
        Replay {
            solves: false,
            length: None,
            illegal_move: illegal.map(|index| index + 1),
            fault: Some(fault),
        }
    };
    let moves = match notation.read(text, board) {
        Ok(moves) => moves,
        Err(error) if error.illegal_move().is_some() => {
            return Ok(wrong(error.illegal_move(), error.to_string()));
        }
        Err(error) if notation != Notation::Numbers && Notation::Numbers.read(text, board).is_ok() => {
            return Err(format!("{}: {error}; give {} numbers", names.solution, names.notation));
        }
        Err(error) => return Err(format!("{}: {error}", names.solution)),
    };
    let length = Some(metric.length(&moves));
    let end = board.after(&moves).map_err(|illegal| illegal.to_string())?;
    drop(moves);
    if goal.is_met_by(&end) {
        return Ok(Replay { solves: true, length, illegal_move: None, fault: None });
    }
    Ok(Replay { length, ..wrong(None, format!("the moves end at {end}, which is not the goal")) })
}

/// The end of a sentence that names the notation in which the moves do solve the board, if there is one.
/// Speed-solvers name the tiles' direction, so moves that fail are often right in another.
pub(crate) fn other_notation(
    given: Notation,
    text: &str,
    board: &Board,
    goal: &Goal,
    names: OptionNames,
) -> String {
    let solves = |other: &&Notation| {
        **other != given
            && other
                .read(text, board)
                .is_ok_and(|moves| board.after(&moves).is_ok_and(|end| goal.is_met_by(&end)))
    };
    let other = Notation::ALL.iter().find(solves);
    other.map(|other| format!("; the moves do solve it with {} {other}", names.notation)).unwrap_or_default()
}
