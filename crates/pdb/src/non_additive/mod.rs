//! Pattern databases that count every move (Culberson and Schaeffer), for goals that many boards meet.
//!
//! Additive tables count only the moves of their own tiles. Where most tiles do not matter, most moves are of
//! those, so these tables count them too. Their values may not be added, only compared.

mod abstraction;
mod builder;
mod ranking;
mod table;

pub use abstraction::{Abstraction, Colour, MAX_CELLS, MAX_COLOURS, Placement};
pub use builder::build;
pub use table::NonAdditiveTable;
