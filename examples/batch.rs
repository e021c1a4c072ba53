//! A batch: boards from standard input, solved on all cores and answered in order.
//!
//! `taquin scramble --size 4 --count 100 | cargo run --release --example batch`

use std::error::Error;
use std::io::{BufRead, stdin};
use std::ops::ControlFlow;

use taquin_engine::tables::Store;
use taquin_engine::{Board, Options, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut boards: Vec<Board> = Vec::new();
    for line in stdin().lock().lines() {
        boards.push(line?.parse()?);
    }
    let mut builder = Solver::builder(boards.first().ok_or("there are no boards")?.size());
    if let Some(directory) = Store::default_directory() {
        builder = builder.table_dir(directory);
    }
    builder.build()?.solve_many(&boards, &Options::new(), |(board, result)| {
        match result {
            Ok(solution) => println!("{board}: {} moves, {solution}", solution.len()),
            Err(error) => println!("{board}: {error}"),
        }
        ControlFlow::Continue(())
    })?;
    Ok(())
}
