//! Writes the JavaScript bindings of a module: `taquin-bindgen MODULE DIRECTORY`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, directory] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: taquin-bindgen MODULE DIRECTORY");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(directory)
}
