//! The status of an answer, or of one of its stages.

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The solution is proven shortest.
    Optimal,
    /// It is not, and no proof was due: the board is big, or the chosen algorithm gives none.
    Solved,
    /// A limit or a dead end stopped the search before it had the answer asked for.
    Stopped,
}
