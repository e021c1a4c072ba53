//! The searches, heuristics and methods in stages, with the names that users know them by.

/// A search method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA* up to 16 cells or with [`Options::optimal`](crate::Options::optimal), with a fringe search for its
    /// first iterations; otherwise the best answer within the time limit.
    #[default]
    Auto,
    /// Iterative-deepening A*.
    Ida,
    /// A*, weighted if [`Options::weight`](crate::Options::weight) is above 1.
    AStar,
    /// Greedy best-first search.
    Greedy,
    /// Hill climbing, which stops at a local minimum.
    Hill,
    /// Breadth-first search that remembers the boards it has seen.
    Bfs,
    /// Breadth-first search that does not.
    BfsTree,
    /// Beam search.
    Beam,
    /// Places rows and columns in turn; always succeeds, with a long solution.
    Rows,
}

/// A built-in estimate of the moves left. None overestimates, and none counts the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// The strongest that suits the board.
    #[default]
    Auto,
    /// The tiles that are not at home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// The larger of misplaced tiles and Manhattan distance.
    Max,
    /// Manhattan distance plus linear conflicts.
    Conflict,
    /// Walking distance.
    Walking,
    /// Additive pattern databases.
    Pdb,
}

/// A method by which people solve. Finished lines stay still.
///
/// These are the stages towards blank-last. Under another goal they start from the sides farthest from the blank's home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stages {
    /// Row after row from the top; then the last two rows, a column at a time; then the last 2x3 or less.
    Rows,
    /// The top row and the left column together, until two rows or columns remain, which go as in `Rows`.
    Fringe,
    /// As `Rows`, but a tile at a time, and a line's last two together.
    Tiles,
}

macro_rules! names {
    ($kind:ident { $($variant:ident => $name:literal),* }) => {
        impl $kind {
            /// Every variant.
            pub const ALL: &[$kind] = &[$($kind::$variant),*];

            /// The name that the command line uses.
            pub fn name(self) -> &'static str {
                match self { $($kind::$variant => $name),* }
            }

            /// The variant with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use names;

names!(Algorithm {
    Auto => "auto", Ida => "ida", AStar => "astar", Greedy => "greedy", Hill => "hill",
    Bfs => "bfs", BfsTree => "bfs-tree", Beam => "beam", Rows => "rows"
});
names!(HeuristicKind {
    Auto => "auto", Misplaced => "misplaced", Manhattan => "manhattan", Max => "max",
    Conflict => "conflict", Walking => "walking", Pdb => "pdb"
});
names!(Stages { Rows => "rows", Fringe => "fringe", Tiles => "tiles" });
