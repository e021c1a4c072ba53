//! A table's whole distances. Its file holds one bit of each, so the builder's search runs again, and what it
//! finds counts only if it makes the same file.

use std::path::Path;
use std::sync::Mutex;

use taquin_pdb::internal::{Interrupted, Monitor, Numbering, Pauses, Reader, build, complete, read_payload};
use taquin_pdb::{FileError, Pattern};

use crate::error::{BuildError, StopReason};
use crate::runtime::{Runtime, lock};

/// How many of a table's entries are at each distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    counts: Vec<u64>,
}

impl Histogram {
    /// The entries at each distance, from 0 to the greatest.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The entries that can reach the goal.
    pub fn entries(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Their mean distance.
    pub fn mean(&self) -> f64 {
        let sum: u64 = (0..).zip(&self.counts).map(|(distance, count)| distance * count).sum();
        sum as f64 / self.entries() as f64
    }
}

pub(super) fn histogram(path: &Path, pattern: Pattern, runtime: &Runtime) -> Result<Histogram, BuildError> {
    let counts = Mutex::new(Vec::new());
    let count = |_, orders: &[u8], distance: usize| {
        let (words, rest) = orders.as_chunks();
        let words = words.iter().map(|&word| u64::from_le_bytes(word));
        let reached: u32 = words.chain(rest.iter().map(|&byte| byte.into())).map(u64::count_ones).sum();
        let mut counts = lock(&counts);
        if counts.len() <= distance {
            counts.resize(distance + 1, 0);
        }
        counts[distance] += u64::from(reached);
    };
    let _memory = reserve(pattern, 0, runtime)?;
    search_again(path, pattern, runtime, &count)?;
    Ok(Histogram { counts: lock(&counts).clone() })
}

pub(super) fn distances(
    path: &Path,
    pattern: Pattern,
    numbering: &Numbering,
    unreachable: u8,
    runtime: &Runtime,
) -> Result<Vec<u8>, BuildError> {
    let _memory = reserve(pattern, numbering.entries(), runtime)?;
    let refused = || BuildError::Stopped(StopReason::MemoryLimit);
    let (entries, mut distances) = (usize::try_from(numbering.entries()).map_err(|_| refused())?, Vec::new());
    distances.try_reserve_exact(entries).map_err(|_| refused())?;
    distances.resize(entries, unreachable);
    let rows: Vec<_> = distances.chunks_mut(numbering.orders()).map(Mutex::new).collect();
    let write = |shape: usize, orders: &[u8], distance: usize| {
        // Only a table far too large to build has such distances.
        let distance = distance.min(usize::from(unreachable) - 1) as u8;
        let mut row = lock(&rows[shape]);
        for (entries, &reached) in row.chunks_mut(8).zip(orders).filter(|(_, reached)| **reached != 0) {
            let entries = entries.iter_mut().enumerate().filter(|(bit, _)| reached >> bit & 1 == 1);
            entries.for_each(|(_, entry)| *entry = distance);
        }
    };
    search_again(path, pattern, runtime, &write)?;
    drop(rows);
    Ok(distances)
}

fn reserve(pattern: Pattern, result_bytes: u64, runtime: &Runtime) -> Result<impl Sized, BuildError> {
    let (memory, needed) = (runtime.memory(), pattern.build_bytes().saturating_add(result_bytes));
    let in_use = memory.limit() - memory.available();
    memory
        .reserve(needed)
        .map_err(|_| BuildError::TooLarge { needed: needed.saturating_add(in_use), limit: memory.limit() })
}

/// Is given what [`Monitor::reached`] is.
type Observer<'a> = &'a (dyn Fn(usize, &[u8], usize) + Sync);

struct Survey<'a> {
    runtime: &'a Runtime,
    observe: Observer<'a>,
}

impl Monitor for Survey<'_> {
    fn check(&self) -> Result<(), Interrupted> {
        self.runtime.deadline.check().map_err(|_| Interrupted::Stopped)
    }

    fn advance(&self, _: f64) {}

    fn reached(&self, shape: usize, orders: &[u8], distance: usize) {
        (self.observe)(shape, orders, distance);
    }
}

fn search_again(
    path: &Path,
    pattern: Pattern,
    runtime: &Runtime,
    observe: Observer,
) -> Result<(), BuildError> {
    let file = Reader::open(path).map_err(BuildError::File)?;
    runtime.threads().in_pool(runtime.threads().count(), || {
        let Ok(built) = complete(build(pattern, &Survey { runtime, observe })) else {
            return Err(BuildError::Stopped(
                runtime.deadline.check().err().unwrap_or(StopReason::MemoryLimit),
            ));
        };
        if *complete(read_payload(&file, Pauses::NEVER)).map_err(BuildError::File)? != *built {
            return Err(BuildError::File(FileError::Damaged(
                "its entries are not its tiles' distances".into(),
            )));
        }
        Ok(())
    })
}
