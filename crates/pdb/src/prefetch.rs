//! Hints to the processor that change no result.

#![allow(unsafe_code)]

/// Hints that a byte will be read soon. Asking for the second-level cache lets more misses overlap.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and every x86-64 processor has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults and changes no state.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

const CACHE_LINE: usize = 64;

#[inline(always)]
fn prefetch_line(address: usize) {
    prefetch(std::ptr::without_provenance::<u8>(address));
}

#[inline(always)]
pub(crate) fn prefetch_all(bytes: &[u8]) {
    bytes.iter().step_by(CACHE_LINE).chain(bytes.last()).for_each(|byte| prefetch(byte));
}

/// Cache lines to fetch one at a time during other work. Hundreds of hints at once would stall or be dropped.
#[derive(Default)]
pub(crate) struct PrefetchQueue {
    lines: Vec<usize>,
    fetched: usize,
}

/// A queue's lines in a hot loop, with the place among them in a register.
pub(crate) struct Pace<'a> {
    queue: &'a mut PrefetchQueue,
    fetched: usize,
}

impl PrefetchQueue {
    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        let (start, end) = (bytes.as_ptr().addr(), bytes.as_ptr_range().end.addr());
        self.lines.extend((start / CACHE_LINE..end.div_ceil(CACHE_LINE)).map(|line| line * CACHE_LINE));
    }

    /// Fetches what is left.
    pub fn flush(&mut self) {
        self.lines.drain(..).skip(std::mem::take(&mut self.fetched)).for_each(prefetch_line);
    }

    /// `None` if no line is left.
    #[inline(always)]
    pub fn pace(&mut self) -> Option<Pace<'_>> {
        (self.fetched < self.lines.len()).then(|| Pace { fetched: self.fetched, queue: self })
    }
}

impl Pace<'_> {
    #[inline(always)]
    pub fn step(&mut self) {
        if let Some(&line) = self.queue.lines.get(self.fetched) {
            prefetch_line(line);
            self.fetched += 1;
        }
    }
}

impl Drop for Pace<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.queue.fetched = self.fetched;
    }
}
