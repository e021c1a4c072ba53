//! `taquin check`, and the boards on which other solvers were reported to hang or err.

mod common;

use common::taquin;
use serde_json::{Value, json};

const TWO_MOVES: &str = "1 2 3/4 0 6/7 5 8";

fn answer(command: &str, args: &[&str]) -> (i32, Value) {
    let run = taquin(&[&[command, "--format", "json"], args].concat()).run();
    (run.code, run.json().remove(0))
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.as_str().is_some_and(|text| text.contains(words)), "{value} lacks {words:?}");
}

#[test]
fn unsolvable_boards_are_refused_without_a_search() {
    let cases = [
        ("1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0", "blank-last"),
        ("8 1 2/0 4 3/7 6 5", "blank-last"),
        ("1 8 7/4 3 2/6 5 0", "blank-first"),
    ];
    for (board, goal) in cases {
        let (code, solved) = answer("solve", &[board, "--goal", goal]);
        assert_eq!((code, &solved["status"], &solved["length"]), (1, &json!("unsolvable"), &Value::Null));
        let (code, checked) = answer("check", &[board, "--goal", goal]);
        assert_eq!((code, &checked["solvable"]), (1, &json!(false)));
        assert_says(&checked["reason"], "number of exchanges");
    }
}

#[test]
fn the_goal_that_was_meant_is_suggested() {
    let board = "1 3 4/8 0 2/7 6 5";
    assert_says(&answer("solve", &[board]).1["reason"], "snail");
    assert_eq!(answer("check", &[board]).1["reachable_goals"], json!(["snail"]));
    assert_eq!(answer("solve", &[board, "--goal", "snail"]).1["length"], 4);
}

#[test]
fn parity_follows_the_goal() {
    assert_eq!(answer("solve", &["0 1/3 2", "--goal", "blank-first"]).1["status"], "unsolvable");
    assert_eq!(answer("solve", &["0 1/3 2"]).1["length"], 2);
}

#[test]
fn a_board_with_two_answers_says_which_goal_it_used() {
    for (name, goal, length) in
        [("blank-first", "0 1 2/3 4 5/6 7 8", 20), ("blank-last", "1 2 3/4 5 6/7 8 0", 24)]
    {
        let (_, solved) = answer("solve", &["0 3 8/4 1 7/2 6 5", "--goal", name]);
        assert_eq!((&solved["goal"], &solved["length"]), (&json!(goal), &json!(length)));
    }
    assert!(taquin(&["solve", "0 3 8/4 1 7/2 6 5"]).run().stdout.contains("blank-last"));
}

#[test]
fn conflicts_are_counted_by_line_and_not_by_pair() {
    let board = "3 1 2/4 5 6/7 8 0";
    let (code, checked) = answer("check", &[board, "--heuristic", "pdb"]);
    let values =
        ["misplaced", "manhattan", "max", "conflict"].map(|name| checked["heuristics"][name].as_u64());
    assert_eq!((code, values), (0, [3, 4, 4, 6].map(Some)));
    for name in ["walking", "pdb"] {
        assert!((4..=16).contains(&checked["heuristics"][name].as_u64().unwrap()), "{checked}");
    }
    assert_eq!(answer("solve", &[board, "--heuristic", "conflict"]).1["length"], 16);
}

#[test]
fn a_tile_dealt_twice_is_named_with_the_missing_one() {
    for command in ["solve", "check"] {
        let (code, value) = answer(command, &["1 2 3 4/5 6 7 8/9 10 10 12/13 14 15 0"]);
        assert_eq!((code, &value["status"]), (2, &json!("invalid")));
        assert_says(&value["reason"], "tile 10 appears twice, and tile 11 is missing");
    }
}

#[test]
fn a_solution_is_played_in_each_notation() {
    for (moves, notation) in [("d r", "blank"), ("U1L1", "tile"), ("5,8", "numbers")] {
        let (code, value) = answer("check", &[TWO_MOVES, "--solution", moves, "--moves", notation]);
        assert_eq!((code, &value["solves"], &value["length"]), (0, &json!(true), &json!(2)));
    }
    let (_, value) = answer("check", &["1 2 3/4 5 6/0 7 8", "--solution", "RR", "--metric", "multi"]);
    assert_eq!(value["length"], 1);

    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("moves.txt");
    std::fs::write(&path, "DOWN\r\nRIGHT\r\n").unwrap();
    assert_eq!(answer("check", &[TWO_MOVES, "--solution-file", path.to_str().unwrap()]).1["solves"], true);
}

#[test]
fn a_wrong_solution_is_explained() {
    let cases = [
        ("DRR", "blank", json!(3), "move 3 (R) would take the blank off the board"),
        ("UU", "tile", json!(2), "move 2 (U)"),
        ("5 1", "numbers", json!(2), "tile 1 is not in the blank's row or column"),
        ("D", "blank", Value::Null, "the moves end at 1 2 3/4 5 6/7 0 8"),
        ("UL", "blank", Value::Null, "the moves do solve it with --moves tile"),
    ];
    for (moves, notation, illegal, fault) in cases {
        let (code, value) = answer("check", &[TWO_MOVES, "--solution", moves, "--moves", notation]);
        assert_eq!((code, &value["solves"], &value["illegal_move"]), (1, &json!(false), &illegal));
        assert_says(&value["fault"], fault);
    }
    for (moves, reason) in [("DQ", "character 2"), ("5 8", "give --moves numbers")] {
        let (code, value) = answer("check", &[TWO_MOVES, "--solution", moves]);
        assert_eq!(code, 2);
        assert_says(&value["reason"], reason);
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_board_or_another_size() {
    let run = taquin(&["check", "--goal", "1 2/3 0"]).stdin("1 2/0 3\n1 1/2 0\n123456780\n2 1/3 0\n").run();
    let verdicts: Vec<&str> =
        run.stdout.lines().filter(|line| line.contains("solvable:") || line.contains("invalid:")).collect();
    let starts = [
        "solvable",
        "invalid: line 2: tile 1",
        "invalid: line 3: the goal is 2x2, but the board is 3x3",
        "unsolvable",
    ];
    assert_eq!((run.code, verdicts.len()), (2, starts.len()));
    assert!(verdicts.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{verdicts:?}");
}

#[test]
fn the_largest_board_is_checked() {
    let board = taquin(&["scramble", "--size", "256", "--seed", "1"]).run().stdout;
    let run = taquin(&["check", "--format", "json"]).stdin(board).run();
    assert_eq!((run.code, &run.json()[0]["solvable"]), (0, &json!(true)));
}
