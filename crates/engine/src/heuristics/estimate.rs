//! The form in which the searches without a kernel use a heuristic.

use taquin_state::{Metric, State};

/// Each board's value comes from its parent's.
pub(crate) trait Estimate: Send {
    /// What a board's children need to know of it.
    type Memo: Copy + Send;

    fn start(&self, state: &impl State) -> Self::Memo;

    /// The memo of `after`, in which a tile has just slid from cell `from` to cell `to`.
    fn advance(&self, before: Self::Memo, after: &impl State, from: usize, to: usize) -> Self::Memo;

    fn value(memo: Self::Memo) -> u32;

    /// What its values count.
    #[inline]
    fn metric(&self) -> Metric {
        Metric::Single
    }
}

/// Work that is compiled for each kind of state and heuristic, and chosen once.
pub(crate) trait WithEstimate<'a> {
    type Output;

    /// A search is large, so it gets the heuristics that only a user would name with the feature `textbook` alone.
    const TAKES_ALL: bool = cfg!(feature = "textbook");

    fn run<S: State, E: Estimate + 'a>(self, start: S, estimate: E) -> Self::Output;
}
