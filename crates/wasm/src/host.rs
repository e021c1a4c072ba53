//! What the module asks of the worker that runs it.

use taquin_engine::internal::TableKeeper;
use taquin_engine::tables::Notice;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = taquinHost)]
extern "C" {
    pub fn progress(call: u32, json: &str);
    pub fn panicked(message: &str);
    fn notice(kind: &str, text: &str, done: Option<f64>);
    fn keep(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = mayBuild)]
    fn may_build(name: &str, bytes: f64, peak_bytes: f64) -> bool;
}

pub struct Keeper;

impl TableKeeper for Keeper {
    fn may_build(&self, name: &str, bytes: u64, peak_bytes: u64) -> bool {
        may_build(name, bytes as f64, peak_bytes as f64)
    }

    fn keep(&self, name: &str, export: &[u8]) {
        keep(name, export);
    }
}

pub fn notify(event: &Notice) {
    match event {
        Notice::Building { name, .. } => notice("building", &format!("building {name}: 0%"), Some(0.0)),
        Notice::BuildProgress { done, .. } => notice("building", &event.to_string(), Some(*done)),
        Notice::BuildEnded { .. } => notice("built", &event.to_string(), None),
        _ => notice("storage", &event.to_string(), None),
    }
}
