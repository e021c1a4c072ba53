//! `taquin tables`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, bail};
use bytesize::ByteSize;
use taquin_engine::{
    BuildError, FileError, Notice, Partition, Size, Store, StoredFile, TableChoice, TableSet,
};

use crate::exit::Exit;
use crate::flags::{Format, FormatFlag, GoalFlag, MetricFlag, ResourceFlags, TimeLimitFlag};
use crate::{output, status};

/// Build, list, verify or remove pattern databases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin tables build --size 4
  taquin tables build --size 4 --tables strong
  taquin tables build --size 4 --tables small --export tables.bin
  taquin tables build --size 4 --partition '1 2 3 4 5/6 7 8 9 10/11 12 13 14 15'
  taquin tables verify")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build tables ahead of time; sound ones are kept, damaged ones replaced
    Build(Build),
    /// List the stored tables
    List(Selection),
    /// Check every byte of the stored tables
    Verify(Selection),
    /// Delete the stored tables
    Remove(Selection),
}

#[derive(clap::Args)]
struct Build {
    /// The boards' size: ROWSxCOLS, or N for a square
    #[arg(short, long)]
    size: Size,

    #[command(flatten)]
    goal: GoalFlag,

    /// Groups of tiles, one table each, such as '1 2 3/4 5 6 7/8'
    #[arg(long, value_name = "GROUPS", conflicts_with = "metric")]
    partition: Option<Partition>,

    /// Also build the larger tables that the hardest boards move on to; the same as --tables strong
    #[arg(long, conflicts_with_all = ["partition", "tables"])]
    strong: bool,

    /// Also write the set as one file, for a program to ship
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,

    #[command(flatten)]
    metric: MetricFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

#[derive(clap::Args)]
struct Selection {
    /// Only the tables for this size
    #[arg(short, long)]
    size: Option<Size>,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

/// What a command found out about a file, or did to it.
#[derive(serde::Serialize)]
struct Row {
    file: String,
    bytes: u64,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    match args.action {
        Action::Build(build) => build.run(),
        Action::List(selection) => selection.list(),
        Action::Verify(selection) => {
            let rows = selection.each(|file| Ok(Row::new(file, "ok", file.verify().err().as_ref())))?;
            Ok(if rows.iter().any(|row| row.status == "damaged") { Exit::Negative } else { Exit::Answered })
        }
        Action::Remove(selection) => {
            selection.each(remove)?;
            selection.store()?.remove_abandoned_drafts().context("cannot remove an unfinished table")?;
            Ok(Exit::Answered)
        }
    }
}

fn remove(file: &StoredFile) -> anyhow::Result<Row> {
    if let Err(newer @ FileError::Newer(_)) = file.description() {
        return Ok(Row::new(file, "newer", Some(newer)));
    }
    std::fs::remove_file(file.path()).with_context(|| format!("cannot remove {:?}", file.path()))?;
    Ok(Row::new(file, "removed", None))
}

fn directory(resources: &ResourceFlags) -> anyhow::Result<PathBuf> {
    resources.table_dir().context("this system has no cache directory; give --table-dir")
}

impl Build {
    fn run(self) -> anyhow::Result<Exit> {
        if self.resources.tables == TableChoice::Stored {
            bail!("--tables stored builds nothing; name small, default or strong");
        }
        let unsaved = Arc::new(AtomicBool::new(false));
        let noted = unsaved.clone();
        let mut builder =
            self.resources.builder(self.size, self.goal.get(Some(self.size))?).on_notice(move |notice| {
                noted.fetch_or(matches!(notice, Notice::NotSaved { .. }), Ordering::Relaxed);
                status::notice(notice);
            });
        if let Some(partition) = self.partition {
            builder = builder.partition(partition);
        }
        let (solver, directory) = (builder.build()?, directory(&self.resources)?);
        std::fs::create_dir_all(&directory).with_context(|| format!("cannot create {directory:?}"))?;
        let set =
            if self.strong { TableSet::Strong } else { self.resources.tables.set().unwrap_or_default() };
        let options = self.time_limit.options().metric(self.metric.get());
        let export = |()| {
            self.export.as_ref().map(|path| Ok((path, solver.export_tables(set, &options)?))).transpose()
        };
        let export = match solver.build_tables(set, &options).and_then(export) {
            Err(stopped @ BuildError::Stopped(_)) => {
                status::inform(stopped);
                return Ok(Exit::Stopped);
            }
            result => result?,
        };
        if let Some((path, bytes)) = export {
            std::fs::write(path, bytes).with_context(|| format!("cannot write {path:?}"))?;
        }
        if unsaved.load(Ordering::Relaxed) {
            bail!("not every table could be saved in {directory:?}");
        }
        Selection { size: Some(self.size), format: self.format, resources: self.resources }.list()
    }
}

impl Selection {
    fn store(&self) -> anyhow::Result<Store> {
        directory(&self.resources).map(Store::new)
    }

    fn list(&self) -> anyhow::Result<Exit> {
        self.each(|file| Ok(Row::new(file, "stored", file.description().err()))).map(|_| Exit::Answered)
    }

    /// Prints a row for each selected file as soon as `act` is done with it.
    fn each(&self, act: impl Fn(&StoredFile) -> anyhow::Result<Row>) -> anyhow::Result<Vec<Row>> {
        let (store, mut out, mut rows) = (self.store()?, output::stdout(), Vec::new());
        let files = store.list().with_context(|| format!("cannot read {:?}", store.directory()))?;
        for file in files.iter().filter(|file| self.size.is_none_or(|size| file.is_for(size))) {
            let row = act(file)?;
            if self.format.format == Format::Json {
                output::json_line(&mut out, &row)?;
            } else {
                let name =
                    file.path().file_name().unwrap_or_default().to_string_lossy().escape_debug().to_string();
                let detail = row.reason.as_ref().or(row.holds.as_ref()).map_or("", String::as_str);
                writeln!(out, "{name:<30} {:>9}  {:<8} {detail}", in_units(row.bytes), row.status)?;
                out.flush()?;
            }
            rows.push(row);
        }
        if self.format.format == Format::Text {
            let (bytes, plural) =
                (rows.iter().map(|row| row.bytes).sum(), if rows.len() == 1 { "" } else { "s" });
            writeln!(out, "{} file{plural}, {}, in {:?}", rows.len(), in_units(bytes), store.directory())?;
        }
        out.flush()?;
        Ok(rows)
    }
}

fn in_units(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

impl Row {
    fn new(file: &StoredFile, sound: &'static str, fault: Option<&FileError>) -> Self {
        Row {
            file: file.path().to_string_lossy().into_owned(),
            bytes: file.bytes(),
            status: match fault {
                None => sound,
                Some(FileError::Newer(_)) => "newer",
                Some(_) => "damaged",
            },
            holds: file.description().ok(),
            reason: fault.map(FileError::to_string),
        }
    }
}
