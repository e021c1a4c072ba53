//! `taquin completions`.

use std::io::Write;

use clap::CommandFactory;

use crate::exit::Exit;
use crate::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  taquin completions bash > ~/.local/share/bash-completion/completions/taquin
  taquin completions zsh > ~/.zfunc/_taquin
  taquin completions fish > ~/.config/fish/completions/taquin.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    // Through memory, because the generator panics on a failed write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "taquin", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(Exit::Answered)
}
