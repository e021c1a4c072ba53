//! The groups of flags that commands share, so that a flag means the same everywhere.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use taquin_engine::error::ParseError;
use taquin_engine::input::read_goal;
use taquin_engine::tables::{PartitionChoice, Store};
use taquin_engine::{
    Board, Goal, Metric, Move, Notation, Options, Size, Solver, SolverBuilder, Stages, TableChoice,
};
use taquin_report::{OptionNames, Spelling, Written};

use crate::{input, interrupt, status};

pub const OPTION_NAMES: OptionNames = OptionNames { notation: "--moves", solution: "--solution" };

/// `--goal` and `--goal-file`.
#[derive(clap::Args, Clone, Default)]
pub struct GoalFlag {
    /// The goal: blank-last, blank-first, snail, top-row, top-rows:K, fringe; a board, which may have letters,
    /// repeated tiles and ? for any tile; or next where each board of the input is followed by its goal
    /// [default: the input's, or else blank-last]
    #[arg(short, long, value_name = "GOAL")]
    goal: Option<String>,

    /// Read the goal from this file
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    goal_file: Option<PathBuf>,
}

#[derive(Clone)]
pub enum GoalChoice {
    FromInput,
    Given {
        text: String,
        /// Where it was given, as the start of an error.
        place: &'static str,
    },
    Next,
}

impl GoalFlag {
    /// Call this or [`get`](Self::get) once, since the file may be a pipe.
    pub fn choice(&self) -> anyhow::Result<GoalChoice> {
        Ok(match (&self.goal, &self.goal_file) {
            (Some(text), _) if text.eq_ignore_ascii_case("next") => GoalChoice::Next,
            (Some(text), _) => GoalChoice::Given { text: text.clone(), place: "--goal: " },
            (None, Some(path)) => GoalChoice::Given { text: input::read_text(path)?, place: "--goal-file: " },
            (None, None) => GoalChoice::FromInput,
        })
    }

    /// The goal of a command that reads no boards, if one is given. `size` shapes a flat list.
    pub fn get(&self, size: Option<Size>) -> anyhow::Result<Option<Goal>> {
        match self.choice()? {
            GoalChoice::FromInput => Ok(None),
            GoalChoice::Given { text, place } => {
                read_goal(&text, size).map(Some).map_err(|error| goal_error(&text, place, &error))
            }
            GoalChoice::Next => {
                bail!("--goal next takes the goal from the input, but no boards are read here")
            }
        }
    }
}

pub fn goal_error(text: &str, place: &str, error: &ParseError) -> anyhow::Error {
    if Path::new(text).is_file() {
        return anyhow!("{place}{text:?} is a file: read it with --goal-file");
    }
    anyhow!("{place}{}", input::describe(error, ""))
}

/// The path of a picture to write.
pub fn svg_path() -> impl TypedValueParser<Value = PathBuf> {
    const OTHER_FORMATS: &str =
        "png apng jpg jpeg gif webp avif heic bmp tif tiff ico pdf ps eps svgz mp4 webm";
    PathBufValueParser::new().try_map(|path| {
        let is_named =
            |format| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(format));
        if OTHER_FORMATS.split(' ').any(is_named) {
            return Err("only SVG is written; end the name with .svg, and convert that file");
        }
        Ok(path)
    })
}

/// `--threads`, `--memory`, `--tables`, `--table-dir`, `--progress` and `--quiet`.
#[derive(clap::Args, Clone)]
pub struct ResourceFlags {
    /// Threads to use [default: one for each core]
    #[arg(help_heading = "Resources", short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=4096))]
    threads: Option<u16>,

    /// The cap on tables, their building and searches together, such as 2GiB [default: half of what is
    /// available]
    #[arg(help_heading = "Resources", long, value_name = "BYTES", value_parser = parse_bytes)]
    pub memory: Option<u64>,

    /// Which tables to use: auto builds stronger ones as the work repays them; small, default and strong are
    /// exactly that set; stored is the best that needs no building
    #[arg(help_heading = "Resources", long, value_name = "SET", default_value_t, value_parser = named(TableChoice::ALL, TableChoice::name, TableChoice::from_name))]
    pub tables: TableChoice,

    /// Where tables are kept [default: $TAQUIN_TABLE_DIR, or the platform's cache directory]
    #[arg(help_heading = "Resources", long, value_name = "DIR")]
    table_dir: Option<PathBuf>,

    /// Print a line for every bound, and progress lines even when standard error is no terminal
    #[arg(help_heading = "Resources", long, overrides_with = "quiet")]
    progress: bool,

    /// Print no progress or notices; warnings and errors remain
    #[arg(help_heading = "Resources", short, long)]
    quiet: bool,
}

impl ResourceFlags {
    /// A builder with these limits, whose notices go to standard error.
    pub fn builder(&self, size: Size, goal: &Goal) -> SolverBuilder {
        status::configure(self.progress, self.quiet);
        let mut builder = Solver::builder(size)
            .goal(goal)
            .threads(self.threads.unwrap_or(0).into())
            .tables(self.tables)
            .on_notice(status::notice);
        if let Some(bytes) = self.memory {
            #[cfg(feature = "executable")]
            crate::allocator::give_back_at_once();
            builder = builder.memory(bytes);
        }
        if let Some(directory) = self.table_dir() {
            builder = builder.table_dir(directory);
        }
        builder
    }

    /// The same flags, with one thread unless they give a number.
    pub fn one_thread_by_default(&self) -> Self {
        ResourceFlags { threads: self.threads.or(Some(1)), ..self.clone() }
    }

    /// `None` only on a system without a home directory.
    pub fn table_dir(&self) -> Option<PathBuf> {
        self.table_dir.clone().or_else(Store::default_directory)
    }
}

fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    match text.parse::<bytesize::ByteSize>() {
        Ok(bytes) if bytes.as_u64() >= 1 << 10 => Ok(bytes.as_u64()),
        _ => Err("write an amount of at least 1KiB with its unit, such as 500MB or 2GiB"),
    }
}

/// `--partition`.
#[derive(clap::Args, Clone)]
pub struct PartitionFlag {
    /// Use the tables of these groups of tiles, such as '1 2 3/4 5 6 7/8', or of groups of these sizes, such as
    /// 6-6-3; given several times, the greatest sum counts
    #[arg(help_heading = "Resources", long, value_name = "GROUPS")]
    pub partition: Vec<PartitionChoice>,
}

impl PartitionFlag {
    /// The partitions of a search in this metric.
    pub fn get(&self, metric: Metric) -> anyhow::Result<Vec<PartitionChoice>> {
        ensure!(
            self.partition.is_empty() || metric == Metric::Single,
            "--partition cannot be used with --metric multi: its tables count single-tile moves"
        );
        Ok(self.partition.clone())
    }
}

/// `--time-limit`.
#[derive(clap::Args, Clone, Copy)]
pub struct TimeLimitFlag {
    /// The time for each board, such as 500ms, 10s or 2h
    #[arg(short, long, value_name = "TIME", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
}

impl TimeLimitFlag {
    /// Options that stop at this limit, or at Ctrl-C.
    pub fn options(self) -> Options {
        let options = Options::new().cancel_token(interrupt::token());
        match self.time_limit {
            Some(limit) => options.time_limit(limit),
            None => options,
        }
    }
}

/// A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or("write a time such as 500ms, 10s or 2h")
}

/// `--moves`.
#[derive(clap::Args, Clone, Copy)]
pub struct MovesFlag {
    /// What a move names
    #[arg(short, long, value_enum, value_name = "NOTATION", default_value_t)]
    pub moves: Moves,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// U D L R: the direction in which the blank moves
    #[default]
    Blank,
    /// U D L R: the direction in which the tile slides, with counts in text (R2D3)
    Tile,
    /// The number or name of the tile that slides
    Numbers,
}

impl Moves {
    pub fn notation(self) -> Notation {
        match self {
            Moves::Blank => Notation::Blank,
            Moves::Tile => Notation::Tile,
            Moves::Numbers => Notation::Numbers,
        }
    }

    /// For programs: one letter or number for each of `moves`, which are legal on `board`.
    pub fn plain<'a>(self, board: &'a Board, moves: &'a [Move]) -> Written<'a> {
        Spelling::plain(self.notation()).write(board, moves)
    }

    /// For people: as `plain`, but with counts where tiles' directions are named.
    pub fn text<'a>(self, board: &'a Board, moves: &'a [Move]) -> Written<'a> {
        self.spelling(Format::Text).write(board, moves)
    }

    pub fn spelling(self, format: Format) -> Spelling {
        Spelling { notation: self.notation(), has_counts: format == Format::Text && self == Moves::Tile }
    }

    /// The convention, in words.
    pub fn legend(self) -> &'static str {
        match self {
            Moves::Blank => "the way the blank moves",
            Moves::Tile => "the way tiles slide, and how many",
            Moves::Numbers => "the tile that slides",
        }
    }
}

/// `--metric`.
#[derive(clap::Args, Clone, Copy)]
pub struct MetricFlag {
    /// What counts as one move
    #[arg(long, value_enum, default_value_t)]
    metric: MetricName,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum MetricName {
    /// Each tile that slides
    #[default]
    Single,
    /// Each slide of one or more tiles in a line
    Multi,
}

impl MetricFlag {
    pub fn get(self) -> Metric {
        match self.metric {
            MetricName::Single => Metric::Single,
            MetricName::Multi => Metric::Multi,
        }
    }
}

/// `--stages`.
#[derive(clap::Args, Clone, Copy)]
pub struct StagesFlag {
    /// Go stage by stage, as people solve: by rows, by the fringe of a row and a column, or by single tiles
    #[arg(long, value_name = "METHOD", value_parser = named(Stages::ALL, Stages::name, Stages::from_name))]
    pub stages: Option<Stages>,
}

impl StagesFlag {
    pub fn add_to(self, options: Options) -> Options {
        self.stages.into_iter().fold(options, Options::stages)
    }
}

/// `--format text|json`.
#[derive(clap::Args, Clone, Copy)]
pub struct FormatFlag {
    /// How to print results
    #[arg(short, long, value_enum, default_value_t)]
    pub format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

/// Parses one of the engine's named choices.
pub fn named<T: Copy + Send + Sync + 'static>(
    all: &[T],
    name: fn(T) -> &'static str,
    from_name: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> + use<T> {
    PossibleValuesParser::new(all.iter().copied().map(name))
        .try_map(move |text| from_name(&text).ok_or("no such name"))
}

pub fn parse_weight(text: &str) -> Result<f64, &'static str> {
    let weight = text.parse().ok().filter(|weight: &f64| weight.is_finite() && *weight >= 1.0);
    weight.ok_or("write a number of at least 1")
}
