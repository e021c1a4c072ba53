//! `--stages`, as a user runs it.

mod common;

use common::{replay, taquin};
use serde_json::json;

const BOARD: &str = "8 6 7/2 5 4/3 0 1";

#[test]
fn json_has_each_stage_with_its_goal_and_moves() {
    let answer =
        &taquin(&["solve", BOARD, "--stages", "rows", "--steps", "--format", "json"]).run().json()[0];
    let [row, rest] = [0, 1].map(|index| &answer["stages"][index]);
    let summary = json!(["name", "goal", "length", "status"].map(|key| &row[key]));
    assert_eq!(summary, json!(["row 1", "1 2 3/? ? ?/? ? ?", 21, "optimal"]));
    assert!(replay(BOARD, row["moves"].as_str().unwrap()).starts_with("1 2 3/"));
    assert_eq!(answer["moves"], row["moves"].as_str().unwrap().to_owned() + rest["moves"].as_str().unwrap());
    assert_eq!((&rest["goal"], &answer["status"]), (&answer["goal"], &json!("solved")));
    assert_eq!([&answer["steps"][20]["stage"], &answer["steps"][21]["stage"]], [1, 2]);
}

#[test]
fn steps_are_grouped_by_stage() {
    let text = taquin(&["solve", "1 0 3/4 2 6/7 5 8", "--stages", "rows", "--steps"]).run().stdout;
    let lines: Vec<&str> =
        text.lines().filter(|line| line.contains("stage") || line.contains("Slide")).collect();
    let expected = [
        "stage 1: row 1, 1 move (optimal): D",
        "stage 2: the last 5 tiles, 2 moves (optimal): DR",
        "stage 1: row 1, 1 move (optimal)",
        "1. Slide 2 up",
        "stage 2: the last 5 tiles, 2 moves (optimal)",
        "2. Slide 5 up",
        "3. Slide 8 left",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_review_ends_with_where_most_was_lost() {
    let run = taquin(&["review", "1 0 3/4 2 6/7 5 8", "DUDLRLRDR", "--stages", "rows"]).run();
    let expected = "9 moves, reviewed by rows\n\
                    stage 1: row 1, 3 moves, 2 more than the optimal 1: D\n\
                    stage 2: the last 5 tiles, 6 moves, 4 more than the optimal 2: DR\n\
                    most was lost in stage 2, the last 5 tiles: 4 of the 6 moves lost in all\n";
    assert!(run.code == 0 && run.stdout.ends_with(expected), "{run:?}");
}

#[test]
fn a_review_says_which_method_fits() {
    let board = taquin(&["scramble", "--size", "7", "--seed", "1"]).run().stdout;
    let solve = taquin(&["solve", "--stages", "fringe", "--time-limit", "0"]).stdin(board).run().stdout;
    let review = |flags: &[&str]| {
        taquin(&[&["review", "--time-limit", "0", "--format", "json"], flags].concat()).stdin(&solve).run()
    };
    let asked = &review(&["--stages", "rows"]).json()[0];
    assert_eq!([&asked["method"], &asked["fitting_method"]], ["rows", "fringe"]);
    assert!(asked["reason"].as_str().unwrap().contains("the method that fits is fringe"));
    let unasked = &review(&[]).json()[0];
    assert_eq!([&unasked["method"], &unasked["stages"][0]["name"]], ["fringe", "row 1 and column 1"]);
}

#[test]
fn tables_are_built_once_for_every_goal() {
    let directory = tempfile::tempdir().unwrap();
    let tables = |command, goal| {
        let directory = directory.path().to_str().unwrap();
        let set = ["--size", "4", "--stages", "rows", "--tables", "default", "--table-dir", directory];
        taquin(&[&["tables", command, "--goal", goal][..], &set].concat()).run().code
    };
    assert_eq!(
        [tables("verify", "blank-last"), tables("build", "blank-last"), tables("verify", "blank-last")],
        [1, 0, 0]
    );
    let stored = std::fs::read_dir(directory.path()).unwrap().count();
    assert_eq!(tables("build", "blank-first"), 0);
    assert_eq!(std::fs::read_dir(directory.path()).unwrap().count(), stored);
}

#[test]
fn a_wrong_method_goal_or_flag_is_named() {
    for (flags, cause) in [
        (&["--stages", "row"][..], "rows, fringe, tiles"),
        (&["--stages", "rows", "--goal", "top-row"], "a goal that only one board meets"),
        (&["--stages", "rows", "--all"], "cannot be used with --all"),
        (&["--stages", "rows", "--format", "uva"], "needs --format text, json or csv"),
    ] {
        let run = taquin(&[&["solve", BOARD], flags].concat()).run();
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}
