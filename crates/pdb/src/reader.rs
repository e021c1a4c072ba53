//! Reading a stored file. No byte is used before its page is checked.
//!
//! Files are copied rather than mapped, so one that changes while in use can cause an error, but
//! neither a crash nor a wrong value.

use std::fs::File;
use std::io;
use std::path::Path;

use rayon::prelude::*;

use crate::FileError;
use crate::buffer::Buffer;
use crate::format::{self, HEADER_BYTES, Header, PAGE_BYTES, Subject};

/// Small enough to be still in the cache when it is checked.
const CHUNK_PAGES: usize = 64;
/// Threads that share a huge page would each clear a copy of it.
const TASK_CHUNKS: usize = 32;

/// An open file with a sound header.
pub(crate) struct Reader {
    file: File,
    header: Header,
    directory: Vec<u8>,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Reader, FileError> {
        // Opening a pipe would block.
        if !path.metadata()?.is_file() {
            return Err(FileError::Foreign);
        }
        let file = File::open(path)?;
        let file_bytes = file.metadata()?.len();
        let mut start = vec![0; file_bytes.min(HEADER_BYTES as u64) as usize];
        read_at(&file, &mut start, 0)?;
        let header = Header::parse(&start, file_bytes)?;
        let mut directory = vec![0; header.directory_bytes()];
        read_at(&file, &mut directory, HEADER_BYTES)?;
        header.check_directory(&directory)?;
        Ok(Reader { file, header, directory })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn subject(&self) -> &Subject {
        &self.header.subject
    }

    pub fn payload_bytes(&self) -> usize {
        self.header.payload_bytes
    }

    pub fn read_pages(&self, first_page: usize, bytes: &mut [u8]) -> Result<(), FileError> {
        read_at(&self.file, bytes, HEADER_BYTES + self.directory.len() + first_page * PAGE_BYTES)?;
        format::check_pages(&self.directory, first_page, bytes)
    }

    /// Reads in parallel when called on a rayon pool.
    pub fn read_all(&self) -> Result<Buffer, FileError> {
        let mut payload = Buffer::zeroed(self.payload_bytes());
        let read = |(chunk, bytes)| self.read_pages(chunk * CHUNK_PAGES, bytes);
        if rayon::current_thread_index().is_some() {
            payload
                .par_chunks_mut(CHUNK_PAGES * PAGE_BYTES)
                .enumerate()
                .with_min_len(TASK_CHUNKS)
                .try_for_each(read)?;
        } else {
            payload.chunks_mut(CHUNK_PAGES * PAGE_BYTES).enumerate().try_for_each(read)?;
        }
        Ok(payload)
    }

    /// Checks every page, in little memory.
    pub fn verify(&self) -> Result<(), FileError> {
        let mut chunk = vec![0; CHUNK_PAGES * PAGE_BYTES];
        (0..self.payload_bytes()).step_by(chunk.len()).try_for_each(|start| {
            let length = chunk.len().min(self.payload_bytes() - start);
            self.read_pages(start / PAGE_BYTES, &mut chunk[..length])
        })
    }
}

#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: usize) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset as u64)
}

#[cfg(not(unix))]
fn read_at(mut file: &File, bytes: &mut [u8], offset: usize) -> io::Result<()> {
    use std::io::{Read, Seek};
    static CURSOR: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _held = CURSOR.lock();
    file.seek(io::SeekFrom::Start(offset as u64))?;
    file.read_exact(bytes)
}
