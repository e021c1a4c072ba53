//! The solver's pattern databases, which hold for solvable boards only.

use taquin_state::internal::State;

use super::Estimate;
use crate::tables::{Estimator, Memo};

impl Estimate for Estimator {
    type Memo = Memo;

    fn start(&self, state: &impl State) -> Memo {
        Estimator::start(self, state)
    }

    #[inline]
    fn advance(&self, before: Memo, after: &impl State, from: usize, to: usize) -> Memo {
        Estimator::advance(self, before, after, from, to)
    }

    #[inline]
    fn value(memo: Memo) -> u32 {
        memo.value() as u32
    }
}
