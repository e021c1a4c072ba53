//! A payload whose pages are read as they are first needed, so that a short search starts at once.
//!
//! Pages are packed into huge pages in the order of their reading, which spares a page fault for each.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::buffer::Buffer;
use super::format::PAGE_BYTES;
use super::reader::Reader;
use crate::FileError;

pub struct Pages {
    reader: Reader,
    /// Null, or a page of the buffer that nothing writes to any more.
    pages: Vec<AtomicPtr<u8>>,
    /// Room for every page, of which the system provides only what is touched. Its bytes are reached
    /// through `start` alone, and written only under this lock.
    buffer: Mutex<Buffer>,
    start: AtomicPtr<u8>,
    read: AtomicUsize,
    fault: OnceLock<FileError>,
}

impl Pages {
    pub fn new(reader: Reader) -> Result<Self, FileError> {
        let count = reader.payload_bytes().div_ceil(PAGE_BYTES);
        let mut buffer = Buffer::zeroed(count * PAGE_BYTES)?;
        Ok(Pages {
            reader,
            pages: (0..count).map(|_| AtomicPtr::default()).collect(),
            start: AtomicPtr::new(buffer.as_mut_ptr()),
            buffer: Mutex::new(buffer),
            read: AtomicUsize::new(0),
            fault: OnceLock::new(),
        })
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
        let _writing = self.buffer.lock().unwrap_or_else(PoisonError::into_inner);
        let known = self.pages[number].load(Ordering::Acquire);
        if !known.is_null() {
            return known;
        }
        let slot = self.read.fetch_add(1, Ordering::Relaxed);
        assert!(slot < self.pages.len());
        let page = self.start.load(Ordering::Relaxed).wrapping_add(slot * PAGE_BYTES);
        let length = PAGE_BYTES.min(self.reader.payload_bytes() - number * PAGE_BYTES);
        // SAFETY: the slot is within the buffer and was unused, so no other thread can reach it yet.
        let bytes = unsafe { std::slice::from_raw_parts_mut(page, length) };
        if let Err(fault) = self.reader.read_pages(number, bytes) {
            self.fault.get_or_init(|| fault);
        }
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
