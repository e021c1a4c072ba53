//! Boards as searches store them: 4 bits a tile up to 16 cells, 5 bits up to 25, an array beyond.

use std::fmt::Debug;
use std::hash::Hash;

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
}

macro_rules! packed {
    ($(#[$doc:meta])* $name:ident, $word:ty, $bits:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $word);

        impl State for $name {
            const CAPACITY: usize = <$word>::BITS as usize / $bits;

            #[inline]
            fn pack(numbers: impl IntoIterator<Item = u16>) -> Self {
                Self(numbers.into_iter().enumerate().map(|(cell, n)| <$word>::from(n) << ($bits * cell)).sum())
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

packed!(
    /// Up to 16 cells in a `u64`, the first cell lowest.
    Packed16, u64, 4
);
packed!(
    /// Up to 25 cells in a `u128`, the first cell lowest.
    Packed25, u128, 5
);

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
        follows_an_array::<Packed16>(16);
        follows_an_array::<Packed25>(25);
        follows_an_array::<Unpacked>(36);
    }
}
