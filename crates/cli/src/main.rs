//! The `taquin` command: arguments in, text out.

mod commands;
mod exit;

use std::process::ExitCode;

use clap::Parser;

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
    let exit = Cli::parse().command.run().unwrap_or_else(|error| {
        eprintln!("taquin: {error:#}");
        exit::Exit::Invalid
    });
    ExitCode::from(exit.code())
}
