//! The form in which the textbook searches use a heuristic.

use taquin_state::State;

/// Each board's value comes from its parent's.
pub(crate) trait Estimate {
    /// What a board's children need to know of it.
    type Memo: Copy;

    fn start(&self, state: &impl State) -> Self::Memo;

    /// The memo of `after`, in which a tile has just slid from cell `from` to cell `to`.
    fn advance(&self, before: Self::Memo, after: &impl State, from: usize, to: usize) -> Self::Memo;

    fn value(memo: Self::Memo) -> u32;
}

/// Work that is compiled for each kind of state and heuristic, and chosen once.
pub(crate) trait WithEstimate {
    type Output;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Self::Output;
}
