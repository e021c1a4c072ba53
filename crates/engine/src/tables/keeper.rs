//! Tables for a front that has no directory, such as a browser.

/// Stores the tables that a solver builds, and has the last word on building them.
pub trait TableKeeper: Send + Sync {
    /// Asked whenever a search would gain from building a set, which it otherwise does without. The set
    /// takes `bytes`, and its building `peak_bytes`.
    fn may_build(&self, name: &str, bytes: u64, peak_bytes: u64) -> bool;

    /// Gets a new table as an export, for [`Solver::restore_table`](crate::Solver::restore_table).
    fn keep(&self, name: &str, export: &[u8]);
}
