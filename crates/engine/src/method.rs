//! The one place where options are checked, and become a method.
//!
//! A search never ignores an option that would have changed its promise.

use std::time::Duration;

use taquin_pdb::non_additive::MAX_CELLS;
use taquin_state::{Metric, Size};

use crate::colouring::Colouring;
use crate::error::SolveError;
use crate::goal_frame::GoalFrame;
use crate::heuristics::HeuristicChoice;
use crate::names::{Algorithm, HeuristicKind};
use crate::options::Options;
use crate::search::anytime::{self, Effort};
use crate::search::textbook::{self, Informed, Order};
use crate::search::{Method, goal_set, ida_pdb};
use crate::tables::{MULTI_TILE_MAX_CELLS, Tables};

/// Up to this many cells, a shortest solution is cheap enough to be the default.
pub(crate) const OPTIMAL_BY_DEFAULT: usize = 16;

fn refuse<T>(reason: impl Into<String>) -> Result<T, SolveError> {
    Err(SolveError::Unsupported(reason.into()))
}

/// Whether a shortest solution is cheap enough to be the default.
pub(crate) fn proves_by_default(goal: &GoalFrame) -> bool {
    let has_few_states =
        |colouring: &Colouring| colouring.size.cells() <= MAX_CELLS && colouring.has_few_states();
    goal.board.size().cells() <= OPTIMAL_BY_DEFAULT || goal.colouring.as_deref().is_some_and(has_few_states)
}

/// For a `task` that knows only goals that one board meets.
pub(crate) fn check_one_goal(goal: &GoalFrame, task: &str) -> Result<(), SolveError> {
    match goal.colouring {
        Some(_) => {
            refuse(format!("{task} needs a goal that only one board meets: no ? cells, and no tiles alike"))
        }
        None => Ok(()),
    }
}

/// The method for solving a board.
pub(crate) fn choose(options: &Options, goal: &GoalFrame, tables: &Tables) -> Result<Method, SolveError> {
    check_checkpoints_are_built_in(options)?;
    let size = goal.board.size();
    if goal.colouring.is_some()
        && let Some(settings) = goal_set_settings(options, goal, tables)?
    {
        return Ok(Method::GoalSet(settings));
    } else if options.metric == Metric::Multi {
        return choose_multi_tile(options, size);
    }
    let wants_proof = options.optimal
        || options.checkpoint.is_some()
        || options.names_heuristic()
        || proves_by_default(goal);
    let algorithm = match options.algorithm {
        Algorithm::Auto if options.weight.is_some() => Algorithm::AStar,
        Algorithm::Auto if wants_proof => Algorithm::Ida,
        algorithm => algorithm,
    };
    if algorithm == Algorithm::Ida && options.uses_tables() && goal.colouring.is_none() {
        check_named_set(tables)?;
        if let Some(settings) = ida_pdb_settings(options, tables) {
            return Ok(Method::IdaPdb(settings));
        }
    }
    check(options, algorithm)?;
    let textbook = |settings| Ok(Method::Textbook(settings, options.on_expansion.clone()));
    let search = match algorithm {
        Algorithm::Auto | Algorithm::Beam | Algorithm::Rows => return Ok(anytime_method(options)),
        Algorithm::Bfs => return textbook(textbook::Settings::BreadthFirst),
        Algorithm::BfsTree => return textbook(textbook::Settings::BreadthFirstTree),
        Algorithm::Ida => Informed::Ida,
        Algorithm::AStar => Informed::BestFirst(Order::weighted(options.weight.unwrap_or(1.0))),
        Algorithm::Greedy => Informed::BestFirst(Order::Greedy),
        Algorithm::Hill => Informed::HillClimbing { restarts: options.restarts, seed: options.seed },
    };
    let heuristic = match &options.custom_heuristic {
        Some(custom) => HeuristicChoice::Custom(custom.clone()),
        None => choose_heuristic(options.heuristic, goal, tables)?,
    };
    textbook(textbook::Settings::Informed(search, heuristic))
}

/// The time limit of a call with this method.
pub(crate) fn time_limit(options: &Options, method: &Method) -> Option<Duration> {
    let has_no_end = match method {
        Method::GoalSet(settings) => settings.effort != goal_set::Effort::Proof,
        method => matches!(method, Method::Anytime(_)),
    };
    options.time_limit.or(has_no_end.then_some(anytime::DEFAULT_LIMIT))
}

/// The method for a `task` that depends on proven lengths. `None` if no search can prove one at this
/// size, and the options do not insist.
pub(crate) fn choose_exact(
    options: &Options,
    goal: &GoalFrame,
    tables: &Tables,
    task: &str,
) -> Result<Option<Method>, SolveError> {
    if !matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida) {
        return refuse(format!("{task} needs the algorithm auto or ida, not {}", options.algorithm));
    } else if options.is_weighted() {
        return refuse(format!("{task} takes no weight"));
    } else if options.is_traced() {
        return refuse(format!("{task} runs several searches, and so cannot be traced"));
    } else if options.custom_heuristic.as_ref().is_some_and(|heuristic| !heuristic.is_admissible()) {
        return refuse(format!("{task} needs an admissible heuristic"));
    } else if options.metric == Metric::Multi && !proves_by_default(goal) && !options.optimal {
        return check_multi_tile(options).map(|()| None);
    }
    choose(&Options { optimal: true, weight: None, ..options.clone() }, goal, tables).map(Some)
}

/// The settings of a search that is split into work units.
pub(crate) fn choose_splittable(
    options: &Options,
    goal: &GoalFrame,
    tables: &Tables,
) -> Result<ida_pdb::Settings, SolveError> {
    check_one_goal(goal, "a search in work units")?;
    check_checkpoints_are_built_in(options)?;
    let is_ida =
        matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida) && options.metric == Metric::Single;
    match ida_pdb_settings(options, tables) {
        Some(settings) if is_ida => Ok(settings),
        _ => refuse("only IDA* with tables splits into units: at most 25 cells, in the single-tile metric"),
    }
}

/// The searches that can pause.
pub(crate) enum SlicedMethod {
    Proof(ida_pdb::Settings),
    GoalSet(goal_set::Settings),
    /// It stands in for a proof that is due if no tables fit in memory.
    Anytime {
        is_proof_due: bool,
    },
}

pub(crate) fn choose_sliced(
    options: &Options,
    goal: &GoalFrame,
    tables: &Tables,
) -> Result<SlicedMethod, SolveError> {
    let is_default =
        options.algorithm == Algorithm::Auto && options.weight.is_none() && options.uses_tables();
    if !is_default || options.metric != Metric::Single {
        return refuse("only the default search in the single-tile metric runs in slices");
    } else if options.checkpoint.is_some() {
        return refuse("a solve in slices keeps no checkpoint");
    } else if options.is_traced() {
        return refuse("a solve in slices cannot be traced");
    }
    match choose(options, goal, tables)? {
        Method::GoalSet(settings) => Ok(SlicedMethod::GoalSet(settings)),
        Method::IdaPdb(settings) => Ok(SlicedMethod::Proof(settings)),
        _ if options.optimal => {
            refuse("a proof in slices needs tables: at most 25 cells, and memory for them")
        }
        _ => Ok(SlicedMethod::Anytime { is_proof_due: proves_by_default(goal) }),
    }
}

fn check_named_set(tables: &Tables) -> Result<(), SolveError> {
    tables.check_named_set().or_else(|error| refuse(error.to_string()))
}

fn check_checkpoints_are_built_in(options: &Options) -> Result<(), SolveError> {
    if options.checkpoint.is_some() && !cfg!(feature = "checkpoints") {
        return refuse("this build of taquin-engine lacks the feature `checkpoints`");
    }
    Ok(())
}

pub(crate) fn check_shortening(options: &Options) -> Result<(), SolveError> {
    if options.metric != Metric::Single {
        return refuse("the shortener counts single-tile moves only");
    }
    Ok(())
}

/// For a `task` that solves many boards.
pub(crate) fn check_no_checkpoint(options: &Options, task: &str) -> Result<(), SolveError> {
    if options.checkpoint.is_some() {
        return refuse(format!("{task} solves many boards, and so keeps no checkpoint"));
    }
    Ok(())
}

/// Whether several such searches gain from running at once: each is brief, and stores no boards.
pub(crate) fn runs_side_by_side(options: &Options, size: Size) -> bool {
    let stores_no_boards =
        matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida | Algorithm::Hill | Algorithm::Rows);
    stores_no_boards && options.weight.is_none() && !options.is_traced() && size.cells() <= OPTIMAL_BY_DEFAULT
}

pub(crate) fn choose_heuristic(
    kind: HeuristicKind,
    goal: &GoalFrame,
    tables: &Tables,
) -> Result<HeuristicChoice, SolveError> {
    let size = goal.board.size();
    if goal.colouring.is_some() {
        let has_tables = tables.non_additive(Metric::Single).is_some();
        match kind {
            HeuristicKind::Conflict | HeuristicKind::Walking => {
                check_one_goal(goal, &format!("the heuristic {kind}"))?
            }
            HeuristicKind::Pdb if !has_tables => {
                return refuse(format!(
                    "there are no pattern databases for this {size} goal; use the manhattan heuristic"
                ));
            }
            HeuristicKind::Pdb => return Ok(HeuristicChoice::PatternDatabases),
            HeuristicKind::Auto if proves_by_default(goal) => {
                return Ok(HeuristicChoice::PatternDatabasesIfTheyFit);
            }
            HeuristicKind::Auto => return Ok(HeuristicChoice::Manhattan),
            _ => {}
        }
    }
    if kind == HeuristicKind::Pdb || (kind == HeuristicKind::Auto && size.cells() <= OPTIMAL_BY_DEFAULT) {
        check_named_set(tables)?;
    }
    Ok(match kind {
        HeuristicKind::Misplaced => HeuristicChoice::Misplaced,
        HeuristicKind::Manhattan => HeuristicChoice::Manhattan,
        HeuristicKind::Max => HeuristicChoice::Max,
        HeuristicKind::Auto if size.cells() <= OPTIMAL_BY_DEFAULT => {
            HeuristicChoice::PatternDatabasesIfTheyFit
        }
        HeuristicKind::Auto | HeuristicKind::Conflict => HeuristicChoice::LinearConflict,
        HeuristicKind::Walking => HeuristicChoice::WalkingDistance,
        HeuristicKind::Pdb if tables.has_additive() => HeuristicChoice::PatternDatabases,
        HeuristicKind::Pdb => {
            return refuse(format!(
                "there are no pattern databases for a {size} board; use the conflict heuristic"
            ));
        }
    })
}

/// `None` if the options ask for something that this search lacks, or the solver has no tables for it.
fn ida_pdb_settings(options: &Options, tables: &Tables) -> Option<ida_pdb::Settings> {
    let suits = options.uses_tables()
        && !options.is_weighted()
        && options.restarts == 0
        && !options.is_traced()
        && tables.suit_kernels();
    suits.then(|| kernel_settings(options))
}

fn kernel_settings(options: &Options) -> ida_pdb::Settings {
    ida_pdb::Settings {
        passes_only: options.algorithm == Algorithm::Ida,
        instructions: options.instructions,
        checkpoint: options.checkpoint.clone(),
    }
}

/// For a goal that many boards meet. `None` if the options name a textbook search.
fn goal_set_settings(
    options: &Options,
    goal: &GoalFrame,
    tables: &Tables,
) -> Result<Option<goal_set::Settings>, SolveError> {
    if options.checkpoint.is_some() {
        check_one_goal(goal, "a checkpoint")?;
    } else if options.custom_heuristic.is_some() {
        check_one_goal(goal, "a custom heuristic")?;
    }
    let wants_proof = options.optimal || options.names_heuristic() || proves_by_default(goal);
    let effort = match options.algorithm {
        Algorithm::Auto if !wants_proof => goal_set::Effort::Anytime,
        Algorithm::Auto | Algorithm::Ida => goal_set::Effort::Proof,
        Algorithm::Beam => goal_set::Effort::Beams,
        Algorithm::Rows => goal_set::Effort::Constructive,
        _ => return Ok(None),
    };
    let is_textbook = !options.uses_tables() || options.is_traced() || options.weight.is_some();
    if options.metric == Metric::Multi {
        check_multi_tile(options)?;
    } else if is_textbook && matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida) {
        return Ok(None);
    }
    check(options, if effort == goal_set::Effort::Proof { Algorithm::Ida } else { options.algorithm })?;
    choose_heuristic(options.heuristic, goal, tables)?;
    Ok(Some(goal_set::Settings { effort, metric: options.metric, kernel: kernel_settings(options) }))
}

fn anytime_method(options: &Options) -> Method {
    let effort = match options.algorithm {
        Algorithm::Rows => Effort::Constructive,
        Algorithm::Beam => Effort::Beams,
        _ => Effort::Proofs,
    };
    Method::Anytime(anytime::Settings { effort, metric: options.metric, seed: options.seed })
}

fn choose_multi_tile(options: &Options, size: Size) -> Result<Method, SolveError> {
    let has_tables = size.cells() <= MULTI_TILE_MAX_CELLS;
    let wants_proof = match options.algorithm {
        Algorithm::Auto => has_tables || options.optimal,
        Algorithm::Ida => true,
        Algorithm::Beam | Algorithm::Rows => false,
        other => {
            return refuse(format!("{other} counts single-tile moves only; use auto, ida, beam or rows"));
        }
    };
    check_multi_tile(options)?;
    if !wants_proof {
        check(options, options.algorithm).map(|()| anytime_method(options))
    } else if has_tables {
        Ok(Method::MultiTile)
    } else {
        let cells = size.cells();
        refuse(format!(
            "a multi-tile length can be proven up to {MULTI_TILE_MAX_CELLS} cells, and {size} has {cells}"
        ))
    }
}

fn check_multi_tile(options: &Options) -> Result<(), SolveError> {
    if !options.uses_tables() {
        refuse("that heuristic counts single-tile moves, and would overestimate multi-tile moves")
    } else if options.is_weighted() {
        refuse("a weight works in the single-tile metric only")
    } else if options.restarts > 0 {
        refuse("restarts are for hill, which counts single-tile moves only")
    } else if options.checkpoint.is_some() {
        refuse("a checkpoint works in the single-tile metric only")
    } else if options.is_traced() {
        refuse("a trace works in the single-tile metric only")
    } else {
        Ok(())
    }
}

/// For every search but IDA* with tables. `Auto` stands for the anytime search.
fn check(options: &Options, algorithm: Algorithm) -> Result<(), SolveError> {
    let weight = options.weight.unwrap_or(1.0);
    let is_anytime = matches!(algorithm, Algorithm::Auto | Algorithm::Beam | Algorithm::Rows);
    let is_inadmissible =
        options.custom_heuristic.as_ref().is_some_and(|heuristic| !heuristic.is_admissible());
    if !(weight.is_finite() && weight >= 1.0) {
        refuse(format!("the weight must be a finite number of at least 1, not {weight}"))
    } else if weight > 1.0 && algorithm != Algorithm::AStar {
        refuse(format!("a weight is for astar, not for {algorithm}"))
    } else if options.restarts > 0 && algorithm != Algorithm::Hill {
        refuse(format!("restarts are for hill, not for {algorithm}"))
    } else if options.names_heuristic() && matches!(algorithm, Algorithm::Bfs | Algorithm::BfsTree) {
        refuse(format!("{algorithm} uses no heuristic; astar and ida do"))
    } else if options.optimal && (is_anytime || matches!(algorithm, Algorithm::Greedy | Algorithm::Hill)) {
        refuse(format!("{algorithm} cannot promise an optimal solution; astar and ida can"))
    } else if options.optimal && weight > 1.0 {
        refuse(format!("a weight of {weight} cannot promise an optimal solution; only a weight of 1 can"))
    } else if options.optimal && is_inadmissible {
        refuse("a heuristic that does not declare itself admissible cannot promise an optimal solution")
    } else if options.is_traced() && is_anytime {
        refuse("only ida, astar, greedy, hill, bfs and bfs-tree can be traced; name one of them")
    } else if options.is_traced() && options.checkpoint.is_some() {
        refuse("a traced search keeps no checkpoint")
    } else if options.checkpoint.is_some() {
        refuse("only ida with pattern databases can keep a checkpoint")
    } else if options.names_heuristic() && is_anytime {
        refuse(format!("{algorithm} takes no heuristic; astar and ida do"))
    } else {
        Ok(())
    }
}

impl Options {
    fn names_heuristic(&self) -> bool {
        self.custom_heuristic.is_some() || self.heuristic != HeuristicKind::Auto
    }

    fn uses_tables(&self) -> bool {
        self.custom_heuristic.is_none() && matches!(self.heuristic, HeuristicKind::Auto | HeuristicKind::Pdb)
    }

    fn is_traced(&self) -> bool {
        self.on_expansion.is_some()
    }

    fn is_weighted(&self) -> bool {
        self.weight.is_some_and(|weight| weight != 1.0)
    }
}
