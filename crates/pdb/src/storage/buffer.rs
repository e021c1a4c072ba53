//! Memory for tables. Look-ups land anywhere, so huge pages spare most of them a page walk.

use std::io;
use std::ops::{Deref, DerefMut, Range};

use memmap2::MmapMut;

use crate::FileError;
use crate::monitor::Interrupted;

const HUGE_PAGE: usize = 2 << 20;
const SPARE: usize = size_of::<u32>();

/// Bytes that start as zeros, on huge pages where the system has them.
#[doc(hidden)]
pub struct Buffer(Backing);

enum Backing {
    /// Whole words, and the length in bytes.
    Heap(Vec<[u8; 4]>, usize),
    /// The mapping goes on for at least `SPARE` bytes after the range.
    Mapped(MmapMut, Range<usize>),
}

/// The system refused a buffer.
#[doc(hidden)]
#[derive(Debug)]
pub struct OutOfMemory;

impl From<OutOfMemory> for Interrupted {
    fn from(_: OutOfMemory) -> Self {
        Interrupted::OutOfMemory
    }
}

impl From<OutOfMemory> for FileError {
    fn from(_: OutOfMemory) -> Self {
        FileError::Io(io::ErrorKind::OutOfMemory.into())
    }
}

impl Buffer {
    pub fn zeroed(bytes: usize) -> Result<Self, OutOfMemory> {
        // Small buffers are mapped too, so that dropping one gives its memory back at once.
        let padding = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 0 };
        let Ok(map) = MmapMut::map_anon(bytes.saturating_add(padding + SPARE)) else {
            // Some targets have no mappings.
            let mut zeros = Vec::new();
            zeros.try_reserve_exact(bytes.div_ceil(SPARE)).map_err(|_| OutOfMemory)?;
            zeros.resize(bytes.div_ceil(SPARE), [0; 4]);
            return Ok(Buffer(Backing::Heap(zeros, bytes)));
        };
        let start = map.as_ptr().align_offset(HUGE_PAGE).min(padding);
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes / HUGE_PAGE * HUGE_PAGE);
        Ok(Buffer(Backing::Mapped(map, start..start + bytes)))
    }

    /// For an index that every look-up reads: it gets a huge page even if it fills only half of one.
    pub fn for_look_ups(bytes: usize) -> Result<Self, OutOfMemory> {
        let mut buffer = Self::zeroed(if bytes >= HUGE_PAGE / 2 { bytes.max(HUGE_PAGE) } else { bytes })?;
        buffer.truncate(bytes);
        Ok(buffer)
    }

    pub(crate) fn truncate(&mut self, bytes: usize) {
        match &mut self.0 {
            Backing::Heap(_, length) => *length = bytes,
            Backing::Mapped(_, range) => range.end = range.start + bytes,
        }
    }

    /// The bytes, padded to whole words of 32 bits.
    pub fn words(&self) -> &[[u8; 4]] {
        match &self.0 {
            Backing::Heap(words, length) => &words[..length.div_ceil(SPARE)],
            Backing::Mapped(map, range) => {
                map[range.start..][..range.len().next_multiple_of(SPARE)].as_chunks().0
            }
        }
    }

    pub fn copy_of(bytes: &[u8]) -> Result<Self, OutOfMemory> {
        let mut buffer = Self::zeroed(bytes.len())?;
        buffer.copy_from_slice(bytes);
        Ok(buffer)
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Backing::Heap(words, length) => &words.as_flattened()[..*length],
            Backing::Mapped(map, range) => &map[range.clone()],
        }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Backing::Heap(words, length) => &mut words.as_flattened_mut()[..*length],
            Backing::Mapped(map, range) => &mut map[range.clone()],
        }
    }
}
