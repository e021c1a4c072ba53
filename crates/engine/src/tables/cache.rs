//! The tables that are in memory, and the files that hold others.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError, Weak};
use std::time::Duration;

use taquin_pdb::internal::{Bytes, Reader, Subject};
use taquin_pdb::{FileError, Store};
use taquin_state::Size;

use super::keeper::TableKeeper;
use super::spec::TableSpec;
use crate::error::StopReason;
use crate::runtime::{Notice, Reservation, Resources, Runtime, lock};

/// How often a call looks whether another has finished with the tables.
const POLL: Duration = Duration::from_micros(500);

/// A table in memory. It stays there as long as a loaded set or a search holds it.
pub(crate) struct Cached<T> {
    pub table: Arc<T>,
    pub subject: Subject,
    pub origin: Origin,
    pub memory: Reservation,
}

/// How a table came into memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Read,
    Built,
    /// Built, and written to a file.
    Saved,
    /// From an export that the caller gave.
    Imported,
}

/// Where a table can be had.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Memory,
    File,
    /// A file that has to be converted first.
    OutdatedFile,
    Nowhere,
}

/// All by the names of their files.
#[derive(Default)]
struct Contents {
    in_memory: HashMap<String, (Weak<dyn Any + Send + Sync>, u64)>,
    /// Files that the caller gave as bytes.
    supplied: HashMap<String, Bytes>,
    /// The tables of exports, which stay in memory.
    imported: Vec<Arc<dyn Any + Send + Sync>>,
    /// Files that were found unusable, and reported.
    unusable: HashSet<String>,
}

pub(crate) struct TableCache {
    resources: Arc<Resources>,
    store: Option<Store>,
    pub(super) keeper: Option<Arc<dyn TableKeeper>>,
    contents: Mutex<Contents>,
    /// Held while reading or building, so that concurrent calls do neither twice.
    loading: Mutex<()>,
}

impl TableCache {
    pub fn new(
        resources: Arc<Resources>,
        store: Option<Store>,
        keeper: Option<Arc<dyn TableKeeper>>,
    ) -> Self {
        TableCache { resources, store, keeper, contents: Mutex::default(), loading: Mutex::default() }
    }

    pub fn resources(&self) -> &Arc<Resources> {
        &self.resources
    }

    pub(super) fn store(&self) -> Option<&Store> {
        self.store.as_ref().filter(|_| cfg!(feature = "files"))
    }

    pub fn supply(&self, subject: &Subject, file: Bytes) {
        lock(&self.contents).supplied.insert(subject.name(), file);
    }

    pub(super) fn import<T: Send + Sync + 'static>(&self, subject: Subject, table: T, memory: Reservation) {
        let cached =
            self.insert(Cached { table: Arc::new(table), subject, origin: Origin::Imported, memory });
        lock(&self.contents).imported.push(cached);
    }

    /// The bytes of the tables in memory, once they are read whole.
    pub fn memory_used(&self) -> u64 {
        let contents = lock(&self.contents);
        contents
            .in_memory
            .values()
            .filter(|(table, _)| table.strong_count() > 0)
            .map(|(_, bytes)| bytes)
            .sum()
    }

    /// Waits until no other call is reading or building.
    pub(super) fn lock_loading(&self, runtime: &Runtime) -> Result<MutexGuard<'_, ()>, StopReason> {
        if !runtime.may_block {
            return Err(StopReason::Cancelled);
        }
        loop {
            match self.loading.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(guard)) => return Ok(guard.into_inner()),
                Err(TryLockError::WouldBlock) => runtime.deadline.check()?,
            }
            std::thread::sleep(POLL);
        }
    }

    pub(super) fn get<T: TableSpec>(&self, subject: &Subject) -> Option<Arc<Cached<T::Table>>> {
        let table = lock(&self.contents).in_memory.get(&subject.name())?.0.upgrade()?;
        table.downcast().ok()
    }

    pub(super) fn insert<T: Send + Sync + 'static>(&self, cached: Cached<T>) -> Arc<Cached<T>> {
        let cached = Arc::new(cached);
        let entry = (Arc::downgrade(&cached) as Weak<dyn Any + Send + Sync>, cached.memory.bytes());
        lock(&self.contents).in_memory.insert(cached.subject.name(), entry);
        cached
    }

    pub(super) fn find(&self, subject: &Subject) -> Place {
        let contents = lock(&self.contents);
        if contents.in_memory.get(&subject.name()).is_some_and(|(table, _)| table.strong_count() > 0) {
            return Place::Memory;
        }
        drop(contents);
        self.find_file(subject)
    }

    pub(super) fn find_file(&self, subject: &Subject) -> Place {
        if lock(&self.contents).supplied.contains_key(&subject.name()) {
            return Place::File;
        }
        self.find_stored(subject)
    }

    /// A file with a bad header counts until reading it has reported that.
    pub(super) fn find_stored(&self, subject: &Subject) -> Place {
        let Some(store) = self.store() else { return Place::Nowhere };
        if lock(&self.contents).unusable.contains(&subject.name()) || !store.path(subject).exists() {
            Place::Nowhere
        } else if store.is_outdated(subject).unwrap_or(false) {
            Place::OutdatedFile
        } else {
            Place::File
        }
    }

    pub(super) fn open_file(&self, subject: &Subject) -> Result<Reader, FileError> {
        let supplied = lock(&self.contents).supplied.get(&subject.name()).cloned();
        match (supplied, self.store()) {
            (Some(bytes), _) => Reader::from_bytes(bytes),
            (None, Some(store)) => store.open(subject),
            (None, None) => Err(FileError::Io(ErrorKind::NotFound.into())),
        }
    }

    /// Reports a file once, and keeps it out of use until it is written again.
    pub(super) fn reject(&self, subject: &Subject, fault: &FileError) {
        let name = subject.name();
        let mut contents = lock(&self.contents);
        contents.in_memory.remove(&name);
        let path = match (contents.supplied.remove(&name), self.store()) {
            (Some(_), _) => name.into(),
            (None, Some(store)) if contents.unusable.insert(name) => store.path(subject),
            (None, _) => return,
        };
        drop(contents);
        if !matches!(fault, FileError::Io(error) if error.kind() == ErrorKind::NotFound) {
            self.resources.notify(Notice::Unusable { path, cause: fault.to_string() });
        }
    }

    pub(super) fn save(&self, subject: &Subject, payload: &[u8]) -> Result<(), FileError> {
        if let Some(store) = self.store() {
            store.save_payload(subject, payload)?;
            lock(&self.contents).unusable.remove(&subject.name());
        }
        Ok(())
    }

    pub(super) fn remove_file(&self, subject: &Subject) {
        // A file that stays only takes up room.
        let _ = self.store().map(|store| std::fs::remove_file(store.path(subject)));
    }

    /// Checks every byte of the stored files for a size. Damaged ones are reported and deleted, and a
    /// newer release's are rejected.
    pub(super) fn remove_damaged_files(&self, size: Size, runtime: &Runtime) -> Result<(), StopReason> {
        let files = self.store().into_iter().flat_map(|store| store.list().unwrap_or_default());
        for file in files.filter(|file| file.is_for(size)) {
            runtime.deadline.check()?;
            let Err(fault) = file.verify() else { continue };
            let name = file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if lock(&self.contents).unusable.insert(name) {
                self.resources
                    .notify(Notice::Unusable { path: file.path().into(), cause: fault.to_string() });
            }
            if !matches!(fault, FileError::Newer(_) | FileError::Io(_)) {
                // One that cannot be deleted has been reported all the same.
                let _ = std::fs::remove_file(file.path());
            }
        }
        Ok(())
    }
}
