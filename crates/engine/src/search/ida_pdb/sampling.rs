//! A sample of a pass's tree, by Chen's stratified sampling (1992).
//!
//! A stratum is the nodes of one depth and one slack. Each is thinned to a few nodes, which stand for those
//! that were dropped.

use taquin_kernel::Position;
use taquin_state::Move;

/// A node of a sample.
pub(super) struct Node<'a> {
    position: Position<'a>,
    /// The move from its parent, unless it is the root.
    pub step: Option<Move>,
    /// What the bound leaves after its depth.
    pub remaining: usize,
    /// How many nodes it stands for.
    pub weight: f64,
    /// Its parent's place among the nodes that were expanded at that depth.
    parent: usize,
}

impl<'a> Node<'a> {
    fn children(&self, place: usize) -> impl Iterator<Item = Node<'a>> {
        Move::ALL.into_iter().filter_map(move |step| {
            let (position, remaining) = (self.position.after(&[step])?, self.remaining.checked_sub(1)?);
            Some(Node { position, step: Some(step), remaining, weight: self.weight, parent: place })
        })
    }

    fn slack(&self) -> Option<usize> {
        Some(self.remaining.checked_sub(self.position.estimate())? / 2)
    }
}

/// Visits a sample of the nodes within the bound. Each gets what `visit` returned for its parent, and is expanded
/// unless `visit` returns `None`.
pub(super) fn sample<T>(
    root: &Position,
    above_root: T,
    bound: usize,
    width: usize,
    mut visit: impl FnMut(&Node, &T) -> Option<T>,
) {
    let mut nodes =
        vec![Node { position: root.clone(), step: None, remaining: bound, weight: 1.0, parent: 0 }];
    let mut parents = vec![above_root];
    while !nodes.is_empty() {
        let mut strata: Vec<_> = (0..=bound / 2).map(|_| Vec::new()).collect();
        for node in nodes.drain(..) {
            if let Some(slack) = node.slack() {
                strata[slack].push(node);
            }
        }
        let mut expanded = Vec::new();
        for node in strata.into_iter().flat_map(|stratum| thinned(stratum, width)) {
            if let Some(inherited) = visit(&node, &parents[node.parent]) {
                nodes.extend(node.children(expanded.len()));
                expanded.push(inherited);
            }
        }
        parents = expanded;
    }
}

/// Takes at most `width` nodes at equal steps of weight, which share the weight of all.
fn thinned<'a>(stratum: Vec<Node<'a>>, width: usize) -> Vec<Node<'a>> {
    if stratum.len() <= width {
        return stratum;
    }
    let step = stratum.iter().map(|node| node.weight).sum::<f64>() / width as f64;
    let mut carried = step / 2.0;
    let take = |node: Node<'a>| {
        carried += node.weight;
        let share = (carried / step).floor() * step;
        carried -= share;
        (share > 0.0).then_some(Node { weight: share, ..node })
    };
    stratum.into_iter().filter_map(take).collect()
}
