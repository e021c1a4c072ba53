//! The scalar kernel: a depth-first search that expands a batch of nodes at a time.
//!
//! Each stage is a short loop over the whole batch that does not branch on table entries, so that
//! cache misses overlap. A child is first looked up in its parent's tightest view alone, which cuts
//! most; only the survivors are looked up in the other views.
//!
//! The stages are unsafe, and rest on these invariants. Each slot of the pool is on the stack or free.
//! A node on the stack is short of the last level; its edge leaves the blank where it is; it has a
//! view that is not dropped; and the parts of all such views are up to date.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::rc::Rc;

use crate::automaton::Edge;
use crate::lanes::{InstructionSet, Lanes};
use crate::layout::{Layout, Lookup, Mover, SLOTS, Step};
use crate::node::{DROPPED, Node, Trace};
use crate::position::Position;
use crate::prefetch::prefetch;
use crate::search::{DepthFirst, Level, Work};

const BATCH: usize = 32;
const CHILDREN: usize = 4 * BATCH;
/// Once a node is tight, views with this much more slack are dropped for its subtree.
const DROP_AT: i8 = 2;

/// Evaluates an expression with the smallest kernel that holds a position.
macro_rules! with_kernel {
    ($lanes:expr, $root:expr, $levels:expr, |$kernel:ident| $body:expr) => {{
        use $crate::catalogue::{MAX_PARTS, MAX_VIEWS};
        macro_rules! sized {
            ($cells:expr, $parts:expr, $views:expr, $passed:expr) => {{
                let $kernel = ScalarKernel::<_, $cells, $parts, $views, $passed>::new($lanes, $root, $levels);
                $body
            }};
        }
        match ($root.layout().cells, $root.layout().parts, $root.layout().views) {
            (..=16, ..=4, 2) => sized!(16, 4, 2, 3),
            (_, ..=10, 2) => sized!(25, 10, 2, 4),
            (_, ..=32, _) => sized!(25, 32, MAX_VIEWS, 4),
            _ => sized!(25, MAX_PARTS, MAX_VIEWS, 4),
        }
    }};
}
pub(crate) use with_kernel;

pub(crate) fn depth_first<'a, L: Lanes + 'a>(
    lanes: L,
    root: &Position<'a>,
    levels: Rc<[Level]>,
) -> Box<dyn DepthFirst + 'a> {
    with_kernel!(lanes, root, levels, |kernel| Box::new(kernel))
}

/// A node of the batch.
struct Parent<N> {
    node: *mut N,
    /// The movers of the view that its children try first.
    lead: *const [*const Mover; SLOTS],
    /// With two views, the other's movers.
    other: *const [*const Mover; SLOTS],
    /// With more, the parts of those that are not dropped.
    parts_in_use: u64,
    /// 1 if the lead view has slack to spare.
    roomy: u64,
}

/// Room for a batch's work. Each array is read only below the count of what a stage wrote to it.
struct Scratch<N> {
    parents: [MaybeUninit<Parent<N>>; BATCH],
    /// Each child's edge and parent.
    edges: [MaybeUninit<Edge>; CHILDREN + 4],
    owners: [MaybeUninit<u8>; CHILDREN + 4],
    leads: [MaybeUninit<Lookup>; CHILDREN],
    /// The children that the lead view lets pass.
    survivors: [MaybeUninit<u8>; CHILDREN + 1],
    children: [MaybeUninit<u32>; CHILDREN],
}

pub(crate) struct ScalarKernel<
    'a,
    L,
    const CELLS: usize,
    const PARTS: usize,
    const VIEWS: usize,
    const PASSED: usize,
> {
    lanes: L,
    layout: &'a Layout,
    edges: &'a [Edge],
    /// From the root's depth to the bound.
    levels: Rc<[Level]>,
    pool: Vec<Node<CELLS, PARTS, VIEWS>>,
    stack: Vec<u32>,
    free: Vec<u32>,
    /// The look-ups in views other than the lead, and the slots of their nodes.
    others: Vec<Lookup>,
    other_slots: Vec<u32>,
}

impl<L: Lanes, const CELLS: usize, const PARTS: usize, const VIEWS: usize, const PASSED: usize> DepthFirst
    for ScalarKernel<'_, L, CELLS, PARTS, VIEWS, PASSED>
{
    fn advance(&mut self, nodes: u64, solutions: &mut Vec<Trace>) -> Work {
        // SAFETY: the scratch is made of `MaybeUninit`s.
        let mut scratch = unsafe { MaybeUninit::<Scratch<_>>::uninit().assume_init() };
        let mut work = Work::default();
        while !self.stack.is_empty() && solutions.is_empty() && work.generated < nodes {
            if self.free.len() < CHILDREN {
                self.grow();
            }
            let (lanes, batch, scratch) = (self.lanes, self.stack.len().min(BATCH), &mut scratch);
            // SAFETY: each stage gets what the one before it left. There is a free slot for each
            // child, and `grow` leaves room in both lists for all slots and one more.
            unsafe {
                let children = lanes.enable(
                    #[inline(always)]
                    || self.take_batch(scratch, batch),
                );
                lanes.enable(
                    #[inline(always)]
                    || self.look_up_leads(scratch, children),
                );
                let survivors = lanes.enable(
                    #[inline(always)]
                    || Self::sift(scratch, children),
                );
                if VIEWS == 2 {
                    lanes.enable(
                        #[inline(always)]
                        || self.look_up_seconds(scratch, survivors),
                    );
                    lanes.enable(
                        #[inline(always)]
                        || self.push_pairs(scratch, survivors, solutions),
                    );
                } else {
                    lanes.enable(
                        #[inline(always)]
                        || self.look_up_others(scratch, survivors),
                    );
                    lanes.enable(
                        #[inline(always)]
                        || self.push_children(scratch, survivors, solutions),
                    );
                }
                let slot = |parent: &MaybeUninit<Parent<Node<CELLS, PARTS, VIEWS>>>| {
                    parent.assume_init_ref().node.cast_const().offset_from(self.pool.as_ptr()) as u32
                };
                self.free.extend(scratch.parents[..batch].iter().map(slot));
                work += Work { generated: children as u64, expanded: batch as u64 };
            }
        }
        work
    }

    fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        self.free.extend(self.stack.extract_if(.., |slot| wanted(self.pool[*slot as usize].trace())));
    }

    fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    fn instructions(&self) -> InstructionSet {
        L::INSTRUCTIONS
    }
}

// Each stage's safety condition is the module's invariants, and that the stage before it has just run.
// Borrows through raw pointers are spelled out, as the compiler asks.
#[allow(unsafe_op_in_unsafe_fn, clippy::needless_borrow)]
impl<'a, L: Lanes, const CELLS: usize, const PARTS: usize, const VIEWS: usize, const PASSED: usize>
    ScalarKernel<'a, L, CELLS, PARTS, VIEWS, PASSED>
{
    pub fn new(lanes: L, root: &Position<'a>, levels: Rc<[Level]>) -> Self {
        let (layout, remaining) = (root.layout(), levels.len() - 1);
        assert!(
            layout.cells <= CELLS
                && layout.parts <= PARTS
                && layout.views <= VIEWS
                && layout.passed <= PASSED
        );
        assert!((root.estimate().max(1)..=usize::from(u16::MAX)).contains(&remaining));
        ScalarKernel {
            lanes,
            layout,
            edges: root.automaton().edges(),
            levels,
            pool: vec![Node::root(root, remaining)],
            stack: vec![0],
            free: Vec::new(),
            others: Vec::with_capacity(CHILDREN * layout.views),
            other_slots: Vec::with_capacity(CHILDREN * layout.views),
        }
    }

    /// Takes the nodes that `take` accepts, among the `newest` on the stack.
    pub fn hand_over(&mut self, newest: usize, mut take: impl FnMut(&Node<CELLS, PARTS, VIEWS>) -> bool) {
        let older = self.stack.len().saturating_sub(newest);
        self.free.extend(self.stack.extract_if(older.., |slot| take(&self.pool[*slot as usize])));
    }

    /// Puts back a node that this kernel handed over.
    pub fn take_back(&mut self, node: &Node<CELLS, PARTS, VIEWS>) {
        if self.free.is_empty() {
            self.grow();
        }
        self.stack.extend(self.free.pop().inspect(|&slot| self.pool[slot as usize] = *node));
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &Node<CELLS, PARTS, VIEWS>> {
        self.stack.iter().map(|&slot| &self.pool[slot as usize])
    }

    #[cold]
    fn grow(&mut self) {
        let slots = self.pool.len()..self.pool.len() + 2 * CHILDREN;
        self.pool.resize(slots.end, self.pool[0]);
        self.free.splice(..0, slots.rev().map(|slot| slot as u32));
        self.free.reserve(self.pool.len() + 1 - self.free.len());
        self.stack.reserve(self.pool.len() + 1 - self.stack.len());
    }

    /// Pops the batch, chooses each node's lead view, and lists the moves. Returns their number.
    #[inline(always)]
    unsafe fn take_batch(&mut self, scratch: &mut Scratch<Node<CELLS, PARTS, VIEWS>>, batch: usize) -> usize {
        let (layout, pool, below) = (self.layout, self.pool.as_mut_ptr(), self.stack.len() - batch);
        let mut count = 0;
        for (index, (&slot, parent)) in self.stack[below..].iter().zip(&mut scratch.parents).enumerate() {
            let node = pool.add(slot as usize);
            let (slack, edge) = ((*node).slack, (*node).edge);
            let margin = self.levels.get_unchecked(usize::from((*node).depth) + 1).margin;
            let (lead, roomy, mut parts_in_use);
            if VIEWS == 2 {
                (lead, roomy, parts_in_use) =
                    (usize::from(slack[1] < slack[0]), slack[0].min(slack[1]) > margin, 0);
            } else {
                let tight = self.lanes.below(&slack, margin + 1);
                let cutoff = if tight == 0 { DROPPED - 1 } else { margin + DROP_AT };
                let kept = self.lanes.below(&slack, cutoff);
                for slack in &mut (*node).slack {
                    *slack = if *slack < cutoff { *slack } else { DROPPED };
                }
                (lead, roomy, parts_in_use) =
                    (if tight == 0 { kept } else { tight }.trailing_zeros() as usize, tight == 0, 0);
                (0..VIEWS / 8).for_each(|byte| {
                    parts_in_use |= layout.parts_in[byte][(kept >> (8 * byte)) as usize % 256]
                });
            }
            let movers = |view| layout.by_view.as_ptr().add(view);
            parent.write(Parent {
                node,
                lead: movers(lead),
                other: movers(lead ^ 1),
                parts_in_use,
                roomy: roomy.into(),
            });
            scratch
                .edges
                .as_mut_ptr()
                .add(count)
                .cast::<Edge>()
                .copy_from_nonoverlapping(self.edges.as_ptr().add(edge.offset()), 4);
            scratch.owners.as_mut_ptr().add(count).write_bytes(index as u8, 4);
            count += edge.count();
        }
        self.stack.set_len(below);
        count
    }

    /// A child's parent, edge and step, the tile that moves, and the tiles that it passes.
    #[inline(always)]
    #[allow(clippy::type_complexity)]
    unsafe fn child(
        layout: &Layout,
        scratch: *const Scratch<Node<CELLS, PARTS, VIEWS>>,
        index: usize,
    ) -> (&Parent<Node<CELLS, PARTS, VIEWS>>, Edge, &Step, usize, [usize; PASSED]) {
        let owner = usize::from((&(*scratch).owners).get_unchecked(index).assume_init());
        let parent = (&(*scratch).parents).get_unchecked(owner).assume_init_ref();
        let edge = (&(*scratch).edges).get_unchecked(index).assume_init();
        let step = &layout.steps[edge.step()];
        let label = |cell: u8| usize::from(*(&(*parent.node).labels).get_unchecked(usize::from(cell)));
        (parent, edge, step, label(step.from), std::array::from_fn(|index| label(step.passed[index])))
    }

    #[inline(always)]
    unsafe fn locate(layout: &Layout, lookups: *mut Lookup, count: usize) {
        let lookups = std::slice::from_raw_parts_mut(lookups, count);
        lookups.iter_mut().for_each(|lookup| lookup.locate());
        layout.fetch(lookups.iter_mut());
    }

    #[inline(always)]
    unsafe fn look_up_leads(&self, scratch: *mut Scratch<Node<CELLS, PARTS, VIEWS>>, children: usize) {
        let (layout, leads) = (self.layout, (&raw mut (*scratch).leads).cast::<Lookup>());
        for index in 0..children {
            let (parent, _, step, tile, passed) = Self::child(layout, scratch, index);
            let mover = *(&*parent.lead).get_unchecked(tile);
            leads.add(index).write(layout.begin::<CELLS, PASSED>(mover, &(*parent.node).parts, step, passed));
        }
        Self::locate(layout, leads, children);
    }

    /// Lists the children that the lead view lets pass, and returns their number.
    #[inline(always)]
    unsafe fn sift(scratch: &mut Scratch<Node<CELLS, PARTS, VIEWS>>, children: usize) -> usize {
        let mut count = 0;
        for (index, (lead, owner)) in
            scratch.leads.get_unchecked(..children).iter().zip(&scratch.owners).enumerate()
        {
            let parent = scratch.parents.get_unchecked(usize::from(owner.assume_init())).assume_init_ref();
            scratch.survivors.get_unchecked_mut(count).write(index as u8);
            count += (lead.assume_init_ref().fell() | parent.roomy) as usize;
        }
        count
    }

    /// Makes `child` of its parent, but for its parts and slack.
    #[inline(always)]
    unsafe fn make_move(
        &self,
        parent: *const Node<CELLS, PARTS, VIEWS>,
        child: *mut Node<CELLS, PARTS, VIEWS>,
        edge: Edge,
        step: &Step,
    ) {
        child.copy_from_nonoverlapping(parent, 1);
        let (parent, child, from, to) = (&*parent, &mut *child, usize::from(step.from), usize::from(step.to));
        *child.labels.get_unchecked_mut(from) = *parent.labels.get_unchecked(to);
        *child.labels.get_unchecked_mut(to) = *parent.labels.get_unchecked(from);
        child.path = parent.path
            | (u64::from(step.direction) * self.levels.get_unchecked(usize::from(parent.depth)).path_weight);
        (child.edge, child.depth) = (edge, parent.depth + 1);
        prefetch(self.edges.as_ptr().add(edge.offset()));
    }

    /// With two views: looks the survivors up in the second.
    #[inline(always)]
    unsafe fn look_up_seconds(&mut self, scratch: &Scratch<Node<CELLS, PARTS, VIEWS>>, survivors: usize) {
        let (layout, seconds) = (self.layout, self.others.as_mut_ptr());
        for (place, index) in scratch.survivors.get_unchecked(..survivors).iter().enumerate() {
            let (parent, _, step, tile, passed) = Self::child(layout, scratch, index.assume_init().into());
            let mover = *(&*parent.other).get_unchecked(tile);
            seconds.add(place).write(layout.begin::<CELLS, PASSED>(
                mover,
                &(*parent.node).parts,
                step,
                passed,
            ));
        }
        Self::locate(layout, seconds, survivors);
    }

    /// With two views: makes each survivor in the next free slot, and keeps those within the bound.
    #[inline(always)]
    unsafe fn push_pairs(
        &mut self,
        scratch: &Scratch<Node<CELLS, PARTS, VIEWS>>,
        survivors: usize,
        solutions: &mut Vec<Trace>,
    ) {
        let (pool, stack, free) =
            (self.pool.as_mut_ptr(), self.stack.as_mut_ptr_range().end, self.free.as_ptr_range().end);
        let (seconds, mut kept) = (self.others.as_ptr(), 0);
        for (place, index) in scratch.survivors.get_unchecked(..survivors).iter().enumerate() {
            let index = usize::from(index.assume_init());
            let (parent, edge, step, ..) = Self::child(self.layout, scratch, index);
            let slot = *free.sub(kept + 1);
            let (node, child) = (&*parent.node, pool.add(slot as usize));
            self.make_move(node, child, edge, step);
            // Both slacks as one number. A part of both views is looked up twice but counts once.
            let mut risen = 0;
            for lookup in [scratch.leads.get_unchecked(index).assume_init_ref(), &*seconds.add(place)] {
                let (mover, fell) = (&*lookup.mover, lookup.fell());
                *(&mut (*child).parts).get_unchecked_mut(usize::from(mover.part)) = lookup.state(fell);
                risen |= mover.views.as_ptr().cast::<u16>().read() & (fell as u16).wrapping_sub(1);
            }
            // The top bit of each byte absorbs its borrow, and stays set if the slack is within the margin.
            let slack = node.slack.as_ptr().cast::<u16>().read();
            (&raw mut (*child).slack).cast::<u16>().write(slack.wrapping_sub(risen));
            let margin = self.levels.get_unchecked(usize::from(node.depth) + 1).margin as u16;
            let mut alive = ((slack | 0x8080) - risen - margin * 0x0101) & 0x8080 == 0x8080;
            if usize::from(node.depth) + 2 == self.levels.len() && std::mem::take(&mut alive) {
                solutions.push((*child).trace());
            }
            stack.add(kept).write(slot);
            kept += usize::from(alive);
        }
        self.stack.set_len(self.stack.len() + kept);
        self.free.set_len(self.free.len() - kept);
    }

    /// Takes a look-up's result into a node.
    #[inline(always)]
    unsafe fn settle(node: &mut Node<CELLS, PARTS, VIEWS>, lookup: &Lookup) {
        let (mover, fell) = (&*lookup.mover, lookup.fell());
        *node.parts.get_unchecked_mut(usize::from(mover.part)) = lookup.state(fell);
        let rose = (fell as i8).wrapping_sub(1);
        for view in 0..VIEWS {
            node.slack[view] = node.slack[view].wrapping_sub(mover.views[view] & rose);
        }
    }

    /// Makes each survivor in a slot of its own, and looks it up in the other parts that are in use.
    #[inline(always)]
    unsafe fn look_up_others(&mut self, scratch: &mut Scratch<Node<CELLS, PARTS, VIEWS>>, survivors: usize) {
        let (layout, pool, free) = (self.layout, self.pool.as_mut_ptr(), self.free.len() - survivors);
        let (others, slots, mut count) = (self.others.as_mut_ptr(), self.other_slots.as_mut_ptr(), 0);
        for place in 0..survivors {
            let index = usize::from(scratch.survivors.get_unchecked(place).assume_init());
            let slot =
                *scratch.children.get_unchecked_mut(place).write(*self.free.get_unchecked(free + place));
            let (parent, edge, step, tile, passed) = Self::child(layout, scratch, index);
            let (child, lead) =
                (pool.add(slot as usize), scratch.leads.get_unchecked(index).assume_init_ref());
            self.make_move(parent.node, child, edge, step);
            Self::settle(&mut *child, lead);
            let mut parts =
                layout.parts_with.get_unchecked(tile) & parent.parts_in_use & !(1 << (*lead.mover).part);
            while parts != 0 {
                let mover =
                    *layout.by_part.get_unchecked(tile).get_unchecked(parts.trailing_zeros() as usize);
                others.add(count).write(layout.begin::<CELLS, PASSED>(
                    mover,
                    &(*parent.node).parts,
                    step,
                    passed,
                ));
                slots.add(count).write(slot);
                (parts, count) = (parts & (parts - 1), count + 1);
            }
        }
        Self::locate(layout, others, count);
        self.others.set_len(count);
        self.other_slots.set_len(count);
        self.free.set_len(free);
    }

    /// Keeps the survivors that are within the bound in every view.
    #[inline(always)]
    unsafe fn push_children(
        &mut self,
        scratch: &Scratch<Node<CELLS, PARTS, VIEWS>>,
        survivors: usize,
        solutions: &mut Vec<Trace>,
    ) {
        let pool = self.pool.as_mut_ptr();
        for (lookup, &slot) in self.others.iter().zip(&self.other_slots) {
            Self::settle(&mut *pool.add(slot as usize), lookup);
        }
        let (stack, free, mut kept) =
            (self.stack.as_mut_ptr_range().end, self.free.as_mut_ptr_range().end, 0);
        for (place, slot) in
            scratch.children.get_unchecked(..survivors).iter().map(|slot| slot.assume_init()).enumerate()
        {
            let child = &*pool.add(slot as usize);
            let mut alive =
                self.lanes.below(&child.slack, self.levels.get_unchecked(usize::from(child.depth)).margin)
                    == 0;
            if usize::from(child.depth) + 1 == self.levels.len() && std::mem::take(&mut alive) {
                solutions.push(child.trace());
            }
            stack.add(kept).write(slot);
            free.add(place - kept).write(slot);
            kept += usize::from(alive);
        }
        self.stack.set_len(self.stack.len() + kept);
        self.free.set_len(self.free.len() + survivors - kept);
    }
}
