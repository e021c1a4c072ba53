//! The flags of `solve`.

use std::path::PathBuf;

use anyhow::ensure;
use taquin_engine::{Algorithm, Goal, HeuristicKind, Metric, Options};

use super::judges::Judge;
use crate::flags::{
    MetricFlag, Moves, MovesFlag, PartitionFlag, ResourceFlags, StagesFlag, TimeLimitFlag, named,
    parse_weight,
};
use crate::input::BoardFlags;

const EXAMPLES: &str = "\
Examples:
  taquin solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'
  taquin solve 134802765 --goal snail --moves tile
  taquin solve '8 6 7/2 5 4/3 0 1' --goal top-row
  taquin solve RATE/YOUR/MIND/PLA_ --goal RATE/YOUR/MIND/PAL_
  taquin solve '4 1 3/7 2 6/0 5 8' --steps
  taquin solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --stages tiles --steps
  taquin solve '4 1 3/7 2 6/0 5 8' --algorithm astar --heuristic manhattan --trace
  taquin solve --input boards.txt --format csv --summary
  taquin scramble --size 10 | taquin solve --time-limit 10s
  taquin solve --input 5x5.txt --optimal --checkpoint search.ckpt

Exit codes: 0 answered, 1 unsolvable, 2 bad input or usage, 3 stopped by a limit, 130 interrupted.";

/// Solve boards
///
/// Up to 16 cells, or where few tiles count, the answer is proven shortest. Otherwise it is the best found
/// within --time-limit (2s unless given), or with --optimal the shortest, however long that takes.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    pub boards: BoardFlags,

    /// How to print results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: Style,

    #[command(flatten)]
    pub moves: MovesFlag,

    #[command(flatten)]
    pub metric: MetricFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    stages: StagesFlag,

    /// Accept only a solution that is proven shortest; with --stages, one whose every stage is
    #[arg(long)]
    optimal: bool,

    /// List every shortest solution
    #[arg(long)]
    all: bool,

    /// List at most this many shortest solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_solutions: Option<u64>,

    /// Save one board's search here as it runs, and resume from it; implies --optimal
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "max_solutions"])]
    pub checkpoint: Option<PathBuf>,

    /// Give the solution as numbered steps in words, with the board after each
    #[arg(help_heading = "Showing the work", long, conflicts_with_all = ["all", "max_solutions"])]
    pub steps: bool,

    /// List each board that a textbook search expands, with g, h and f
    #[arg(help_heading = "Showing the work", long, conflicts_with_all = ["all", "max_solutions"])]
    trace: bool,

    /// Also list the partitions, and each iteration's bound and nodes
    #[arg(help_heading = "Showing the work", short, long)]
    pub verbose: bool,

    /// End with the totals, means and medians of the boards, on standard error
    #[arg(help_heading = "Showing the work", long)]
    pub summary: bool,

    /// The search
    #[arg(help_heading = "Method", short, long, default_value = "auto")]
    #[arg(value_parser = named(Algorithm::ALL, Algorithm::name, Algorithm::from_name))]
    algorithm: Algorithm,

    /// The estimate of the moves left
    #[arg(help_heading = "Method", long, default_value = "auto")]
    #[arg(value_parser = named(HeuristicKind::ALL, HeuristicKind::name, HeuristicKind::from_name))]
    heuristic: HeuristicKind,

    /// Weight A*'s heuristic: the solution is at most W times the shortest
    #[arg(help_heading = "Method", short, long, value_name = "W", value_parser = parse_weight)]
    weight: Option<f64>,

    /// Let hill climbing leave a local minimum by a random walk, this many times
    #[arg(help_heading = "Method", long, value_name = "N", default_value_t = 0)]
    restarts: u32,

    /// Seed the random choices of a search
    #[arg(help_heading = "Method", long, value_name = "K", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    pub partition: PartitionFlag,

    #[command(flatten)]
    pub resources: ResourceFlags,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// One row a board, under a header
    Csv,
    /// The tree of a small textbook search, for Graphviz
    Dot,
    /// The length, then UP, DOWN, LEFT or RIGHT, one a line; the goal is blank-first
    Hackerrank,
    /// The shortest length, then each board on the way
    Princeton,
    /// UVa 10181: upper-case letters on one line
    Uva,
    /// POJ 1077: lower-case letters on one line
    Poj,
}

impl Style {
    pub fn judge(self) -> Option<Judge> {
        match self {
            Style::Text | Style::Json | Style::Csv | Style::Dot => None,
            Style::Hackerrank => Some(Judge::HackerRank),
            Style::Princeton => Some(Judge::Princeton),
            Style::Uva => Some(Judge::Uva),
            Style::Poj => Some(Judge::Poj),
        }
    }
}

impl Args {
    /// Refuses flags that the format would have to ignore.
    pub fn validate(&self) -> anyhow::Result<()> {
        for (flag, given) in [
            ("--moves", self.moves.moves != Moves::Blank),
            ("--metric", self.metric.get() != Metric::Single),
            ("--all or --max-solutions", self.solution_cap().is_some()),
        ] {
            ensure!(
                !given || self.format.judge().is_none(),
                "{flag} needs --format text or json: a judge's format has one solution, in steps of the blank"
            );
        }
        if self.stages.stages.is_some() {
            ensure!(
                self.format.judge().is_none() && self.format != Style::Dot,
                "--stages needs --format text, json or csv"
            );
            let has_method = self.algorithm != Algorithm::Auto || self.heuristic != HeuristicKind::Auto;
            for (flag, given) in [
                ("--all or --max-solutions", self.solution_cap().is_some()),
                ("--checkpoint", self.checkpoint.is_some()),
                ("--trace", self.trace),
                (
                    "--algorithm, --heuristic, --weight or --restarts",
                    has_method || self.weight.is_some() || self.restarts > 0,
                ),
            ] {
                ensure!(!given, "--stages runs a search for each stage, and cannot be used with {flag}");
            }
        }
        let is_free_form = matches!(self.format, Style::Text | Style::Json);
        for (flag, given) in [
            ("--steps", self.steps),
            ("--trace", self.trace && self.format != Style::Dot),
            ("--verbose", self.verbose),
            ("--all or --max-solutions", self.solution_cap().is_some()),
        ] {
            ensure!(!given || is_free_form, "{flag} needs --format text or json");
        }
        Ok(())
    }

    /// How every board of the run is searched.
    pub fn options(&self) -> Options {
        // Princeton's format says "minimum", and only optimal searches have checkpoints.
        let optimal = self.optimal || self.format == Style::Princeton || self.checkpoint.is_some();
        let mut options = (self.stages.add_to(self.time_limit.options()))
            .algorithm(self.algorithm)
            .heuristic(self.heuristic)
            .metric(self.metric.get())
            .optimal(optimal)
            .restarts(self.restarts)
            .seed(self.seed);
        if let Some(weight) = self.weight {
            options = options.weight(weight);
        }
        if let Some(path) = &self.checkpoint {
            options = options.checkpoint(path);
        }
        options
    }

    pub fn default_goal(&self) -> Goal {
        if self.format == Style::Hackerrank { Goal::BlankFirst } else { Goal::BlankLast }
    }

    pub fn ignores_partition(&self) -> bool {
        let takes_no_tables =
            matches!(self.algorithm, Algorithm::Bfs | Algorithm::BfsTree | Algorithm::Beam | Algorithm::Rows)
                || !matches!(self.heuristic, HeuristicKind::Auto | HeuristicKind::Pdb)
                || self.stages.stages.is_some();
        takes_no_tables && !self.partition.partition.is_empty()
    }

    pub fn is_traced(&self) -> bool {
        self.trace || self.format == Style::Dot
    }

    /// How many solutions to list, if more than one is wanted.
    pub fn solution_cap(&self) -> Option<u64> {
        self.max_solutions.or(self.all.then_some(u64::MAX))
    }
}
