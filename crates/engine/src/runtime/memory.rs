//! One budget for tables, their building, threads and searches. Memory is reserved before it is
//! allocated, so that work stops or scales down at the limit instead of being killed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::StopReason;

/// An allocator holds about this much in partly used pages, besides a share that it rounds up.
const HEAP_SLACK: u64 = 40 << 20;
/// Doubling keeps this just under a power of two. An allocator that adds a few bytes to an exact one
/// must round it up by a quarter.
const FIRST_CAPACITY: usize = 15;

/// Clones share one account.
#[derive(Clone)]
pub(crate) struct MemoryBudget(Arc<Account>);

struct Account {
    limit: u64,
    /// The limit, or less once the system has refused memory that was within it.
    ceiling: AtomicU64,
    reserved: AtomicU64,
}

impl MemoryBudget {
    pub fn new(limit: u64) -> Self {
        MemoryBudget(Arc::new(Account { limit, ceiling: limit.into(), reserved: 0.into() }))
    }

    pub fn limit(&self) -> u64 {
        self.0.limit
    }

    pub fn available(&self) -> u64 {
        self.0.ceiling.load(Relaxed).saturating_sub(self.0.reserved.load(Relaxed))
    }

    pub fn reserve(&self, bytes: u64) -> Result<Reservation, StopReason> {
        let mut reservation = Reservation { account: self.0.clone(), bytes: 0, headroom: 0 };
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// An empty reservation for many small allocations, which leaves room for the allocator's waste.
    pub fn for_heap(&self) -> Reservation {
        let available = self.available();
        let headroom = available / 16 + (available / 8 * 3).min(HEAP_SLACK);
        Reservation { account: self.0.clone(), bytes: 0, headroom }
    }
}

/// Some of a budget. Dropping it gives that back.
pub(crate) struct Reservation {
    account: Arc<Account>,
    bytes: u64,
    /// It grows only while this much more stays free.
    headroom: u64,
}

impl Reservation {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn grow(&mut self, bytes: u64) -> Result<(), StopReason> {
        let ceiling = self.account.ceiling.load(Relaxed).saturating_sub(self.headroom);
        let within = |reserved: u64| reserved.checked_add(bytes).filter(|&sum| sum <= ceiling || bytes == 0);
        self.account.reserved.fetch_update(Relaxed, Relaxed, within).map_err(|_| StopReason::MemoryLimit)?;
        self.bytes += bytes;
        Ok(())
    }

    pub fn shrink(&mut self, bytes: u64) {
        self.bytes -= bytes;
        self.account.reserved.fetch_sub(bytes, Relaxed);
    }

    /// Notes that the system would not give this much, so that the budget does not offer it again.
    pub fn refused(self) -> StopReason {
        let others = self.account.reserved.load(Relaxed) - self.bytes;
        self.account.ceiling.fetch_min(others + self.bytes / 2, Relaxed);
        StopReason::MemoryLimit
    }

    /// Makes room for `length` items, at least doubling the vector if it has to grow.
    #[inline]
    pub fn fit<T>(&mut self, items: &mut Vec<T>, length: usize) -> Result<(), StopReason> {
        if length <= items.capacity() { Ok(()) } else { self.enlarge(items, length) }
    }

    #[cold]
    fn enlarge<T>(&mut self, items: &mut Vec<T>, length: usize) -> Result<(), StopReason> {
        let capacity = length.max(2 * items.capacity()).max(FIRST_CAPACITY);
        self.grow(((capacity - items.capacity()) * size_of::<T>()) as u64)?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| StopReason::MemoryLimit)
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        self.fit(items, items.len() + 1)?;
        items.push(item);
        Ok(())
    }

    /// Frees a vector that has only ever grown through this reservation.
    pub fn free<T>(&mut self, items: Vec<T>) {
        self.shrink((items.capacity() * size_of::<T>()) as u64);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_share_the_limit_and_a_refusal_lowers_it() {
        let budget = MemoryBudget::new(1000);
        let first = budget.reserve(600).unwrap();
        assert!(budget.reserve(401).is_err());
        budget.reserve(400).unwrap().refused();
        assert_eq!(budget.available(), 200);
        drop(first);
        assert_eq!((budget.available(), budget.limit()), (800, 1000));
    }
}
