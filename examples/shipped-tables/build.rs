//! Makes the tables that the program ships. `taquin tables build --size 4 --tables small --export FILE` makes
//! the same file.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use taquin_engine::{Options, Size, Solver, TableSet};

fn main() -> Result<(), Box<dyn Error>> {
    let tables =
        Solver::builder(Size::square(4)?).build()?.export_tables(TableSet::Small, &Options::new())?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("tables.bin"), tables)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
