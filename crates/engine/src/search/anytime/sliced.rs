//! The anytime search of a sliced solve. It counts boards and not time, since the clock runs on in a pause.

use taquin_state::{Board, Move};

use super::incumbent::Incumbent;
use crate::error::StopReason;
use crate::heuristics::HeuristicChoice;
use crate::names::Algorithm;
use crate::search::context::Context;
use crate::search::ida_pdb;
use crate::search::upper_bound::Beams;
use crate::solution::Solution;

/// The boards of all beams: some seconds of work, like the default time limit.
const BEAM_BOARDS: f64 = 1e7;
/// A proof is within reach when the solution is at most this many moves above the linear conflicts' bound.
const PROOF_GAP: usize = 12;
/// The nodes for trying the whole path as one window, in which there is no pause.
const WINDOW_NODES: u64 = 1 << 13;

/// Improves `moves` until they are proven shortest, or the beams are spent.
pub(crate) async fn improve_in_slices(
    context: &Context,
    board: &Board,
    moves: Vec<Move>,
) -> Result<Solution, StopReason> {
    let mut best = Incumbent::new(context, board, moves);
    best.prove(context.estimate(board, &HeuristicChoice::LinearConflict).unwrap_or(0));
    let mut beams = Beams::default();
    while best.is_open() && beams.can_afford(BEAM_BOARDS) {
        context.runtime.pauses.after_piece().await;
        let found = beams.run(context, board, Some(best.len()), &mut best.statistics).await;
        best.record.algorithm = Algorithm::Beam;
        found.into_iter().for_each(|moves| best.offer(moves));
        if best.is_open() && best.len() - best.lower_bound() <= PROOF_GAP {
            if context.tables.suit_kernels() {
                return ida_pdb::prove_in_slices(context, board, best.moves(), best.statistics).await;
            }
            best.sweep(best.len(), WINDOW_NODES, &context.runtime.deadline);
        }
    }
    Ok(best.into_solution())
}
