//! The choice of a kernel for the tables and the processor.

use crate::fringe::{self, Fringe};
#[cfg(target_arch = "x86_64")]
use crate::lanes::Avx2;
use crate::lanes::{InstructionSet, Portable};
use crate::position::Position;
use crate::scalar;
use crate::search::{DepthFirst, levels};
#[cfg(target_arch = "x86_64")]
use crate::vector;

/// Starts a depth-first search from `root`. There is a margin for each depth from 0 to the bound: a node
/// is cut unless the bound leaves twice that many moves beyond its estimate.
///
/// # Panics
/// If the bound is 0 or below the root's estimate.
pub fn depth_first<'a>(
    root: &Position<'a>,
    margins: impl IntoIterator<Item = i8>,
    limit: InstructionSet,
) -> Box<dyn DepthFirst + 'a> {
    let levels = levels(root, margins);
    #[cfg(target_arch = "x86_64")]
    if let Some(lanes) = Avx2::within(limit) {
        return vector::depth_first(lanes, limit, root, &levels)
            .unwrap_or_else(|| scalar::depth_first(lanes, root, levels));
    }
    let _ = limit;
    scalar::depth_first(Portable, root, levels)
}

/// Starts a fringe search from `root`, with its first bound.
///
/// # Panics
/// If the bound is 0 or below the root's estimate.
pub fn fringe<'a>(root: &Position<'a>, bound: usize, limit: InstructionSet) -> Fringe<'a> {
    assert!(root.estimate().max(1) <= bound);
    let levels = levels(root, std::iter::repeat_n(0, bound + 2 * (fringe::MOST_RISES + 1) + 1));
    #[cfg(target_arch = "x86_64")]
    if let Some(lanes) = Avx2::within(limit) {
        let lists = vector::fringe(limit, root, bound);
        return Fringe::new(lists.unwrap_or_else(|| fringe::scalar(lanes, root, bound, levels)));
    }
    let _ = limit;
    Fringe::new(fringe::scalar(Portable, root, bound, levels))
}
