//! What the caller says about tables.

use crate::names::names;

/// Which of a solver's tables to build ahead of time, or to export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableSet {
    /// Those that serve easy and hard boards alike, once they are stored.
    #[default]
    Default,
    /// Also those that the hardest boards move on to.
    Strong,
    /// Few enough to ship with a game: at most 4 MB up to 16 cells, and 32 MB above.
    Small,
}

/// Which tables a solver's searches use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableChoice {
    /// Ever stronger ones, as the work repays reading or building them.
    #[default]
    Auto,
    /// Exactly [`TableSet::Small`], whatever is stored.
    Small,
    /// Exactly [`TableSet::Default`].
    Default,
    /// Exactly [`TableSet::Strong`].
    Strong,
    /// The best that are stored or supplied. No build takes more than a few milliseconds.
    Stored,
}

names!(TableChoice {
    Auto => "auto", Small => "small", Default => "default", Strong => "strong", Stored => "stored"
});

impl TableChoice {
    /// The set, if it names one.
    pub fn set(self) -> Option<TableSet> {
        match self {
            TableChoice::Small => Some(TableSet::Small),
            TableChoice::Default => Some(TableSet::Default),
            TableChoice::Strong => Some(TableSet::Strong),
            TableChoice::Auto | TableChoice::Stored => None,
        }
    }
}
