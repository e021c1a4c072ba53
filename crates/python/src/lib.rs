//! `taquin._native`: the engine's types and calls for Python. The package's API is in `python/taquin`.

#![cfg(feature = "python")]

mod analysis;
mod board;
mod call;
mod command;
mod convert;
mod engine;
mod errors;
mod game;
mod goal;
mod results;
mod search;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{PyBoard, sheet, steps, svg, write_moves};
    #[pymodule_export]
    use crate::call::Call;
    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::goal::{PyGoal, read_puzzle, why_unsolvable};
    #[pymodule_export]
    use crate::search::Search;
    #[pymodule_export]
    use crate::table::{PyTable, table_paths};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
