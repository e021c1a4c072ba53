//! A stream of tasks on several threads, answered in the order of the input.
//!
//! Workers take turns to read a task and reserve its place in a bounded queue; whoever fills the queue's
//! head delivers it. So no answer waits for more input, and memory does not grow with the stream.

use std::collections::VecDeque;
use std::iter::Fuse;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Scope};

use crate::runtime::{CancelToken, lock, spawn};

/// The most answers that may wait behind a slow task.
const WINDOW: usize = 4096;

pub(crate) struct Batch<'a, T, A> {
    pub threads: usize,
    /// Stops the reading of tasks. It is cancelled when no more answers are wanted.
    pub cancel: &'a CancelToken,
    /// Whether a task needs all the threads or all the memory.
    pub runs_alone: &'a (dyn Fn(&T) -> bool + Sync),
    pub run: &'a (dyn Fn(T) -> A + Sync),
}

type Deliver<'a, A> = &'a mut (dyn FnMut(A) -> ControlFlow<()> + Send);

struct Running<'a, T, A> {
    batch: Batch<'a, T, A>,
    source: Mutex<Source<'a, T>>,
    queue: Mutex<Queue<'a, A>>,
    /// Signalled only while `Queue::is_awaited`, since a signal is a system call.
    delivered: Condvar,
}

struct Source<'a, T> {
    tasks: Fuse<&'a mut (dyn Iterator<Item = T> + Send)>,
    workers: usize,
}

struct Queue<'a, A> {
    /// `None` while a worker delivers. It does so without the lock, so that the others go on.
    deliver: Option<Deliver<'a, A>>,
    /// Whether no more answers are wanted.
    is_closed: bool,
    /// How many answers have left `places`.
    done: u64,
    places: VecDeque<Option<A>>,
    is_awaited: bool,
}

impl<'a, T, A: Send> Batch<'a, T, A> {
    pub fn run(self, tasks: &'a mut (dyn Iterator<Item = T> + Send), deliver: Deliver<'a, A>) {
        let running = Running {
            batch: self,
            source: Mutex::new(Source { tasks: tasks.fuse(), workers: 1 }),
            queue: Mutex::new(Queue {
                deliver: Some(deliver),
                is_closed: false,
                done: 0,
                places: VecDeque::new(),
                is_awaited: false,
            }),
            delivered: Condvar::new(),
        };
        thread::scope(|scope| running.work(scope));
    }
}

impl<T, A: Send> Running<'_, T, A> {
    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let _close_on_panic = CloseOnPanic(self);
        loop {
            let mut source = lock(&self.source);
            if self.batch.cancel.is_cancelled() {
                return;
            }
            let Some(task) = source.tasks.next() else { return };
            let is_alone = (self.batch.runs_alone)(&task);
            let Some(number) = self.reserve(if is_alone { 0 } else { WINDOW }) else { return };
            if !is_alone && source.workers < self.batch.threads && source.tasks.size_hint().1 != Some(0) {
                source.workers += 1;
                let _ = spawn(scope, || self.work(scope));
            }
            let _others_wait = is_alone.then_some(source);
            self.deliver(number, (self.batch.run)(task));
        }
    }

    /// Waits until at most `ahead` tasks are unanswered, and gives the next task's number.
    fn reserve(&self, ahead: usize) -> Option<u64> {
        let mut queue = lock(&self.queue);
        queue.is_awaited = true;
        let is_full = |queue: &mut Queue<A>| queue.places.len() > ahead && !queue.is_closed;
        queue = self.delivered.wait_while(queue, is_full).unwrap_or_else(PoisonError::into_inner);
        queue.is_awaited = false;
        if self.batch.cancel.is_cancelled() {
            return None;
        }
        queue.places.push_back(None);
        Some(queue.done + queue.places.len() as u64 - 1)
    }

    fn deliver(&self, number: u64, answer: A) {
        let mut queue = lock(&self.queue);
        let place = (number - queue.done) as usize;
        queue.places[place] = Some(answer);
        let Some(deliver) = queue.deliver.take() else { return };
        while let Some(answer) = queue.places.front_mut().and_then(Option::take) {
            if !queue.is_closed {
                drop(queue);
                let is_last = deliver(answer).is_break();
                queue = lock(&self.queue);
                if is_last {
                    queue.is_closed = true;
                    self.batch.cancel.cancel();
                }
            }
            queue.places.pop_front();
            queue.done += 1;
            if queue.is_awaited {
                self.delivered.notify_all();
            }
        }
        queue.deliver = Some(deliver);
    }
}

/// Ends the batch if this thread panics, as a user's callback may: its place would never be filled.
struct CloseOnPanic<'r, 'a, T, A>(&'r Running<'a, T, A>);

impl<T, A> Drop for CloseOnPanic<'_, '_, T, A> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.batch.cancel.cancel();
            lock(&self.0.queue).is_closed = true;
            self.0.delivered.notify_all();
        }
    }
}
