//! One file for each command.

mod census;
mod check;
mod compare;
mod completions;
mod play;
mod render;
mod review;
mod scramble;
mod solve;
mod tables;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Scramble(scramble::Args),
    Tables(tables::Args),
    Compare(compare::Args),
    Census(census::Args),
    Review(review::Args),
    Play(play::Args),
    Render(render::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Check(args) => check::run(args),
            Command::Scramble(args) => scramble::run(args),
            Command::Tables(args) => tables::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Census(args) => census::run(args),
            Command::Review(args) => review::run(args),
            Command::Play(args) => play::run(args),
            Command::Render(args) => render::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
