//! The count of boards at each distance from the goal, by breadth-first search over bit vectors.
//!
//! A board is its blank's cell and the rank (Lehmer code) of its tiles in reading order. The blank's row
//! fixes the tiles' parity, which fixes the rank's last bit, so half the rank indexes a bit.
//! A horizontal move keeps the order: it is an OR of two vectors. A vertical move rotates a window of
//! `cols` tiles, which changes only that window's digits of the rank: it is one look-up in a small table.
//! Each move changes the colour of the blank's square, so one set of vectors holds this level and the next.

use bitvec::vec::BitVec;
use taquin_state::Move;

use crate::error::{SolveError, StopReason};
use crate::geometry::Geometry;
use crate::runtime::{Deadline, Reservation};
use crate::search::Context;

/// 12!/2 boards take 60 MB; the next size, 14 cells, would take 11 GB.
const MOST_CELLS: usize = 12;

pub(crate) fn census(Context { runtime, goal, .. }: &Context) -> Result<Vec<u64>, SolveError> {
    let size = goal.board.size();
    if size.cells() > MOST_CELLS {
        return Err(SolveError::Unsupported(format!(
            "a census visits every board, so it takes at most {MOST_CELLS} cells, and {size} has {}",
            size.cells()
        )));
    }
    count(goal.geometry(), &runtime.deadline, runtime.memory().for_heap()).map_err(SolveError::CutShort)
}

fn count(geometry: &Geometry, deadline: &Deadline, mut memory: Reservation) -> Result<Vec<u64>, StopReason> {
    let (cells, cols) = (geometry.cells(), geometry.size.cols());
    let words = (factorial(cells - 1) as usize / 2).div_ceil(usize::BITS as usize);
    let mut vectors = || -> Result<Vec<BitVec>, StopReason> {
        let mut vector = || {
            let mut bits = Vec::new();
            memory.fit(&mut bits, words)?;
            bits.resize(words, 0);
            Ok(BitVec::from_vec(bits))
        };
        (0..cells).map(|_| vector()).collect()
    };
    let (mut seen, mut level) = (vectors()?, vectors()?);
    let parities = Parities::new(cells - 1);
    level[geometry.home].set(0, true);
    let mut counts = Vec::new();
    loop {
        let mut count = 0;
        for blank in
            (0..cells).filter(|&cell| geometry.distance(cell, geometry.home) as usize % 2 == counts.len() % 2)
        {
            deadline.check()?;
            let mut boards = std::mem::take(&mut level[blank]);
            for (new, seen) in boards.as_raw_mut_slice().iter_mut().zip(seen[blank].as_raw_mut_slice()) {
                *new &= !*seen;
                *seen |= *new;
                count += u64::from(new.count_ones());
            }
            let parity = (cols - 1) * geometry.line(0, blank).abs_diff(geometry.line(0, geometry.home)) % 2;
            for step in geometry.moves(blank, None) {
                let target = geometry.after(blank, step);
                if step.is_vertical() {
                    let rotation = Rotation::new(cells - 1, blank.min(target), cols, step);
                    let children = level[target].as_mut_bitslice();
                    for_each_one(&boards, |half| {
                        let rank = parities.complete(half, parity as u8);
                        children.set(rotation.apply(rank) as usize / 2, true);
                    });
                } else {
                    let words = level[target].as_raw_mut_slice().iter_mut().zip(boards.as_raw_slice());
                    words.for_each(|(children, parents)| *children |= parents);
                }
            }
            boards.as_raw_mut_slice().fill(0);
            level[blank] = boards;
        }
        if count == 0 {
            return Ok(counts);
        }
        counts.push(count);
    }
}

/// As `BitSlice::iter_ones`, but a word at a time.
#[inline]
fn for_each_one(bits: &BitVec, mut visit: impl FnMut(u32)) {
    for (index, &word) in bits.as_raw_slice().iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(index as u32 * usize::BITS + rest.trailing_zeros());
            rest &= rest - 1;
        }
    }
}

fn factorial(n: usize) -> u32 {
    (1..=n as u32).product()
}

/// A permutation's parity is that of the sum of its rank's digits. Two tables each cover some of them.
struct Parities {
    low: Vec<u8>,
    high: Vec<u8>,
}

impl Parities {
    /// 7!, the span of the last seven digits.
    const SPLIT: u32 = 5040;

    fn new(tiles: usize) -> Self {
        let parity = |rank: u32| {
            let digits = (1..tiles).map(|place| rank / factorial(place) % (place as u32 + 1));
            (digits.sum::<u32>() % 2) as u8
        };
        Parities {
            low: (0..Self::SPLIT).map(parity).collect(),
            high: (0..factorial(tiles)).step_by(Self::SPLIT as usize).map(parity).collect(),
        }
    }

    /// Whichever of the ranks `2 * half` and `2 * half + 1` has this parity.
    #[inline]
    fn complete(&self, half: u32, parity: u8) -> u32 {
        let even = 2 * half;
        let (high, low) = (even / Self::SPLIT, even % Self::SPLIT);
        even + u32::from(self.high[high as usize] ^ self.low[low as usize] ^ parity)
    }
}

/// What a vertical move does to a rank.
struct Rotation {
    /// The weight of the window's last digit.
    unit: u32,
    /// The wrapping change of the rank, for each value of the window's digits.
    changes: Vec<u32>,
}

impl Rotation {
    fn new(tiles: usize, first: usize, width: usize, step: Move) -> Self {
        let left = tiles - first;
        let unit = factorial(left - width);
        let change = |digits: u32| {
            let rank = digits * unit;
            let mut unused: Vec<usize> = (0..left).collect();
            let digit = |place| (rank / factorial(place)) as usize % (place + 1);
            let mut order: Vec<usize> = (0..left).rev().map(|place| unused.remove(digit(place))).collect();
            // When the blank goes down, the window's last tile goes up and becomes its first.
            order[..width].rotate_right(if step == Move::Down { 1 } else { width - 1 });
            let smaller_after =
                |at: usize| order[at..].iter().filter(|&&tile| tile < order[at]).count() as u32;
            (0..width).map(|at| smaller_after(at) * factorial(left - 1 - at)).sum::<u32>().wrapping_sub(rank)
        };
        Rotation { unit, changes: (0..factorial(left) / unit).map(change).collect() }
    }

    #[inline]
    fn apply(&self, rank: u32) -> u32 {
        rank.wrapping_add(self.changes[(rank / self.unit % self.changes.len() as u32) as usize])
    }
}
