//! Pattern databases for the multi-tile metric, up to 16 cells.

mod abstraction;
mod automaton;
mod builder;
mod lines;
mod ranking;
mod table;

pub use abstraction::{Abstraction, Section, field};
pub use automaton::{LineAutomaton, REFUSED};
pub use builder::{build, scratch_bytes};
pub use lines::{Lines, MAX_LINE, Turn, string};
pub use ranking::Ranking;
pub use table::MultiTileTable;
