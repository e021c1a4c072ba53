//! `taquin tables`, and `solve` on stored tables and checkpoints.

mod common;

use std::fs;
use std::time::Duration;

use common::{Run, taquin};

const BOARD: &str = "4 3 2 1/8 7 6 9/0 11 10 5";

fn run_in(directory: &tempfile::TempDir, args: &[&str]) -> Run {
    taquin(&[args, &["--format", "json", "--table-dir", directory.path().to_str().unwrap()]].concat()).run()
}

#[test]
fn tables_are_built_verified_repaired_and_removed() {
    let directory = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| run_in(&directory, args);
    let built = run(&["tables", "build", "--size", "3x4"]).json();
    assert_eq!(run(&["tables", "list", "--size", "3x4"]).json(), built);
    // The transposed size has the same files, and numbers their tiles in its own way.
    let [transposed, own] =
        [run(&["tables", "list", "--size", "4x3"]).json(), built.clone()].map(|mut rows| {
            rows.iter_mut().for_each(|row| {
                row.as_object_mut().unwrap().retain(|key, _| key != "tiles" && key != "goal")
            });
            rows
        });
    assert_eq!(transposed, own);
    assert!(run(&["tables", "list", "--size", "4"]).json().is_empty());
    assert_eq!(run(&["tables", "verify"]).code, 0);

    let victim = built[0]["file"].as_str().unwrap();
    fs::File::options().write(true).open(victim).unwrap().set_len(999).unwrap();
    let verified = run(&["tables", "verify"]);
    assert_eq!((verified.code, verified.json()[0]["status"].as_str()), (1, Some("damaged")));
    let solved = run(&["solve", BOARD]);
    assert_eq!((solved.code, solved.json()[0]["length"].as_u64()), (0, Some(53)));
    assert!(solved.stderr.contains(victim), "{}", solved.stderr);
    assert_eq!(run(&["tables", "build", "--size", "3x4"]).json(), built);
    assert_eq!(run(&["tables", "verify"]).code, 0);

    let mut newer = fs::read(victim).unwrap();
    newer[8] += 1;
    fs::write(victim, &newer).unwrap();
    fs::write(directory.path().join("notes.txt"), "mine").unwrap();
    assert_eq!(run(&["tables", "build", "--size", "3x4"]).code, 2);
    assert_eq!(run(&["tables", "remove"]).code, 0);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
    assert!(fs::read(victim).unwrap() == newer);
}

#[test]
fn what_cannot_be_built_is_refused_with_the_cause() {
    let cases: [(&[&str], &str); 4] = [
        (&["--size", "4", "--partition", "1 2/2 3"], "tile 2 is in the partition twice"),
        (&["--size", "3", "--partition", "1 9"], "names tile 9"),
        (
            &["--size", "4", "--partition", "1 2 3 4 5 6 7 8", "--memory", "100MiB"],
            "MiB of memory, but the limit is 100.0 MiB",
        ),
        (&["--size", "6"], "no built-in tables for 6x6"),
    ];
    for (args, cause) in cases {
        let directory = tempfile::tempdir().unwrap();
        let run = run_in(&directory, &[&["tables", "build"], args].concat());
        assert_eq!((run.code, fs::read_dir(directory.path()).unwrap().count()), (2, 0));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_search_that_is_killed_again_and_again_resumes_to_the_same_length() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("search");
    // 62 moves (Korf's board 15, turned to the blank-last goal), and a long search with these tiny tables.
    let board = "0 6 13 9/14 2 11 10/1 7 8 15/4 12 5 3";
    let args = ["solve", board, "--partition", "1 2 5/3 4 7 8/9 10 13 14/11 12 15/6", "--format", "json"];
    let args = [&args[..], &["--checkpoint", path.to_str().unwrap()]].concat();
    let generated = || {
        let text = fs::read_to_string(&path).ok()?;
        serde_json::from_str::<serde_json::Value>(text.lines().nth(1).unwrap()).unwrap()["generated"].as_u64()
    };
    for _ in 0..3 {
        let (before, (mut child, _tables)) = (generated(), taquin(&args).spawn());
        while generated() == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(generated() >= before);
    }
    let saved = generated().unwrap();
    let answer = &taquin(&args).run().json()[0];
    assert_eq!((answer["status"].as_str(), answer["length"].as_u64()), (Some("optimal"), Some(62)));
    assert!(saved > 0 && answer["generated"].as_u64() >= Some(saved));
}

#[test]
fn a_named_set_is_built_exported_and_searched() {
    let directory = tempfile::tempdir().unwrap();
    let (run, file) = (|args: &[&str]| run_in(&directory, args), directory.path().join("export"));
    let solve = || {
        run(&["solve", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "--tables", "small", "-j1"]).json().remove(0)
    };
    let cold = solve();
    let built =
        run(&["tables", "build", "--size", "4", "--tables", "small", "--export", file.to_str().unwrap()]);
    let bytes: u64 = built.json().iter().map(|row| row["bytes"].as_u64().unwrap()).sum();
    assert!(
        (2_500_000..4_000_000).contains(&bytes) && fs::metadata(file).unwrap().len().abs_diff(bytes) < 1000
    );
    assert_eq!((&solve()["generated"], cold["length"].as_u64()), (&cold["generated"], Some(52)));
    assert_eq!(run(&["tables", "build", "--size", "4", "--tables", "stored"]).code, 2);
}

#[test]
fn named_files_are_shown_and_removed() {
    let directory = tempfile::TempDir::new().unwrap();
    let path = |name: &str| directory.path().join(name).to_str().unwrap().to_owned();
    let tables =
        |arguments: &[&str]| taquin(&[&["tables"], arguments, &["--table-dir", &path("")]].concat()).run();
    let listed = tables(&["build", "--size", "3", "--partition", "1 2 3/4 5 6 7 8"]).stdout;
    assert!(
        listed.contains("tiles 1 2 3 of blank-last") && listed.contains("tiles 4 5 6 7 8 of"),
        "{listed}"
    );
    assert!(tables(&["list", "--goal", "blank-first"]).stdout.contains("tiles 6 7 8 of blank-first"));

    let shown = tables(&["show", "3x3-1c0-0", "-f", "json", "--output", &path("chart.svg")]).json().remove(0);
    let counts: Vec<u64> = serde_json::from_value(shown["histogram"].clone()).unwrap();
    assert_eq!(
        (&shown["tiles"], &shown["entries"]),
        (&serde_json::json!([1, 2, 3]), &counts.iter().sum::<u64>().into())
    );
    let chart = std::fs::read_to_string(path("chart.svg")).unwrap();
    let chart = roxmltree::Document::parse(&chart).unwrap();
    assert_eq!(
        chart.descendants().filter(|node| node.attribute("class") == Some("bar")).count(),
        counts.len()
    );
    assert!(
        tables(&["show", &path("3x3-1c0-0.taquin")])
            .stdout
            .contains("1 2 3\n         . . .\n         . . _\n")
    );

    let mut bytes = std::fs::read(path("3x3-3e-0.taquin")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(path("3x3-3e-0.taquin"), bytes).unwrap();
    let run = tables(&["show", "3x3-3e-0.taquin", "-f", "json"]);
    assert_eq!((run.code, run.json()[0]["status"].as_str()), (1, Some("damaged")));

    for refused in [&["3x3-1c0-0", "mistyped"][..], &["3x3-1c0-0", &path("chart.svg")], &["--goal", "snail"]]
    {
        assert_eq!(tables(&[&["remove"], refused].concat()).code, 2);
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 4);
    let elsewhere = tempfile::Builder::new().suffix(".taquin").tempfile().unwrap();
    std::fs::write(&elsewhere, "notes").unwrap();
    assert!(tables(&["remove", elsewhere.path().to_str().unwrap()]).code == 2 && elsewhere.path().exists());
    assert_eq!(tables(&["remove", "3x3-3e-0.taquin"]).code, 0);
    assert_eq!(
        tables(&["list", "-f", "json"]).json().iter().map(|row| &row["file"]).collect::<Vec<_>>(),
        [&path("3x3-1c0-0.taquin"), &path("3x3-pruning-8.taquin")]
    );
}

#[cfg(unix)]
#[test]
fn the_goal_may_come_through_a_pipe() {
    let directory = tempfile::tempdir().unwrap();
    let shared = ["--goal-file", "/dev/stdin", "--table-dir", directory.path().to_str().unwrap()];
    for command in [&["build", "--size", "2"][..], &["list"], &["verify"]] {
        let run = taquin(&[&["tables"], command, &shared].concat()).stdin("0 1/2 3").run();
        assert!(run.code == 0 && run.stdout.contains("of blank-first"), "{run:?}");
    }
}

#[test]
fn a_set_is_exported_imported_elsewhere_and_verified_there() {
    let sets: [&[&str]; 5] = [
        &["--size", "4", "--tables", "small"],
        &["--size", "3", "--tables", "default", "--goal", "snail"],
        &["--size", "3x4", "--tables", "strong", "--partition", "4-4-3"],
        &["--size", "2x4", "--tables", "default", "--metric", "multi"],
        &["--size", "4", "--tables", "small", "--goal", "top-row"],
    ];
    for set in sets {
        let scratch = tempfile::tempdir().unwrap();
        let path = |name: &str| scratch.path().join(name).to_str().unwrap().to_owned();
        let tables = |directory: &str, arguments: &[&[&str]]| {
            taquin(&[&["tables"], &arguments.concat()[..], &["--table-dir", &path(directory)]].concat()).run()
        };
        let export = &path("tables.bin")[..];
        assert_eq!(tables("here", &[&["build", "--export", export], set]).code, 0);
        assert_eq!(tables("there", &[&["verify"], set]).code, 1);
        assert_eq!(tables("there", &[&["verify", export]]).code, 0);
        let imported = tables("there", &[&["import", export, "-f", "json"]]).json();
        for directory in ["here", "there"] {
            let run = tables(directory, &[&["verify", "-f", "json"], set]);
            assert_eq!((run.code, run.json().len()), (0, imported.len()), "{set:?}: {run:?}");
        }

        for file in imported.iter().map(|row| row["file"].as_str().unwrap()) {
            let sound = std::fs::read(file).unwrap();
            assert_eq!(sound, std::fs::read(file.replace("there", "here")).unwrap());
            let fault = || {
                let run = tables("there", &[&["verify", "-f", "json"], set]);
                let faults = run.json().into_iter().filter(|row| row["status"] != "ok");
                (run.code, faults.map(|row| format!("{} {}", row["status"], row["file"])).collect::<Vec<_>>())
            };
            std::fs::remove_file(file).unwrap();
            assert_eq!(fault(), (1, vec![format!("\"missing\" {file:?}")]));
            std::fs::write(file, [&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat()).unwrap();
            assert_eq!(fault(), (1, vec![format!("\"damaged\" {file:?}")]));
            std::fs::write(file, sound).unwrap();
        }

        let sound = std::fs::read(export).unwrap();
        for damaged in
            [&sound[..sound.len() / 2], &[&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat()]
        {
            std::fs::write(export, damaged).unwrap();
            assert_eq!(tables("nowhere", &[&["verify", export]]).code, 1);
            assert_eq!(tables("nowhere", &[&["import", export]]).code, 1);
            assert!(!scratch.path().join("nowhere").exists());
        }
    }
}

#[test]
fn a_directory_that_is_empty_or_mistyped_does_not_pass_for_one_with_tables() {
    let empty = tempfile::tempdir().unwrap();
    let mistyped = empty.path().join("tabels");
    for (directory, cause) in [(empty.path(), "holds no tables"), (&mistyped, "does not exist")] {
        let run = taquin(&["tables", "verify", "--table-dir", directory.to_str().unwrap()]).run();
        assert!(run.code == 1 && run.stderr.contains(cause), "{run:?}");
    }
    let solve = |variable: &str, directory: &std::path::Path| {
        let mut solve = taquin(&["solve", "1 2/0 3", "--tables", "stored"]);
        solve.command.env_remove("TAQUIN_TABLE_DIR").env(variable, directory);
        solve.run()
    };
    let named = solve("TAQUIN_TABLE_DIR", &mistyped);
    assert!(
        named.code == 2 && named.stderr.contains("no directory") && named.stderr.contains("tabels"),
        "{named:?}"
    );
    assert_eq!(solve("TAQUIN_TABLE_DIR", empty.path()).code, 0);
    // Nobody named the cache directory, which a first run does not have yet.
    assert_eq!(solve("XDG_CACHE_HOME", &mistyped).code, 0);
}
