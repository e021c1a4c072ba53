//! The nodes of a fringe search, and the general kernel's way to hold them.

use super::kernel::{self, Kernel, Search, Use};
use super::lanes::Lanes;
use super::node::{Level, Node, Trace};
use super::position::Position;

/// Nodes within the bound are *open*. Those just beyond it are *kept*, and once the bound has risen
/// they are *waiting* to be opened.
pub(super) trait Frontier {
    /// Expands a batch of open nodes, and returns how many it generated and how many it expanded.
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> (u64, u64);

    fn open_count(&self) -> usize;

    /// The greatest depth of an open node; 0 if there is none.
    fn deepest(&self) -> usize;

    /// Raises the bound by two, when no node is open or waiting.
    fn raise(&mut self) -> Waiting;

    /// Opens the waiting nodes at some of the places that `raise` gave.
    fn open(&mut self, places: &[u32]);

    fn node_bytes(&self) -> usize;
}

/// The order in which waiting nodes are opened: the deepest first.
#[derive(Default)]
pub(super) struct Waiting {
    /// The places of those that still wait, the deepest last.
    places: Vec<u32>,
    /// Where in `places` each depth starts.
    starts: Vec<usize>,
    /// How many of the first places hold no node.
    unused: usize,
}

impl Waiting {
    /// Waiting nodes are opened to make up a batch of this many.
    const BATCH: usize = 48;
    /// An open node this much deeper than those that wait is likely to reach the goal, so they wait on.
    const PROMISING: usize = 8;

    /// `depths` has each place's, which is below `limit`, and 0 if it holds no node.
    pub fn sorted(depths: &[u16], limit: usize) -> Self {
        // A counting sort: one by comparison would cost as much as the search.
        let (mut starts, mut places) = (vec![0; limit], vec![0; depths.len()]);
        depths.iter().for_each(|&depth| starts[usize::from(depth)] += 1);
        (1..limit).for_each(|depth| starts[depth] += starts[depth - 1]);
        for (place, &depth) in (0..).zip(depths) {
            starts[usize::from(depth)] -= 1;
            places[starts[usize::from(depth)]] = place;
        }
        Waiting { places, unused: starts[1], starts }
    }

    pub fn top_up(&mut self, frontier: &mut dyn Frontier) {
        let (wanted, waiting) = (Self::BATCH.saturating_sub(frontier.open_count()), self.places.len());
        let wanted = wanted.min(waiting - self.unused);
        if wanted == 0 {
            return;
        }
        while self.starts.pop_if(|start| *start >= waiting).is_some() {}
        if frontier.deepest() < self.starts.len() - 1 + Self::PROMISING {
            frontier.open(&self.places[waiting - wanted..]);
            self.places.truncate(waiting - wanted);
        }
    }
}

/// The position is within `bound` and short of it. `levels` have no margins, and the frontier's bound
/// must stay below theirs.
pub(super) fn start<'a, L: Lanes + 'a>(
    lanes: L,
    root: &Position<'a>,
    bound: usize,
    levels: &'a [Level],
) -> Box<dyn Frontier + 'a> {
    struct AsFrontier {
        bound: usize,
        floor: i8,
    }
    impl<'a> Use<'a> for AsFrontier {
        type Output = Box<dyn Frontier + 'a>;

        fn with<L: Lanes + 'a, const C: usize, const P: usize, const V: usize, const N: usize>(
            self,
            kernel: Kernel<'a, L, C, P, V, N>,
        ) -> Self::Output {
            Box::new(General { kernel, bound: self.bound, floor: self.floor, kept: vec![], waiting: vec![] })
        }
    }
    kernel::smallest(lanes, root, levels, AsFrontier { bound, floor: ((levels.len() - 1 - bound) / 2) as i8 })
}

/// The kernel's own bound is so far off that it cuts nothing.
struct General<K, N> {
    kernel: K,
    bound: usize,
    /// The least slack of a node within `bound`.
    floor: i8,
    kept: Vec<N>,
    waiting: Vec<N>,
}

impl<L: Lanes, const C: usize, const P: usize, const V: usize, const N: usize> Frontier
    for General<Kernel<'_, L, C, P, V, N>, Node<C, P, V>>
{
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> (u64, u64) {
        let work = self.kernel.advance(1, solutions);
        self.kernel.hand_over(work.0 as usize, |node| {
            let trace = node.trace();
            if trace.slack < self.floor {
                self.kept.extend(keep.then_some(*node));
            } else if trace.depth == self.bound {
                solutions.push(trace);
            }
            trace.slack < self.floor || trace.depth == self.bound
        });
        work
    }

    fn open_count(&self) -> usize {
        self.kernel.nodes().len()
    }

    fn deepest(&self) -> usize {
        self.kernel.nodes().map(|node| node.depth).max().unwrap_or(0).into()
    }

    fn raise(&mut self) -> Waiting {
        (self.bound, self.floor, self.waiting) =
            (self.bound + 2, self.floor - 1, std::mem::take(&mut self.kept));
        let depths: Vec<u16> = self.waiting.iter().map(|node| node.depth).collect();
        Waiting::sorted(&depths, self.bound)
    }

    fn open(&mut self, places: &[u32]) {
        places.iter().for_each(|&place| self.kernel.take_back(&self.waiting[place as usize]));
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node<C, P, V>>()
    }
}
