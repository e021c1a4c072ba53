//! Compares each library's public API with its list in `.ci/api`.
//!
//! `cargo run -p taquin-api-check` fails if a listed item is gone or changed, or a public one is not
//! listed, so that no change to the API goes unseen. With `-- --update` it rewrites the lists.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use public_api::PublicItem;
use public_api::tokens::Token;

const CRATES: [&str; 5] = ["taquin-state", "taquin-input", "taquin-pdb", "taquin-engine", "taquin-play"];
/// No program depends on the lack of a trait, or on one that stable Rust cannot name.
const IGNORED: [&str; 4] = ["!", "Freeze", "UnsafeUnpin", "StructuralPartialEq"];

fn main() -> Result<()> {
    let update = env::args().any(|argument| argument == "--update");
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut faults = 0;
    for name in CRATES {
        let path = here.join(format!("{name}.txt"));
        let actual = public_items(name, here)?;
        if update {
            fs::write(&path, actual.iter().map(|item| format!("{item}\n")).collect::<String>())?;
            continue;
        }
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?;
        let listed: BTreeSet<String> = text.lines().map(String::from).collect();
        for item in listed.symmetric_difference(&actual) {
            let change = if listed.contains(item) { "removed or changed" } else { "not listed" };
            println!("{name}: {change}: {item}");
            faults += 1;
        }
    }
    ensure!(
        faults == 0,
        "{faults} items differ from the lists; run with --update, and give a documented item that goes its upgrade step in CHANGELOG.md"
    );
    Ok(())
}

fn public_items(name: &str, here: &Path) -> Result<BTreeSet<String>> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| here.join("../../target"), PathBuf::from);
    let name_in_rust = name.replace('-', "_");
    // Rustdoc's JSON is unstable. The toolchain is pinned, and only this crate gets the permission.
    let status = Command::new(env!("CARGO"))
        .args(["rustdoc", "--quiet", "--locked", "--lib", "--package", name])
        .args(["--", "-Zunstable-options", "--output-format=json"])
        .env("RUSTC_BOOTSTRAP", &name_in_rust)
        .status()?;
    ensure!(status.success(), "rustdoc failed on {name}");
    let json = target.join(format!("doc/{name_in_rust}.json"));
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let matters = |item: &&PublicItem| !item.tokens().any(|token| IGNORED.contains(&token.text()));
    Ok(api.items().filter(matters).map(|item| without_foreign_paths(item, &name_in_rust)).collect())
}

/// The item with other crates' types by name alone, since the modules that define them are private.
fn without_foreign_paths(item: &PublicItem, own_crate: &str) -> String {
    let mut text = String::new();
    let mut in_own_path = false;
    let mut tokens = item.tokens().peekable();
    while let Some(token) = tokens.next() {
        let is_module = matches!(token, Token::Identifier(name) if name.starts_with(char::is_lowercase))
            && tokens.peek().is_some_and(|next| next.text() == "::");
        if token.text() != "::" {
            in_own_path = is_module && (in_own_path || token.text() == own_crate);
        }
        if is_module && (!in_own_path || token.text() == own_crate) {
            tokens.next();
        } else {
            text += token.text();
        }
    }
    // A private field is no part of the API.
    text.trim_end_matches("(_)").to_owned()
}
