//! Getting a table: from memory, from the store, or by building it; and what that costs.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError, Weak};
use std::time::Duration;

use taquin_pdb::internal::{self as pdb, Buffer, Monitor, Subject};
use taquin_pdb::{FileError, Pattern, Store, Table};

use crate::crew::{Crew, lock};
use crate::job::Watch;
use crate::{Notice, StopReason};

pub(crate) type NoticeCallback = Arc<dyn Fn(&Notice) + Send + Sync>;

/// Data that is kept like a table. Its name fixes its meaning and layout for ever.
pub(crate) struct BlobSpec {
    pub name: String,
    /// About how large it is.
    pub bytes: u64,
    /// The peak while it is built, itself included.
    pub build_bytes: u64,
    /// Whether it is worth saving and announcing.
    pub keep: bool,
}

#[derive(Default)]
struct Contents {
    /// Tables live as long as a rung of the ladder or a search holds them.
    tables: HashMap<Pattern, (Weak<Table>, u64)>,
    blobs: HashMap<String, Arc<Buffer>>,
    /// The names of files that were found unusable, and reported.
    unusable: HashSet<String>,
}

/// A solver's tables and blobs.
pub(crate) struct Shelf {
    store: Option<Store>,
    memory: u64,
    crew: Arc<Crew>,
    on_notice: Option<NoticeCallback>,
    contents: Mutex<Contents>,
    /// Held while loading or building, so that concurrent calls do neither twice.
    turn: Mutex<()>,
}

struct Reporter<'a> {
    watch: &'a Watch,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl Monitor for Reporter<'_> {
    type Stop = StopReason;

    fn check(&self) -> Result<(), StopReason> {
        self.watch.check()
    }

    fn advance(&self, done: f64) {
        (self.progress)(done);
    }
}

impl Shelf {
    pub fn new(
        store: Option<Store>,
        memory: u64,
        crew: Arc<Crew>,
        on_notice: Option<NoticeCallback>,
    ) -> Self {
        Shelf { store, memory, crew, on_notice, contents: Mutex::default(), turn: Mutex::default() }
    }

    pub fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    pub fn threads(&self) -> usize {
        self.crew.size()
    }

    pub fn memory_limit(&self) -> u64 {
        self.memory
    }

    pub fn memory_used(&self) -> u64 {
        let contents = lock(&self.contents);
        let tables =
            contents.tables.values().filter(|(table, _)| table.strong_count() > 0).map(|(_, bytes)| bytes);
        tables.sum::<u64>() + contents.blobs.values().map(|blob| blob.len() as u64).sum::<u64>()
    }

    pub fn free_memory(&self) -> u64 {
        self.memory.saturating_sub(self.memory_used())
    }

    pub fn notify(&self, notice: Notice) {
        if let Some(callback) = &self.on_notice {
            callback(&notice);
        }
    }

    /// Waits until no other call is loading or building.
    pub fn take_turn(&self, watch: &Watch) -> Result<MutexGuard<'_, ()>, StopReason> {
        if watch.hurried {
            return Err(StopReason::Cancelled);
        }
        loop {
            match self.turn.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => watch.check()?,
            }
            std::thread::sleep(Duration::from_micros(500));
        }
    }

    /// Whether the store has a file for a subject that is not known to be unusable.
    pub fn is_stored(&self, subject: &Subject) -> bool {
        let exists = self.store.as_ref().is_some_and(|store| store.path(subject).exists());
        exists && !lock(&self.contents).unusable.contains(&subject.name())
    }

    /// Whether a table would have to be converted from an older format.
    pub fn is_outdated(&self, pattern: Pattern) -> bool {
        self.in_memory(pattern).is_none() && self.store().is_some_and(|store| store.is_outdated(pattern))
    }

    /// Reports a file once, and keeps it out of use until it is written again.
    pub fn reject(&self, subject: &Subject, fault: &FileError) {
        let mut contents = lock(&self.contents);
        if let Subject::Table(pattern) = subject {
            contents.tables.remove(pattern);
        }
        let first = contents.unusable.insert(subject.name());
        drop(contents);
        let absent = matches!(fault, FileError::Io(error) if error.kind() == ErrorKind::NotFound);
        if let Some(store) = self.store.as_ref().filter(|_| first && !absent) {
            self.notify(Notice::Unusable { path: store.path(subject), cause: fault.to_string() });
        }
    }

    pub fn in_memory(&self, pattern: Pattern) -> Option<Arc<Table>> {
        lock(&self.contents).tables.get(&pattern)?.0.upgrade()
    }

    pub fn add(&self, table: Table) -> Arc<Table> {
        let (pattern, table) = (table.pattern(), Arc::new(table));
        lock(&self.contents).tables.insert(pattern, (Arc::downgrade(&table), pattern.table_bytes()));
        table
    }

    /// A table from memory or the store; `None` if it would have to be built.
    pub fn open(&self, pattern: Pattern, whole: bool) -> Option<Arc<Table>> {
        let subject = Subject::Table(pattern);
        let opened = match (self.in_memory(pattern), &self.store) {
            (Some(table), _) if !whole || table.whole().is_some() => return Some(table),
            (Some(table), _) => self.crew.install(|| table.read_whole()),
            (None, Some(store)) if self.is_stored(&subject) => self.read(store, pattern, whole),
            (None, _) => return None,
        };
        opened.map(|table| self.add(table)).inspect_err(|fault| self.reject(&subject, fault)).ok()
    }

    /// A file in an older format is replaced, so that it is converted only once.
    fn read(&self, store: &Store, pattern: Pattern, whole: bool) -> Result<Table, FileError> {
        if store.is_outdated(pattern) {
            let table = self.crew.install(|| store.load(pattern))?;
            if let Err(fault) = store.save(&table) {
                let path = store.path(&Subject::Table(pattern));
                self.notify(Notice::Outdated { path, cause: fault.to_string() });
            }
            Ok(table)
        } else if whole {
            self.crew.install(|| store.load(pattern))
        } else {
            store.open_table(pattern)
        }
    }

    /// Builds a table in memory; one to be kept is announced.
    pub fn build(&self, pattern: Pattern, keep: bool, watch: &Watch) -> Result<Table, StopReason> {
        let subject = Subject::Table(pattern);
        let name = format!("{subject} ({})", subject.name());
        self.announce(keep.then_some(name), pattern.table_bytes(), |progress| {
            self.crew.install(|| pdb::build(pattern, &Reporter { watch, progress }))
        })
    }

    fn announce<T>(
        &self,
        name: Option<String>,
        bytes: u64,
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T,
    ) -> T {
        let Some(name) = name else { return build(&|_| {}) };
        self.notify(Notice::Building { name: name.clone(), bytes });
        let built = build(&|done| self.notify(Notice::BuildProgress { name: name.clone(), done }));
        self.notify(Notice::BuildEnded { name });
        built
    }

    /// Saves to the store, if there is one. A failure is reported, and is no obstacle.
    pub fn save(&self, subject: &Subject, write: impl FnOnce(&Store) -> Result<(), FileError>) {
        let Some(store) = &self.store else { return };
        match write(store) {
            Ok(()) => drop(lock(&self.contents).unusable.remove(&subject.name())),
            Err(fault) => {
                self.notify(Notice::NotSaved { path: store.path(subject), cause: fault.to_string() })
            }
        }
    }

    pub fn add_blob(&self, name: String, bytes: Buffer) -> Arc<Buffer> {
        let blob = Arc::new(bytes);
        lock(&self.contents).blobs.insert(name, blob.clone());
        blob
    }

    fn blob_in_memory(&self, name: &str) -> Option<Arc<Buffer>> {
        lock(&self.contents).blobs.get(name).cloned()
    }

    /// Whether a blob can be had without building it.
    pub fn has_blob(&self, name: &str) -> bool {
        self.blob_in_memory(name).is_some() || self.is_stored(&Subject::Named(name.to_owned()))
    }

    /// Rejects a blob that passed its checksums but makes no sense.
    pub fn reject_blob(&self, name: &str) {
        lock(&self.contents).blobs.remove(name);
        self.reject(
            &Subject::Named(name.to_owned()),
            &FileError::Damaged("its contents make no sense".into()),
        );
    }

    /// A blob from memory or the store; `None` if it would have to be built, or does not fit.
    pub fn open_blob(&self, spec: &BlobSpec) -> Option<Arc<Buffer>> {
        self.blob_in_memory(&spec.name).or_else(|| {
            let subject = Subject::Named(spec.name.clone());
            let store =
                self.store().filter(|_| self.is_stored(&subject) && spec.bytes <= self.free_memory())?;
            let load = || store.load_payload(&subject);
            let loaded = if spec.bytes > 16 << 20 { self.crew.install(load) } else { load() };
            let bytes = loaded.inspect_err(|fault| self.reject(&subject, fault)).ok()?;
            Some(self.add_blob(spec.name.clone(), bytes))
        })
    }

    /// A blob from memory or the store, or else from `build`, which is given a progress callback.
    pub fn blob(
        &self,
        spec: &BlobSpec,
        watch: &Watch,
        build: impl FnOnce(&(dyn Fn(f64) + Sync)) -> Result<Buffer, StopReason>,
    ) -> Result<Arc<Buffer>, StopReason> {
        if let Some(blob) = self.blob_in_memory(&spec.name) {
            return Ok(blob);
        }
        let _turn = self.take_turn(watch)?;
        if let Some(blob) = self.open_blob(spec) {
            return Ok(blob);
        }
        if spec.build_bytes > self.free_memory() {
            return Err(StopReason::MemoryLimit);
        }
        let bytes = self.announce(spec.keep.then(|| spec.name.clone()), spec.bytes, build)?;
        if spec.keep {
            let subject = Subject::Named(spec.name.clone());
            self.save(&subject, |store| store.save_payload(&subject, &bytes));
        }
        Ok(self.add_blob(spec.name.clone(), bytes))
    }
}
