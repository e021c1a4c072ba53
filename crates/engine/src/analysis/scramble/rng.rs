//! Random choices that never change: ChaCha8's stream is fixed by its specification, and the way from
//! a seed to a key and from words to a range is fixed here, where `rand` reserves the right to differ.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct SeededRng(ChaCha8Rng);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        SeededRng(ChaCha8Rng::from_seed(key))
    }

    /// Uniform in `0..bound`, for a bound from 1 to `u32::MAX`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        let whole_rounds = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < whole_rounds {
                return (word % bound) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.below(choices.len())])
    }
}
