//! The one place where options are checked, and become a method.
//!
//! A search never ignores an option that would have changed its promise.

use taquin_state::{Metric, Size};

use crate::error::SolveError;
use crate::goal_frame::{GoalFrame, OPTIMAL_BY_DEFAULT};
use crate::heuristics::HeuristicChoice;
use crate::names::{Algorithm, HeuristicKind};
use crate::options::Options;
use crate::search::ida_pdb::KernelSettings;
use crate::search::textbook::{Order, Textbook};
use crate::search::{Effort, Method};
use crate::tables::{MULTI_TILE_MAX_CELLS, Tables};

fn refuse<T>(reason: impl Into<String>) -> Result<T, SolveError> {
    Err(SolveError::Unsupported(reason.into()))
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
    if options.stages.is_some() {
        return refuse("only a solve or a review goes by stages");
    }
    let metric = options.metric;
    let wants_proof = options.optimal
        || options.checkpoint.is_some()
        || options.names_heuristic()
        || goal.proves_by_default();
    let algorithm = match options.algorithm {
        Algorithm::Auto if options.weight.is_some() && metric == Metric::Single => Algorithm::AStar,
        Algorithm::Auto if wants_proof => Algorithm::Ida,
        algorithm => algorithm,
    };
    let textbook = |search| Effort::Textbook(algorithm, search);
    let effort = match algorithm {
        Algorithm::Auto => Effort::Anytime,
        Algorithm::Beam => Effort::Beams,
        Algorithm::Rows => Effort::Constructive,
        Algorithm::Ida if options.uses_tables() && !options.is_traced() => Effort::Proof,
        Algorithm::Ida => Effort::Ida,
        Algorithm::AStar => textbook(Textbook::BestFirst(Order::weighted(options.weight.unwrap_or(1.0)))),
        Algorithm::Greedy => textbook(Textbook::BestFirst(Order::Greedy)),
        Algorithm::Hill => {
            textbook(Textbook::HillClimbing { restarts: options.restarts, seed: options.seed })
        }
        Algorithm::Bfs => textbook(Textbook::BreadthFirst),
        Algorithm::BfsTree => textbook(Textbook::BreadthFirstTree),
    };
    if matches!(effort, Effort::Ida | Effort::Textbook(..)) && !cfg!(feature = "textbook") {
        return lacks("textbook");
    } else if metric == Metric::Multi {
        check_multi_tile(options, algorithm, goal, tables)?;
    }
    check(options, algorithm)?;
    if matches!(effort, Effort::Proof) && metric == Metric::Single && goal.colouring.is_none() {
        check_named_set(tables)?;
    }

    let takes_heuristic =
        matches!(algorithm, Algorithm::Ida | Algorithm::AStar | Algorithm::Greedy | Algorithm::Hill);
    let heuristic = match &options.custom_heuristic {
        _ if !takes_heuristic || metric == Metric::Multi => None,
        Some(custom) => Some(
            check_one_goal(goal, "a custom heuristic").map(|()| HeuristicChoice::Custom(custom.clone()))?,
        ),
        None => Some(choose_heuristic(options.heuristic, goal, tables)?),
    };
    let kernel = KernelSettings {
        passes_only: options.algorithm == Algorithm::Ida,
        instructions: options.instructions,
    };
    let method =
        Method { effort, metric, heuristic, kernel, trace: options.on_expansion.clone(), seed: options.seed };
    if options.checkpoint.is_some() {
        check_one_goal(goal, "a checkpoint")?;
        if !cfg!(feature = "checkpoints") {
            return lacks("checkpoints");
        } else if !has_kernel(&method, tables) {
            return refuse("only ida with pattern databases can keep a checkpoint");
        }
    }
    Ok(method)
}

/// The method of each stage.
pub(crate) fn choose_staged(options: &Options, goal: &GoalFrame) -> Result<Method, SolveError> {
    const TASK: &str = "a method in stages";
    check_one_goal(goal, TASK)?;
    check_no_checkpoint(options, TASK)?;
    if options.algorithm != Algorithm::Auto
        || options.names_heuristic()
        || options.is_weighted()
        || options.is_traced()
        || options.restarts > 0
    {
        return refuse(format!(
            "{TASK} picks the search of each itself, and takes no algorithm, heuristic, weight, restarts or trace"
        ));
    }
    Ok(of_stages(options))
}

/// The same, without a check.
pub(crate) fn of_stages(options: &Options) -> Method {
    Method {
        effort: if options.optimal { Effort::Proof } else { Effort::Anytime },
        metric: options.metric,
        heuristic: Some(HeuristicChoice::PatternDatabasesIfTheyFit),
        kernel: KernelSettings { passes_only: false, instructions: options.instructions },
        trace: None,
        seed: options.seed,
    }
}

/// The method for a `task` that depends on proven lengths.
pub(crate) fn choose_exact(
    options: &Options,
    goal: &GoalFrame,
    tables: &Tables,
    task: &str,
) -> Result<Method, SolveError> {
    if !matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida) {
        return refuse(format!("{task} needs the algorithm auto or ida, not {}", options.algorithm));
    } else if options.is_weighted() {
        return refuse(format!("{task} takes no weight"));
    } else if options.is_traced() {
        return refuse(format!("{task} runs several searches, and so cannot be traced"));
    } else if options.is_inadmissible() {
        return refuse(format!("{task} needs an admissible heuristic"));
    }
    choose(&Options { optimal: true, weight: None, ..options.clone() }, goal, tables)
}

/// The method of a search that is split into work units.
pub(crate) fn choose_splittable(
    options: &Options,
    goal: &GoalFrame,
    tables: &Tables,
) -> Result<Method, SolveError> {
    const TASK: &str = "a search in work units";
    check_one_goal(goal, TASK)?;
    match choose_exact(options, goal, tables, TASK)? {
        method if has_kernel(&method, tables) => Ok(method),
        _ => refuse("only IDA* with tables splits into units: at most 25 cells, in the single-tile metric"),
    }
}

/// For a goal that one board meets, whether the method's prover searches additive tables with the kernel.
fn has_kernel(method: &Method, tables: &Tables) -> bool {
    matches!(method.effort, Effort::Proof) && method.metric == Metric::Single && tables.suit_kernels()
}

pub(crate) fn check_sliced(options: &Options, method: &Method) -> Result<(), SolveError> {
    match method.effort {
        Effort::Textbook(algorithm, _) => {
            refuse(format!("{algorithm} cannot pause; auto, ida, beam and rows can"))
        }
        _ if options.checkpoint.is_some() => refuse("a solve in slices keeps no checkpoint"),
        _ => Ok(()),
    }
}

fn lacks<T>(feature: &str) -> Result<T, SolveError> {
    refuse(format!("this build of taquin-engine lacks the feature `{feature}`"))
}

fn check_named_set(tables: &Tables) -> Result<(), SolveError> {
    tables.check_named_set().or_else(|error| refuse(error.to_string()))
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
            HeuristicKind::Auto if goal.proves_by_default() => {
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

fn check_multi_tile(
    options: &Options,
    algorithm: Algorithm,
    goal: &GoalFrame,
    tables: &Tables,
) -> Result<(), SolveError> {
    let size = goal.board.size();
    let has_tables = || size.cells() <= MULTI_TILE_MAX_CELLS || tables.non_additive(Metric::Multi).is_some();
    if !matches!(algorithm, Algorithm::Auto | Algorithm::Ida | Algorithm::Beam | Algorithm::Rows) {
        refuse(format!("{algorithm} counts single-tile moves only; use auto, ida, beam or rows"))
    } else if options.heuristic == HeuristicKind::Pdb && !has_tables() {
        refuse(format!("there are no multi-tile pattern databases for this {size} goal"))
    } else if !options.uses_tables() {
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

/// `Auto` stands for the anytime search.
fn check(options: &Options, algorithm: Algorithm) -> Result<(), SolveError> {
    let weight = options.weight.unwrap_or(1.0);
    let is_anytime = matches!(algorithm, Algorithm::Auto | Algorithm::Beam | Algorithm::Rows);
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
    } else if options.optimal && options.is_inadmissible() {
        refuse("a heuristic that does not declare itself admissible cannot promise an optimal solution")
    } else if options.is_traced() && is_anytime {
        refuse("only ida, astar, greedy, hill, bfs and bfs-tree can be traced; name one of them")
    } else if options.is_traced() && options.checkpoint.is_some() {
        refuse("a traced search keeps no checkpoint")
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

    fn is_inadmissible(&self) -> bool {
        self.custom_heuristic.as_ref().is_some_and(|heuristic| !heuristic.is_admissible())
    }

    fn is_traced(&self) -> bool {
        self.on_expansion.is_some()
    }

    fn is_weighted(&self) -> bool {
        self.weight.is_some_and(|weight| weight != 1.0)
    }
}
