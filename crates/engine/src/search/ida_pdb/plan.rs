//! What comes before a large pass: beams for an upper bound, and the choice of the pass's bound.
//!
//! With a shortest solution in hand, one pass just below its length is the whole proof. The pass that
//! would find it is about seven times larger, so a small share of each pass goes to beams first. The passes
//! before the last are cheap, and give the lower bound and the forecast; only the one just before it is
//! large enough to be worth skipping.

use super::instance::Instance;
use super::proof::Proof;
use crate::search::upper_bound::Beams;
use crate::tables::{Demand, Forecast};

/// The beams may take this share of the time that the next pass, and loading its tables, would.
const BEAM_SHARE: f64 = 0.06;
/// Boards of up to 16 cells have many shortest solutions, and a pass soon meets one by itself.
const SMALL_BOARD_BEAM_SHARE: f64 = 0.01;
/// The caller of a sliced solve shows each better solution at once.
const SLICED_BEAM_SHARE: f64 = 0.08;
/// A beam expands a board in the time that a pass generates this many nodes.
const NODES_PER_BOARD: f64 = 22.0;
/// A pass that takes this share of the time that is left is one of the last to end within the limit.
const NEAR_LIMIT: f64 = 0.04;
/// The beams' solution may then be the answer, so they get this share of the pass, or of half the time left.
const BEAM_SHARE_NEAR_LIMIT: f64 = 0.4;

/// Chooses the bound of a pass that is still fresh, unless the beams complete the proof.
pub(super) async fn plan_pass(instance: &Instance, proof: &mut Proof, beams: &mut Beams) {
    let runtime = instance.runtime();
    let seconds_left = runtime.deadline.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64());
    let beam_share = match instance.labels.len() {
        _ if runtime.pauses.are_on() => SLICED_BEAM_SHARE,
        ..=16 => SMALL_BOARD_BEAM_SHARE,
        _ => BEAM_SHARE,
    };
    let ends_in_time = |forecast: &Forecast| forecast.seconds(forecast.next) < seconds_left / 2.0;
    while !proof.is_complete() && runtime.deadline.check().is_ok() {
        let skipping = proof.last_bound().filter(|&last| last == proof.lower_bound + 2);
        // A pass that skips proves nothing until it ends.
        let skipping = skipping.filter(|&last| {
            ends_in_time(&instance.forecast(Demand {
                nodes: proof.forecast(last),
                later: 0,
                ..proof.demand()
            }))
        });
        proof.start_pass(skipping.unwrap_or(proof.lower_bound));

        let forecast = instance.forecast(proof.demand());
        let nodes_left = seconds_left / forecast.seconds(1.0);
        let nodes = if forecast.next < NEAR_LIMIT * nodes_left {
            beam_share * forecast.next
        } else {
            BEAM_SHARE_NEAR_LIMIT * forecast.next.min(nodes_left / 2.0)
        };
        if !beams.can_afford(nodes / NODES_PER_BOARD) {
            return instance.report_forecast(proof, &forecast);
        }
        run_beam(instance, proof, beams).await;
    }
    if proof.pass_has_solution() {
        proof.start_pass(proof.lower_bound);
    }
}

pub(super) async fn run_beam(instance: &Instance, proof: &mut Proof, beams: &mut Beams) {
    let found =
        beams.run(&instance.context, &instance.board, proof.upper_bound(), &mut proof.statistics).await;
    if let Some(moves) = found {
        proof.offer(instance.context.goal.canonical_moves(&moves));
        instance.report_best(proof);
    }
}
