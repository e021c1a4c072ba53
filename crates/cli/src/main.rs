//! The `taquin` command: arguments in, text out.

mod answer;
mod commands;
mod exit;
mod flags;
mod input;
mod interrupt;
mod output;
mod status;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::Exit;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Solve sliding-tile puzzles
#[derive(Parser)]
#[command(name = "taquin", version)]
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
