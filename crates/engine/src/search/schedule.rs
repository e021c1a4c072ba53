//! The one scheduler: it gives turns to the searches that a board's size, goal and metric allow.
//!
//! A solve is a first solution, better ones from beams, and a lower bound that provers raise. Where a proof is due,
//! the prover leads, and the beams get a share of each of its turns. Otherwise the beams lead, and a prover gets
//! the turns that cost next to nothing, or all that it needs once its proof looks within reach.
//!
//! Every turn can pause, but for a [`Textbook`] search's. A blocking call runs the same code without pauses.

use std::sync::Arc;
use std::time::Duration;

use taquin_pdb::non_additive::MAX_CELLS;
use taquin_state::{Board, Metric, Move};

use super::beam::{BOARD_SECONDS, Budget};
use super::beams::Beams;
use super::constructive::{self, reduced};
use super::context::{Context, Visit};
use super::ida_pdb::{AdditiveProver, KernelSettings};
use super::incumbent::Incumbent;
use super::provers::Prover;
use super::textbook::{ExpansionCallback, PlainProver, Textbook};
use super::windows;
use crate::error::StopReason;
use crate::heuristics::{HeuristicChoice, table_free_bound};
use crate::names::{Algorithm, HeuristicKind};
use crate::record::SearchRecord;
use crate::runtime::{Deadline, Progress, Runtime};
use crate::solution::Solution;
use crate::tables::{Forecast, NODE_SECONDS};

/// The time limit of a call that would otherwise have no end.
pub(crate) const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

/// Where a proof is due, the beams may take this share of the time that its next turn would. The pass that finds
/// a shortest solution is about seven times larger than the one that proves it.
const BEAM_SHARE: f64 = 0.06;
/// Boards of up to 16 cells have many shortest solutions, and a pass soon meets one by itself.
const SMALL_BOARD_BEAM_SHARE: f64 = 0.01;
/// The caller of a sliced solve shows each better solution at once.
const SLICED_BEAM_SHARE: f64 = 0.08;
/// A turn that takes this share of the time that is left is one of the last to end within the limit.
const NEAR_LIMIT: f64 = 0.04;
/// The beams' solution may then be the answer, so they get this share of the turn, or of half the time left.
const BEAM_SHARE_NEAR_LIMIT: f64 = 0.4;
/// A search that has run this long may overrun its limit by one small beam.
const LONG_SEARCH: Duration = Duration::from_millis(20);

/// Where no proof is due, a prover's turn costs next to nothing at this share of the next beam, or at these seconds.
const PROVER_SHARE: f64 = 1.0 / 64.0;
const BRIEF_TURN: f64 = 0.0005;
/// A proof of more seconds than this is worth tables, which make it about so many times faster.
const WORTH_TABLES: f64 = 0.1;
const TABLE_GAIN: f64 = 100.0;
/// After each beam, this fraction of its budget goes to shortening the best solution.
const SHORTENING_SHARE: u32 = 16;
/// A nearly solved board has a lower bound of fewer moves than this for each cell.
const NEARLY_SOLVED: usize = 2;

/// How a board is to be solved. `method.rs` has checked that the parts suit each other.
#[derive(Clone)]
pub(crate) struct Method {
    pub effort: Effort,
    pub metric: Metric,
    /// Of the searches that have no kernel; `None` for those that take none.
    pub heuristic: Option<HeuristicChoice>,
    pub kernel: KernelSettings,
    pub trace: Option<ExpansionCallback>,
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// Only the first solution.
    Constructive,
    /// Only shortening a solution that is given.
    Shortening,
    /// Beams, and shortening what they find.
    Beams,
    /// The same, and a proof if that comes within reach.
    Anytime,
    /// A proof, however long it takes, with the best prover and with beams for its upper bound.
    Proof,
    /// IDA* as in the textbook, with the method's heuristic.
    Ida,
    Textbook(Algorithm, Textbook),
}

impl Method {
    /// Whether the search has an end of its own, so that a limit stops it short.
    pub fn has_an_end(&self) -> bool {
        matches!(self.effort, Effort::Proof | Effort::Ida | Effort::Textbook(..))
    }

    fn record(&self) -> SearchRecord {
        let kind = self.heuristic.as_ref().and_then(HeuristicChoice::kind);
        match self.effort {
            Effort::Constructive | Effort::Beams | Effort::Anytime => {
                SearchRecord::new(Algorithm::Rows, None)
            }
            Effort::Shortening => SearchRecord::new(Algorithm::Ida, Some(HeuristicKind::Manhattan)),
            Effort::Proof => SearchRecord::new(Algorithm::Ida, Some(HeuristicKind::Pdb)),
            Effort::Ida => SearchRecord::new(Algorithm::Ida, kind),
            Effort::Textbook(algorithm, _) => SearchRecord::new(algorithm, kind),
        }
    }
}

pub(crate) struct Schedule {
    pub best: Arc<Incumbent>,
    /// Shortening and some beams count single tiles. In that metric this is `best`, and otherwise it feeds `best`.
    in_tiles: Arc<Incumbent>,
    is_nearly_solved: bool,
    method: Method,
    beams: Beams,
    /// That of `best` comes last. One of `in_tiles` may come before it, and settles nearly solved boards.
    provers: Vec<Prover>,
    /// Whether the time that the beams leave is yet to go to shortening.
    may_shorten: bool,
}

enum Turn {
    Beam(Budget),
    Shorten,
    /// One of the provers, and where it gives up if it has no tables, in the units of a [`Forecast`].
    Prove(usize, f64),
}

impl Schedule {
    /// The board can reach the goal. Nothing is searched yet, but for a first solution where no proof is due.
    pub fn new(context: Context, board: &Board, method: Method) -> Self {
        let Method { effort, metric, kernel, .. } = method;
        let best = Incumbent::new(context, board, metric, method.has_an_end());
        best.record(|record| *record = method.record());
        let in_tiles = match metric {
            Metric::Single => best.clone(),
            _ => Incumbent::new(best.context.silent(), board, Metric::Single, false),
        };
        let goal = &best.context.goal;
        let least = table_free_bound(goal, board, metric);
        if least == 0 {
            best.offer(Vec::new());
        } else if !matches!(effort, Effort::Ida | Effort::Textbook(..)) {
            // The textbook searches prove only what their own heuristic does.
            best.start_from(least);
            if metric != Metric::Single {
                in_tiles.start_from(table_free_bound(goal, board, Metric::Single));
            }
        }

        let is_nearly_solved = in_tiles.lower_bound() < NEARLY_SOLVED * board.size().cells();
        let heuristic = method.heuristic.clone().unwrap_or(HeuristicChoice::LinearConflict);
        let provers = match effort {
            Effort::Ida => {
                let prover = PlainProver::new(best.clone(), heuristic);
                vec![Prover::Plain(prover.by_the_textbook(method.trace.clone()))]
            }
            Effort::Anytime | Effort::Proof => {
                let has_helper = metric != Metric::Single
                    && is_nearly_solved
                    && !goal.proves_by_default()
                    && !kernel.passes_only;
                let incumbents = has_helper.then_some(&in_tiles).into_iter().chain([&best]);
                incumbents.map(|best| Prover::new(best.clone(), kernel, &heuristic)).collect()
            }
            _ => Vec::new(),
        };
        let may_shorten = matches!(effort, Effort::Shortening | Effort::Beams | Effort::Anytime);
        let mut schedule =
            Schedule { best, in_tiles, is_nearly_solved, method, beams: Beams::NONE, provers, may_shorten };
        schedule.prepare_beams();
        schedule
    }

    /// One that only shortens these moves, which solve the board.
    pub fn shortening(
        context: Context,
        board: &Board,
        metric: Metric,
        moves: impl Iterator<Item = Move>,
    ) -> Self {
        let kernel = KernelSettings::default();
        let method =
            Method { effort: Effort::Shortening, metric, heuristic: None, kernel, trace: None, seed: 0 };
        let schedule = Schedule::new(context, board, method);
        schedule.offer(reduced(moves));
        schedule
    }

    fn prepare_beams(&mut self) {
        let Incumbent { context, board, .. } = &*self.in_tiles;
        match self.method.effort {
            Effort::Proof if !self.method.kernel.passes_only => {}
            Effort::Beams | Effort::Anytime => {
                self.find_first_solution();
                if context.goal.colouring.is_none() && context.runtime.deadline.check().is_ok() {
                    self.in_tiles
                        .prove(context.estimate(board, &HeuristicChoice::LinearConflict).unwrap_or(0));
                }
            }
            _ => return,
        }
        self.beams = Beams::new(&self.in_tiles, self.best.is_proof_due, self.method.seed);
    }

    fn runtime(&self) -> &Runtime {
        &self.best.context.runtime
    }

    /// The prover, if it is the one that keeps checkpoints and splits into work units.
    pub fn additive(&mut self) -> Option<&mut AdditiveProver> {
        self.provers.last_mut()?.additive()
    }

    /// Takes in moves that solve the board.
    pub fn offer(&self, moves: impl Into<Arc<Vec<Move>>>) {
        let moves = moves.into();
        if self.best.metric != Metric::Single {
            self.best.offer(moves.clone());
        }
        self.in_tiles.offer(moves);
    }

    /// Runs the constructive solver, unless there is a solution. No limit stops it.
    pub fn find_first_solution(&self) {
        if self.best.moves().is_none() {
            self.offer(constructive::solve(&self.best.context.goal, &self.best.board));
        }
    }

    /// Runs the whole search.
    pub async fn solve(mut self) -> Solution {
        let stop = self.run(u64::MAX).await.err();
        self.answer(stop).await
    }

    /// Hands out turns until none is left, or a pass on additive tables is expected to have more than `most_nodes`.
    pub async fn run(&mut self, most_nodes: u64) -> Result<(), StopReason> {
        let best = self.best.clone();
        let runtime = &best.context.runtime;
        let _permit = (!runtime.pauses.are_on()).then(|| runtime.threads().acquire());
        if let Effort::Textbook(_, search) = self.method.effort
            && cfg!(feature = "textbook")
            && best.is_open()
        {
            return search.solve(&best, self.method.heuristic.as_ref(), self.method.trace.as_ref());
        }
        if best.lower_bound() > 0 {
            best.report(Progress::default());
        }
        while best.is_open() {
            runtime.deadline.check()?;
            let ended = match self.next_turn() {
                None => break,
                Some(Turn::Prove(..))
                    if self.additive().is_some_and(|it| it.expected_nodes() > most_nodes) =>
                {
                    break;
                }
                Some(Turn::Prove(index, most)) => self.prove(index, most).await,
                Some(Turn::Beam(budget)) => {
                    self.run_beam(budget).await;
                    Ok(())
                }
                Some(Turn::Shorten) => {
                    self.may_shorten = false;
                    let usual = Budget::Boards((DEFAULT_LIMIT.as_secs_f64() / BOARD_SECONDS) as u64);
                    let budget = runtime.deadline.remaining().map_or(usual, Budget::Time);
                    windows::shorten(&self.in_tiles, budget).await;
                    Ok(())
                }
            };
            if best.metric != Metric::Single {
                best.learn_from(&self.in_tiles);
            }
            ended?;
            runtime.pauses.after(0).await;
        }
        Ok(())
    }

    /// Ends the search. One that was stopped before any beam gets a small one, whose work is not counted.
    pub async fn answer(&mut self, stop: Option<StopReason>) -> Solution {
        self.additive().into_iter().for_each(AdditiveProver::save);
        let mut stand_in = self.best.moves().is_none().then_some(Algorithm::Rows);
        self.find_first_solution();
        let Incumbent { context, board, is_proof_due, .. } = &*self.best;
        // A textbook search may have been stopped before it had its heuristic's tables.
        if self.best.lower_bound() == 0
            && self.method.heuristic.as_ref().is_some_and(|it| it.kind().is_some())
        {
            self.best.prove(table_free_bound(&context.goal, board, self.best.metric));
        }
        let has_had_no_beam = stop.is_some() && *is_proof_due && self.beams.runs == 0 && self.best.is_open();
        if has_had_no_beam && self.has_tables_in_reach() && context.runtime.deadline.elapsed() >= LONG_SEARCH
        {
            let unlimited = Runtime { deadline: Deadline::new(None, None), ..context.runtime.silent() };
            let spare = Incumbent::new(context.with_runtime(unlimited), board, Metric::Single, true);
            self.in_tiles.moves().into_iter().for_each(|moves| spare.offer(moves));
            Beams::run_smallest(&spare).await;
            spare.moves().into_iter().for_each(|moves| self.offer(moves));
            stand_in = Some(Algorithm::Beam);
        }
        let mut solution = self.best.answer(stop);
        // A search that was stopped must not get the credit for another's success.
        if let Some(algorithm) = stand_in.filter(|_| solution.is_optimal() && !solution.is_empty()) {
            solution.record.algorithm = algorithm;
        }
        solution
    }

    /// Visits every shortest solution, once their length is proven.
    pub fn list(&mut self, visit: &mut Visit) -> Result<(), StopReason> {
        let best = self.best.clone();
        let _permit = best.context.runtime.threads().acquire();
        if let (length @ 1.., Some(prover)) = (best.lower_bound(), self.provers.last_mut()) {
            return prover.list(length, visit);
        }
        let _ = visit(&[]);
        Ok(())
    }

    /// Beyond every table, a first iteration may never end, and even the smallest beam takes long.
    fn has_tables_in_reach(&self) -> bool {
        self.best.board.size().cells() <= MAX_CELLS
    }

    fn next_turn(&mut self) -> Option<Turn> {
        let beam = self.beams.next(&self.runtime().deadline).filter(|_| self.for_beams().is_open());
        if self.beams.runs == 0 && beam.is_some() && self.starts_with_beam() {
            return beam.map(Turn::Beam);
        } else if beam.is_none() && self.may_shorten {
            return Some(Turn::Shorten);
        }
        for index in 0..self.provers.len() {
            let prover = &mut self.provers[index];
            if !prover.is_open() {
                continue;
            } else if prover.best().is_proof_due {
                let forecast = prover.forecast();
                let beam = beam.filter(|_| self.beams.boards_with_next() <= self.boards_for_beams(&forecast));
                return Some(beam.map_or(Turn::Prove(index, f64::INFINITY), Turn::Beam));
            } else if let Some(seconds) = self.seconds_for_prover(index, beam) {
                return Some(Turn::Prove(index, seconds / NODE_SECONDS));
            }
        }
        beam.map(Turn::Beam)
    }

    /// The incumbent whose metric the next beam aims at. Beams that aim at few slides go astray on a nearly solved
    /// board, so they take turns there. Where a proof is due by default, single tiles bound it well enough.
    fn for_beams(&self) -> &Arc<Incumbent> {
        let is_for_tiles =
            self.is_nearly_solved && (self.beams.runs.is_multiple_of(2) || !self.in_tiles.is_open());
        if is_for_tiles || self.best.context.goal.proves_by_default() { &self.in_tiles } else { &self.best }
    }

    /// In slices, the caller shows the best solution while tables are loaded.
    fn starts_with_beam(&mut self) -> bool {
        let is_sliced = self.runtime().pauses.are_on();
        !self.best.is_proof_due
            || !self.has_tables_in_reach()
            || (is_sliced && !self.additive().is_some_and(|prover| prover.has_tables_at_hand()))
    }

    /// The boards that all beams may have expanded before the next turn of a proof that is due.
    fn boards_for_beams(&self, forecast: &Forecast) -> f64 {
        let share = match self.best.board.size().cells() {
            _ if self.runtime().pauses.are_on() => SLICED_BEAM_SHARE,
            ..=16 => SMALL_BOARD_BEAM_SHARE,
            _ => BEAM_SHARE,
        };
        let nodes_left = self.runtime().deadline.seconds_left() / forecast.seconds(1.0);
        let nodes = if forecast.next < NEAR_LIMIT * nodes_left {
            share * forecast.next
        } else {
            BEAM_SHARE_NEAR_LIMIT * forecast.next.min(nodes_left / 2.0)
        };
        nodes * NODE_SECONDS / BOARD_SECONDS
    }

    /// The time that the next turn of a proof that is not due is worth, unless it is not worth one now.
    fn seconds_for_prover(&mut self, index: usize, beam: Option<Budget>) -> Option<f64> {
        let horizon = match (beam, self.runtime().deadline.remaining()) {
            (Some(beam), _) => beam.seconds(),
            // No beam can use the time.
            (None, Some(_)) if self.for_beams().is_open() && !self.best.is_proof_due => f64::INFINITY,
            (None, left) => left.unwrap_or(DEFAULT_LIMIT).as_secs_f64(),
        };
        let prover = &mut self.provers[index];
        let forecast = prover.forecast();
        let whole = forecast.seconds(forecast.next + forecast.later);
        let brief = (PROVER_SHARE * horizon).max(BRIEF_TURN);
        if whole > WORTH_TABLES && whole / TABLE_GAIN <= horizon / 2.0 && prover.lacks_tables() {
            prover.take_up_tables(self.method.kernel);
            Some(horizon)
        } else if whole <= horizon / 2.0 {
            Some(horizon.max(2.0 * brief))
        } else {
            (forecast.seconds(forecast.next) <= brief).then_some(2.0 * brief)
        }
    }

    async fn run_beam(&mut self, budget: Budget) {
        self.find_first_solution();
        let before = self.in_tiles.ceiling();
        let best = self.for_beams().clone();
        let spent = self.beams.run(&best, budget).await;
        if best.metric != Metric::Single {
            best.moves().into_iter().for_each(|moves| self.in_tiles.offer(moves));
        }
        if !self.best.is_proof_due {
            self.best.record(|record| record.algorithm = Algorithm::Beam);
            windows::shorten(&self.in_tiles, spent.share(SHORTENING_SHARE)).await;
        }
        if self.in_tiles.ceiling() < before {
            self.provers.iter_mut().filter_map(Prover::additive).for_each(AdditiveProver::take_upper_bound);
        }
    }

    async fn prove(&mut self, index: usize, most: f64) -> Result<(), StopReason> {
        let prover = &mut self.provers[index];
        let ended = prover.turn(most).await;
        if !self.best.is_open() {
            self.best.record(|record| record.algorithm = Algorithm::Ida);
        }
        if ended.is_err() && !prover.best().is_proof_due {
            // It lacks memory, or the deadline has passed. The others go on without it if they may.
            self.provers.remove(index);
            return Ok(());
        }
        ended
    }
}
