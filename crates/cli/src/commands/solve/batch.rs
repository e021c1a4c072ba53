//! A stream of boards on several threads, answered in input order.
//!
//! Workers take turns to read a board and reserve its place in a bounded queue; whoever fills the queue's
//! head prints it. No answer waits for more input: a worker blocked on a read holds only the source, and
//! the main thread leaves without it.

use std::collections::VecDeque;
use std::io;
use std::iter::Fuse;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use taquin_engine::internal::lock;

use super::plan::{self, Outcome, Plan};
use super::printer::Printer;
use crate::exit::Exit;
use crate::input::Entries;
use crate::interrupt;
use crate::solvers::Solvers;

/// The most answers that may wait behind a slow board.
const WINDOW: usize = 4096;

struct Batch {
    plan: Plan,
    source: Mutex<Source>,
    queue: Mutex<Queue>,
    /// Signalled only while `Queue::reader_waits` or `Queue::closed`, since a signal is a system call.
    changed: Condvar,
}

struct Source {
    entries: Fuse<Entries>,
    solvers: Solvers,
}

struct Queue {
    printer: Printer,
    /// How many answers have left `places`.
    printed: u64,
    places: VecDeque<Option<Outcome>>,
    reader_waits: bool,
    /// No more places will be reserved.
    closed: bool,
    failure: Option<io::Error>,
}

pub fn run(
    workers: usize,
    entries: Entries,
    solvers: Solvers,
    plan: Plan,
    printer: Printer,
) -> anyhow::Result<Exit> {
    let queue = Queue {
        printer,
        printed: 0,
        places: VecDeque::new(),
        reader_waits: false,
        closed: false,
        failure: None,
    };
    let batch = Arc::new(Batch {
        plan,
        source: Mutex::new(Source { entries: entries.fuse(), solvers }),
        queue: Mutex::new(queue),
        changed: Condvar::new(),
    });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).stack_size(8 << 20).build();
    let shared = Arc::clone(&batch);
    let pool = pool.with_context(|| format!("cannot start {workers} threads"))?;
    pool.spawn_broadcast(move |_| while shared.answer_next().is_some() {});

    let mut queue = batch.wait(lock(&batch.queue), |queue| queue.closed && queue.places.is_empty());
    let exit = queue.printer.finish();
    queue.failure.take().map_or(Ok(exit), |error| Err(error.into()))
}

impl Batch {
    /// `None` when there is nothing more to do.
    fn answer_next(&self) -> Option<()> {
        let mut source = lock(&self.source);
        let Some(entry) = source.entries.next() else {
            lock(&self.queue).closed = true;
            self.changed.notify_all();
            return None;
        };
        let _unfinished = interrupt::hold();
        let size = entry.as_ref().ok().map(|entry| entry.board.size());
        let alone = size.is_some_and(|size| self.plan.runs_alone(size));
        let other_solver = entry.as_ref().is_ok_and(|entry| !source.solvers.is_current(entry));
        let number = self.reserve(if alone || other_solver { 0 } else { WINDOW })?;
        let task = plan::task(number, entry, &mut source.solvers);
        let _others_wait = alone.then_some(source);
        self.deliver(number, task.map(|task| self.plan.solve(task)));
        Some(())
    }

    /// Waits until at most `ahead` boards are unanswered, and gives the next board's number.
    fn reserve(&self, ahead: usize) -> Option<u64> {
        let mut queue = lock(&self.queue);
        queue.reader_waits = true;
        queue = self.wait(queue, |queue| queue.places.len() <= ahead);
        queue.reader_waits = false;
        if queue.closed || interrupt::happened() {
            queue.closed = true;
            self.changed.notify_all();
            return None;
        }
        queue.places.push_back(None);
        Some(queue.printed + queue.places.len() as u64)
    }

    fn deliver(&self, number: u64, outcome: Outcome) {
        let queue = &mut *lock(&self.queue);
        queue.places[(number - queue.printed - 1) as usize] = Some(outcome);
        while let Some(Some(outcome)) = queue.places.pop_front_if(|place| place.is_some()) {
            queue.printed += 1;
            if queue.failure.is_none()
                && let Err(error) = queue.printer.print(&outcome)
            {
                // Nobody can see the answers of the searches that still run.
                interrupt::token().cancel();
                (queue.failure, queue.closed) = (Some(error), true);
            }
        }
        if queue.reader_waits || queue.closed {
            self.changed.notify_all();
        }
    }

    fn wait<'a>(
        &self,
        queue: MutexGuard<'a, Queue>,
        until: impl Fn(&Queue) -> bool,
    ) -> MutexGuard<'a, Queue> {
        self.changed.wait_while(queue, |queue| !until(queue)).unwrap_or_else(PoisonError::into_inner)
    }
}
