//! Estimates the nodes that it takes to prove each board of a file, without proving any.
//!
//! `cargo run --release -p taquin-engine --example sample_proofs < BOARDS`
//!
//! Two seconds of beam search give a length. The pass that would prove it is then sampled, on the default set.

use std::error::Error;
use std::time::Duration;

use taquin_engine::input::BoardReader;
use taquin_engine::internal::sample_pass;
use taquin_engine::tables::Store;
use taquin_engine::{Algorithm, Options, Solver, TableChoice};

const BEAM_TIME: Duration = Duration::from_secs(2);
/// The nodes kept of each depth and slack.
const WIDTH: usize = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let mut reader = BoardReader::new(std::io::stdin().lock());
    let tables = Store::default_directory().ok_or("there is no directory for tables")?;
    println!("id\tlength\tnodes\tnodes if 2 moves shorter");
    while let Some(puzzle) = reader.next_puzzle().transpose()? {
        let (board, goal) = (puzzle.board(), puzzle.goal());
        let solver = Solver::builder(board.size())
            .goal(goal)
            .table_dir(&tables)
            .tables(TableChoice::Default)
            .build()?;
        let length =
            solver.solve_with(board, &Options::new().algorithm(Algorithm::Beam).time_limit(BEAM_TIME))?.len();
        let nodes = |length: usize| sample_pass(&solver, board, length.saturating_sub(2), WIDTH);
        let id = puzzle.id().unwrap_or("-").escape_debug();
        println!("{id}\t{length}\t{:.3e}\t{:.3e}", nodes(length)?, nodes(length.saturating_sub(2))?);
    }
    Ok(())
}
