//! What the cache and the policy need to know about a kind of table.

use std::sync::Arc;

use taquin_pdb::FileError;
use taquin_pdb::internal::{
    Buffer, Interrupted, Monitor, Padded, Pauses, Reader, Subject, complete, read_payload,
};

/// Copying a byte from the system's file cache to fresh memory, and checking it.
pub(super) const READ_SECONDS_PER_BYTE: f64 = 0.4e-9;

/// What a table costs. Times are those of one thread on a typical machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// In memory, and about the same on disk.
    pub bytes: u64,
    /// The peaks while it is read and while it is built, itself included.
    pub read_bytes: u64,
    pub build_bytes: u64,
    pub read_seconds: f64,
    pub build_seconds: f64,
}

/// Describes one table, which is one file on disk.
pub(crate) trait TableSpec: Send + Sync + 'static {
    type Table: Send + Sync + 'static;

    /// Whether [`open_on_demand`](Self::open_on_demand) reads pages only as look-ups need them.
    const READS_ON_DEMAND: bool = false;
    /// Whether [`build`](Self::build) pauses often enough for a sliced solve, however large the table is.
    const PAUSES: bool = false;

    fn subject(&self) -> Subject;

    fn cost(&self) -> Cost;

    /// Makes the file's payload, on the current rayon pool.
    fn build(&self, monitor: &dyn Monitor) -> impl Future<Output = Result<Buffer, Interrupted>> + Send;

    fn decode(&self, payload: Buffer) -> Result<Self::Table, FileError>;

    /// For a payload in the caller's bytes.
    fn decode_in_place(&self, padded: Padded) -> Result<Self::Table, FileError> {
        self.decode(Buffer::copy_of(padded.payload())?)
    }

    fn open_on_demand(&self, file: Reader) -> Result<Self::Table, FileError> {
        self.decode(complete(read_payload(&file, Pauses::NEVER))?)
    }

    /// Of a table that is read on demand, how many pages have been read and how many there are.
    fn pages_read(_: &Self::Table) -> Option<(usize, usize)> {
        None
    }

    /// The first read on demand that failed.
    fn fault(_: &Self::Table) -> Option<&FileError> {
        None
    }
}

/// Tables that a search uses together, in the form that it needs.
pub(crate) trait Set: Sized + Send + Sync + 'static {
    type Spec: TableSpec;
    /// What it is made from, besides its tables.
    type Recipe: Send + Sync;

    /// The tables, in the order in which to build them.
    fn tables(recipe: &Self::Recipe) -> Vec<Self::Spec>;

    /// Words for a person, such as "the 7-8 tables for 4x4".
    fn name(recipe: &Self::Recipe) -> String;

    /// The memory that [`assemble`](Self::assemble) needs while it runs.
    fn assembly_bytes(_: &Self::Recipe) -> u64 {
        0
    }

    fn assemble(recipe: &Self::Recipe, tables: Vec<Arc<<Self::Spec as TableSpec>::Table>>) -> Self;
}
