//! The exit codes.

/// How a command ended. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered,
    /// A board is unsolvable, a checked solution is wrong, or a table is damaged.
    Negative,
    /// A limit or a dead end stopped a search.
    Stopped,
    /// Bad input, bad usage or an I/O error.
    Invalid,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Answered => 0,
            Exit::Negative => 1,
            Exit::Invalid => 2,
            Exit::Stopped => 3,
            Exit::Interrupted => 130,
        }
    }
}
