//! `taquin compare` and `taquin census`.

mod common;

use common::taquin;
use serde_json::json;
use taquin_engine::{Board, Notation};

const BOARD: &str = "0 3 8/4 1 7/2 6 5";

fn compare(flags: &[&str]) -> common::Run {
    taquin(&[&["compare", BOARD, "--goal", "blank-first", "--time-limit", "1m"], flags].concat()).run()
}

#[test]
fn every_algorithm_gets_a_row_that_replays() {
    let run = compare(&["--format", "json"]);
    let (rows, board) = (run.json(), BOARD.parse::<Board>().unwrap());
    assert_eq!(run.code, 0, "{run:?}");
    let mut names: Vec<&str> = rows.iter().map(|row| row["algorithm"].as_str().unwrap()).collect();
    names.dedup();
    assert_eq!(names, ["bfs-tree", "bfs", "astar", "ida", "greedy", "hill", "beam", "rows"]);
    for row in &rows {
        match row["algorithm"].as_str().unwrap() {
            "hill" => {
                assert!(row["status"] == "stopped" && row["local_minimum"].is_string(), "{row}");
                continue;
            }
            "greedy" | "beam" | "rows" => {}
            _ => assert!(row["status"] == "optimal" && row["length"] == 20, "{row}"),
        }
        let moves = Notation::Blank.read(row["moves"].as_str().unwrap(), &board).unwrap();
        assert_eq!(board.after(&moves).unwrap().to_string(), "0 1 2/3 4 5/6 7 8");
    }
}

#[test]
fn lists_choose_the_rows() {
    let run = compare(&["-a", "astar,bfs", "--heuristic", "max,walking", "--weight", "1,2.5", "-f", "json"]);
    let chosen: Vec<_> =
        run.json().iter().map(|row| json!([row["algorithm"], row["heuristic"], row["weight"]])).collect();
    let expected = json!([
        ["astar", "max", 1.0],
        ["astar", "max", 2.5],
        ["astar", "walking", 1.0],
        ["astar", "walking", 2.5],
        ["bfs", null, null]
    ]);
    assert_eq!(json!(chosen), expected);

    let run = compare(&["--algorithm", "ida", "--weight", "2"]);
    assert!(run.code == 2 && run.stderr.contains("--weight is for astar"), "{run:?}");
}

#[test]
fn a_limit_is_a_row_and_not_an_error() {
    let run = compare(&["--algorithm", "bfs-tree,ida", "--heuristic", "manhattan", "--memory", "200KB"]);
    let rows: Vec<Vec<&str>> =
        run.stdout.lines().skip(2).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((run.code, rows.len()), (0, 3), "{run:?}");
    assert_eq!(
        rows[0],
        ["algorithm", "heuristic", "length", "proven", "generated", "expanded", "stored", "time"]
    );
    assert!(
        rows[1].starts_with(&["bfs-tree", "-", "-", "no"]) && run.stdout.contains("memory limit; at least")
    );
    assert!(rows[2].starts_with(&["ida", "manhattan", "20", "yes"]));
}

#[test]
fn bad_boards_do_not_stop_the_others() {
    for (first, status, code) in [("2 1/3 0", "unsolvable", 1), ("1 1/3 0", "invalid", 2)] {
        let run = taquin(&["compare", first, "1 2/0 3", "--algorithm", "bfs", "--format", "json"]).run();
        let statuses: Vec<_> = run.json().iter().map(|row| row["status"].clone()).collect();
        assert_eq!((run.code, json!(statuses)), (code, json!([status, "optimal"])));
    }
}

#[test]
fn the_chart_has_a_bar_for_each_cost_of_each_run() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("chart.svg");
    let flags = ["-a", "astar,greedy,hill", "--heuristic", "manhattan", "--output", path.to_str().unwrap()];
    assert_eq!(compare(&flags).code, 0);
    let chart = std::fs::read_to_string(&path).unwrap();
    assert!(chart.starts_with("<svg ") && chart.ends_with("</svg>\n") && chart.contains(">local minimum<"));
    for class in ["optimal", "solved", "stopped"] {
        // Three costs, and the legend.
        assert_eq!(chart.matches(&format!("<rect class=\"{class}\"")).count(), 4, "{class}");
    }

    // With nothing to draw, the old chart stays.
    assert_eq!(taquin(&[&["compare", "2 1/3 0"], &flags[..]].concat()).run().code, 1);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), chart);

    let run = compare(&["-a", "bfs", "--output", directory.path().to_str().unwrap()]);
    assert!(run.code == 2 && run.stderr.contains("cannot write") && run.stdout.contains("bfs"), "{run:?}");
}

#[test]
fn census_prints_the_counts() {
    let run = taquin(&["census", "--size", "2", "--format", "json"]).run();
    let counts = [1, 2, 2, 2, 2, 2, 1];
    assert_eq!(
        run.json(),
        [json!({"size": "2x2", "goal": "1 2/3 0", "boards": 12, "max_distance": 6, "counts": counts})]
    );

    let run = taquin(&["census", "--size", "3"]).run();
    assert!(run.stdout.ends_with("181,440  mean distance 21.97\n"), "{run:?}");
}

#[test]
fn census_explains_what_it_cannot_do() {
    for (flags, code, cause) in [
        (&["--size", "4"][..], 2, "at most 12 cells"),
        (&["--size", "3", "--goal", "1 2/3 0"], 2, "--goal"),
        (&["--size", "3x4", "--memory", "1MB"], 3, "memory limit"),
    ] {
        let run = taquin(&[&["census"], flags].concat()).run();
        assert!(run.code == code && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
}
