//! Questions that are answered with many searches, or with one that goes beyond a solution.

pub(crate) mod all_solutions;
pub(crate) mod census;
pub(crate) mod review;
pub(crate) mod scramble;
pub(crate) mod stored_table;
