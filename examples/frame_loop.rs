//! Hints in a frame loop: the search gets a millisecond of each frame, and goes on in the next.
//!
//! `cargo run --release --example frame_loop`

use std::error::Error;
use std::time::Duration;

use taquin_engine::{Game, Options, Scrambler, Size, Solver, TableChoice};

/// The player of this example makes a move after so many frames.
const FRAMES_A_MOVE: usize = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::builder(Size::square(4)?).tables(TableChoice::Small).build()?;
    let mut game = Game::new(&solver, Scrambler::new(solver.goal(), 1).board())?;
    let budget = Options::new().time_limit(Duration::from_millis(1));

    let mut shown = None;
    for frame in 1.. {
        let Some(hint) = game.hint_with(&budget)? else { break };
        if shown.replace(hint) != Some(hint) {
            let certainty = if hint.is_proven() { "exactly" } else { "at most" };
            println!("frame {frame}: slide {}; {certainty} {} moves left", hint.tile(), hint.moves_left());
        }
        if frame % FRAMES_A_MOVE == 0 {
            game.slide(hint.step());
        }
    }
    println!("solved in {} moves", game.moves().len());
    Ok(())
}
