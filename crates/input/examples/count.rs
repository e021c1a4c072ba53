//! Counts the puzzles on standard input, and times the reader alone.

use std::time::Instant;

use taquin_input::{BoardReader, ReadError};

fn main() -> Result<(), ReadError> {
    let start = Instant::now();
    let mut reader = BoardReader::new(std::io::stdin());
    let mut count = 0;
    while reader.next_puzzle().transpose()?.is_some() {
        count += 1;
    }
    println!("{count} puzzles in {:.3} s", start.elapsed().as_secs_f64());
    Ok(())
}
