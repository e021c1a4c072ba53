//! Beam search for a goal in which few tiles count.
//!
//! A board is only those tiles and the blank. Most moves shift none of them, so the score also draws the blank
//! towards the nearest cell from which one can gain ground.

use hashbrown::HashSet;
use taquin_pdb::internal::Pauses;
use taquin_state::{Board, Move};

use super::attempt::Attempt;
use crate::colouring::Colouring;
use crate::geometry::Geometry;

/// A board is copied for each child, so more tiles make a narrow beam.
const MOST_TILES: usize = 64;
/// About the moves that it takes to bring a tile one step nearer, which is also that step's weight in the score.
const MOVES_PER_STEP: u32 = 4;
/// The bytes for each board that a layer keeps: its move, its parent, and its hash.
const BYTES_PER_BOARD: usize = 32;

pub(crate) fn suits(goal: &Colouring) -> bool {
    goal.homes() <= MOST_TILES && 2 * goal.homes() <= goal.size.cells()
}

/// A child that may get a place in the next layer.
#[derive(Clone, Copy)]
struct Candidate {
    score: u32,
    hash: u64,
    parent: u32,
    step: Move,
}

/// Boards side by side, each as the blank's cell and then its tiles'.
struct Layer<'a> {
    geometry: &'a Geometry,
    /// The blank's home, if it has one, and each tile's.
    blank_home: Option<usize>,
    homes: &'a [usize],
    cells: Vec<u16>,
}

impl Attempt<'_> {
    /// Takes each tile that counts to its cell in `member`, unless the bound, the memory or the deadline rules that out.
    pub async fn solve_sparse(
        &mut self,
        geometry: &Geometry,
        goal: &Colouring,
        board: &Board,
        member: &Board,
    ) -> Option<Vec<Move>> {
        let places = board.positions();
        let homes: Vec<usize> = goal.groups.iter().flat_map(|group| &group.homes).copied().collect();
        let tiles = homes.iter().map(|&home| places[member.tiles()[home].index()]);
        let cells = [board.blank()].into_iter().chain(tiles).map(|cell| cell.index() as u16).collect();
        let mut layer = Layer { geometry, blank_home: goal.blank_home, homes: &homes, cells };

        let bytes_per_width = 4 * (homes.len() + 1 + size_of::<Candidate>()) + self.bound * BYTES_PER_BOARD;
        let bytes = |width: usize| width.saturating_mul(bytes_per_width) as u64;
        let (mut widths, _memory) = self.widths(layer.distance(), 1, &self.deadline, bytes)?;
        let boards_per_piece = Pauses::PIECE as usize * 2 / (8 + homes.len());
        let mut seen = HashSet::with_hasher(ahash::RandomState::with_seeds(0, 1, 2, 3));
        let mut arrivals: Vec<Vec<(u32, Move)>> = Vec::new();
        let mut candidates = Vec::new();
        let mut child = Vec::new();
        while arrivals.len() + 1 < self.bound && !layer.cells.is_empty() {
            for (parent, cells) in layer.boards().enumerate() {
                if parent % boards_per_piece == 0 {
                    self.deadline.check().ok()?;
                    self.runtime.pauses.after(Pauses::PIECE / 2).await;
                }
                self.statistics.expanded += 1;
                let last = arrivals.last().map(|layer| layer[parent].1);
                for step in geometry.moves(cells[0].into(), last) {
                    child.clear();
                    layer.push_child(cells, step, &mut child);
                    self.statistics.generated += 1;
                    let score = layer.score(&child);
                    if score == 0 {
                        return Some(path(&arrivals, parent, step));
                    }
                    let hash = seen.hasher().hash_one(&child);
                    if !seen.contains(&hash) {
                        candidates.push(Candidate { score, hash, parent: parent as u32, step });
                    }
                }
            }
            widths.record(layer.boards().len() as u64);
            candidates.sort_unstable_by_key(|candidate| (candidate.score, candidate.hash));
            let new = candidates.drain(..).filter(|candidate| seen.insert(candidate.hash));
            let kept = new.take(widths.width(layer.distance())).map(|kept| (kept.parent, kept.step));
            let kept: Vec<(u32, Move)> = kept.collect();
            layer.cells = layer.children(&kept);
            self.statistics.stored = self.statistics.stored.max(seen.len() as u64);
            arrivals.push(kept);
        }
        None
    }
}

fn path(arrivals: &[Vec<(u32, Move)>], mut index: usize, last: Move) -> Vec<Move> {
    let mut moves = vec![last];
    for layer in arrivals.iter().rev() {
        moves.push(layer[index].1);
        index = layer[index].0 as usize;
    }
    moves.reverse();
    moves
}

impl Layer<'_> {
    fn boards(&self) -> std::slice::Chunks<'_, u16> {
        self.cells.chunks(self.homes.len() + 1)
    }

    /// Stands in for the Manhattan distance of an ordinary beam: it foretells as many layers.
    fn distance(&self) -> usize {
        self.boards().next().map_or(0, |best| self.score(best) as usize)
    }

    #[inline]
    fn push_child(&self, cells: &[u16], step: Move, to: &mut Vec<u16>) {
        let (blank, target) = (cells[0], self.geometry.after(cells[0].into(), step) as u16);
        to.push(target);
        to.extend(cells[1..].iter().map(|&cell| if cell == target { blank } else { cell }));
    }

    fn children(&self, kept: &[(u32, Move)]) -> Vec<u16> {
        let length = self.homes.len() + 1;
        let mut cells = Vec::with_capacity(kept.len() * length);
        for &(parent, step) in kept {
            self.push_child(&self.cells[parent as usize * length..][..length], step, &mut cells);
        }
        cells
    }

    /// It is 0 only at the goal.
    #[inline]
    fn score(&self, cells: &[u16]) -> u32 {
        let (blank, mut steps, mut walk) = (usize::from(cells[0]), 0, u32::MAX);
        for (&cell, &home) in cells[1..].iter().zip(self.homes) {
            let distance = self.geometry.distance(cell.into(), home);
            if distance > 0 {
                steps += distance;
                walk = walk.min(self.geometry.distance(blank, cell.into()));
            }
        }
        match steps {
            0 => self.blank_home.map_or(0, |home| self.geometry.distance(blank, home)),
            _ => MOVES_PER_STEP * steps + walk,
        }
    }
}
