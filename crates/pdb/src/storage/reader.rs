//! Reading a stored file. No byte is used before its page is checked.
//!
//! Files are copied rather than mapped, so one that changes while in use can cause an error, but
//! neither a crash nor a wrong value.

use std::fs::File;
use std::io;
use std::path::Path;

use bytes::Bytes;

use super::buffer::Buffer;
use super::format::{self, HEADER_BYTES, Header, PAGE_BYTES, Subject};
use crate::FileError;
use crate::pauses::Pauses;

/// Small enough to be still in the cache when it is checked.
const CHUNK_PAGES: usize = 64;
/// Threads that share a huge page would each clear a copy of it.
const TASK_CHUNKS: usize = 32;

enum Source {
    File(File),
    Bytes(Bytes),
}

impl Source {
    fn open(path: &Path) -> Result<Source, FileError> {
        // Opening a pipe would block.
        if !path.metadata()?.is_file() {
            return Err(FileError::Foreign);
        }
        Ok(Source::File(File::open(path)?))
    }

    fn read_at(&self, bytes: &mut [u8], offset: usize) -> io::Result<()> {
        match self {
            Source::File(file) => read_at(file, bytes, offset),
            Source::Bytes(all) => {
                let wanted = all.get(offset..offset + bytes.len());
                bytes.copy_from_slice(wanted.ok_or(io::ErrorKind::UnexpectedEof)?);
                Ok(())
            }
        }
    }

    fn header(&self) -> Result<Header, FileError> {
        let length = match self {
            Source::File(file) => file.metadata()?.len(),
            Source::Bytes(all) => all.len() as u64,
        };
        let mut start = vec![0; length.min(HEADER_BYTES as u64) as usize];
        self.read_at(&mut start, 0)?;
        Header::parse(&start, length)
    }
}

pub(crate) fn read_header(path: &Path) -> Result<Header, FileError> {
    Source::open(path)?.header()
}

/// An open file with a sound header and list of checksums.
#[doc(hidden)]
pub struct Reader {
    source: Source,
    header: Header,
    directory: Vec<u8>,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Reader, FileError> {
        Reader::new(Source::open(path)?)
    }

    pub fn from_bytes(bytes: Bytes) -> Result<Reader, FileError> {
        Reader::new(Source::Bytes(bytes))
    }

    fn new(source: Source) -> Result<Reader, FileError> {
        let header = source.header()?;
        let mut directory = vec![0; header.directory_bytes()];
        source.read_at(&mut directory, HEADER_BYTES)?;
        header.check_directory(&directory)?;
        Ok(Reader { source, header, directory })
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// Whether the payload has to be converted before use.
    pub fn is_outdated(&self) -> bool {
        self.header.is_outdated()
    }

    pub fn subject(&self) -> &Subject {
        &self.header.subject
    }

    pub fn payload_bytes(&self) -> usize {
        self.header.payload_bytes
    }

    pub(crate) fn read_pages(&self, first_page: usize, bytes: &mut [u8]) -> Result<(), FileError> {
        self.source.read_at(bytes, HEADER_BYTES + self.directory.len() + first_page * PAGE_BYTES)?;
        format::check_pages(&self.directory, first_page, bytes)
    }

    /// Reads in parallel when called on a rayon pool.
    pub(crate) async fn read_all(&self, pauses: &Pauses) -> Result<Buffer, FileError> {
        let mut payload = Buffer::zeroed(self.payload_bytes())?;
        let task_pages = if pauses.are_on() { CHUNK_PAGES } else { TASK_CHUNKS * CHUNK_PAGES };
        let read = |(first, task): (usize, &mut [u8])| {
            let mut chunks = (first..).step_by(CHUNK_PAGES).zip(task.chunks_mut(CHUNK_PAGES * PAGE_BYTES));
            chunks.try_for_each(|(page, bytes)| self.read_pages(page, bytes))
        };
        let tasks = (0..).step_by(task_pages).zip(payload.chunks_mut(task_pages * PAGE_BYTES)).collect();
        pauses.map::<_, _, Result<(), _>>(tasks, read).await?;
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
