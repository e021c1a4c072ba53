//! Several tables in one file, laid out so that a search can read them where they lie.
//!
//! `docs/file-formats.md` is the specification.

use bytes::Bytes;

use super::format::{self, Subject};
use crate::FileError;

const NAME: &str = "export-v1";
/// Names and payloads are padded to this, since the kernel reaches all tables by words from the first.
const WORD: usize = size_of::<u64>();

/// A payload that is followed by its padding.
#[doc(hidden)]
#[derive(Clone)]
pub struct Padded {
    bytes: Bytes,
    length: usize,
}

impl Padded {
    pub fn payload(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub(crate) fn words(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }
}

/// An export that is being put together.
#[doc(hidden)]
#[derive(Default)]
pub struct Export(Vec<u8>);

impl Export {
    pub(crate) fn is(subject: &Subject) -> bool {
        matches!(subject, Subject::Named(name) if name == NAME)
    }

    pub fn add(&mut self, subject: &Subject, payload: &[u8]) {
        for field in [subject.name().as_bytes(), payload] {
            self.0.reserve_exact(field.len() + 2 * WORD);
            self.0.extend((field.len() as u64).to_le_bytes());
            self.0.extend(field);
            self.0.resize(self.0.len().next_multiple_of(WORD), 0);
        }
    }

    pub fn into_file(mut self) -> Vec<u8> {
        let start = format::header_and_directory(&Subject::Named(NAME.into()), &self.0);
        self.0.reserve_exact(start.len());
        self.0.splice(..0, start);
        self.0
    }

    /// Checks every byte of a file. If it is an export, gives its tables by name, without copying them.
    pub fn open(file: &Bytes) -> Result<Option<Vec<(String, Padded)>>, FileError> {
        let (header, payload) = format::read_bytes(file)?;
        match header.subject {
            subject if Export::is(&subject) => {}
            Subject::Named(name) if name.starts_with("export-") => {
                return Err(FileError::WrongContents(name));
            }
            _ => return Ok(None),
        }
        let (mut rest, mut tables) = (file.slice_ref(payload), Vec::new());
        while !rest.is_empty() {
            let table = take_field(&mut rest).zip(take_field(&mut rest));
            let (name, table) = table.ok_or(FileError::Damaged("its list of tables is cut short".into()))?;
            tables.push((name.payload().escape_ascii().to_string(), table));
        }
        Ok(Some(tables))
    }
}

fn take_field(rest: &mut Bytes) -> Option<Padded> {
    let length = usize::try_from(u64::from_le_bytes(*rest.first_chunk()?)).ok()?;
    let padded = length.checked_next_multiple_of(WORD).filter(|&padded| padded <= rest.len() - WORD)?;
    Some(Padded { bytes: rest.split_to(WORD + padded).split_off(WORD), length })
}
