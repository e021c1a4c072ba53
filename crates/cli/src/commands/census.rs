//! `taquin census`.

use std::io::{self, Write};

use indicatif::HumanCount;
use serde::Serialize;
use taquin_engine::{Size, SolveError};

use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, GoalFlag, ResourceFlags, TimeLimitFlag};
use crate::{output, status};

const EXAMPLES: &str = "\
Examples:
  taquin census --size 3
  taquin census --size 3x4 --goal snail --format json";

/// The longest bar, in characters.
const BAR: u64 = 40;

/// Count the boards at each distance from the goal, for sizes up to 12 cells
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |arg| arg.help("The time for the count, such as 500ms or 10s")))]
pub struct Args {
    /// The boards' size, ROWSxCOLS or N
    #[arg(short, long)]
    size: Size,

    #[command(flatten)]
    goal: GoalFlag,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

#[derive(Serialize)]
struct Census {
    size: String,
    goal: String,
    boards: u64,
    max_distance: usize,
    counts: Vec<u64>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let solver =
        args.resources.builder(args.size, &args.goal.get(Some(args.size))?.unwrap_or_default()).build()?;
    let counts = match solver.census(&args.time_limit.options()) {
        Err(SolveError::CutShort(reason)) => {
            status::warn(format_args!("the census stopped: {reason}"));
            return Ok(Exit::Stopped);
        }
        counts => counts?,
    };
    let census = Census {
        size: args.size.to_string(),
        goal: solver.goal().to_string(),
        boards: counts.iter().sum(),
        max_distance: counts.len() - 1,
        counts,
    };
    match args.format.format {
        Format::Text => write_text(&mut output::stdout(), &census)?,
        Format::Json => output::json_line(&mut output::stdout(), &census)?,
    }
    Ok(Exit::Answered)
}

fn write_text(out: &mut impl Write, census: &Census) -> io::Result<()> {
    let most = census.counts.iter().copied().max().unwrap_or(1);
    writeln!(out, "goal: {}\n{:>8}  {:>11}", census.goal, "distance", "boards")?;
    for (distance, &count) in census.counts.iter().enumerate() {
        let bar = "#".repeat(((count * BAR + most / 2) / most) as usize);
        let line = format!("{distance:>8}  {:>11}  {bar}", HumanCount(count).to_string());
        writeln!(out, "{}", line.trim_end())?;
    }
    let moves: u64 = (0..).zip(&census.counts).map(|(distance, count)| distance * count).sum();
    let mean = moves as f64 / census.boards as f64;
    writeln!(out, "{:>8}  {:>11}  mean distance {mean:.2}", "total", HumanCount(census.boards).to_string())?;
    out.flush()
}
