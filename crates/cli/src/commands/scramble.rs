//! `taquin scramble`: random solvable boards, one a line.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Context;
use taquin_engine::{Goal, Scrambler, Size, SolveError, StopReason};
use taquin_report::scramble::Dealt;

use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, GoalFlag, PartitionFlag, ResourceFlags, TimeLimitFlag};
use crate::{interrupt, output, status};

/// Print random boards that can be solved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin scramble --size 4
  taquin scramble --size 3x5 --count 100 --seed 1 | taquin solve
  taquin scramble --size 3 --goal snail --distance 20
  taquin scramble --size 4 --distance 20-30 --count 10")]
pub struct Args {
    /// The boards' size, ROWSxCOLS or N; needed unless the goal is a board
    #[arg(short, long, required_unless_present_any = ["goal", "goal_file"])]
    size: Option<Size>,

    #[command(flatten)]
    goal: GoalFlag,

    /// How many boards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same boards, on every platform [default: a new one each time]
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// Only boards whose shortest solution is proven to be exactly this many moves, or within a range such as
    /// 20-30; gives up on a board after a minute, or at --time-limit
    #[arg(short, long, value_name = "D", value_parser = parse_distances)]
    distance: Option<RangeInclusive<usize>>,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    partition: PartitionFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

fn parse_distances(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range = least.trim().parse().ok().zip(most.trim().parse().ok()).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("write a number of moves, or a rising range such as 20-30")
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let goal = args.goal.get(args.size)?.unwrap_or_default();
    let size = args.size.or(goal.size()).context("give --size ROWSxCOLS")?;
    let solver = args.resources.builder(size, &goal).partitions(args.partition.partition.clone()).build()?;
    // 53 bits, so that every JSON reader gets the seed exactly.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    let mut scrambler = Scrambler::new(solver.goal(), seed);
    let cells = solver.goal().to_string();
    let options = args.time_limit.options();
    let mut out = output::stdout();
    // Whoever reads the boards would otherwise solve them towards the default.
    let mut heading =
        Some(goal).filter(|_| *solver.goal() != Goal::default().at(size).expect("it suits every size"));
    for _ in (0..args.count).take_while(|_| !interrupt::happened()) {
        let (board, distance) =
            match args.distance.clone().map(|range| scrambler.board_in_range(&solver, range, &options)) {
                None => (scrambler.board(), None),
                Some(Ok((board, distance))) => (board, Some(distance)),
                Some(Err(error @ SolveError::NotFound { reason: StopReason::TimeLimit, .. })) => {
                    status::warn(format_args!("{error}; a longer --time-limit may find one"));
                    return Ok(Exit::Stopped);
                }
                Some(Err(error @ SolveError::NotFound { .. })) => {
                    status::warn(error);
                    return Ok(Exit::Stopped);
                }
                Some(Err(error)) => return Err(error.into()),
            };
        match args.format.format {
            Format::Text => {
                heading.take().map_or(Ok(()), |goal| writeln!(out, "# goal: {goal}"))?;
                writeln!(out, "{board}")?;
            }
            Format::Json => {
                let dealt = Dealt { board: board.to_string(), goal: &cells, seed, distance };
                output::json_line(&mut out, &dealt)?;
            }
        }
        if args.distance.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}
