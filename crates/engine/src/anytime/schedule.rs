//! How the anytime search spends its time.
//!
//! Each beam gets ten times the time of the one before, and the last ends with the limit; so good answers
//! come early, and nine tenths of the time go to the best one. A proof gets real time only when it looks
//! within reach, or when no beam can use the time.

use std::time::Duration;

use super::attempt::Attempt;
use super::best::Best;
use super::grid::Grid;
use super::pace::shortest_run;
use crate::job::Job;
use crate::{Algorithm, HeuristicKind, Options, SolveError, classic, optimal};

/// Stands in for a limit beyond the clock's range.
const FOREVER: Duration = Duration::from_secs(1 << 30);
/// The time of the first try at a proof, which settles nearly solved boards.
const GLANCE: Duration = Duration::from_millis(10);
/// About how much longer each iteration of IDA* takes than the last.
const GROWTH: f64 = 7.0;
/// About how many times faster IDA* is with small tables than without.
const TABLE_GAIN: f64 = 100.0;

/// Improves the constructive solver's answer until it is proven or the time is up.
pub(super) fn improve(best: &mut Best, may_prove: bool) {
    let job = best.job;
    // A beam that is cut short leaves the rest to the constructive solver, which has taken this long.
    let reserve = job.watch.elapsed();
    let left = || job.watch.remaining().unwrap_or(FOREVER);
    if best.is_open() {
        best.prove(job.solver.estimate(job.board, HeuristicKind::Conflict).unwrap_or(0));
    }
    let mut least = shortest_run(best.start.manhattan());
    let (mut glanced, mut idle_runs) = (None, 0);
    for seed in 0.. {
        let usable = left().saturating_sub(reserve);
        if !best.is_open() || usable < reserve || idle_runs == 2 {
            break;
        }
        let mut time = usable.mul_f64(0.98);
        while time / 10 >= least {
            time /= 10;
        }
        let started = job.watch.elapsed();
        // A beam that could not get wider would find the same again, so it starts from the other end.
        run_beam(best, time, usable, seed, idle_runs == 1);
        let taken = job.watch.elapsed() - started;
        best.shorten(&job.watch.within(taken / 16));
        idle_runs += usize::from(taken < time / 4 && time > GLANCE);
        if time > usable / 2 && taken > time / 2 {
            break;
        }
        least = 2 * time;

        if may_prove && best.is_open() {
            let (bound, time) = *glanced.get_or_insert_with(|| {
                let time = GLANCE.min(left() / 50);
                prove(best, false, time);
                (best.lower_bound(), time)
            });
            let iterations = (best.len() - bound) as i32 / 2;
            let plain = time.as_secs_f64() * GROWTH.powi(iterations);
            let tables = plain > 0.1 && has_tables(job);
            if best.is_open()
                && plain / (if tables { TABLE_GAIN } else { 1.0 }) < least.min(left()).as_secs_f64() * 2.0
            {
                prove(best, tables, (4 * least).min(left() / 2));
            }
        }
    }
    best.shorten(&job.watch);
    if may_prove && best.is_open() {
        prove(best, has_tables(job), left());
    }
}

fn run_beam(best: &mut Best, time: Duration, at_most: Duration, seed: u64, backwards: bool) {
    let job = best.job;
    let (watch, seed) = (job.watch.within(at_most), job.options.seed.wrapping_add(seed));
    let mut attempt = Attempt { job, time, watch, bound: best.len(), seed, statistics: Default::default() };
    let moves = if backwards {
        let moves = attempt.run(Grid::new(job.solver.goal(), job.board));
        moves.map(|moves| moves.into_iter().rev().map(|step| step.opposite()).collect())
    } else {
        attempt.run(best.start.clone())
    };
    best.statistics.absorb(attempt.statistics);
    moves.into_iter().for_each(|moves| best.offer(moves));
}

fn has_tables(job: &Job) -> bool {
    optimal::suits(&Job { options: &Options::new(), ..job.clone() })
}

/// Runs IDA* for a while, and keeps the solution or the bound that it proves.
fn prove(best: &mut Best, with_tables: bool, time: Duration) {
    let options =
        Options::new().heuristic(if with_tables { HeuristicKind::Auto } else { HeuristicKind::Conflict });
    let job = Job { options: &options, watch: best.job.watch.within(time), ..best.job.clone() };
    match if with_tables { optimal::solve(&job) } else { classic::solve(&job, Algorithm::Ida) } {
        Ok(solution) => {
            best.statistics.absorb(solution.statistics);
            best.offer(solution.moves);
            best.prove(solution.lower_bound);
        }
        Err(SolveError::Stopped(stopped)) => {
            best.statistics.absorb(stopped.statistics);
            best.prove(stopped.lower_bound);
        }
        // The answer in hand stands without a proof.
        Err(_) => {}
    }
}
