//! Steps, traces, CSV, summaries, and partitions on `check` and `compare`.

mod common;

use common::taquin;
use serde_json::json;

const EASY: &str = "4 1 3/7 2 6/0 5 8";
const KORF_1: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

/// Follows the words as a person would, and checks each drawn board. Gives the steps and the last board.
fn follow(text: &str) -> (usize, String) {
    let cells = |part: &str| -> Vec<Vec<String>> {
        part.lines().skip(1).map(|row| row.split_whitespace().map(String::from).collect()).collect()
    };
    let mut parts = text.split("\n\n").skip(1);
    let (mut rows, mut count) = (cells(parts.next().unwrap()), 0);
    for part in parts {
        count += 1;
        let words = part.lines().next().unwrap().strip_prefix(&format!("{count}. Slide ")).unwrap();
        let (tiles, direction) = words.rsplit_once(' ').unwrap();
        for tile in tiles.replace(" and", ",").split(", ") {
            let row = rows.iter().position(|row| row.iter().any(|cell| cell == tile)).unwrap();
            let col = rows[row].iter().position(|cell| cell == tile).unwrap();
            let (to_row, to_col) = match direction {
                "up" => (row - 1, col),
                "down" => (row + 1, col),
                "left" => (row, col - 1),
                "right" => (row, col + 1),
                _ => panic!("{direction:?} is no direction"),
            };
            assert_eq!(std::mem::replace(&mut rows[to_row][to_col], tile.into()), "_");
            rows[row][col] = "_".into();
        }
        assert_eq!(rows, cells(part));
    }
    (count, rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("/"))
}

#[test]
fn the_words_of_the_steps_solve_the_board() {
    let hard = "8 6 7/2 5 4/3 0 1";
    for (flags, steps) in
        [(&["--metric", "single"], Some(31)), (&["--metric", "multi"], Some(20)), (&["-a", "greedy"], None)]
    {
        let (count, end) = follow(&taquin(&[&["solve", hard, "--steps"], &flags[..]].concat()).run().stdout);
        assert_eq!((count, end.as_str()), (steps.unwrap_or(count), "1 2 3/4 5 6/7 8 _"));
    }
    let run =
        taquin(&["solve", KORF_1, "-g", "blank-first", "--steps", "-a", "rows", "--metric", "multi"]).run();
    assert_eq!(follow(&run.stdout).1, "_ 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15");

    let answer = &taquin(&["solve", EASY, "--steps", "--metric", "multi", "-f", "json"]).run().json()[0];
    let first = json!({"step": 1, "text": "Slide 7 and 4 down", "tiles": [7, 4], "direction": "down", "board": "0 1 3/4 2 6/7 5 8"});
    assert_eq!((&answer["steps"][0], answer["steps"].as_array().unwrap().len()), (&first, 4));
}

#[test]
fn a_sheet_has_a_caption_for_each_step() {
    let run = taquin(&["render", EASY, "--steps", "--metric", "multi"]).run();
    let sheet = roxmltree::Document::parse(&run.stdout).unwrap();
    let texts = sheet.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
    let captions: Vec<_> = texts.filter(|text| text.contains('S')).collect();
    assert_eq!(
        captions,
        ["Start", "1. Slide 7 and 4 down", "2. Slide 1 left", "3. Slide 2 and 5 up", "4. Slide 8 left"]
    );
}

#[test]
fn an_answer_says_what_ran_and_progress_lists_every_bound() {
    let arguments = ["solve", KORF_1, "-g", "blank-first", "--tables", "small", "-j", "1"];
    let run = taquin(&[&arguments[..], &["-f", "json", "--progress"]].concat()).run();
    let answer = &run.json()[0];
    assert_eq!((&answer["algorithm"], &answer["heuristic"]), (&json!("ida"), &json!("pdb")));
    assert_eq!(answer["tables"], json!(["1 2 3/4 5 8 9 12 13/6 7 10 11 14 15"]));
    let iterations = answer["iterations"].as_array().unwrap();
    assert_eq!(
        answer["generated"],
        iterations.iter().map(|one| one["generated"].as_u64().unwrap()).sum::<u64>()
    );
    for bound in (41..=57).step_by(2) {
        assert!(run.stderr.contains(&format!("at least {bound} moves")), "{}", run.stderr);
    }
    let text = taquin(&arguments).run().stdout;
    assert!(text.ends_with("(ida, pdb 6-6-3)\n") && text.lines().count() == 6, "{text}");
    let verbose = taquin(&[&arguments[..], &["--verbose"]].concat()).run().stdout;
    assert_eq!(verbose.matches("\nbound:").count(), iterations.len());
}

#[test]
fn a_trace_comes_before_its_answer_as_text_json_or_a_tree() {
    let trace = |format| {
        taquin(&["solve", EASY, "-a", "astar", "--heuristic", "misplaced", "--trace", "-f", format]).run()
    };
    let lines = trace("json").json();
    let second = json!({"expansion": 2, "board": "4 1 3/0 2 6/7 5 8", "moves": "U", "g": 1, "h": 5, "f": 6, "frontier": 1});
    assert_eq!((&lines[1], &lines.last().unwrap()["expanded"]), (&second, &json!(lines.len() - 1)));
    assert!(trace("text").stdout.contains("\n        2    1    5    6         1  4 1 3/0 2 6/7 5 8  U\n"));

    for algorithm in ["bfs", "bfs-tree", "ida"] {
        let arguments = ["solve", "1 3 6/5 2 8/4 7 0", "-a", algorithm];
        let answer =
            &taquin(&[&arguments[..], &["--trace", "-f", "json"]].concat()).run().json().pop().unwrap();
        let tree = taquin(&[&arguments[..], &["-f", "dot"]].concat()).run().stdout;
        let edges: Vec<_> = tree.lines().filter(|line| line.contains("->")).collect();
        let roots = answer["iterations"].as_array().map_or(1, Vec::len);
        assert_eq!(answer["expanded"], edges.len() + roots - 1, "{algorithm}");
        assert_eq!(answer["length"], edges.iter().filter(|edge| edge.contains("penwidth")).count());
    }
    let run = taquin(&["solve", KORF_1, "-g", "blank-first", "-a", "bfs", "-f", "dot"]).run();
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains("more than 1000"), "{run:?}");
}

#[test]
fn csv_keeps_text_as_text_and_is_read_back() {
    let input = r#"{"id":"=1+1","board":"1 2 3/4 5 6/7 0 8"}
{"id":"a, \"b\"\u001b","board":"1 0 2/3 4 5/6 7 8","goal":"blank-first"}
{"id":"@x","board":"2 1 3/4 5 6/7 8 0"}
"#;
    let run = taquin(&["solve", "-f", "csv"]).stdin(input).run();
    let rows: Vec<_> =
        csv::Reader::from_reader(run.stdout.as_bytes()).into_records().map(Result::unwrap).collect();
    let column = |index| rows.iter().map(|row| &row[index]).collect::<Vec<&str>>();
    assert_eq!(column(0), ["'=1+1", "a, \"b\"\\u{1b}", "'@x"]);
    assert_eq!(
        (column(3), column(5), run.code),
        (vec!["optimal", "optimal", "unsolvable"], vec!["R", "L", ""], 1)
    );
    let again = taquin(&["solve", "-f", "json"]).stdin(&run.stdout).run().json();
    assert_eq!(
        again.iter().map(|answer| answer["moves"].as_str()).collect::<Vec<_>>(),
        [Some("R"), Some("L"), None]
    );
}

#[test]
fn a_summary_goes_to_standard_error() {
    let boards = ["1 2/0 3", "0 2/1 3", "0 3/2 1", "2 3/0 1", "2 1/3 0", "1 1/2 0"];
    let run = taquin(&[&["solve", "--summary", "-q", "-f", "json"], &boards[..]].concat()).run();
    assert_eq!(run.json().len(), 6);
    let summary: serde_json::Value = serde_json::from_str(&run.stderr).unwrap();
    assert_eq!(summary["statuses"], json!({"optimal": 4, "unsolvable": 1, "invalid": 1}));
    assert_eq!(summary["length"], json!({"total": 14.0, "mean": 3.5, "median": 3.5, "max": 6.0}));
    let text = taquin(&[&["solve", "--summary"], &boards[..3]].concat()).run().stderr;
    let lengths = text.lines().find(|line| line.starts_with("length")).unwrap();
    assert_eq!(lengths.split_whitespace().collect::<Vec<_>>(), ["length", "9", "3", "2", "6"]);
}

#[test]
fn flags_that_a_format_would_ignore_are_refused() {
    for flags in [
        ["--steps", "-f", "csv"],
        ["--trace", "-f", "uva"],
        ["--all", "-f", "dot"],
        ["--trace", "-a", "beam"],
        ["--partition", "4-4", "--metric=multi"],
    ] {
        assert_eq!(taquin(&[&["solve", EASY], &flags[..]].concat()).run().code, 2, "{flags:?}");
    }
}

#[test]
fn check_gives_each_group_its_value() {
    let run = taquin(&["check", "1 2 3/4 5 6/0 7 8", "--partition", "7 1/8/2 3 4 5 6", "-f", "json"]).run();
    let report = &run.json()[0];
    let first = json!({"partition": "1 7/8/2 3 4 5 6", "values": [1, 1, 0], "sum": 2, "mirror_image": false});
    assert_eq!((&report["partitions"][0], &report["heuristics"]["pdb"]), (&first, &json!(2)));
    assert_eq!(
        (&report["partitions"][1]["mirror_image"], &report["tables"]),
        (&json!(true), &json!(["1 7/8/2 3 4 5 6"]))
    );
}

#[test]
fn compare_sets_partitions_side_by_side_with_their_means() {
    let arguments = [
        "compare",
        "8 6 7/2 5 4/3 0 1",
        EASY,
        "--heuristic",
        "manhattan",
        "--partition",
        "3-3-2",
        "--partition",
        "4-4",
    ];
    let rows = taquin(&[&arguments[..], &["-t", "1h", "-f", "json"]].concat()).run().json();
    assert_eq!(
        rows.iter().map(|row| row["partition"].as_str()).collect::<Vec<_>>(),
        [None, Some("3-3-2"), Some("4-4")].repeat(2)
    );
    let text = taquin(&[&arguments[..], &["-t", "1h"]].concat()).run().stdout;
    let means: Vec<_> = text.split_once("means over 2 boards\n").unwrap().1.lines().skip(1).collect();
    assert_eq!(means.len(), 3);
    for (index, line) in means.iter().enumerate() {
        let cells: Vec<_> = line.split_once("2/2").unwrap().1.split_whitespace().collect();
        for (cell, field) in cells.iter().zip(["generated", "expanded"]) {
            let mean =
                (rows[index][field].as_f64().unwrap() + rows[index + 3][field].as_f64().unwrap()) / 2.0;
            assert!((cell.replace(',', "").parse::<f64>().unwrap() - mean).abs() <= 0.5, "{line}");
        }
    }
}

#[test]
fn an_unfinished_solve_is_reviewed_as_far_as_it_goes() {
    let run = taquin(&["review", EASY, "UURR", "-f", "json"]).run();
    let report = &run.json()[0];
    assert_eq!((run.code, &report["status"], &report["finished"]), (0, &json!("reviewed"), &json!(false)));
    assert_eq!((&report["mistakes"], &report["remaining"]), (&json!([4]), &json!(4)));
    assert!(taquin(&["review", EASY, "UURR"]).run().stdout.contains("4 moves so far, and 4 to go: 2 lost"));
}

#[test]
fn a_comparison_names_what_auto_stood_for() {
    let arguments = ["compare", EASY, "--algorithm", "auto,astar", "--heuristic", "auto"];
    let rows = taquin(&[&arguments[..], &["-f", "json"]].concat()).run().json();
    let names: Vec<_> =
        rows.iter().map(|row| json!([row["algorithm"], row["heuristic"], row["ran"]])).collect();
    assert_eq!(names, [json!(["ida", "pdb", null]), json!(["astar", "pdb", null])]);
    let text = taquin(&[&arguments[..], &["--summary", "1 2/0 3"]].concat()).run();
    assert!(text.stdout.contains("means") && !(text.stdout + &text.stderr).contains("auto"));
}

#[test]
fn a_mean_says_which_boards_it_leaves_out() {
    let run = taquin(&["compare", EASY, "1 2/0 3", "--partition", "4-4"]).run();
    assert!(run.code == 2 && run.stdout.ends_with("1 not run, and left out\n"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_steps_of_a_large_board() {
    use std::io::{BufRead, BufReader};

    let board = taquin(&["scramble", "--size", "50", "--seed", "1"]).run().stdout;
    let (mut child, _tables) = taquin(&["solve", board.trim(), "-a", "rows", "--steps"]).spawn();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let length = lines.find(|line| line.starts_with("length:")).unwrap();
    let length: usize = length.split(' ').nth(1).unwrap().parse().unwrap();
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(child.id() as i32), nix::sys::signal::SIGINT).unwrap();
    assert!(lines.filter(|line| line.contains("Slide")).count() < length);
    assert_eq!(common::Run::of(child).code, 130);
}
