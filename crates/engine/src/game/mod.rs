//! The puzzle as a game.
//!
//! Once a game has a plan it always has one, and the plan leads from the current board to the goal:
//! every move is recorded in it, and only a plan that is no longer replaces it. So each hint that is
//! followed shortens the plan by one, whatever the searches find, and following hints ends at the goal.

mod frames;
mod hint;
mod history;
mod paused;
mod route;
mod state;

pub use hint::Hint;
pub use state::Game;
