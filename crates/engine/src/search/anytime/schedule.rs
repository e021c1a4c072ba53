//! How the anytime search spends its time.
//!
//! Each beam gets ten times the time of the one before, and the last ends with the limit; so good answers
//! come early, and nine tenths of the time go to the best one. A proof gets real time only when it looks
//! within reach, or when no beam can use the time.

use std::sync::Arc;
use std::time::Duration;

use taquin_pdb::internal::complete;

use super::incumbent::Incumbent;
use crate::error::SolveError;
use crate::heuristics::HeuristicChoice;
use crate::names::Algorithm;
use crate::runtime::{Progress, Runtime};
use crate::search::beam::{Attempt, Budget, Direction, shortest_run};
use crate::search::ida_pdb;
use crate::search::textbook::{self, Informed};

/// Stands in for a limit beyond the clock's range.
const FOREVER: Duration = Duration::from_secs(1 << 30);
/// The time of the first try at a proof, which settles nearly solved boards.
const FIRST_PROOF: Duration = Duration::from_millis(10);
/// About how much longer each iteration of IDA* takes than the last.
const GROWTH: f64 = 7.0;
/// About how many times faster IDA* is with small tables than without.
const TABLE_GAIN: f64 = 100.0;

/// When to spend time on proving the answer shortest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proofs {
    Never,
    WithinReach,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prover {
    LinearConflict,
    Tables,
}

/// Improves the constructive solver's answer until it is proven or the time is up.
pub(super) fn improve(best: &mut Incumbent, seed: u64, proofs: Proofs) {
    let context = best.context;
    let deadline = &context.runtime.deadline;
    let may_prove = proofs == Proofs::WithinReach;
    let strongest = || if context.tables.suit_kernels() { Prover::Tables } else { Prover::LinearConflict };
    // A beam that is cut short leaves the rest to the constructive solver, which has taken this long.
    let reserve = deadline.elapsed();
    let left = || deadline.remaining().unwrap_or(FOREVER);
    if best.is_open() {
        best.prove(context.estimate(best.board, &HeuristicChoice::LinearConflict).unwrap_or(0));
    }
    let mut least = shortest_run(best.start.manhattan());
    let (mut first_proof, mut idle_runs) = (None, 0);
    for run in 0.. {
        let usable = left().saturating_sub(reserve);
        if !best.is_open() || usable < reserve || idle_runs == 2 {
            break;
        }
        let mut time = usable.mul_f64(0.98);
        while time / 10 >= least {
            time /= 10;
        }
        let started = deadline.elapsed();
        // A beam that could not get wider would find the same again, so it starts from the other end.
        let direction = if idle_runs == 1 { Direction::Backwards } else { Direction::Forwards };
        run_beam(best, time, usable, seed.wrapping_add(run), direction);
        let taken = deadline.elapsed() - started;
        best.shorten(&deadline.within(taken / 16));
        idle_runs += usize::from(taken < time / 4 && time > FIRST_PROOF);
        if time > usable / 2 && taken > time / 2 {
            break;
        }
        least = 2 * time;

        if may_prove && best.is_open() {
            let (bound, time) = *first_proof.get_or_insert_with(|| {
                let time = FIRST_PROOF.min(left() / 50);
                prove(best, Prover::LinearConflict, time);
                (best.lower_bound(), time)
            });
            let iterations = (best.len() - bound) as i32 / 2;
            let plain = time.as_secs_f64() * GROWTH.powi(iterations);
            let prover = if plain > 0.1 { strongest() } else { Prover::LinearConflict };
            let seconds = if prover == Prover::Tables { plain / TABLE_GAIN } else { plain };
            if best.is_open() && seconds < least.min(left()).as_secs_f64() * 2.0 {
                prove(best, prover, (4 * least).min(left() / 2));
            }
        }
    }
    best.shorten(deadline);
    if may_prove && best.is_open() {
        prove(best, strongest(), left());
    }
}

fn run_beam(best: &mut Incumbent, time: Duration, at_most: Duration, seed: u64, direction: Direction) {
    let runtime = &best.context.runtime;
    let deadline = runtime.deadline.within(at_most);
    let mut attempt = Attempt {
        runtime,
        budget: Budget::Time(time),
        deadline,
        bound: best.len(),
        seed,
        statistics: Default::default(),
    };
    let moves = complete(attempt.solve(best.board, &best.context.goal.board, direction));
    best.statistics.absorb(attempt.statistics);
    best.record.algorithm = Algorithm::Beam;
    moves.into_iter().for_each(|moves| best.offer(moves));
}

/// Runs IDA* for a while, and keeps the solution or the bound that it proves.
fn prove(best: &mut Incumbent, prover: Prover, time: Duration) {
    let context = best.context.with_runtime(reporting_bounds(best).within(time));
    let result = match prover {
        Prover::Tables => ida_pdb::prove(&context, best.board, best.moves()),
        Prover::LinearConflict => {
            let settings = textbook::Settings::Informed(Informed::Ida, HeuristicChoice::LinearConflict);
            textbook::solve(&context, best.board, &settings, None).map_err(SolveError::from)
        }
    };
    match result {
        Ok(solution) => {
            best.statistics.absorb(solution.statistics);
            best.offer(solution.moves);
            best.prove(solution.lower_bound);
            best.record = solution.record;
        }
        Err(SolveError::Stopped(stopped)) => {
            best.statistics.absorb(stopped.statistics);
            stopped.best.into_iter().for_each(|solution| best.offer(solution.moves));
            if stopped.lower_bound > best.lower_bound() {
                let algorithm = std::mem::replace(&mut best.record, *stopped.record).algorithm;
                best.record.algorithm = algorithm;
            }
            best.prove(stopped.lower_bound);
        }
        // The answer in hand stands without a proof.
        Err(_) => {}
    }
}

/// For a proof, of whose reports only the bounds that are news get out. Its forecasts would ignore the limit.
fn reporting_bounds(best: &Incumbent) -> Runtime {
    let (callers, known, before) = (best.context.runtime.clone(), best.lower_bound(), best.statistics);
    let forward = move |progress: &Progress<'_>| {
        let (lower_bound, mut statistics) = (progress.lower_bound, before);
        statistics.absorb(progress.statistics);
        if lower_bound > known {
            callers.report(Progress { lower_bound, statistics, ..Progress::default() });
        }
    };
    Runtime { on_progress: Some(Arc::new(forward)), ..best.context.runtime.clone() }
}
