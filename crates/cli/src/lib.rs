//! The `taquin` command: arguments in, text out.
//!
//! It is a library only so that the Python package can run it too, and has no API.

#[cfg(feature = "executable")]
mod allocator;
mod commands;
mod exit;
mod flags;
mod input;
mod interrupt;
mod output;
mod solvers;
mod status;
mod summary;
mod svg;

use std::ffi::OsString;

use clap::Parser;

use crate::exit::Exit;

const EXAMPLES: &str = "\
Examples:
  taquin solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'
  taquin check '1 3 4/8 0 2/7 6 5'
  taquin scramble --size 4 --count 100 | taquin solve --format json
  taquin play --size 4

A board is its tiles in reading order, 0 for the blank, with / between rows.";

/// Solve sliding-tile puzzles
#[derive(Parser)]
#[command(name = "taquin", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command as the whole work of this process, and gives the exit code.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>) -> u8 {
    // With any handler, a write past the limit on file sizes fails instead of ending the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let cli =
        Cli::try_parse_from(&arguments).unwrap_or_else(|error| printable_error(error, &arguments).exit());
    let result = cli.command.run();
    interrupt::end_if_asked();
    result.unwrap_or_else(|error| Exit::report(&error)).code()
}

/// clap quotes arguments as they are, so the error to show is that of the escaped arguments.
fn printable_error(error: clap::Error, arguments: &[OsString]) -> clap::Error {
    let escaped = arguments.iter().map(|argument| output::printable(&argument.to_string_lossy()));
    let plain = || clap::Error::new(error.kind());
    Cli::try_parse_from(escaped).err().unwrap_or_else(plain)
}
