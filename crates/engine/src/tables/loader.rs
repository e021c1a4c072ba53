//! Getting the tables of one set: from memory, from a file, or by building them.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use taquin_pdb::internal::{
    Buffer, BuildLock, Claim, Export, Interrupted, Monitor, Pauses, Subject, read_payload,
};
use taquin_pdb::{FileError, parallel};

use super::cache::{Cached, Origin, Place, TableCache};
use super::spec::{Cost, TableSpec};
use crate::error::StopReason;
use crate::runtime::{Notice, Reservation, Runtime};

/// How often a process looks whether another has built a table.
const POLL: Duration = Duration::from_millis(10);
/// One more thread pays for each so many seconds of work.
const SECONDS_PER_THREAD: f64 = 0.002;
/// A keeper gets the tables that take this long to build. It serves slower machines than a directory does.
const KEEP_FROM_SECONDS: f64 = 0.005;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// A page at a time, as look-ups need it.
    OnDemand,
    Whole,
}

pub(super) enum LoadError {
    Stopped(StopReason),
    /// A file was rejected, so the set now costs more than was thought.
    FileRejected,
}

impl From<StopReason> for LoadError {
    fn from(reason: StopReason) -> Self {
        LoadError::Stopped(reason)
    }
}

/// The building that a set needs.
pub(super) struct BuildPlan {
    pub name: String,
    /// Whether what is built is announced and saved.
    pub save: bool,
    pub bytes: u64,
    pub seconds: f64,
}

/// The time of one thread that some building took, and that its specs had foreseen.
#[derive(Clone, Copy, Default)]
pub(super) struct BuildTime {
    pub measured: f64,
    pub foreseen: f64,
}

/// The caller holds the cache's loading lock, unless its runtime pauses.
pub(super) struct Loader<'a> {
    cache: &'a TableCache,
    runtime: &'a Runtime,
    plan: BuildPlan,
    pub built: BuildTime,
    is_announced: bool,
    has_waited: bool,
}

impl<'a> Loader<'a> {
    pub fn new(cache: &'a TableCache, runtime: &'a Runtime, plan: BuildPlan) -> Self {
        Loader { cache, runtime, plan, built: BuildTime::default(), is_announced: false, has_waited: false }
    }

    pub async fn load<T: TableSpec>(
        &mut self,
        spec: &T,
        reading: Reading,
    ) -> Result<Arc<Cached<T::Table>>, LoadError> {
        self.runtime.deadline.check()?;
        let subject = spec.subject();
        let suits = |table: &T::Table| reading == Reading::OnDemand || T::pages_read(table).is_none();
        if let Some(cached) = self.cache.get::<T>(&subject).filter(|cached| suits(&cached.table)) {
            return Ok(cached);
        }
        if self.cache.find_file(&subject) == Place::Nowhere {
            let _lock = self.wait_for_other_builders(&subject)?;
            if self.cache.find_file(&subject) == Place::Nowhere {
                return Ok(self.build(spec).await?);
            }
        }
        self.read(spec, reading).await
    }

    /// Makes sure of a table's file in today's format. Returns the table if it had to be made.
    pub async fn store<T: TableSpec>(
        &mut self,
        spec: &T,
    ) -> Result<Option<Arc<Cached<T::Table>>>, LoadError> {
        self.runtime.deadline.check()?;
        let subject = spec.subject();
        let _lock = match self.cache.find_stored(&subject) {
            Place::Nowhere => self.wait_for_other_builders(&subject)?,
            _ => None,
        };
        match self.cache.find_stored(&subject) {
            Place::Nowhere => Ok(Some(self.build(spec).await?)),
            Place::OutdatedFile => self.read(spec, Reading::Whole).await.map(Some),
            Place::File | Place::Memory => Ok(None),
        }
    }

    /// A table's payload, from its file if that is sound, and otherwise from its builder.
    pub async fn payload<T: TableSpec>(&mut self, spec: &T) -> Result<Buffer, StopReason> {
        self.runtime.deadline.check()?;
        if let Ok(file) = self.cache.open_file(&spec.subject())
            && let Ok(payload) = read_payload(&file, &self.runtime.pauses).await
        {
            return Ok(payload);
        }
        Ok(self.build_payload(spec).await?.0)
    }

    fn wait_for_other_builders(&mut self, subject: &Subject) -> Result<Option<BuildLock>, StopReason> {
        let Some(store) = self.cache.store().filter(|_| self.plan.save) else { return Ok(None) };
        loop {
            match store.claim(subject) {
                Claim::Granted(lock) => return Ok(Some(lock)),
                Claim::Unavailable => return Ok(None),
                Claim::HeldElsewhere => self.runtime.deadline.check()?,
            }
            if !std::mem::replace(&mut self.has_waited, true) {
                self.notify(Notice::Waiting { name: self.plan.name.clone() });
            }
            std::thread::sleep(POLL);
        }
    }

    async fn read<T: TableSpec>(
        &self,
        spec: &T,
        reading: Reading,
    ) -> Result<Arc<Cached<T::Table>>, LoadError> {
        let (subject, cost) = (spec.subject(), spec.cost());
        let memory = self.runtime.memory().reserve(cost.read_bytes)?;
        match self.read_file(spec, reading).await {
            Ok(table) => Ok(self.insert(table, subject, Origin::Read, memory, cost)),
            Err(FileError::Io(error)) if error.kind() == ErrorKind::OutOfMemory => {
                Err(memory.refused().into())
            }
            Err(fault) => {
                self.cache.reject(&subject, &fault);
                Err(LoadError::FileRejected)
            }
        }
    }

    async fn read_file<T: TableSpec>(&self, spec: &T, reading: Reading) -> Result<T::Table, FileError> {
        let subject = spec.subject();
        let file = self.cache.open_file(&subject)?;
        if reading == Reading::OnDemand && !file.is_outdated() {
            return spec.open_on_demand(file);
        }
        let reading = read_payload(&file, &self.runtime.pauses);
        let payload = match self.threads_for(spec.cost().read_seconds) {
            1 if parallel::thread_index().is_none() => reading.await?,
            threads => self.runtime.in_pool(threads, reading).await?,
        };
        drop(file);
        // A file in an older format is replaced, so that it is converted only once.
        if let Some(store) = self.cache.store().filter(|_| !self.runtime.pauses.are_on())
            && self.cache.find_file(&subject) == Place::OutdatedFile
            && let Err(fault) = self.cache.save(&subject, &payload)
        {
            self.notify(Notice::Outdated { path: store.path(&subject), cause: fault.to_string() });
        }
        spec.decode(payload)
    }

    async fn build_payload<T: TableSpec>(&mut self, spec: &T) -> Result<(Buffer, Reservation), StopReason> {
        let cost = spec.cost();
        let memory = self.runtime.memory().reserve(cost.build_bytes)?;
        if self.plan.save && !std::mem::replace(&mut self.is_announced, true) {
            let directory = self.cache.store().map(|store| store.directory().to_owned());
            self.notify(Notice::Building { name: self.plan.name.clone(), bytes: self.plan.bytes, directory });
        }
        let started = self.runtime.deadline.elapsed();
        let threads = self.threads_for(cost.build_seconds);
        let monitor = BuildMonitor { loader: self, seconds: cost.build_seconds };
        let payload = match self.runtime.in_pool(threads, spec.build(&monitor)).await {
            Ok(payload) => payload,
            Err(Interrupted::OutOfMemory) => return Err(memory.refused()),
            Err(Interrupted::Stopped) => {
                return Err(self.runtime.deadline.check().expect_err("it has passed"));
            }
        };
        self.built.measured += (self.runtime.deadline.elapsed() - started).as_secs_f64() * threads as f64;
        self.built.foreseen += cost.build_seconds;
        Ok((payload, memory))
    }

    async fn build<T: TableSpec>(&mut self, spec: &T) -> Result<Arc<Cached<T::Table>>, StopReason> {
        let (subject, cost) = (spec.subject(), spec.cost());
        let (payload, memory) = self.build_payload(spec).await?;
        let mut origin = Origin::Built;
        if let Some(store) = self.cache.store().filter(|_| self.plan.save) {
            match self.cache.save(&subject, &payload) {
                Ok(()) => origin = Origin::Saved,
                Err(fault) => {
                    self.notify(Notice::NotSaved { path: store.path(&subject), cause: fault.to_string() })
                }
            }
        }
        if let Some(keeper) = self.cache.keeper.as_ref().filter(|_| cost.build_seconds >= KEEP_FROM_SECONDS) {
            let mut export = Export::default();
            export.add(&subject, &payload);
            keeper.keep(&subject.name(), &export.into_file());
        }
        let table = spec.decode(payload).map_err(|_| StopReason::CorruptTable)?;
        Ok(self.insert(table, subject, origin, memory, cost))
    }

    fn insert<T: Send + Sync + 'static>(
        &self,
        table: T,
        subject: Subject,
        origin: Origin,
        mut memory: Reservation,
        cost: Cost,
    ) -> Arc<Cached<T>> {
        memory.shrink(memory.bytes().saturating_sub(cost.bytes));
        self.cache.insert(Cached { table: Arc::new(table), subject, origin, memory })
    }

    fn threads_for(&self, seconds: f64) -> usize {
        ((seconds / SECONDS_PER_THREAD) as usize).clamp(1, self.runtime.threads().count())
    }

    fn notify(&self, notice: Notice) {
        self.runtime.resources.notify(notice);
    }
}

impl Drop for Loader<'_> {
    fn drop(&mut self) {
        if self.is_announced && !std::thread::panicking() {
            self.notify(Notice::BuildEnded { name: self.plan.name.clone() });
        }
    }
}

/// Reports one table's progress as that of its whole set.
struct BuildMonitor<'a> {
    loader: &'a Loader<'a>,
    seconds: f64,
}

impl Monitor for BuildMonitor<'_> {
    fn check(&self) -> Result<(), Interrupted> {
        self.loader.runtime.deadline.check().map_err(|_| Interrupted::Stopped)
    }

    fn pauses(&self) -> &Pauses {
        &self.loader.runtime.pauses
    }

    fn advance(&self, done: f64) {
        let Loader { plan, built, is_announced, .. } = self.loader;
        if *is_announced {
            let done = ((built.foreseen + done * self.seconds) / plan.seconds).min(1.0);
            self.loader.notify(Notice::BuildProgress { name: plan.name.clone(), done });
        }
    }
}
