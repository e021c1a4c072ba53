//! `taquin tables`.

mod build;
mod chart;
mod import;
mod selection;
mod show;
mod verify;

use self::build::Build;
use self::import::Import;
use self::selection::Selection;
use self::show::Show;
use self::verify::Verify;
use crate::exit::Exit;

/// Build, import, list, show, verify or remove pattern databases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin tables build --size 4
  taquin tables build --size 4 --tables strong
  taquin tables build --size 4 --tables small --export tables.bin
  taquin tables build --size 4 --partition '1 2 3 4 5/6 7 8 9 10/11 12 13 14 15'
  taquin tables show 4x4-ff-8.taquin --output histogram.svg
  taquin tables import tables.bin
  taquin tables verify --size 4 --tables small")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build tables ahead of time; sound ones are kept, damaged ones replaced
    Build(Build),
    /// Check a file from `tables build --export`, and put its tables into the directory
    Import(Import),
    /// List the stored tables
    List(Selection),
    /// Show tables' tiles, entries, mean and histogram; this takes about as long as building them
    Show(Show),
    /// Check every byte of the stored tables, of an export, or with --tables of one whole set
    Verify(Verify),
    /// Delete the named files, or else all stored tables
    Remove(Selection),
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    match args.action {
        Action::Build(build) => build.run(),
        Action::Import(import) => import.run(),
        Action::List(selection) => selection.list(selection.goal()?.as_ref()),
        Action::Show(show) => show.run(),
        Action::Verify(verify) => verify.run(),
        Action::Remove(selection) => selection.remove(),
    }
}
