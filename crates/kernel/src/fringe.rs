//! Fringe search (Björnsson et al., 2005): an iteration keeps the nodes that it cuts, and the next goes on
//! from them, the deepest first.

use std::rc::Rc;

use crate::lanes::Lanes;
use crate::node::{Node, Trace};
use crate::position::Position;
use crate::scalar::{ScalarKernel, with_kernel};
use crate::search::{DepthFirst, Level, Work};

/// How often one search can raise its bound.
pub(crate) const MOST_RISES: usize = 23;

/// A fringe search in progress.
pub struct Fringe<'a> {
    lists: Box<dyn NodeLists + 'a>,
    waiting: Waiting,
    rises: usize,
}

impl<'a> Fringe<'a> {
    pub(crate) fn new(lists: Box<dyn NodeLists + 'a>) -> Self {
        Fringe { lists, waiting: Waiting::default(), rises: 0 }
    }

    /// Expands a batch of nodes; `None` if the iteration is over. Once a call has not kept its cut
    /// nodes, later iterations are incomplete. `solutions` starts empty.
    pub fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> Option<Work> {
        assert!(solutions.is_empty());
        self.waiting.top_up(&mut *self.lists);
        (self.lists.open_count() > 0).then(|| self.lists.expand(keep, solutions))
    }

    /// Whether the bound can rise again.
    pub fn can_raise_bound(&self) -> bool {
        self.rises < MOST_RISES
    }

    /// Starts the next iteration, two moves further, when this one is over.
    pub fn raise_bound(&mut self) {
        assert!(self.can_raise_bound() && self.lists.open_count() == 0);
        self.rises += 1;
        self.waiting = self.lists.raise();
    }

    /// The memory that a kept node takes.
    pub fn node_bytes(&self) -> usize {
        self.lists.node_bytes()
    }
}

/// A kernel's way to hold the nodes. Those within the bound are *open*. Those just beyond it are *kept*,
/// and once the bound has risen they are *waiting* to be opened.
pub(crate) trait NodeLists {
    /// Expands a batch of open nodes.
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> Work;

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
pub(crate) struct Waiting {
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

    fn top_up(&mut self, lists: &mut dyn NodeLists) {
        let (wanted, waiting) = (Self::BATCH.saturating_sub(lists.open_count()), self.places.len());
        let wanted = wanted.min(waiting - self.unused);
        if wanted == 0 {
            return;
        }
        while self.starts.pop_if(|start| *start >= waiting).is_some() {}
        if lists.deepest() < self.starts.len() - 1 + Self::PROMISING {
            lists.open(&self.places[waiting - wanted..]);
            self.places.truncate(waiting - wanted);
        }
    }
}

/// The levels have no margins, and reach beyond any bound that the search can rise to.
pub(crate) fn scalar<'a, L: Lanes + 'a>(
    lanes: L,
    root: &Position<'a>,
    bound: usize,
    levels: Rc<[Level]>,
) -> Box<dyn NodeLists + 'a> {
    let floor = ((levels.len() - 1 - bound) / 2) as i8;
    with_kernel!(lanes, root, levels, |kernel| Box::new(ScalarLists {
        kernel,
        bound,
        floor,
        kept: Vec::new(),
        waiting: Vec::new()
    }))
}

/// The kernel's own bound is so far off that it cuts nothing.
struct ScalarLists<K, N> {
    kernel: K,
    bound: usize,
    /// The least slack of a node within `bound`.
    floor: i8,
    kept: Vec<N>,
    waiting: Vec<N>,
}

impl<L: Lanes, const C: usize, const P: usize, const V: usize, const N: usize> NodeLists
    for ScalarLists<ScalarKernel<'_, L, C, P, V, N>, Node<C, P, V>>
{
    fn expand(&mut self, keep: bool, solutions: &mut Vec<Trace>) -> Work {
        let work = self.kernel.advance(1, solutions);
        self.kernel.hand_over(work.generated as usize, |node| {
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
        self.bound += 2;
        self.floor -= 1;
        self.waiting = std::mem::take(&mut self.kept);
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
