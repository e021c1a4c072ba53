//! The settings of the executable's allocator.

#![allow(unsafe_code)]

use libmimalloc_sys::{mi_option_set, mi_option_t, mi_option_use_numa_nodes};

/// `mi_option_purge_delay`, which the bindings do not name.
const PURGE_DELAY: mi_option_t = mi_option_use_numa_nodes - 1;

/// By default mimalloc keeps freed memory for a second, which takes a process tens of MB past `--memory`.
pub fn give_back_at_once() {
    // SAFETY: the option exists, and is set before any thread of a solver allocates.
    unsafe { mi_option_set(PURGE_DELAY, 0) }
}
