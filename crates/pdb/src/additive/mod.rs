//! Zero-aware additive pattern databases (Clausecker and Reinefeld, 2019), at one bit an entry.

mod bit_permutation;
pub mod builder;
pub mod masks;
pub mod migrate;
pub mod numbering;
pub mod order;
pub mod partition;
pub mod pattern;
mod sets;
pub mod shapes;
mod shuffle;
pub mod table;
mod transpose;
