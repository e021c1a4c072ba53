//! The files that a command is about, and the row that it prints for each; `tables list` and `remove`.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use taquin_engine::error::FileError;
use taquin_engine::tables::{Store, StoredFile, StoredTable};
use taquin_engine::{Goal, Size};

use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, GoalFlag, ResourceFlags};
use crate::output::{self, numbers};

#[derive(clap::Args)]
pub struct Selection {
    /// Only these files: paths, or names in the table directory
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Only the tables for this size
    #[arg(short, long)]
    pub size: Option<Size>,

    #[command(flatten)]
    pub goal: GoalFlag,

    #[command(flatten)]
    pub format: FormatFlag,

    #[command(flatten)]
    pub resources: ResourceFlags,
}

/// What a command found out about a file, or did to it.
#[derive(serde::Serialize)]
pub struct Row {
    file: String,
    bytes: u64,
    pub status: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<String>,
    #[serde(flatten)]
    pub tiles: Option<Tiles>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip)]
    name: String,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(into = "&str")]
pub enum State {
    Stored,
    Ok,
    Removed,
    Missing,
    Damaged,
    Newer,
}

impl From<State> for &str {
    fn from(state: State) -> Self {
        match state {
            State::Stored => "stored",
            State::Ok => "ok",
            State::Removed => "removed",
            State::Missing => "missing",
            State::Damaged => "damaged",
            State::Newer => "newer",
        }
    }
}

/// Which tiles an additive table follows.
#[derive(serde::Serialize)]
pub struct Tiles {
    tiles: Vec<u16>,
    goal: String,
    /// The goal's name, or else its board.
    #[serde(skip)]
    pub goal_name: String,
}

pub fn directory(resources: &ResourceFlags) -> anyhow::Result<PathBuf> {
    resources.table_dir().context("this system has no cache directory; give --table-dir")
}

/// The goal, if only one board of any size meets it.
pub fn one_board(goal: Goal) -> Option<Goal> {
    let is_one =
        goal.size().map_or_else(|| Goal::named().any(|named| named == goal), |size| goal.is_one_board(size));
    is_one.then_some(goal)
}

pub fn spaced(numbers: &[u16]) -> String {
    numbers.iter().map(u16::to_string).collect::<Vec<_>>().join(" ")
}

impl Selection {
    pub fn list(&self, goal: Option<&Goal>) -> anyhow::Result<Exit> {
        self.each(self.files()?, goal, |file, row| Ok(row.ending(State::Stored, file.description().err())))
            .map(|_| Exit::Answered)
    }

    pub fn remove(&self) -> anyhow::Result<Exit> {
        // The flag only numbers the tiles, and someone who takes it for a filter would lose the other tables.
        ensure!(
            self.goal.get(self.size)?.is_none(),
            "--goal selects no files; name those to remove, as `tables list` shows them"
        );
        self.each(self.files()?, None, |file, row| {
            if let Err(newer @ FileError::Newer(_)) = file.description() {
                return Ok(row.ending(State::Newer, Some(newer)));
            }
            std::fs::remove_file(file.path()).with_context(|| format!("cannot remove {:?}", file.path()))?;
            Ok(row.ending(State::Removed, None))
        })?;
        if self.files.is_empty() {
            self.store()?.remove_abandoned_drafts().context("cannot remove an unfinished table")?;
        }
        Ok(Exit::Answered)
    }

    pub fn store(&self) -> anyhow::Result<Store> {
        directory(&self.resources).map(Store::new)
    }

    /// All are found before any is acted on, so a mistyped name removes nothing.
    pub fn files(&self) -> anyhow::Result<Vec<StoredFile>> {
        self.find_all(false)
    }

    /// The same, but a damaged file may have any name, as an export does.
    pub fn files_or_exports(&self) -> anyhow::Result<Vec<StoredFile>> {
        self.find_all(true)
    }

    fn find_all(&self, takes_any_name: bool) -> anyhow::Result<Vec<StoredFile>> {
        let store = self.store()?;
        let mut files = Vec::new();
        if self.files.is_empty() {
            files = store.list().with_context(|| format!("cannot read {:?}", store.directory()))?;
            files.retain(|file| self.size.is_none_or(|size| file.is_for(size)));
        }
        for name in &self.files {
            let file = find(name, store.directory(), takes_any_name)?;
            if self.size.is_some() && file.is_export() {
                bail!(
                    "--size does not apply to an export; import {name:?}, and verify its set with --tables"
                );
            } else if let Some(size) = self.size.filter(|&size| !file.is_for(size)) {
                bail!("{name:?} is not for {size}");
            }
            if !files.iter().any(|known| is_same(known.path(), file.path())) {
                files.push(file);
            }
        }
        Ok(files)
    }

    pub fn goal(&self) -> anyhow::Result<Option<Goal>> {
        const NOT_ONE: &str = "--goal only numbers the tiles of additive tables here, so it must be one board; \
            without it, the tables of every goal are selected";
        self.goal.get(self.size)?.map(|goal| one_board(goal).context(NOT_ONE)).transpose()
    }

    /// An additive table with the tiles of `goal` and `--size`, as far as it serves them.
    pub fn open(&self, file: &StoredFile, goal: Option<&Goal>) -> Result<StoredTable, FileError> {
        let table = StoredTable::open(file.path())?;
        let own = table.goal().size();
        let sizes = [self.size.unwrap_or(own), own.transposed()];
        let goals = goal.cloned().into_iter().chain(Goal::named());
        let mut boards = goals.flat_map(|goal| sizes.map(|size| goal.board(size).ok())).flatten();
        Ok(boards.find_map(|goal| table.for_goal(&goal)).unwrap_or(table))
    }

    /// Prints a row for each selected file as soon as `act` is done with it.
    pub fn each(
        &self,
        files: Vec<StoredFile>,
        goal: Option<&Goal>,
        act: impl Fn(&StoredFile, Row) -> anyhow::Result<Row>,
    ) -> anyhow::Result<Vec<Row>> {
        let (mut out, mut rows) = (output::stdout(), Vec::new());
        for file in files {
            let row = act(&file, Row::new(&file, self.open(&file, goal).ok().as_ref()))?;
            if self.format.format == Format::Json {
                output::json_line(&mut out, &row)?;
            } else {
                row.write(&mut out)?;
                out.flush()?;
            }
            rows.push(row);
        }
        if self.format.format == Format::Text {
            let (bytes, plural) =
                (rows.iter().map(|row| row.bytes).sum(), if rows.len() == 1 { "" } else { "s" });
            write!(out, "{} file{plural}, {}", rows.len(), in_units(bytes))?;
            if self.files.is_empty() {
                write!(out, ", in {:?}", self.store()?.directory())?;
            }
            writeln!(out)?;
        }
        out.flush()?;
        Ok(rows)
    }
}

/// The file with this path, or with this bare name in the table directory.
fn find(name: &Path, directory: &Path, takes_any_name: bool) -> anyhow::Result<StoredFile> {
    let stored = name.file_name().filter(|bare| name.as_os_str() == *bare).map(|bare| directory.join(bare));
    let stored =
        stored.map(|path| if path.extension().is_none() { path.with_extension("taquin") } else { path });
    let path = match (name.exists(), stored.filter(|path| path.exists())) {
        (true, Some(stored)) if !is_same(name, &stored) => {
            bail!("{name:?} is both here and in {directory:?}; give the path of one")
        }
        (true, _) => name.to_owned(),
        (false, Some(stored)) => stored,
        (false, None) => bail!("there is no {name:?}, here or in {directory:?}"),
    };
    let file = StoredFile::at(path);
    // Damage may have made a table foreign, but then it has a table's name and place.
    let is_named =
        file.path().is_file() && file.path().extension().is_some_and(|extension| extension == "taquin");
    let is_stored =
        || file.path().file_name().is_some_and(|bare| is_same(file.path(), &directory.join(bare)));
    match file.description() {
        Err(FileError::Damaged(_) | FileError::Newer(_)) if takes_any_name => {}
        Err(error) if !is_named => bail!("{name:?}: {error}"),
        Err(error @ (FileError::Foreign | FileError::Io(_))) if !is_stored() => bail!("{name:?}: {error}"),
        _ => {}
    }
    Ok(file)
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn in_units(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

impl Row {
    pub fn new(file: &StoredFile, table: Option<&StoredTable>) -> Self {
        let tiles = |table: &StoredTable| {
            let goal = table.goal();
            let name = Goal::named().find(|named| named.board(goal.size()).as_ref() == Ok(goal));
            let goal_name = name.map_or_else(|| goal.to_string(), |name| name.to_string());
            Tiles { tiles: numbers(&table.tiles()), goal: goal.to_string(), goal_name }
        };
        Row {
            file: file.path().to_string_lossy().into_owned(),
            bytes: file.bytes(),
            status: State::Stored,
            holds: file.description().ok(),
            tiles: table.map(tiles),
            reason: None,
            name: file.path().file_name().unwrap_or_default().to_string_lossy().escape_debug().to_string(),
        }
    }

    /// `sound` is the status if there is no fault.
    pub fn ending(self, sound: State, fault: Option<&FileError>) -> Self {
        let status = match fault {
            None => sound,
            Some(FileError::Newer(_)) => State::Newer,
            Some(FileError::Io(error)) if error.kind() == ErrorKind::NotFound => State::Missing,
            Some(_) => State::Damaged,
        };
        Row { status, reason: fault.map(FileError::to_string), ..self }
    }

    pub fn write(&self, out: &mut impl Write) -> std::io::Result<()> {
        let detail = self.reason.as_ref().or(self.holds.as_ref()).map_or("", String::as_str);
        write!(
            out,
            "{:<30} {:>9}  {:<8} {detail}",
            self.name,
            in_units(self.bytes),
            <&str>::from(self.status)
        )?;
        if let Some(Tiles { tiles, goal_name, .. }) = self.tiles.as_ref().filter(|_| self.reason.is_none()) {
            write!(out, ": tiles {} of {goal_name}", spaced(tiles))?;
        }
        writeln!(out)
    }
}
