//! One iteration of IDA* in the graph of lines.
//!
//! The search is depth-first over batches: a few hundred children are made, all their table reads are
//! started, and only then are the results used, so the cache misses overlap. A vertex carries each
//! view's *slack*, the steps away from the target that the bound still allows; a step that would make
//! any slack negative is cut. Colours hide differences, so a path that arrives is replayed on the board.
//!
//! Every thread walks the top of the tree in the same order, and claims subtrees by their number.

use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use taquin_pdb::internal::{complete, prefetch};
use taquin_pdb::multi_tile::{LineAutomaton, MAX_LINE, REFUSED, field};
use taquin_state::{Board, Move};

use super::oriented_board::{OrientedBoard, TABLES, VIEWS};
use crate::error::StopReason;
use crate::runtime::spawn;
use crate::search::context::{Context, Visit};
use crate::solution::Statistics;

const BATCH: usize = 192;
/// Subtrees are shared out at this depth, a few at a time.
const SPLIT_DEPTH: usize = 9;
const SPLIT_BATCH: usize = 16;
/// Vertices between two looks at the clock.
const CHECK_EVERY: u64 = 1 << 14;
const VERTICES_BETWEEN_PAUSES: u64 = 1 << 8;

/// The low bit of each view's byte.
const EACH: u32 = u32::from_le_bytes([1; VIEWS]);
/// Added to each slack, so that one which falls below zero shows in its own byte.
const GUARD: u32 = EACH << 7;

#[derive(Clone, Copy, Default)]
struct Vertex {
    strings: [u64; VIEWS],
    /// A byte for each view.
    slack: u32,
    /// A byte for each view: the cells of the line at which a step leads away from the target.
    away: u32,
    state: u32,
    /// Its place in the batch above.
    parent: u16,
    line: u8,
}

/// A step that the bound allows.
#[derive(Clone, Copy, Default)]
struct Pick {
    slack: u32,
    state: u32,
    parent: u16,
    cell: u8,
}

/// The search for the solutions of one orientation and one length.
pub(super) struct Iteration<'a> {
    pub context: &'a Context,
    pub board: &'a Board,
    pub oriented: &'a OrientedBoard<'a>,
    pub automaton: &'a LineAutomaton,
    /// At least 1, and no solution is shorter.
    pub length: usize,
}

/// Why a thread stops early.
enum Halt {
    /// No more solutions are wanted.
    Enough,
    Limit(StopReason),
}

/// A thread's work, and how it ended.
type Outcome = (Statistics, Result<(), Halt>);

#[derive(Default)]
struct Shared {
    tickets: AtomicUsize,
    halted: AtomicBool,
}

impl Iteration<'_> {
    /// Visits solutions on the calling thread, until `visit` breaks or there are no more.
    pub async fn run(
        &self,
        threads: usize,
        statistics: &mut Statistics,
        visit: &mut impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, StopReason> {
        let shared = &Shared::default();
        let mut outcomes = if threads > 1 { self.run_shared(threads, shared, visit) } else { Vec::new() };
        if outcomes.is_empty() {
            outcomes.push(self.work(shared, visit).await);
        }
        outcomes.iter().for_each(|(part, _)| statistics.absorb(*part));
        match outcomes.into_iter().find_map(|(_, outcome)| outcome.err()) {
            None => Ok(ControlFlow::Continue(())),
            Some(Halt::Enough) => Ok(ControlFlow::Break(())),
            Some(Halt::Limit(reason)) => Err(reason),
        }
    }

    /// Gives nothing if no thread could be started.
    fn run_shared(&self, threads: usize, shared: &Shared, visit: &mut Visit) -> Vec<Outcome> {
        thread::scope(|scope| {
            let (sender, solutions) = mpsc::sync_channel::<Vec<Move>>(64);
            let start = |_| {
                let sender = sender.clone();
                let mut send = move |moves: &[Move]| match sender.send(moves.to_vec()) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                };
                spawn(scope, move || complete(self.work(shared, &mut send))).ok()
            };
            let workers: Vec<_> = (0..threads).map_while(start).collect();
            drop(sender);
            let has_enough = solutions.into_iter().try_for_each(|moves| visit(&moves)).is_break();
            shared.halted.store(has_enough, Ordering::Relaxed);
            let joined =
                workers.into_iter().map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
            has_enough
                .then_some((Statistics::default(), Err(Halt::Enough)))
                .into_iter()
                .chain(joined)
                .collect()
        })
    }

    async fn work(&self, shared: &Shared, visit: &mut impl FnMut(&[Move]) -> ControlFlow<()>) -> Outcome {
        let runtime = &self.context.runtime;
        let piece = if runtime.pauses.are_on() { VERTICES_BETWEEN_PAUSES } else { CHECK_EVERY };
        let mut worker = Worker {
            iteration: self,
            shared,
            batches: vec![Vec::new(); self.length],
            next: Vec::new(),
            picks: [Pick::default(); BATCH + MAX_LINE],
            addresses: [[0; VIEWS]; BATCH + MAX_LINE],
            subtrees: 0,
            ticket: shared.tickets.fetch_add(1, Ordering::Relaxed),
            statistics: Statistics::default(),
        };
        worker.begin();
        let mut outcome = Ok(());
        while !worker.next.is_empty() && outcome.is_ok() {
            let before = worker.statistics.generated;
            outcome = worker.check().and_then(|()| worker.resume(piece, visit));
            runtime.pauses.after(worker.statistics.generated - before).await;
        }
        (worker.statistics, outcome)
    }
}

struct Worker<'a> {
    iteration: &'a Iteration<'a>,
    shared: &'a Shared,
    /// The batch in hand at each depth.
    batches: Vec<Vec<Vertex>>,
    /// For each depth on the way down, the first vertex of its batch that is not yet expanded.
    next: Vec<usize>,
    picks: [Pick; BATCH + MAX_LINE],
    addresses: [[u32; VIEWS]; BATCH + MAX_LINE],
    /// The subtrees passed so far, and the number of the next that is this thread's.
    subtrees: usize,
    ticket: usize,
    statistics: Statistics,
}

impl Worker<'_> {
    fn begin(&mut self) {
        let Iteration { oriented, length, .. } = *self.iteration;
        let start = oriented.start(length);
        if start.distances.iter().any(|&distance| usize::from(distance) >= length) {
            return;
        }
        let slack = start.distances.map(|distance| ((length - 1 - usize::from(distance)) / 2).min(127) as u8);
        self.batches[0].push(Vertex {
            strings: start.strings,
            slack: u32::from_le_bytes(slack) | GUARD,
            state: start.line as u32,
            line: start.line as u8,
            ..Vertex::default()
        });
        self.addresses[0] = start.addresses;
        self.read_tables(0);
        self.next.push(0);
    }

    /// Searches on, for about so many vertices.
    fn resume(&mut self, vertices: u64, visit: &mut Visit) -> Result<(), Halt> {
        let until = self.statistics.expanded + vertices;
        while let Some(depth) = self.next.len().checked_sub(1).filter(|_| self.statistics.expanded < until) {
            if depth + 1 == self.iteration.length {
                self.next.pop();
                // A tree too shallow to be split is one subtree.
                if depth > SPLIT_DEPTH || self.claim() {
                    self.arrive(depth, visit)?;
                }
            } else if self.next[depth] == self.batches[depth].len() {
                self.next.pop();
            } else {
                let picked = self.pick(depth, if depth == SPLIT_DEPTH { SPLIT_BATCH } else { BATCH });
                if picked > 0 && (depth != SPLIT_DEPTH || self.claim()) {
                    self.make_children(depth, picked);
                    self.read_tables(depth + 1);
                    self.next.push(0);
                }
            }
        }
        Ok(())
    }

    /// Collects about `wanted` steps from the batch's next vertices, without a branch on the tables.
    fn pick(&mut self, depth: usize, wanted: usize) -> usize {
        let Iteration { oriented, automaton, .. } = *self.iteration;
        let batch = &self.batches[depth];
        let next = &mut self.next[depth];
        let cells = oriented.orientation.lines.crossing(batch[0].line.into()).len();
        let (mut parent, mut picked, mut generated) = (*next, 0, 0);
        while parent < batch.len() && picked < wanted {
            let vertex = &batch[parent];
            for (cell, &state) in automaton.steps(vertex.state, cells).iter().enumerate() {
                let slack = vertex.slack - (vertex.away >> cell & EACH);
                self.picks[picked] = Pick { slack, state, parent: parent as u16, cell: cell as u8 };
                picked += usize::from((state != REFUSED) & (slack & GUARD == GUARD));
                generated += u64::from(state != REFUSED);
            }
            parent += 1;
        }
        self.statistics.expanded += (parent - *next) as u64;
        self.statistics.generated += generated;
        *next = parent;
        picked
    }

    /// Makes the batch below `depth` from the picks, and starts its table reads.
    fn make_children(&mut self, depth: usize, picked: usize) {
        let oriented = self.iteration.oriented;
        let tables: [_; TABLES] =
            std::array::from_fn(|t| (&oriented.tables[t].ranking, &oriented.tables[t].bytes[..]));
        let [parents, children, ..] = &mut self.batches[depth..] else { return };
        let first_line = oriented.orientation.lines.crossing(parents[0].line.into()).start as u8;
        children.clear();
        children.extend(self.picks[..picked].iter().zip(&mut self.addresses).map(|(pick, addresses)| {
            let above = &parents[usize::from(pick.parent)];
            let step = &oriented.steps[usize::from(above.line % 16)][usize::from(pick.cell) % MAX_LINE];
            let mut strings = [0; VIEWS];
            for view in 0..VIEWS {
                let (ranking, bytes) = tables[view / 2];
                strings[view] = step.turns[view % 2].apply(above.strings[view]);
                addresses[view] = step.sections[view].address(ranking.rank(strings[view]));
                prefetch(bytes.as_ptr().wrapping_add(addresses[view] as usize / 2));
            }
            let Pick { slack, state, parent, cell } = *pick;
            Vertex { strings, slack, away: 0, state, parent, line: first_line + cell }
        }));
    }

    fn read_tables(&mut self, depth: usize) {
        let oriented = self.iteration.oriented;
        let bytes: [&[u8]; TABLES] = std::array::from_fn(|table| &oriented.tables[table].bytes[..]);
        let batch = &mut self.batches[depth];
        let in_row = oriented.orientation.lines.is_row(batch[0].line.into());
        let mirror = &oriented.mirrored_fields[usize::from(in_row)];
        for (vertex, addresses) in batch.iter_mut().zip(&self.addresses) {
            vertex.away = !u32::from_le_bytes(std::array::from_fn(|view| {
                let nearer = field(bytes[view / 2], addresses[view]);
                if view % 2 == 1 { mirror[usize::from(nearer)] } else { nearer }
            }));
        }
    }

    /// Visits the paths of the last batch that solve the real board.
    fn arrive(&self, depth: usize, visit: &mut Visit) -> Result<(), Halt> {
        let Iteration { context, board, oriented, .. } = *self.iteration;
        let mut path = vec![0; depth + 1];
        for mut index in 0..self.batches[depth].len() {
            for (line, batch) in path.iter_mut().zip(&self.batches).rev() {
                (*line, index) = (batch[index].line.into(), batch[index].parent.into());
            }
            let moves = oriented.moves(&path);
            if context.goal.is_reached(board, &moves) && visit(&moves).is_break() {
                return Err(Halt::Enough);
            }
        }
        Ok(())
    }

    /// Whether the next subtree is this thread's.
    fn claim(&mut self) -> bool {
        if self.subtrees > self.ticket {
            self.ticket = self.shared.tickets.fetch_add(1, Ordering::Relaxed);
        }
        self.subtrees += 1;
        self.subtrees - 1 == self.ticket
    }

    fn check(&self) -> Result<(), Halt> {
        if self.shared.halted.load(Ordering::Relaxed) {
            return Err(Halt::Enough);
        }
        self.iteration.context.runtime.deadline.check().map_err(Halt::Limit)
    }
}
