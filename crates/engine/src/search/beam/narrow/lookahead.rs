//! A beam of tens of paths that looks a fixed number of moves ahead, for millions of moves.
//!
//! A path is one word, and one grid walks from each to the next. Of the paths that a score puts in one class,
//! only the best survives, as in the Viterbi algorithm. So a narrow layer still holds many different futures.

use std::hint::select_unpredictable;

use taquin_pdb::internal::Pauses;
use taquin_state::Move;

use super::grid::Grid;
use crate::runtime::Deadline;

/// A path holds at most this many moves. Then the leader's oldest few are settled, and paths without them end.
const HORIZON: u32 = 31;
const SETTLED_AT_ONCE: u32 = 4;
/// The rank of a path that has ended.
const ENDED: i32 = i32::MAX;
/// Few classes share a slot in a table of this many for each path of a layer.
const SLOTS_PER_PATH: usize = 64;
/// No rank is this far above the least.
const WIDEST_MARGIN: f32 = 1e6;
/// The margin changes by this share of a layer's relative miss of its width.
const STEERING: f32 = 0.2;
/// The nodes to expand between two pauses. Each takes as long as a few nodes of a proof.
const NODES_IN_PIECE: u64 = Pauses::PIECE / 4;
/// The moves that do not undo each move.
const ONWARD: [[Move; 3]; 4] = {
    use Move::{Down, Left, Right, Up};
    [[Up, Left, Right], [Up, Left, Down], [Up, Right, Down], [Left, Right, Down]]
};

/// The memory that a search of this width needs besides its grid.
pub fn bytes(width: usize) -> usize {
    width * (8 * SLOTS_PER_PATH + 32 * size_of::<Node>())
}

/// The end of a path.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Two bits a move, with the last lowest.
    pub path: u64,
    /// The sum of its moves' costs, less that of the last leader.
    cost: i32,
    pub progress: u16,
    slot: u16,
}

/// What a score makes of a move. Less is better.
pub struct Rating {
    pub cost: i32,
    /// A guess at the cost to come. It ranks the path, and is not passed on.
    pub outlook: i32,
    pub class: u32,
    /// The score's own count of what is done.
    pub progress: u16,
}

pub trait Score {
    /// Rates the blank's step onto the tile at `to`, unless that must stay. The grid is at the end of `parent`.
    fn rate(&self, grid: &Grid, parent: &Node, step: Move, to: usize) -> Option<Rating>;
}

/// The best path of a layer.
#[derive(Clone, Copy)]
pub struct Leader {
    /// The cost of all its moves, and its outlook.
    pub rank: i64,
    pub progress: u16,
    settled: usize,
    depth: u32,
    path: u64,
}

pub struct Lookahead {
    pub grid: Grid,
    /// The cost of each change of direction.
    turn: i32,
    width: usize,
    /// The moves that all paths begin with, and the number after them.
    pub settled: Vec<Move>,
    depth: u32,
    /// Paths with a common start are together. The grid is at the first.
    nodes: Vec<Node>,
    children: Vec<Node>,
    ranks: Vec<i32>,
    /// The best rank in each slot of classes. Between layers, all are `ENDED`.
    slots: Vec<i32>,
    /// How far above the least rank a path survives. It is steered to give layers their width, which spares a sort.
    margin: f32,
    leader_cost: i64,
    pub expanded: u64,
    /// That count at the last pause.
    paused_at: u64,
}

impl Lookahead {
    /// The first move does not undo `last`. A layer has about `width` paths, and at most twice that.
    pub fn new(grid: Grid, last: Move, progress: u16, turn: i32, width: usize) -> Self {
        Lookahead {
            grid,
            turn,
            width,
            settled: Vec::new(),
            depth: 0,
            nodes: vec![Node { path: last as u64, progress, ..Node::default() }],
            children: Vec::new(),
            ranks: Vec::new(),
            slots: vec![ENDED; (width * SLOTS_PER_PATH).next_power_of_two().min(1 << u16::BITS)],
            margin: WIDEST_MARGIN,
            leader_cost: 0,
            expanded: 0,
            paused_at: 0,
        }
    }

    /// All the moves of a leader of this or an earlier layer.
    pub fn moves(&self, leader: &Leader) -> impl Iterator<Item = Move> {
        self.settled[..leader.settled].iter().copied().chain(last_moves(leader.path, leader.depth))
    }

    /// After each piece of work, it pauses and reads the clock.
    pub async fn may_go_on(&mut self, deadline: &Deadline, pauses: &Pauses) -> bool {
        if self.expanded - self.paused_at < NODES_IN_PIECE {
            return true;
        }
        pauses.after(3 * (self.expanded - std::mem::replace(&mut self.paused_at, self.expanded))).await;
        deadline.check().is_ok()
    }

    /// Makes the next layer, unless no path can go on.
    pub fn advance(&mut self, score: &impl Score) -> Option<Leader> {
        let walked = self.expand(score);
        let least = self.ranks.iter().copied().min().filter(|&least| least != ENDED)?;
        let best = self.children[self.ranks.iter().position(|&rank| rank == least)?];
        self.depth += 1;
        if self.depth == HORIZON {
            self.depth -= SETTLED_AT_ONCE;
            self.settled.extend(last_moves(best.path >> (2 * self.depth), SETTLED_AT_ONCE));
            for (rank, child) in self.ranks.iter_mut().zip(&self.children) {
                *rank = if (child.path ^ best.path) >> (2 * self.depth) == 0 { *rank } else { ENDED };
            }
        }
        self.select(least, best.cost);
        let first = self.nodes[0].path;
        walk(&mut self.grid, walked, first >> 2);
        self.grid.play(last_moves(first, 1));

        let rank = self.leader_cost + i64::from(least);
        self.leader_cost += i64::from(best.cost);
        let (settled, depth) = (self.settled.len(), self.depth);
        Some(Leader { rank, progress: best.progress, settled, depth, path: best.path })
    }

    /// Rates all children, and ends those that are not the best of their class. Returns the grid's path.
    #[inline(always)]
    fn expand(&mut self, score: &impl Score) -> u64 {
        let Lookahead { grid, nodes, children, ranks, slots, turn, .. } = self;
        self.expanded += nodes.len() as u64;
        children.resize(3 * nodes.len(), Node::default());
        ranks.clear();
        ranks.resize(children.len(), ENDED);
        let slot_shift = u32::BITS - slots.len().ilog2();
        let mut walked = nodes[0].path;
        for (parent, (children, ranks)) in nodes.iter().zip(children.chunks_mut(3).zip(ranks.chunks_mut(3))) {
            walk(grid, std::mem::replace(&mut walked, parent.path), parent.path);
            let last = parent.path as usize & 3;
            for (step, (child, rank)) in ONWARD[last].into_iter().zip(children.iter_mut().zip(ranks)) {
                let to = grid.after(grid.blank, step);
                if !grid.tiles[to].is_wall()
                    && let Some(rating) = score.rate(grid, parent, step, to)
                {
                    let cost = parent.cost + rating.cost + *turn * i32::from(step as usize != last);
                    let slot = (rating.class.wrapping_mul(0x9e37_79b1) >> slot_shift) as u16;
                    *child =
                        Node { path: parent.path << 2 | step as u64, cost, progress: rating.progress, slot };
                    *rank = cost + rating.outlook;
                    slots[usize::from(slot)] = slots[usize::from(slot)].min(*rank);
                }
            }
        }
        for (rank, child) in ranks.iter_mut().zip(children) {
            let best = &mut slots[usize::from(child.slot)];
            let is_best = *best == *rank;
            *rank = select_unpredictable(is_best, *rank, ENDED);
            *best = select_unpredictable(is_best, ENDED, *best);
        }
        walked
    }

    /// Makes a layer of the children within the margin. It begins where the grid is, at the last parent.
    #[inline(always)]
    fn select(&mut self, least: i32, origin: i32) {
        let width = self.width;
        self.nodes.resize(self.children.len(), Node::default());
        let kept = loop {
            let (nodes, cutoff, mut kept) = (&mut self.nodes[..], least + self.margin as i32, 0);
            for (child, &rank) in self.children.iter().zip(&self.ranks).rev() {
                nodes[kept] = Node { cost: child.cost.wrapping_sub(origin), ..*child };
                kept += usize::from(rank <= cutoff);
            }
            if kept <= 2 * width || cutoff == least {
                break kept.min(2 * width);
            }
            self.margin *= 0.75;
        };
        self.nodes.truncate(kept);
        self.margin =
            (self.margin * (1.0 + STEERING * (1.0 - kept as f32 / width as f32))).clamp(1.0, WIDEST_MARGIN);
    }
}

/// The last `count` moves of a path, in their order.
#[inline(always)]
fn last_moves(path: u64, count: u32) -> impl DoubleEndedIterator<Item = Move> {
    (0..count).rev().map(move |age| Move::ALL[(path >> (2 * age)) as usize & 3])
}

/// Takes the grid from the end of one path to the end of another of the same layer.
#[inline(always)]
fn walk(grid: &mut Grid, from: u64, to: u64) {
    // A child's path has lost its parent's oldest move.
    let differing = ((from ^ to) & u64::MAX >> 2).leading_zeros();
    let count = (u64::BITS - differing).div_ceil(2);
    grid.play(last_moves(!from, count).rev());
    grid.play(last_moves(to, count));
}
