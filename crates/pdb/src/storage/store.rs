//! A directory of tables. Files are written aside and renamed, so none is ever seen half done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(feature = "files")]
use etcetera::BaseStrategy;
use taquin_state::Size;

use super::draft::{BuildLock, Claim, DRAFT_EXTENSION, replace_file};
use super::export::{Export, Padded};
use super::format::{self, Subject};
use super::reader::{Reader, read_header};
use crate::additive::table::read_payload;
use crate::pauses::{Pauses, complete};
use crate::{FileError, Pattern, Table};

const EXTENSION: &str = "taquin";
/// A draft that is unlocked and this old belongs to a writer that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(2);

/// A directory that holds tables.
#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
}

/// A file in a [`Store`].
#[derive(Debug)]
pub struct StoredFile {
    path: PathBuf,
    bytes: u64,
    subject: Result<Subject, FileError>,
}

impl StoredFile {
    /// The file at a path, in any directory. Its [`description`](Self::description) says if it cannot be read.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        StoredFile {
            bytes: path.metadata().map_or(0, |metadata| metadata.len()),
            subject: Reader::open(&path).map(|reader| reader.subject().clone()),
            path,
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its length.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// What it holds, in words, or what is wrong with its header or length.
    pub fn description(&self) -> Result<String, &FileError> {
        let describe =
            |subject: &Subject| if Export::is(subject) { "an export".into() } else { subject.to_string() };
        self.subject.as_ref().map(describe)
    }

    /// Its pattern, if it is an additive table with a sound header.
    pub fn pattern(&self) -> Option<Pattern> {
        match self.subject {
            Ok(Subject::Table(pattern)) => Some(pattern),
            _ => None,
        }
    }

    /// Whether it is an export with a sound header.
    pub fn is_export(&self) -> bool {
        self.subject.as_ref().is_ok_and(Export::is)
    }

    /// Whether its name says that it is for this size. A size and its transposition share their files.
    pub fn is_for(&self, size: Size) -> bool {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        name.split('-').any(|word| word == size.to_string() || word == size.transposed().to_string())
    }

    /// Reads the whole file and checks every byte.
    pub fn verify(&self) -> Result<(), FileError> {
        let reader = Reader::open(&self.path)?;
        // A search finds a table by its file's name, but an export may have any.
        let is_misnamed = self.path.file_stem().is_none_or(|stem| *stem != *reader.subject().name());
        if is_misnamed && !Export::is(reader.subject()) {
            return Err(wrong_contents(&reader));
        }
        reader.verify()
    }
}

fn wrong_contents(reader: &Reader) -> FileError {
    FileError::WrongContents(reader.subject().name())
}

fn cache_directory() -> Option<PathBuf> {
    #[cfg(feature = "files")]
    return Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("taquin"));
    #[cfg(not(feature = "files"))]
    None
}

impl Store {
    /// The store in a directory, which is created when the first table is saved.
    pub fn new(directory: impl Into<PathBuf>) -> Self {
        Store { directory: directory.into() }
    }

    /// Where the `taquin` command keeps its tables: `TAQUIN_TABLE_DIR`, or else `taquin` in the
    /// platform's cache directory. `None` on a system without a home directory.
    pub fn default_directory() -> Option<PathBuf> {
        match std::env::var_os("TAQUIN_TABLE_DIR") {
            Some(directory) if !directory.is_empty() => Some(directory.into()),
            _ => cache_directory(),
        }
    }

    /// The directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Its files, by name; none if the directory does not exist.
    pub fn list(&self) -> io::Result<Vec<StoredFile>> {
        Ok(self.paths_with(EXTENSION)?.into_iter().map(StoredFile::at).collect())
    }

    /// Reads a pattern's table whole, and checks it.
    pub fn load(&self, pattern: Pattern) -> Result<Table, FileError> {
        let file = self.open(&Subject::Table(pattern))?;
        Table::from_payload(pattern, complete(read_payload(&file, Pauses::NEVER))?)
    }

    /// Saves a table. It replaces any file of that name but one from a newer version.
    pub fn save(&self, table: &Table) -> Result<(), FileError> {
        self.replace(&Subject::Table(table.pattern()), |file| table.write_to(file))
    }

    /// Checks every byte of an export, and then saves each of its tables as a file. Returns those files.
    pub fn import(&self, export: Vec<u8>) -> Result<Vec<StoredFile>, FileError> {
        let not_an_export =
            || FileError::WrongContents("one table, and not an export; copy it instead".into());
        let tables = Export::open(&export.into())?.ok_or_else(not_an_export)?;
        let check = |(name, table): &(String, Padded)| match Subject::from_name(name) {
            Some(Subject::Table(pattern)) => {
                Table::in_place(pattern, table.clone()).map(|_| Subject::Table(pattern))
            }
            subject => subject.ok_or_else(|| FileError::Damaged(format!("no table is named {name:.40}"))),
        };
        let subjects = tables.iter().map(check).collect::<Result<Vec<_>, _>>()?;
        let save = |(subject, (_, table)): (&Subject, &(String, Padded))| {
            self.save_payload(subject, table.payload()).map(|()| StoredFile::at(self.path(subject)))
        };
        subjects.iter().zip(&tables).map(save).collect()
    }

    /// Deletes what writers that were killed left behind.
    pub fn remove_abandoned_drafts(&self) -> io::Result<()> {
        for path in self.paths_with(DRAFT_EXTENSION)? {
            let Ok(metadata) = path.metadata() else { continue };
            let old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
            // NFS locks only a file that is open for writing.
            let unlocked =
                || File::options().write(true).open(&path).is_ok_and(|file| file.try_lock().is_ok());
            if old && metadata.is_file() && unlocked() {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn paths_with(&self, extension: &str) -> io::Result<Vec<PathBuf>> {
        let entries = match fs::read_dir(&self.directory) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|found| found == extension));
        paths.sort();
        Ok(paths)
    }

    fn replace(
        &self,
        subject: &Subject,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let path = self.path(subject);
        if let Err(newer @ FileError::Newer(_)) = read_header(&path) {
            return Err(newer);
        }
        fs::create_dir_all(&self.directory)?;
        // Tidying is a courtesy; the table matters more.
        let _ = self.remove_abandoned_drafts();
        // Not synced: the checksums catch what a power cut leaves, and the table is then rebuilt.
        Ok(replace_file(&path, |draft| write(draft))?)
    }
}

/// What the engine needs; not part of the stable API.
#[doc(hidden)]
impl Store {
    pub fn path(&self, subject: &Subject) -> PathBuf {
        self.directory.join(format!("{}.{EXTENSION}", subject.name()))
    }

    /// Whether somebody named a directory that is not there. The platform's is only made when it is needed.
    pub fn is_mistaken(&self) -> bool {
        !self.directory.is_dir() && cache_directory().is_none_or(|cache| cache != self.directory)
    }

    pub fn open(&self, subject: &Subject) -> Result<Reader, FileError> {
        let reader = Reader::open(&self.path(subject))?;
        if reader.subject() == subject { Ok(reader) } else { Err(wrong_contents(&reader)) }
    }

    /// Reads only the header.
    pub fn is_outdated(&self, subject: &Subject) -> Result<bool, FileError> {
        Ok(read_header(&self.path(subject))?.is_outdated())
    }

    /// Asks for the right to build a table, which one process has at a time.
    pub fn claim(&self, subject: &Subject) -> Claim {
        match fs::create_dir_all(&self.directory) {
            Ok(()) => BuildLock::claim(&self.path(subject)),
            Err(_) => Claim::Unavailable,
        }
    }

    pub fn save_payload(&self, subject: &Subject, payload: &[u8]) -> Result<(), FileError> {
        self.replace(subject, |file| format::write(subject, payload, file))
    }
}

#[cfg(all(test, feature = "files"))]
mod tests {
    use super::*;

    #[test]
    fn an_import_writes_nothing_unless_every_name_is_a_table_s() {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(directory.path().join("tables"));
        for name in ["../outside", "/root", "a b", "", &"x".repeat(100), "3x3-1e-0"] {
            let mut export = Export::default();
            export.add(&Subject::Named("3x3-pruning-8".into()), &[1, 2, 3]);
            export.add(&Subject::Named(name.into()), &[1, 2, 3]);
            assert!(matches!(store.import(export.into_file()), Err(FileError::Damaged(_))), "{name}");
            assert_eq!(directory.path().read_dir().unwrap().count(), 0);
        }
    }
}
