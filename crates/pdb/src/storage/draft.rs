//! Replacing a file so that it is never seen half written.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub(crate) const DRAFT_EXTENSION: &str = "taquin-draft";
/// As many as Linux follows.
#[cfg(feature = "files")]
const MOST_LINKS: usize = 40;

/// Has `write` fill a draft beside `path`, and renames that. A symbolic link at `path` is kept, and
/// its target replaced.
#[doc(hidden)]
#[cfg(feature = "files")]
pub fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let path = follow_links(path)?;
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand to get a plain file's permissions, so that users can share a directory.
    let mut draft = tempfile::Builder::new()
        .suffix(&format!(".{DRAFT_EXTENSION}"))
        .make_in(directory, |path| File::create_new(path))?;
    // The lock only tells others that the draft is not abandoned.
    let _ = draft.as_file().try_lock();
    write(draft.as_file_mut())?;
    // Unlike `persist`, this can replace a file that is open on Windows.
    fs::rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Always fails.
#[doc(hidden)]
#[cfg(not(feature = "files"))]
pub fn replace_file(_: &Path, _: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    Err(io::Error::other("this build of taquin lacks the feature `files`"))
}

/// Unlike `canonicalize`, this takes a link whose target does not exist yet.
#[cfg(feature = "files")]
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The right to build one table of a directory, until it is dropped. It only spares others the same
/// work: two processes that build at once do no harm.
#[doc(hidden)]
pub struct BuildLock {
    path: PathBuf,
    file: File,
}

/// What came of asking for a [`BuildLock`].
#[doc(hidden)]
pub enum Claim {
    Granted(BuildLock),
    HeldElsewhere,
    /// The directory cannot be written, or its file system has no locks.
    Unavailable,
}

impl BuildLock {
    /// Locks an empty draft with a fixed name. A holder that is killed leaves it unlocked.
    pub(crate) fn claim(table: &Path) -> Claim {
        let path = table.with_extension(DRAFT_EXTENSION);
        // Windows cannot lock a file that is open only for appending.
        let Ok(file) = File::options().write(true).create(true).truncate(false).open(&path) else {
            return Claim::Unavailable;
        };
        match file.try_lock() {
            Ok(()) => Claim::Granted(BuildLock { path, file }),
            Err(fs::TryLockError::WouldBlock) => Claim::HeldElsewhere,
            Err(fs::TryLockError::Error(_)) => {
                let _ = fs::remove_file(path);
                Claim::Unavailable
            }
        }
    }
}

impl Drop for BuildLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough if a forked child has the descriptor too.
        let _ = self.file.unlock();
    }
}
