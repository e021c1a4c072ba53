//! What the engine tells its caller while it works.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use taquin_state::Move;

use crate::solution::Statistics;

pub(crate) type ProgressCallback = Arc<dyn Fn(&Progress<'_>) + Send + Sync>;
pub(crate) type NoticeCallback = Arc<dyn Fn(&Notice) + Send + Sync>;

/// The state of a running search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress<'a> {
    pub(crate) lower_bound: usize,
    pub(crate) statistics: Statistics,
    pub(crate) best: Option<&'a [Move]>,
    pub(crate) iteration_done: Option<f64>,
    pub(crate) iteration_remaining: Option<Duration>,
    pub(crate) upper_bound: Option<usize>,
    pub(crate) proof_remaining: Option<Duration>,
}

impl<'a> Progress<'a> {
    /// Proven so far: no solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// A solution better than any reported before, if this report announces one.
    pub fn best(&self) -> Option<&'a [Move]> {
        self.best
    }

    /// The estimated share, from 0 to 1, of the iteration under way that is done.
    pub fn iteration_done(&self) -> Option<f64> {
        self.iteration_done
    }

    /// The estimated time until that iteration ends, with the reading or building of its tables.
    pub fn iteration_remaining(&self) -> Option<Duration> {
        self.iteration_remaining
    }

    /// The length of the best solution so far. A proof starts without one.
    pub fn upper_bound(&self) -> Option<usize> {
        self.upper_bound
    }

    /// The estimated time until that solution is proven shortest, with the tables that this takes.
    pub fn proof_remaining(&self) -> Option<Duration> {
        self.proof_remaining
    }
}

/// Something that happened to a solver's tables. It displays as one line for a person.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A set of tables that is worth keeping is about to be built.
    #[non_exhaustive]
    Building {
        /// The set, in words.
        name: String,
        /// The approximate size of what is built.
        bytes: u64,
        /// Where it will be saved.
        directory: Option<PathBuf>,
    },
    /// The set being built has advanced.
    #[non_exhaustive]
    BuildProgress {
        /// The set, in words.
        name: String,
        /// The share done, from 0 to 1.
        done: f64,
    },
    /// The set is built, or its building was stopped.
    #[non_exhaustive]
    BuildEnded {
        /// The set, in words.
        name: String,
    },
    /// Another process is building a set in the same directory, and this one waits to read it.
    #[non_exhaustive]
    Waiting {
        /// The set, in words.
        name: String,
    },
    /// A stored file cannot be used; the solver rebuilds it or does without.
    #[non_exhaustive]
    Unusable {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A table could not be stored, and is used from memory.
    #[non_exhaustive]
    NotSaved {
        /// The file that was to be written.
        path: PathBuf,
        /// Why it was not.
        cause: String,
    },
    /// A sound file in an older format could not be replaced, so every run has to convert it.
    #[non_exhaustive]
    Outdated {
        /// The file.
        path: PathBuf,
        /// Why it was not replaced.
        cause: String,
    },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Notice::Building { name, bytes, directory } => {
                write!(f, "building {name} ({:.1} MB)", *bytes as f64 / 1e6)?;
                match directory {
                    Some(directory) => write!(f, " once, to keep in {directory:?}"),
                    None => f.write_str(" in memory"),
                }
            }
            Notice::Waiting { name } => write!(f, "waiting for another process to build {name}"),
            Notice::BuildProgress { name, done } => write!(f, "building {name}: {:.0}%", done * 100.0),
            Notice::BuildEnded { name } => write!(f, "finished with {name}"),
            Notice::Unusable { path, cause } => write!(f, "not using {path:?}: {cause}"),
            Notice::Outdated { path, cause } => {
                write!(f, "cannot update {path:?} ({cause}); converting it from an older format on every run")
            }
            Notice::NotSaved { path, cause } => {
                write!(f, "cannot save {path:?} ({cause}); working from memory")
            }
        }
    }
}
