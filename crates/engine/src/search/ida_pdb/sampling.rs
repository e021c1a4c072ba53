//! The size of a pass from a sample of its tree, by Chen's stratified sampling (1992).
//!
//! A stratum is the nodes of one depth and one slack. Each is thinned to a few nodes, which stand for those
//! that were dropped. Subtrees with little slack are searched whole, so that they count as in a real pass.

use taquin_kernel::{InstructionSet, Position, depth_first};
use taquin_state::Move;

use super::pass_tables::Pruning;
use super::passes::AdditiveProver;
use crate::error::StopReason;
use crate::tables::Demand;

/// With less slack than this, the kernel drops views.
const SEARCHED_SLACK: usize = 2;

/// A node, and how many it stands for.
type Sample<'a> = (Position<'a>, f64);

impl AdditiveProver {
    /// About how many nodes a whole pass generates on the tables of a long proof, keeping `width` of a stratum.
    pub fn sample_pass(&mut self, bound: usize, width: usize) -> Result<f64, StopReason> {
        self.with_tables(Demand::nodes(u64::MAX), Pruning::Duplicates, |subtrees| {
            Ok(sample(&subtrees.root, bound, width))
        })
    }
}

fn sample(root: &Position, bound: usize, width: usize) -> f64 {
    let mut generated = 0.0;
    let mut nodes = vec![(root.clone(), 1.0)];
    for remaining in (0..=bound).rev() {
        let mut strata = vec![Vec::new(); remaining / 2 + 1];
        for (position, weight) in nodes.drain(..) {
            if let Some(spare) = remaining.checked_sub(position.estimate()) {
                strata[spare / 2].push((position, weight));
            }
        }
        for (slack, stratum) in strata.into_iter().enumerate() {
            for (position, weight) in thinned(stratum, width) {
                if slack <= SEARCHED_SLACK {
                    generated += weight * subtree_size(&position, remaining) as f64;
                    continue;
                }
                for child in Move::ALL.iter().filter_map(|&step| position.after(&[step])) {
                    generated += weight;
                    nodes.push((child, weight));
                }
            }
        }
    }
    generated
}

/// Takes at most `width` nodes at equal steps of weight, which share the weight of all.
fn thinned(stratum: Vec<Sample>, width: usize) -> Vec<Sample> {
    if stratum.len() <= width {
        return stratum;
    }
    let step = stratum.iter().map(|(_, weight)| weight).sum::<f64>() / width as f64;
    let mut carried = step / 2.0;
    let take = |(position, weight)| {
        carried += weight;
        let share = (carried / step).floor() * step;
        carried -= share;
        (share > 0.0).then_some((position, share))
    };
    stratum.into_iter().filter_map(take).collect()
}

fn subtree_size(root: &Position, bound: usize) -> u64 {
    let (mut kernel, mut generated) = (depth_first(root, bound, InstructionSet::default()), 0);
    while !kernel.is_done() {
        generated += kernel.advance(u64::MAX, &mut Vec::new()).generated;
    }
    generated
}
