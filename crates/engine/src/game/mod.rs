//! The puzzle as a game.
