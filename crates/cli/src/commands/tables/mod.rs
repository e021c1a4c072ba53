//! `taquin tables`.

mod build;
mod chart;
mod selection;
mod show;

use self::build::Build;
use self::selection::Selection;
use self::show::Show;
use crate::exit::Exit;

/// Build, list, show, verify or remove pattern databases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  taquin tables build --size 4
  taquin tables build --size 4 --tables strong
  taquin tables build --size 4 --tables small --export tables.bin
  taquin tables build --size 4 --partition '1 2 3 4 5/6 7 8 9 10/11 12 13 14 15'
  taquin tables show 4x4-ff-8.taquin --output histogram.svg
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
    /// Show tables' tiles, entries, mean and histogram; this takes about as long as building them
    Show(Show),
    /// Check every byte of the stored tables
    Verify(Selection),
    /// Delete the named files, or else all stored tables
    Remove(Selection),
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    match args.action {
        Action::Build(build) => build.run(),
        Action::List(selection) => selection.list(selection.goal()?.as_ref()),
        Action::Show(show) => show.run(),
        Action::Verify(selection) => selection.verify(),
        Action::Remove(selection) => selection.remove(),
    }
}
