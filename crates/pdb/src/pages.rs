//! A payload whose pages are read as they are first needed, so that a short search starts at once.
//!
//! Pages are packed into huge pages in the order of their reading, which spares a page fault for each.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::FileError;
use crate::buffer::{Buffer, HUGE_PAGE};
use crate::format::PAGE_BYTES;
use crate::reader::Reader;

/// A nearly solved board needs no more than this, and so no huge page.
const FIRST_CHUNK: usize = 64 * PAGE_BYTES;

pub(crate) struct Pages {
    reader: Reader,
    /// Null, or a page in one of the chunks that nothing writes to any more.
    pages: Vec<AtomicPtr<u8>>,
    chunks: Mutex<Chunks>,
    read: AtomicUsize,
    fault: OnceLock<FileError>,
}

#[derive(Default)]
struct Chunks {
    /// Kept only to be dropped with the pages; their bytes are reached through pointers alone.
    buffers: Vec<Buffer>,
    unused: Vec<AtomicPtr<u8>>,
}

impl Chunks {
    fn take_page(&mut self) -> *mut u8 {
        loop {
            if let Some(page) = self.unused.pop() {
                return page.into_inner();
            }
            let bytes = if self.buffers.is_empty() { FIRST_CHUNK } else { HUGE_PAGE };
            let start = self.buffers.push_mut(Buffer::zeroed(bytes)).as_mut_ptr();
            self.unused.extend(
                (0..bytes).step_by(PAGE_BYTES).map(|offset| AtomicPtr::new(start.wrapping_add(offset))),
            );
        }
    }
}

impl Pages {
    pub fn new(reader: Reader) -> Self {
        let pages = (0..reader.payload_bytes().div_ceil(PAGE_BYTES)).map(|_| AtomicPtr::default()).collect();
        Pages { reader, pages, chunks: Mutex::default(), read: AtomicUsize::new(0), fault: OnceLock::new() }
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    #[inline]
    pub fn byte(&self, index: usize) -> &u8 {
        let page =
            Some(self.pages[index / PAGE_BYTES].load(Ordering::Acquire)).filter(|page| !page.is_null());
        // SAFETY: a published page is `PAGE_BYTES` long, never changes, and lives as long as `self`.
        unsafe { &*page.unwrap_or_else(|| self.read_page(index / PAGE_BYTES)).add(index % PAGE_BYTES) }
    }

    #[cold]
    fn read_page(&self, number: usize) -> *mut u8 {
        let page = self.chunks.lock().unwrap_or_else(PoisonError::into_inner).take_page();
        let length = PAGE_BYTES.min(self.reader.payload_bytes() - number * PAGE_BYTES);
        // SAFETY: the page was unused, so no other thread can reach it yet.
        let bytes = unsafe { std::slice::from_raw_parts_mut(page, length) };
        if let Err(fault) = self.reader.read_pages(number, bytes) {
            self.fault.get_or_init(|| fault);
        }
        self.read.fetch_add(1, Ordering::Relaxed);
        // Two threads may have read it at once; either copy will do.
        self.pages[number].store(page, Ordering::Release);
        page
    }

    pub fn fault(&self) -> Option<&FileError> {
        self.fault.get()
    }

    pub fn counts(&self) -> (usize, usize) {
        (self.read.load(Ordering::Relaxed), self.pages.len())
    }
}
