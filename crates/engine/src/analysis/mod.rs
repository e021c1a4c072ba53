//! Reviews, lists of every shortest solution, and moves as steps in words.

pub(crate) mod all_solutions;
pub(crate) mod census;
pub(crate) mod review;
pub(crate) mod scramble;
pub(crate) mod stored_table;

pub use taquin_state::Step;

pub use self::all_solutions::Enumeration;
pub use self::review::{Mistake, Review, StageReview};
