//! The file format: a header, a checksum for each page of the payload, and the payload.
//!
//! `docs/file-formats.md` is the specification.

use std::fmt;
use std::io::{self, Write};

use taquin_state::{Cell, Size};
use twox_hash::XxHash3_64;

use crate::Pattern;
use crate::additive::masks::cells_of;

const MAGIC: &[u8; 8] = b"\x89TAQUIN\n";
const VERSION: u32 = 2;
/// Named data is the same in every version so far, so older releases may as well read it.
const NAMED_VERSION: u32 = 1;
/// No release will have a greater version, so one is a sign of damage.
const LAST_VERSION: u32 = 0xffff;
pub(crate) const HEADER_BYTES: usize = 128;
pub(crate) const PAGE_BYTES: usize = 4096;

const VERSION_AT: usize = 8;
const KIND_AT: usize = 12;
const LENGTH_AT: usize = 16;
const SUBJECT_AT: usize = 24;
const DIRECTORY_SUM_AT: usize = 112;
const HEADER_SUM_AT: usize = 120;

const TABLE_KIND: u32 = 1;
const NAMED_KIND: u32 = 2;

/// Why a stored file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Something else wrote it.
    #[error("it is not a taquin table")]
    Foreign,
    /// A later taquin wrote it, in this format version.
    #[error("it has format version {0}, from a newer taquin; this one reads up to version {VERSION}")]
    Newer(u32),
    /// It was cut or altered.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It is sound, but holds this instead of what was asked for.
    #[error("it holds something else: {0}")]
    WrongContents(String),
}

/// What a file holds.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Table(Pattern),
    /// Data whose name, of lower-case letters, digits and hyphens, fixes its meaning and layout.
    Named(String),
}

impl Subject {
    /// The file's name, without its extension.
    pub fn name(&self) -> String {
        match self {
            Subject::Table(pattern) => {
                format!("{}-{:x}-{}", pattern.size(), pattern.mask(), pattern.blank().index())
            }
            Subject::Named(name) => name.clone(),
        }
    }

    /// The inverse of [`name`](Self::name). `None` unless it is safe as the name of a file.
    pub(crate) fn from_name(name: &str) -> Option<Subject> {
        let table = || {
            let [size, mask, blank] = *name.split('-').collect::<Vec<_>>() else { return None };
            let homes = cells_of(u64::from_str_radix(mask, 16).ok()?).map(|cell| Cell::new(cell as u16));
            Pattern::new(size.parse().ok()?, homes, Cell::new(blank.parse().ok()?)).ok().map(Subject::Table)
        };
        let fits = name.len() <= DIRECTORY_SUM_AT - SUBJECT_AT;
        table()
            .or_else(|| Subject::decode(NAMED_KIND, name.as_bytes()))
            .filter(|subject| fits && subject.name() == name)
    }

    fn version(&self) -> u32 {
        match self {
            Subject::Table(_) => VERSION,
            Subject::Named(_) => NAMED_VERSION,
        }
    }

    fn encode(&self) -> (u32, Vec<u8>) {
        match self {
            Subject::Table(pattern) => {
                let fields = [pattern.size().rows(), pattern.size().cols(), pattern.blank().index(), 0];
                let fields = fields.into_iter().flat_map(|field| (field as u16).to_le_bytes());
                (TABLE_KIND, fields.chain(pattern.mask().to_le_bytes()).collect())
            }
            Subject::Named(name) => (NAMED_KIND, name.as_bytes().to_vec()),
        }
    }

    fn decode(kind: u32, bytes: &[u8]) -> Option<Subject> {
        match kind {
            TABLE_KIND => {
                let [rows, cols, blank] = [0, 2, 4].map(|at| u16::from_le_bytes(field(bytes, at)));
                let homes = cells_of(u64::from_le_bytes(field(bytes, 8))).map(|cell| Cell::new(cell as u16));
                let size = Size::new(rows.into(), cols.into()).ok()?;
                Pattern::new(size, homes, Cell::new(blank)).ok().map(Subject::Table)
            }
            NAMED_KIND => {
                let name: String =
                    bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
                let plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
                (plain && !name.is_empty()).then_some(Subject::Named(name))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Table(pattern) => {
                write!(f, "{}-tile table for {}", pattern.tile_count(), pattern.size())
            }
            Subject::Named(name) => f.write_str(name),
        }
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[at + index])
}

fn damaged(cause: impl Into<String>) -> FileError {
    FileError::Damaged(cause.into())
}

/// A header that has passed its checks.
pub(crate) struct Header {
    pub subject: Subject,
    version: u32,
    pub payload_bytes: usize,
    directory_sum: u64,
}

impl Header {
    /// `start` is the file's first `HEADER_BYTES`, or all of a shorter file.
    pub fn parse(start: &[u8], file_bytes: u64) -> Result<Header, FileError> {
        if !start.iter().zip(MAGIC).all(|(a, b)| a == b) {
            return Err(FileError::Foreign);
        }
        let version = (start.len() >= KIND_AT).then(|| u32::from_le_bytes(field(start, VERSION_AT)));
        if let Some(newer) = version.filter(|version| (VERSION + 1..=LAST_VERSION).contains(version)) {
            return Err(FileError::Newer(newer));
        }
        if start.len() < HEADER_BYTES {
            return Err(damaged("it ends within its header"));
        }
        let word = |at| u64::from_le_bytes(field(start, at));
        if XxHash3_64::oneshot(&start[..HEADER_SUM_AT]) != word(HEADER_SUM_AT) {
            return Err(damaged("its header fails its checksum"));
        }
        let subject =
            Subject::decode(u32::from_le_bytes(field(start, KIND_AT)), &start[SUBJECT_AT..DIRECTORY_SUM_AT]);
        let (subject, version) = subject
            .zip(version.filter(|version| (1..=VERSION).contains(version)))
            .ok_or_else(|| damaged("its header makes no sense"))?;
        let payload = word(LENGTH_AT);
        let expected = payload.saturating_add(HEADER_BYTES as u64 + 8 * payload.div_ceil(PAGE_BYTES as u64));
        match usize::try_from(payload) {
            Ok(payload_bytes) if expected == file_bytes => {
                Ok(Header { subject, version, payload_bytes, directory_sum: word(DIRECTORY_SUM_AT) })
            }
            _ => Err(damaged(format!("it has {file_bytes} bytes instead of {expected}"))),
        }
    }

    /// Whether the payload has to be converted before use.
    pub fn is_outdated(&self) -> bool {
        self.version < self.subject.version()
    }

    pub fn directory_bytes(&self) -> usize {
        8 * self.payload_bytes.div_ceil(PAGE_BYTES)
    }

    pub fn check_directory(&self, directory: &[u8]) -> Result<(), FileError> {
        if XxHash3_64::oneshot(directory) != self.directory_sum {
            return Err(damaged("its list of checksums is altered"));
        }
        Ok(())
    }
}

/// Checks consecutive pages of the payload, from `first_page` on.
pub(crate) fn check_pages(directory: &[u8], first_page: usize, bytes: &[u8]) -> Result<(), FileError> {
    for (page, bytes) in (first_page..).zip(bytes.chunks(PAGE_BYTES)) {
        if XxHash3_64::oneshot(bytes).to_le_bytes() != field(directory, 8 * page) {
            return Err(damaged(format!("page {page} fails its checksum")));
        }
    }
    Ok(())
}

/// Checks a whole file in memory, and returns its header and payload.
pub(crate) fn read_bytes(file: &[u8]) -> Result<(Header, &[u8]), FileError> {
    let header = Header::parse(&file[..file.len().min(HEADER_BYTES)], file.len() as u64)?;
    let (directory, payload) = file[HEADER_BYTES..].split_at(header.directory_bytes());
    header.check_directory(directory)?;
    check_pages(directory, 0, payload)?;
    Ok((header, payload))
}

pub(crate) fn write(subject: &Subject, payload: &[u8], writer: &mut dyn Write) -> io::Result<()> {
    writer.write_all(&header_and_directory(subject, payload))?;
    writer.write_all(payload)
}

/// All that comes before the payload in its file.
pub(crate) fn header_and_directory(subject: &Subject, payload: &[u8]) -> Vec<u8> {
    let directory: Vec<u8> =
        payload.chunks(PAGE_BYTES).flat_map(|page| XxHash3_64::oneshot(page).to_le_bytes()).collect();
    let (kind, described) = subject.encode();
    debug_assert!(described.len() <= DIRECTORY_SUM_AT - SUBJECT_AT);
    let mut header = [0; HEADER_BYTES];
    let mut put = |at: usize, bytes: &[u8]| header[at..at + bytes.len()].copy_from_slice(bytes);
    put(0, MAGIC);
    put(VERSION_AT, &subject.version().to_le_bytes());
    put(KIND_AT, &kind.to_le_bytes());
    put(LENGTH_AT, &(payload.len() as u64).to_le_bytes());
    put(SUBJECT_AT, &described);
    put(DIRECTORY_SUM_AT, &XxHash3_64::oneshot(&directory).to_le_bytes());
    let sum = XxHash3_64::oneshot(&header[..HEADER_SUM_AT]);
    header[HEADER_SUM_AT..].copy_from_slice(&sum.to_le_bytes());
    [&header, &directory[..]].concat()
}
