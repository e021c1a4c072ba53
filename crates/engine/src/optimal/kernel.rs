//! The inner loop: a depth-first search that expands a batch of nodes at a time.
//!
//! A node's *slack* in a view is half of what the bound leaves after its depth and that view's sum.
//! A move keeps it or lowers it by one, and a node is cut once any slack is below the margin.
//! Each stage loops over the whole batch without branching on table entries, so that cache misses
//! overlap. A child is first looked up in its parent's tightest view alone, which cuts most; only
//! the survivors are copied and looked up in the other views.

#![allow(unsafe_code)]

use super::automaton::{Automaton, Edge};
use super::lanes::{Lanes, prefetch};
use super::layout::{Layout, Lookup, Step};
use super::position::Position;

const BATCH: usize = 32;
const CHILDREN: usize = 4 * BATCH;
/// A node remembers this many moves from the kernel's root.
pub(super) const REMEMBERED: usize = 32;
/// Once a node is tight, views with this much more slack are given up for its subtree.
const GIVE_UP_AT: i8 = 3;
/// The slack of a view that is given up. Its parts go stale, and are never read again.
const GIVEN_UP: i8 = i8::MAX;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Node<const CELLS: usize, const PARTS: usize, const VIEWS: usize> {
    parts: [u64; PARTS],
    path: u64,
    edge: Edge,
    depth: u16,
    slack: [i8; VIEWS],
    labels: [u8; CELLS],
}

/// A node as the rest of the search sees it.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// The first `REMEMBERED` moves, two bits each from the lowest.
    pub path: u64,
    pub depth: usize,
    pub slack: i8,
}

#[derive(Clone, Copy, Default)]
struct Parent {
    slot: u32,
    lead: u8,
    /// Whether the lead view has slack to spare.
    roomy: bool,
    parts_in_use: u64,
}

/// What one depth allows.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub margin: i8,
    /// What a move from this depth is multiplied by to enter `path`.
    pub path_weight: u64,
}

/// A depth-first search in progress. It runs on a thread's stack of nodes.
pub(super) trait Search {
    /// Expands about `nodes` nodes, or fewer if it runs out or reaches the last level.
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> (u64, u64);

    /// Takes the nodes that `wanted` picks off the stack.
    fn shed(&mut self, wanted: &mut dyn FnMut(Trace) -> bool);

    fn is_done(&self) -> bool;
}

pub(super) struct Kernel<
    'a,
    L,
    const CELLS: usize,
    const PARTS: usize,
    const VIEWS: usize,
    const PASSED: usize,
> {
    lanes: L,
    layout: &'a Layout,
    automaton: &'a Automaton,
    /// From the root's depth to the bound.
    levels: &'a [Level],
    pool: Vec<Node<CELLS, PARTS, VIEWS>>,
    /// Each slot of the pool is in one of these two, between batches.
    stack: Vec<u32>,
    free: Vec<u32>,
    others: Vec<(Lookup, u32, u32)>,
}

impl<'a, L: Lanes, const CELLS: usize, const PARTS: usize, const VIEWS: usize, const PASSED: usize>
    Kernel<'a, L, CELLS, PARTS, VIEWS, PASSED>
{
    /// The root is within the bound and short of it.
    pub fn new(lanes: L, root: &Position<'a>, levels: &'a [Level]) -> Self {
        let (layout, remaining) = (root.layout(), levels.len() - 1);
        assert!(
            layout.cells <= CELLS
                && layout.parts.len() <= PARTS
                && layout.views <= VIEWS
                && layout.passed <= PASSED
        );
        assert!((1..=usize::from(u16::MAX)).contains(&remaining));
        let slack = |view: usize| match root.totals().get(view) {
            Some(&total) => {
                i8::try_from((remaining - usize::from(total)) / 2).unwrap_or(GIVEN_UP).min(GIVEN_UP - 2)
            }
            None => GIVEN_UP,
        };
        let node = Node {
            parts: std::array::from_fn(|part| root.parts()[part]),
            path: 0,
            edge: root.edge(),
            depth: 0,
            slack: std::array::from_fn(slack),
            labels: std::array::from_fn(|cell| root.labels()[cell]),
        };
        let others = Vec::with_capacity(CHILDREN * VIEWS);
        Kernel {
            lanes,
            layout,
            automaton: root.automaton(),
            levels,
            pool: vec![node],
            stack: vec![0],
            free: vec![],
            others,
        }
    }

    fn trace(node: &Node<CELLS, PARTS, VIEWS>) -> Trace {
        Trace { path: node.path, depth: node.depth.into(), slack: node.slack.into_iter().min().unwrap_or(0) }
    }

    #[cold]
    fn grow(&mut self) {
        let slots = self.pool.len()..self.pool.len() + 2 * CHILDREN;
        self.pool.resize(slots.end, self.pool[0]);
        self.free.splice(..0, slots.rev().map(|slot| slot as u32));
        self.free.reserve(self.pool.len() + 1 - self.free.len());
        self.stack.reserve(self.pool.len() + 1 - self.stack.len());
    }

    #[inline(always)]
    pub fn run(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> (u64, u64) {
        let (mut generated, mut expanded) = (0, 0);
        while !self.stack.is_empty() && solutions.is_empty() && generated < nodes {
            if self.free.len() < CHILDREN {
                self.grow();
            }
            expanded += self.stack.len().min(BATCH) as u64;
            // SAFETY: there are enough free slots, and `grow` leaves room in both lists for all slots and one more.
            generated += unsafe { self.expand_batch(solutions) } as u64;
        }
        (generated, expanded)
    }

    /// The tile that a step moves, and those that it passes.
    #[inline(always)]
    unsafe fn tiles(node: &Node<CELLS, PARTS, VIEWS>, step: &Step) -> (usize, [usize; PASSED]) {
        // SAFETY: a step's cells are on the board.
        let label = |cell: u8| usize::from(*unsafe { node.labels.get_unchecked(usize::from(cell)) });
        (label(step.from), std::array::from_fn(|index| label(step.passed[index])))
    }

    /// Chooses the view that a node's children try first, and gives up those that are too slack to matter.
    #[inline(always)]
    fn prepare(&self, node: &mut Node<CELLS, PARTS, VIEWS>, slot: u32, margin: i8) -> Parent {
        let tight = self.lanes.below(&node.slack, margin + 1);
        if VIEWS <= 2 {
            return Parent { slot, lead: u8::from(tight == 2), roomy: tight == 0, parts_in_use: u64::MAX };
        }
        let cutoff = if tight == 0 { GIVEN_UP - 1 } else { margin + GIVE_UP_AT };
        let kept = self.lanes.below(&node.slack, cutoff);
        node.slack = node.slack.map(|slack| if slack < cutoff { slack } else { GIVEN_UP });
        let parts = |byte: usize| self.layout.parts_in[byte][(kept >> (8 * byte)) as usize % 256];
        let lead = if tight == 0 { kept } else { tight }.trailing_zeros() as u8;
        Parent {
            slot,
            lead,
            roomy: tight == 0,
            parts_in_use: (0..VIEWS / 8).fold(0, |all, byte| all | parts(byte)),
        }
    }

    /// Takes a look-up's result into a node.
    #[inline(always)]
    unsafe fn settle(&self, node: &mut Node<CELLS, PARTS, VIEWS>, part: usize, (state, rose): (u64, bool)) {
        // SAFETY: the part is one of the layout's, which has at most `PARTS`.
        let (slot, views) =
            unsafe { (node.parts.get_unchecked_mut(part), &self.layout.parts.get_unchecked(part).views) };
        *slot = state;
        let mask = -i8::from(rose);
        node.slack = std::array::from_fn(|view| node.slack[view].wrapping_sub(views[view] & mask));
    }

    /// Replaces the top nodes of the stack by their children, and returns how many it looked up.
    ///
    /// Slots index the pool; a node on the stack is short of the last level and has a view that is not
    /// given up; its edge leaves the blank where it is; and the parts of such views are up to date.
    #[inline(always)]
    unsafe fn expand_batch(&mut self, solutions: &mut Vec<Trace>) -> usize {
        use std::mem::MaybeUninit as Unset;
        let (layout, pool, levels) = (self.layout, self.pool.as_mut_ptr(), self.levels);
        let mut parents = [Unset::<Parent>::uninit(); BATCH];
        let mut edges = [Unset::<Edge>::uninit(); CHILDREN + 4];
        let mut owners = [Unset::<u8>::uninit(); CHILDREN + 4];
        let mut leads = [Unset::<Lookup>::uninit(); CHILDREN];
        let mut survivors = [Unset::<u8>::uninit(); CHILDREN + 1];
        let mut children = [Unset::<u32>::uninit(); CHILDREN];
        // SAFETY: the invariants above hold for each node read, and are restored for each node pushed.
        // Each scratch array is read only below the count of what was written to it.
        unsafe {
            let batch = self.stack.len().min(BATCH);
            let mut top = self.stack.len() - batch;
            let mut count = 0;
            for (index, parent) in parents.iter_mut().enumerate().take(batch) {
                let slot = *self.stack.get_unchecked(top + index);
                let node = &mut *pool.add(slot as usize);
                parent.write(self.prepare(
                    node,
                    slot,
                    levels.get_unchecked(usize::from(node.depth) + 1).margin,
                ));
                let after = self.automaton.edges().as_ptr().add(node.edge.offset());
                edges.as_mut_ptr().add(count).cast::<Edge>().copy_from_nonoverlapping(after, 4);
                owners.as_mut_ptr().add(count).write_bytes(index as u8, 4);
                count += node.edge.count();
            }
            let candidate = |index: usize| {
                let parent = parents
                    .get_unchecked(usize::from(owners.get_unchecked(index).assume_init()))
                    .assume_init_ref();
                let edge = edges.get_unchecked(index).assume_init();
                (parent, &*pool.add(parent.slot as usize), edge, &layout.steps[edge.step()])
            };
            let part_of = |view: u8, tile: usize| {
                usize::from(*layout.part_of.get_unchecked(usize::from(view)).get_unchecked(tile))
            };

            for (index, lead) in leads.iter_mut().enumerate().take(count) {
                let (parent, node, _, step) = candidate(index);
                let (tile, passed) = Self::tiles(node, step);
                let part = part_of(parent.lead, tile);
                lead.write(layout.locate(
                    layout.parts.get_unchecked(part),
                    *node.parts.get_unchecked(part),
                    step,
                    tile,
                    passed,
                ));
            }

            let mut survived = 0;
            for (index, lead) in leads.iter().enumerate().take(count) {
                survivors.get_unchecked_mut(survived).write(index as u8);
                survived += usize::from(candidate(index).0.roomy | !lead.assume_init().finish().1);
            }

            let (others, mut pending) = (self.others.as_mut_ptr(), 0);
            let mut free = self.free.len();
            for (child, index) in children.iter_mut().zip(&survivors).take(survived) {
                let index = usize::from(index.assume_init());
                let (parent, node, edge, step) = candidate(index);
                let (tile, passed) = Self::tiles(node, step);
                free -= 1;
                let slot = *child.write(*self.free.get_unchecked(free));
                let child = &mut *pool.add(slot as usize);
                *child = *node;
                *child.labels.get_unchecked_mut(usize::from(step.from)) =
                    *node.labels.get_unchecked(usize::from(step.to));
                *child.labels.get_unchecked_mut(usize::from(step.to)) = tile as u8;
                child.path = node.path
                    | (edge.direction() as u64 * levels.get_unchecked(usize::from(node.depth)).path_weight);
                (child.edge, child.depth) = (edge, node.depth + 1);
                prefetch(self.automaton.edges().as_ptr().add(edge.offset()));
                let lead = part_of(parent.lead, tile);
                self.settle(child, lead, leads.get_unchecked(index).assume_init().finish());
                let mut look_up = |part: usize, counts: bool| {
                    let lookup = layout.locate(
                        layout.parts.get_unchecked(part),
                        *node.parts.get_unchecked(part),
                        step,
                        tile,
                        passed,
                    );
                    others.add(pending).write((lookup, slot, part as u32));
                    pending += usize::from(counts);
                };
                if VIEWS == 2 {
                    let part = part_of(parent.lead ^ 1, tile);
                    look_up(part, part != lead);
                } else if VIEWS > 2 {
                    let mut parts =
                        layout.parts_with.get_unchecked(tile) & parent.parts_in_use & !(1 << lead);
                    while parts != 0 {
                        look_up(parts.trailing_zeros() as usize, true);
                        parts &= parts - 1;
                    }
                }
            }

            for &(lookup, slot, part) in std::slice::from_raw_parts(others, pending) {
                self.settle(&mut *pool.add(slot as usize), part as usize, lookup.finish());
            }

            let (stack, free_list) = (self.stack.as_mut_ptr(), self.free.as_mut_ptr());
            for slot in children.iter().take(survived).map(|slot| slot.assume_init()) {
                let child = &*pool.add(slot as usize);
                let mut alive =
                    self.lanes.below(&child.slack, levels.get_unchecked(usize::from(child.depth)).margin)
                        == 0;
                if usize::from(child.depth) + 1 == levels.len() && std::mem::take(&mut alive) {
                    solutions.push(Self::trace(child));
                }
                stack.add(top).write(slot);
                free_list.add(free).write(slot);
                (top, free) = (top + usize::from(alive), free + usize::from(!alive));
            }
            for (index, parent) in parents.iter().enumerate().take(batch) {
                free_list.add(free + index).write(parent.assume_init_ref().slot);
            }
            self.stack.set_len(top);
            self.free.set_len(free + batch);
            count
        }
    }
}

impl<L: Lanes, const CELLS: usize, const PARTS: usize, const VIEWS: usize, const PASSED: usize> Search
    for Kernel<'_, L, CELLS, PARTS, VIEWS, PASSED>
{
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> (u64, u64) {
        self.lanes.enable(
            #[inline(always)]
            || self.run(nodes, solutions),
        )
    }

    fn shed(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        self.free.extend(self.stack.extract_if(.., |slot| wanted(Self::trace(&self.pool[*slot as usize]))));
    }

    fn is_done(&self) -> bool {
        self.stack.is_empty()
    }
}

/// The smallest kernel that holds a position.
pub(super) fn start<'a, L: Lanes + 'a>(
    lanes: L,
    root: &Position<'a>,
    levels: &'a [Level],
) -> Box<dyn Search + 'a> {
    let layout = root.layout();
    match (layout.cells, layout.parts.len(), layout.views) {
        (..=16, ..=4, ..=2) => Box::new(Kernel::<L, 16, 4, 2, 3>::new(lanes, root, levels)),
        (..=16, ..=16, 3..=16) => Box::new(Kernel::<L, 16, 16, 16, 3>::new(lanes, root, levels)),
        (_, ..=10, ..=2) => Box::new(Kernel::<L, 25, 10, 2, 4>::new(lanes, root, levels)),
        (_, ..=31, _) => Box::new(Kernel::<L, 25, 31, 32, 4>::new(lanes, root, levels)),
        _ => Box::new(Kernel::<L, 25, 64, 32, 4>::new(lanes, root, levels)),
    }
}
