//! A program with its tables inside. It starts no thread, opens no file and builds no table.
//!
//! `cargo run --release`, in this directory.

use std::error::Error;
use std::time::Duration;

use taquin_engine::{Board, Game, Options, Solver, TableChoice};

static TABLES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/tables.bin"));

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
    let solver = Solver::builder(board.size()).table_bytes(TABLES).tables(TableChoice::Stored).build()?;
    let mut game = Game::new(&solver, board)?;

    let budget = Options::new().time_limit(Duration::from_millis(1));
    let mut frames = 0;
    while !game.is_proven() {
        game.hint_with(&budget)?;
        frames += 1;
    }
    println!("{} moves, proven shortest in {frames} frames", game.planned_moves().count());
    Ok(())
}
