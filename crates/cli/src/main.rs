//! The `taquin` command: arguments in, text out.

mod answer;
mod commands;
mod exit;
mod flags;
mod input;
mod interrupt;
mod output;
mod solvers;
mod status;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::Exit;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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

fn main() -> ExitCode {
    let exit = match Cli::parse().command.run() {
        Ok(exit) => exit,
        Err(error) if output::is_closed_pipe(&error) || interrupt::happened() => Exit::Answered,
        Err(error) => {
            status::warn(format_args!("{error:#}"));
            Exit::Invalid
        }
    };
    ExitCode::from(if interrupt::happened() { Exit::Interrupted } else { exit }.code())
}
