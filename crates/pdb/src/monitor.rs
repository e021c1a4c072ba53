//! Following and stopping a build.

use crate::pauses::Pauses;

/// Follows a build, and can stop it.
#[doc(hidden)]
pub trait Monitor: Sync {
    /// Called often, from any thread.
    fn check(&self) -> Result<(), Interrupted>;

    /// Called now and then with the share done, from 0 to 1.
    fn advance(&self, done: f64);

    /// Told of the entries that the builder of additive tables reaches, from any thread: the orders of one shape,
    /// as a bit for each.
    fn reached(&self, _shape: usize, _orders: &[u8], _distance: usize) {}

    /// Where the builder pauses.
    fn pauses(&self) -> &Pauses {
        Pauses::NEVER
    }
}

/// Why a build did not finish.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupted {
    /// Its monitor stopped it.
    Stopped,
    /// The system refused it memory.
    OutOfMemory,
}

/// Lets a build run to its end.
#[doc(hidden)]
pub struct Unmonitored;

impl Monitor for Unmonitored {
    fn check(&self) -> Result<(), Interrupted> {
        Ok(())
    }

    fn advance(&self, _: f64) {}
}
