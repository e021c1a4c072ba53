//! A directory of tables. Files are written aside and renamed, so none is ever seen half done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::buffer::Buffer;
use crate::format::{self, Subject};
use crate::reader::Reader;
use crate::{FileError, Pattern, Table};

const EXTENSION: &str = "taquin";
const DRAFT_EXTENSION: &str = "taquin-draft";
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
        self.subject.as_ref().map(Subject::to_string)
    }

    /// Its pattern, if it is an additive table with a sound header.
    pub fn pattern(&self) -> Option<Pattern> {
        match self.subject {
            Ok(Subject::Table(pattern)) => Some(pattern),
            _ => None,
        }
    }

    /// Reads the whole file and checks every byte.
    pub fn verify(&self) -> Result<(), FileError> {
        let reader = Reader::open(&self.path)?;
        if self.path.file_stem().is_none_or(|stem| *stem != *reader.subject().name()) {
            return Err(wrong_contents(&reader));
        }
        reader.verify()
    }
}

fn wrong_contents(reader: &Reader) -> FileError {
    FileError::WrongContents(reader.subject().name())
}

impl Store {
    /// The store in a directory, which is created when the first table is saved.
    pub fn new(directory: impl Into<PathBuf>) -> Self {
        Store { directory: directory.into() }
    }

    /// The directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Its files, by name; none if the directory does not exist.
    pub fn list(&self) -> io::Result<Vec<StoredFile>> {
        let describe = |path: PathBuf| StoredFile {
            bytes: path.metadata().map_or(0, |metadata| metadata.len()),
            subject: Reader::open(&path).map(|reader| reader.subject().clone()),
            path,
        };
        Ok(self.paths_with(EXTENSION)?.into_iter().map(describe).collect())
    }

    /// Reads a pattern's table whole, and checks it.
    pub fn load(&self, pattern: Pattern) -> Result<Table, FileError> {
        let table = self.open_table(pattern)?;
        if table.whole().is_some() { Ok(table) } else { table.read_whole() }
    }

    /// Saves a table. It replaces any file of that name but one from a newer version.
    pub fn save(&self, table: &Table) -> Result<(), FileError> {
        self.replace(&Subject::Table(table.pattern()), |file| table.write_to(file))
    }

    /// Deletes what writers that were killed left behind.
    pub fn remove_abandoned_drafts(&self) -> io::Result<()> {
        for path in self.paths_with(DRAFT_EXTENSION)? {
            let Ok(metadata) = path.metadata() else { continue };
            let old = metadata.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
            if old && metadata.is_file() && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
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

    fn open(&self, subject: &Subject) -> Result<Reader, FileError> {
        let reader = Reader::open(&self.path(subject))?;
        if reader.subject() == subject { Ok(reader) } else { Err(wrong_contents(&reader)) }
    }

    fn replace(
        &self,
        subject: &Subject,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), FileError> {
        let path = self.path(subject);
        if let Err(newer @ FileError::Newer(_)) = Reader::open(&path) {
            return Err(newer);
        }
        fs::create_dir_all(&self.directory)?;
        // Tidying is a courtesy; the table matters more.
        let _ = self.remove_abandoned_drafts();
        // Opened by hand to get a plain file's permissions, so that users can share a directory.
        let suffix = format!(".{DRAFT_EXTENSION}");
        let mut draft = tempfile::Builder::new()
            .suffix(&suffix)
            .make_in(&self.directory, |path| File::create_new(path))?;
        let _ = draft.as_file().try_lock();
        // Not synced: the checksums catch what a power cut leaves, and the table is then rebuilt.
        write(draft.as_file_mut())?;
        draft.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    }
}

/// What the engine needs; not part of the stable API.
#[doc(hidden)]
impl Store {
    pub fn path(&self, subject: &Subject) -> PathBuf {
        self.directory.join(format!("{}.{EXTENSION}", subject.name()))
    }

    /// The table is read on demand, or whole if its file is in an older format.
    pub fn open_table(&self, pattern: Pattern) -> Result<Table, FileError> {
        Table::open(pattern, self.open(&Subject::Table(pattern))?)
    }

    pub fn is_outdated(&self, pattern: Pattern) -> bool {
        self.open(&Subject::Table(pattern)).is_ok_and(|reader| reader.header().is_outdated())
    }

    pub fn verify(&self, subject: &Subject) -> Result<(), FileError> {
        self.open(subject)?.verify()
    }

    pub fn load_payload(&self, subject: &Subject) -> Result<Buffer, FileError> {
        self.open(subject)?.read_all()
    }

    pub fn save_payload(&self, subject: &Subject, payload: &[u8]) -> Result<(), FileError> {
        self.replace(subject, |file| format::write(subject, payload, file))
    }
}
