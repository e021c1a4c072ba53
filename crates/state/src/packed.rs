//! Boards as searches store them: 4 bits a tile up to 16 cells, 5 bits up to 25, an array beyond.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Board, BoardError, Size};

/// A number in each cell. A state knows neither its size nor which number is the blank.
pub trait State: Clone + Eq + Ord + Hash + Debug + Send + Sync + 'static {
    /// The most cells that it holds.
    const CAPACITY: usize;

    /// Packs a permutation of at most `CAPACITY` numbers.
    fn pack(numbers: impl IntoIterator<Item = u16>) -> Self;

    /// The number in a cell.
    fn get(&self, cell: usize) -> u16;

    /// Exchanges two cells.
    fn swap(&mut self, a: usize, b: usize);

    /// A board's tile numbers, unless it has more cells than fit.
    fn from_board(board: &Board) -> Option<Self> {
        let numbers = board.tiles().iter().map(|tile| tile.number());
        (numbers.len() <= Self::CAPACITY).then(|| Self::pack(numbers))
    }

    /// The board with these tile numbers, of the size that was packed.
    fn to_board(&self, size: Size) -> Result<Board, BoardError> {
        Board::new(size, (0..size.cells().min(Self::CAPACITY)).map(|cell| self.get(cell)))
    }
}

/// A board in one word, the first cell lowest: up to 16 cells in a `u64`, or up to 25 in a `u128`.
///
/// ```
/// use taquin_state::{Board, Packed, State};
///
/// let board: Board = "1 2/3 0".parse()?;
/// let packed = Packed::<u64>::from_board(&board).expect("it has at most 16 cells");
/// assert_eq!(packed.0, 0x0321);
/// assert_eq!(packed.to_board(board.size())?, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed<Word = u64>(pub Word);

macro_rules! packed {
    ($word:ty, $bits:expr) => {
        impl State for Packed<$word> {
            const CAPACITY: usize = <$word>::BITS as usize / $bits;

            #[inline]
            fn pack(numbers: impl IntoIterator<Item = u16>) -> Self {
                Self(
                    numbers.into_iter().enumerate().map(|(cell, n)| <$word>::from(n) << ($bits * cell)).sum(),
                )
            }

            #[inline]
            fn get(&self, cell: usize) -> u16 {
                (self.0 >> ($bits * cell)) as u16 & ((1 << $bits) - 1)
            }

            #[inline]
            fn swap(&mut self, a: usize, b: usize) {
                let difference = <$word>::from(self.get(a) ^ self.get(b));
                self.0 ^= difference << ($bits * a) | difference << ($bits * b);
            }
        }
    };
}

packed!(u64, 4);
packed!(u128, 5);

/// Any number of cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unpacked(pub Box<[u16]>);

impl State for Unpacked {
    const CAPACITY: usize = 1 << 16;

    fn pack(numbers: impl IntoIterator<Item = u16>) -> Self {
        Unpacked(numbers.into_iter().collect())
    }

    #[inline]
    fn get(&self, cell: usize) -> u16 {
        self.0[cell]
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follows_an_array<S: State>(cells: usize) {
        let mut numbers: Vec<u16> = (0..cells as u16).collect();
        let mut state = S::pack(numbers.iter().copied());
        for (a, b) in (0..cells).flat_map(|a| (0..cells).map(move |b| (a, b))) {
            numbers.swap(a, b);
            state.swap(a, b);
            assert!((0..cells).all(|cell| state.get(cell) == numbers[cell]));
        }
        assert_eq!(state, S::pack(numbers));
    }

    #[test]
    fn full_states_follow_an_array() {
        follows_an_array::<Packed<u64>>(16);
        follows_an_array::<Packed<u128>>(25);
        follows_an_array::<Unpacked>(36);
    }
}
