//! What ran: the search, its tables and its iterations.

use std::sync::Arc;
use std::time::Duration;

use taquin_pdb::Partition;

use crate::names::{Algorithm, HeuristicKind};

/// The search that gave an answer, whatever the options left open.
///
/// ```
/// use taquin_engine::{Algorithm, Board, HeuristicKind, Solver};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let solution = Solver::builder(board.size()).build()?.solve(&board)?;
/// let record = solution.record();
/// assert_eq!((record.algorithm(), record.heuristic()), (Algorithm::Ida, Some(HeuristicKind::Pdb)));
/// assert_eq!(record.iterations().last().map(|last| last.bound()), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchRecord {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Option<HeuristicKind>,
    pub(crate) tables: Option<Arc<[Partition]>>,
    iterations: Vec<Iteration>,
}

/// One iteration of IDA*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    bound: usize,
    generated: u64,
    elapsed: Duration,
}

impl SearchRecord {
    pub(crate) fn new(algorithm: Algorithm, heuristic: Option<HeuristicKind>) -> Self {
        SearchRecord { algorithm, heuristic, tables: None, iterations: Vec::new() }
    }

    /// Never [`Algorithm::Auto`]. Where a big board's answer took several searches, it is IDA* if that
    /// completed a proof, and otherwise `Beam`, or `Rows` if no beam ran. The rest of the record is then that
    /// of the IDA* that ran, if one did.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Never [`HeuristicKind::Auto`]. `None` for a search that takes none, and for a custom heuristic.
    pub fn heuristic(&self) -> Option<HeuristicKind> {
        self.heuristic
    }

    /// The partitions whose additive tables it read last. Their mirror images are not listed.
    pub fn tables(&self) -> &[Partition] {
        self.tables.as_deref().unwrap_or_default()
    }

    /// The iterations of IDA* that generated a node in this call, in the order in which they ran.
    pub fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    pub(crate) fn forget_iterations(&mut self) {
        self.iterations.clear();
    }

    /// Counts work towards the last iteration, or towards a new one if that had another bound.
    pub(crate) fn count(&mut self, bound: usize, generated: u64, elapsed: Duration) {
        match self.iterations.last_mut() {
            Some(last) if last.bound == bound => {
                last.generated = last.generated.saturating_add(generated);
                last.elapsed += elapsed;
            }
            _ if generated == 0 => {}
            _ => self.iterations.push(Iteration { bound, generated, elapsed }),
        }
    }
}

impl Iteration {
    /// The greatest `g + h` that it expanded.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// The nodes that it generated.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// Its wall time, without the loading of tables.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
