//! The engine as a WebAssembly module. `js/worker.ts` is its only caller, and JSON goes in and out.

mod call;
mod engine;
mod hint;
mod host;
mod puzzle;
mod request;
mod review;
mod solve;

pub use call::Call;
pub use engine::{Engine, TableBytes};
