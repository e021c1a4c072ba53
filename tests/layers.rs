//! The engine's imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the lowest to the highest. A module may import only those before it.
const LAYERS: &[&str] = &[
    "names",
    "record",
    "error",
    "status",
    "area",
    "stage",
    "solution",
    "colouring",
    "members",
    "geometry",
    "goal_frame",
    "runtime",
    "tables",
    "heuristics",
    "search::context",
    "search::incumbent",
    "search::constructive",
    "search::beam",
    "search::beams",
    "search::windows",
    "search::textbook",
    "search::ida_pdb",
    "search::multi_tile",
    "search::provers",
    "search::schedule",
    "search::split",
    "search::stages",
    "search",
    "analysis",
    "options",
    "method",
    "batch",
    "solver",
    "scrambler",
    "game",
];

/// Each module's code, without comments and tests.
type Modules = BTreeMap<String, String>;

fn read_modules(directory: &Path, prefix: &str, modules: &mut Modules) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        let name = match path.file_name().unwrap().to_str().unwrap() {
            name if path.is_dir() => {
                read_modules(&path, &format!("{prefix}{name}::"), modules);
                continue;
            }
            "lib.rs" | "tests.rs" => continue,
            "mod.rs" => prefix.trim_end_matches("::").to_owned(),
            name if name.ends_with(".rs") => format!("{prefix}{}", name.trim_end_matches(".rs")),
            _ => continue,
        };
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        modules.insert(name, lines.join("\n"));
    }
}

/// The modules that `name` refers to, other than by re-exporting. `Err` names a path that hides its module.
fn imports<'a>(name: &str, modules: &'a Modules) -> Result<BTreeSet<&'a str>, String> {
    let code = modules[name].split(';').filter(|item| !item.contains("pub use") && !item.contains(") use "));
    let mut paths = Vec::new();
    for item in code {
        let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
        paths.extend(item.split(|c| !is_in_path(c)).filter(|word| word.contains("::")).map(String::from));
        // The names in `use crate::search::{A, b}` may be modules too.
        if let Some((start, list)) = item.split_once("use ").and_then(|(_, path)| path.split_once('{')) {
            paths.extend(list.split([',', '}']).map(|member| format!("{start}{}", member.trim())));
        }
    }
    let mut found = BTreeSet::new();
    for path in paths {
        let mut segments: Vec<&str> = name.split("::").collect();
        let mut rest = path.split("::").peekable();
        match rest.peek() {
            Some(&"crate") => segments.clear(),
            Some(&"super" | &"self") => {}
            _ => continue,
        }
        for segment in rest.filter(|&segment| segment != "crate" && segment != "self") {
            match segment {
                "super" => _ = segments.pop(),
                _ => segments.push(segment),
            }
        }
        let mut prefixes = (1..=segments.len()).rev().map(|length| segments[..length].join("::"));
        let module = prefixes.find_map(|prefix| modules.get_key_value(&prefix));
        found.insert(
            module.ok_or_else(|| format!("{name} imports {path} through the crate's root"))?.0.as_str(),
        );
    }
    found.remove(name);
    Ok(found)
}

fn layer(module: &str) -> usize {
    let holds = |layer: &&str| module == *layer || module.starts_with(&format!("{layer}::"));
    LAYERS.iter().position(holds).unwrap_or_else(|| panic!("{module} is in no layer"))
}

fn faults(modules: &Modules) -> Vec<String> {
    let mut faults = Vec::new();
    let mut graph = BTreeMap::new();
    for name in modules.keys() {
        match imports(name, modules) {
            Ok(imported) => drop(graph.insert(name.as_str(), imported)),
            Err(fault) => faults.push(fault),
        }
    }
    for (name, imported) in &graph {
        let above = imported.iter().filter(|other| layer(other) > layer(name));
        faults.extend(above.map(|other| format!("{name} imports {other}, which is above it")));
    }
    // What is left when modules that import none of the others are taken away, again and again, has a circle.
    while let Some(leaf) =
        graph.iter().find(|(_, imported)| !imported.iter().any(|other| graph.contains_key(other)))
    {
        let name = *leaf.0;
        graph.remove(name);
    }
    if !graph.is_empty() {
        faults.push(format!("there is a circle among {:?}", graph.keys()));
    }
    faults
}

#[test]
fn no_module_imports_one_above_it_and_none_form_a_circle() {
    let mut modules = Modules::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/engine/src"), "", &mut modules);
    assert!(LAYERS.iter().all(|&layer| modules.contains_key(layer)));
    assert_eq!(faults(&modules), [""; 0]);
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    let fault = |code: &str| {
        let files = [
            ("solver", ""),
            ("search", ""),
            ("search::schedule", ""),
            ("search::beam::a", "use super::b::B;"),
        ];
        let files = files.into_iter().chain([("search::beam::b", code)]);
        faults(&files.map(|(name, code)| (name.to_owned(), code.to_owned())).collect()).concat()
    };
    assert_eq!(fault("use std::fmt;"), "");
    assert!(fault("fn f(_: &crate::solver::Solver) {}").contains("imports solver, which is above it"));
    assert!(fault("use crate::search::{schedule};").contains("imports search::schedule, which is above it"));
    assert!(fault("use crate::{Board, Solver};").contains("through the crate's root"));
    assert!(fault("use super::a::A;").contains("a circle"));
}
