//! Times the portable kernel on one thread, as the yardstick for `crates/wasm/bench.js`.
//!
//! `cargo run --release -p taquin-engine --example portable -- small|default < BOARDS`

use std::error::Error;
use std::time::Instant;

use taquin_engine::input::BoardReader;
use taquin_engine::internal::InstructionSet;
use taquin_engine::{Options, Solver, TableChoice, TableSet};

fn main() -> Result<(), Box<dyn Error>> {
    let (choice, set) = match std::env::args().nth(1).as_deref() {
        Some("small") => (TableChoice::Small, TableSet::Small),
        Some("default") => (TableChoice::Default, TableSet::Default),
        _ => return Err("name the tables: small or default".into()),
    };
    let mut reader = BoardReader::new(std::io::stdin().lock());
    let puzzles = std::iter::from_fn(|| reader.next_puzzle()).collect::<Result<Vec<_>, _>>()?;
    let first = puzzles.first().ok_or("there are no boards")?;
    let goal = first.goal();
    let solver = Solver::builder(first.board().size()).goal(goal).tables(choice).threads(1).build()?;
    let options = Options::new().instructions(InstructionSet::Portable);
    solver.build_tables(set, &options)?;

    let (started, mut nodes) = (Instant::now(), 0);
    for puzzle in &puzzles {
        nodes += solver.solve_with(puzzle.board(), &options)?.statistics().generated();
    }
    println!("{} boards, {nodes} nodes, {:.3} s", puzzles.len(), started.elapsed().as_secs_f64());
    Ok(())
}
