//! `taquin render`. The output is opened only once the whole picture is made.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use taquin_engine::{Size, SolveError};
use taquin_play::Picture;
use taquin_report::answer::stopped;

use crate::exit::Exit;
use crate::flags::{
    GoalFlag, MetricFlag, MovesFlag, PartitionFlag, ResourceFlags, TimeLimitFlag, parse_duration, svg_path,
};
use crate::input::Reading;
use crate::{interrupt, output, status};

const EXAMPLES: &str = "\
Examples:
  taquin render '8 6 7/2 5 4/3 0 1' --output board.svg
  taquin render '4 1 3/7 2 6/0 5 8' --solution UURDDR --output moves.svg
  taquin render '8 6 7/2 5 4/3 0 1' --solve --output solution.svg
  taquin render '8 6 7/2 5 4/3 0 1' --steps --output sheet.svg";

/// Draw a board as SVG, or a solution as an animation or a sheet of steps
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board, such as '1 2 3/4 5 6/7 0 8'
    board: String,

    /// The file to write; - is standard output
    #[arg(short, long, value_name = "FILE.svg", default_value = "-", value_parser = svg_path())]
    output: PathBuf,

    /// Animate these moves
    #[arg(long, value_name = "MOVES")]
    solution: Option<String>,

    /// Animate the solution that `taquin solve` would give
    #[arg(long, conflicts_with = "solution")]
    solve: bool,

    /// Draw a sheet to print, with each step in words and the board after it; without --solution, it solves
    #[arg(long, conflicts_with = "move_time")]
    steps: bool,

    /// The time that each move takes, from 10ms to 1m [default: 300ms]
    #[arg(long, value_name = "TIME", value_parser = parse_move_time)]
    move_time: Option<Duration>,

    /// The board's size, ROWSxCOLS or N, where its text does not show it
    #[arg(short, long)]
    size: Option<Size>,

    #[command(flatten)]
    goal: GoalFlag,

    #[command(flatten)]
    moves: MovesFlag,

    #[command(flatten)]
    metric: MetricFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    partition: PartitionFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

fn parse_move_time(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(10)..=Duration::from_secs(60);
    let time = parse_duration(text).ok().filter(|time| allowed.contains(time));
    time.ok_or("write a time from 10ms to 1m, such as 250ms")
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let puzzle = Reading::one(&args.board, args.size, &args.goal)?;
    let board = puzzle.board();
    let goal = puzzle.goal();
    let metric = args.metric.get();
    let moves = match &args.solution {
        Some(text) => args.moves.moves.notation().read(text, board).context("--solution")?,
        None if args.solve || args.steps => {
            let builder = args.resources.builder(board.size(), goal);
            let solver = builder.partitions(args.partition.get(metric)?).build()?;
            match solver.solve_with(board, &args.time_limit.options().metric(metric)) {
                _ if interrupt::happened() => return Ok(Exit::Interrupted),
                Ok(solution) => match solution.stop_reason() {
                    Some(reason) => {
                        return Ok(undrawn(Exit::Stopped, "the search stopped", stopped(reason, &solution)));
                    }
                    None => solution.moves().to_vec(),
                },
                Err(SolveError::Unsolvable(why)) => {
                    return Ok(undrawn(Exit::Negative, "the board is unsolvable", why));
                }
                Err(error) => bail!(error),
            }
        }
        None => Vec::new(),
    };
    let mut picture = Picture::new(board).goal(goal)?.moves(&moves).context("cannot draw the moves")?;
    if let Some(time) = args.move_time {
        picture = picture.move_time(time);
    }
    let svg = if args.steps { picture.sheet(metric)?.to_string() } else { picture.to_string() };
    if args.output.as_os_str() == "-" {
        let mut out = output::stdout();
        out.write_all(svg.as_bytes())?;
        out.flush()?;
    } else {
        std::fs::write(&args.output, svg).with_context(|| format!("cannot write {:?}", args.output))?;
    }
    if args.solution.is_some() && !goal.is_met_by(&board.after(&moves)?) {
        status::warn("the moves are drawn, but they do not reach the goal");
        return Ok(Exit::Negative);
    }
    Ok(Exit::Answered)
}

fn undrawn(exit: Exit, verdict: &str, cause: impl std::fmt::Display) -> Exit {
    status::warn(format_args!("nothing was drawn, because {verdict}: {cause}"));
    exit
}
