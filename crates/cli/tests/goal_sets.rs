//! Goals that many boards meet, through every command. Answers are replayed on the text of the board.

mod common;

use std::collections::HashSet;

use common::{Run, taquin};
use serde_json::{Value, json};

const HARD: &str = "8 6 7/2 5 4/3 0 1";
const TOP_ROW: &str = "1 2 3/? ? ?/? ? ?";
const WORD: &str = "O N O/N _ M";
const MOON: &str = "M O O/N N _";

const PUZZLES: [(&str, &str); 5] = [
    (HARD, TOP_ROW),
    (WORD, MOON),
    ("2 1 1/3 2 3/4 0 4", "1 1 2/2 3 3/4 4 0"),
    ("sea sky 空/sky _ sea", "sky sky ?/? ? _"),
    ("C A B/_ D E", "A B C/D E _"),
];

fn after(board: &str, moves: &str) -> String {
    let is_blank = |cell: &str| cell == "0" || cell == "_";
    let blank = board.split([' ', '/']).find(|cell| is_blank(cell)).unwrap();
    let moved = common::replay(&board.replace('_', "0"), moves);
    if blank == "_" { moved.replace('0', "_") } else { moved }
}

fn meets(board: &str, goal: &str) -> bool {
    board.split([' ', '/']).zip(goal.split([' ', '/'])).all(|(cell, wanted)| wanted == "?" || cell == wanted)
}

/// Every shortest solution, by breadth-first search.
fn shortest(board: &str, goal: &str) -> Vec<String> {
    let (rows, cols) = (board.split('/').count(), board.split('/').next().unwrap().split(' ').count());
    let mut layer = vec![(board.to_owned(), String::new())];
    let mut seen = HashSet::new();
    while !layer.iter().any(|(board, _)| meets(board, goal)) {
        seen.extend(layer.iter().map(|(board, _)| board.clone()));
        let children = |(board, moves): &(String, String)| {
            let blank = board.split([' ', '/']).position(|cell| cell == "0" || cell == "_").unwrap();
            let (row, col) = (blank / cols, blank % cols);
            let steps = [("U", row > 0), ("L", col > 0), ("R", col + 1 < cols), ("D", row + 1 < rows)];
            steps.map(|(step, is_legal)| is_legal.then(|| (after(board, step), format!("{moves}{step}"))))
        };
        layer =
            layer.iter().flat_map(children).flatten().filter(|(board, _)| !seen.contains(board)).collect();
        assert!(!layer.is_empty(), "{board} cannot reach {goal}");
    }
    let mut solutions: Vec<String> =
        layer.into_iter().filter(|(board, _)| meets(board, goal)).map(|(_, moves)| moves).collect();
    solutions.sort();
    solutions
}

fn run(command: &str, board: &str, goal: &str, flags: &[&str]) -> Run {
    taquin(&[&[command, board, "--goal", goal], flags].concat()).run()
}

fn answer(command: &str, board: &str, goal: &str, flags: &[&str]) -> Value {
    let run = run(command, board, goal, &[flags, &["--format", "json"]].concat());
    run.json().pop().unwrap_or_else(|| panic!("{run:?}"))
}

fn text<'a>(answer: &'a Value, field: &str) -> &'a str {
    answer[field].as_str().unwrap_or_else(|| panic!("no {field} in {answer}"))
}

#[test]
fn every_shortest_solution_is_listed() {
    for (board, goal) in PUZZLES {
        let all = answer("solve", board, goal, &["--all"]);
        assert_eq!((text(&all, "board"), text(&all, "goal"), text(&all, "status")), (board, goal, "optimal"));
        let mut listed: Vec<String> = serde_json::from_value(all["solutions"].clone()).unwrap();
        listed.sort();
        assert_eq!(listed, shortest(board, goal), "{board}");
    }
}

#[test]
fn two_alike_letters_make_the_word_puzzle_solvable() {
    let (board, goal) = ("R A T E/Y O U R/M I N D/P L A _", "R A T E/Y O U R/M I N D/P A L _");
    let check = answer("check", board, goal, &[]);
    assert!(text(&check, "reason").contains("two tiles named A"), "{check}");
    let solved = answer("solve", board, goal, &["--algorithm", "rows"]);
    assert_eq!(after(board, text(&solved, "moves")), goal);
}

#[test]
fn steps_and_traces_name_the_tiles() {
    for (board, goal) in PUZZLES {
        let solved = answer("solve", board, goal, &["--steps", "--metric", "multi"]);
        let mut now = board.to_owned();
        for step in solved["steps"].as_array().unwrap() {
            let blank = match text(step, "direction") {
                "up" => "D",
                "down" => "U",
                "left" => "R",
                _ => "L",
            };
            for tile in step["tiles"].as_array().unwrap() {
                assert_eq!(tile.is_string(), board.contains('_'), "{step}");
                let next = after(&now, blank);
                let cells = now.split([' ', '/']).zip(next.split([' ', '/']));
                let (_, slid) = cells.into_iter().find(|(before, _)| matches!(*before, "0" | "_")).unwrap();
                assert_eq!(tile.to_string().trim_matches('"'), slid);
                now = next;
            }
            assert_eq!(text(step, "board"), now);
        }
        assert!(meets(&now, goal), "{solved}");
        let mut trace = run("solve", board, goal, &["--trace", "-a", "astar", "-f", "json"]).json();
        assert_eq!(trace.pop().unwrap()["length"], shortest(board, goal)[0].len());
        assert!(!trace.is_empty());
        trace.iter().for_each(|node| assert_eq!(after(board, text(node, "moves")), text(node, "board")));
    }
    let steps = run("solve", "sky 空/_ A", "sky 空/A _", &["--steps"]).stdout;
    assert!(steps.ends_with("1. Slide A left\n    sky  空\n      A   _\n"), "{steps}");
}

#[test]
fn what_is_printed_is_read_back() {
    for (board, goal) in PUZZLES.into_iter().chain([(HARD, "fringe"), (HARD, "top-rows:2")]) {
        let first = answer("solve", board, goal, &[]);
        let outputs = [
            run("solve", board, goal, &[]),
            run("solve", board, goal, &["--moves", "numbers"]),
            run("solve", board, goal, &["--all", "--moves", "tile"]),
            run("solve", board, goal, &["--format", "json", "--steps"]),
            run("solve", board, goal, &["--format", "csv"]),
            run("check", board, goal, &[]),
            run("check", board, goal, &["--format", "json"]),
        ];
        for output in outputs {
            let again = taquin(&["solve", "--format", "json"]).stdin(output.stdout.repeat(2)).run();
            let fields = |answer: &Value| ["board", "goal", "length"].map(|field| answer[field].clone());
            let read: Vec<_> = again.json().iter().map(fields).collect();
            assert_eq!(read, [fields(&first), fields(&first)], "{}\n{again:?}", output.stdout);
        }
    }
}

#[test]
fn one_batch_takes_goals_of_every_kind() {
    let pairs: Vec<&str> = PUZZLES.iter().flat_map(|&(board, goal)| [board, goal]).collect();
    let flags = ["solve", "--goal", "next", "--format", "json"];
    for run in [taquin(&flags).stdin(pairs.join("\n")).run(), taquin(&[&flags, &pairs[..]].concat()).run()] {
        assert_eq!((run.code, run.json().len()), (0, PUZZLES.len()), "{run:?}");
        for (answer, (board, goal)) in run.json().iter().zip(PUZZLES) {
            assert!(shortest(board, goal).iter().any(|moves| moves == text(answer, "moves")), "{answer}");
        }
    }
}

#[test]
fn judges_formats_follow_the_goal() {
    let moves = run("solve", HARD, "top-row", &["--format", "uva"]).stdout;
    assert!(shortest(HARD, TOP_ROW).contains(&moves.trim().to_owned()), "{moves}");
    let boards = run("solve", WORD, MOON, &["--format", "princeton"]).stdout;
    assert!(boards.ends_with("2x3\nM O O\nN N _\n"), "{boards}");
    assert_eq!(run("solve", "2 1/3 0", "top-row", &["--format", "hackerrank"]).stdout, "-1\n");
}

#[test]
fn check_and_review_ask_the_set() {
    for (board, goal) in PUZZLES {
        let best = shortest(board, goal).remove(0);
        let check = answer("check", board, goal, &["--solution", &best, "--heuristic", "pdb"]);
        assert_eq!((&check["solvable"], &check["solves"]), (&json!(true), &json!(true)), "{check}");
        let values = check["heuristics"].as_object().unwrap();
        assert!(
            values.contains_key("pdb")
                && values.values().all(|value| value.as_u64() <= Some(best.len() as u64))
        );
        assert_eq!(values.contains_key("conflict"), board == "C A B/_ D E");
        assert_eq!(check["reachable_goals"] == json!([]), board != HARD);
        assert_eq!(run("check", board, goal, &["--solution", &best[..best.len() - 1]]).code, 1);

        let back = best[..1].replace('U', "d").replace('D', "u").replace('L', "r").replace('R', "l");
        let wasteful = format!("{}{back}{best}", &best[..1]);
        let solves = format!("{board} {wasteful}\n");
        let streamed =
            taquin(&["review", "--goal", goal, "--format", "json"]).stdin(solves).run().json().remove(0);
        for review in [answer("review", board, goal, &[&wasteful]), streamed] {
            assert_eq!((text(&review, "status"), text(&review, "goal")), ("reviewed", goal), "{review}");
            assert_eq!((&review["optimal"], &review["mistakes"]), (&json!(best.len()), &json!([2])));
            assert_eq!(review["details"][0]["board"], after(board, &best[..1]));
        }
    }
    let check = run("check", "B A/C _", "A B/C _", &[]);
    assert!(check.code == 1 && check.stdout.contains("swap tiles A and B"), "{check:?}");
}

#[test]
fn names_that_do_not_tell_the_move_get_a_warning() {
    let solved = run("solve", "B A/A _", "B A/_ A", &["--moves", "numbers"]);
    assert!(
        solved.stdout.contains("moves:  A\n") && solved.stderr.contains("more than one tile A"),
        "{solved:?}"
    );
    let check = run("check", "B A/A _", "B A/_ A", &["--moves", "numbers", "--solution", "A"]);
    assert!(
        check.code == 2 && check.stdout.contains("more than one tile A is next to the blank"),
        "{check:?}"
    );
}

#[test]
fn compare_leaves_out_the_heuristics_that_need_homes() {
    let compared = run("compare", WORD, MOON, &["--algorithm", "astar,ida,rows", "--format", "json"]);
    assert_eq!((compared.code, compared.json().len()), (0, 9), "{compared:?}");
    compared.json().iter().for_each(|row| assert_eq!(after(WORD, text(row, "moves")), MOON));
}

#[test]
fn scrambles_have_the_goals_tiles_and_distance() {
    for goal in [TOP_ROW, MOON, "A A ?/? ? ?", "A B C/D E _"] {
        let dealt =
            taquin(&["scramble", "--goal", goal, "--distance", "5", "--count", "3", "--seed", "1"]).run();
        let boards = dealt.stdout.strip_prefix(&format!("# goal: {goal}\n")).unwrap();
        assert_eq!(boards.lines().count(), 3, "{dealt:?}");
        boards.lines().for_each(|board| assert_eq!(shortest(board, goal)[0].len(), 5, "{board}"));
        assert_eq!(taquin(&["solve", "--goal", goal]).stdin(dealt.stdout).run().code, 0);
    }
}

#[test]
fn pictures_show_the_names() {
    let (board, goal) = PUZZLES[3];
    for flag in ["--solve", "--steps"] {
        let svg = run("render", board, goal, &[flag]).stdout;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts =
            document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
        let tiles: Vec<&str> = texts.filter(|text| *text != "Start").take(5).collect();
        assert_eq!(tiles, ["sea", "sky", "空", "sky", "sea"]);
    }
    assert_eq!(run("render", board, goal, &["--solution", &shortest(board, goal)[0]]).code, 0);
    assert_eq!(run("render", board, goal, &["--solution", "U"]).code, 1);
    let tree = run("solve", "B A/A _", "A A/? ?", &["--format", "dot", "--algorithm", "astar"]).stdout;
    assert!(tree.contains("label=\"B A\\nA _"), "{tree}");
}

#[test]
fn tables_are_built_listed_and_removed() {
    let directory = tempfile::tempdir().unwrap();
    let tables = |args: &[&str]| {
        taquin(
            &[&["tables"], args, &["--table-dir", directory.path().to_str().unwrap(), "-f", "json"]].concat(),
        )
        .run()
    };
    let built = tables(&["build", "--size", "3x4", "--goal", "top-row"]);
    let files = built.json().len();
    assert!(built.code == 0 && files > 0, "{built:?}");
    assert!(
        tables(&["verify", "--size", "3x4"])
            .json()
            .iter()
            .map(|row| text(row, "status"))
            .eq(vec!["ok"; files])
    );
    let shown = tables(&["show", text(&built.json()[0], "file")]);
    assert!(shown.stderr.contains("is no additive table"), "{shown:?}");
    assert_eq!(tables(&["list", "--goal", "top-row"]).code, 2);
    assert_eq!(tables(&["remove"]).json().len(), files);
}

#[test]
fn what_cannot_work_is_refused_with_its_reason() {
    let cases: [(&[&str], &str); 9] = [
        (&["solve", WORD], "needs a goal with the same tiles; give it with --goal"),
        (&["solve", "1 2 3/4 5 5/7 8 0", "--goal", "top-row"], "tile 5 appears twice, and tile 6 is missing"),
        (&["solve", WORD, "--goal", "M O O/N O _"], "tile N is over"),
        (&["solve", HARD, "--goal", "top-rows:4"], "the number of rows is 1 to 3"),
        (
            &["solve", HARD, "--goal", "top-row", "--partition", "4-4"],
            "a partition needs a goal that only one",
        ),
        (
            &["solve", HARD, "--goal", "top-row", "--heuristic", "walking"],
            "walking needs a goal that only one",
        ),
        (
            &["check", HARD, "--goal", "top-row", "--heuristic", "conflict"],
            "conflict needs a goal that only one",
        ),
        (&["census", "--size", "3", "--goal", "fringe"], "a census needs a goal that only one"),
        (&["scramble", "--goal", "fringe"], "give --size"),
    ];
    for (args, reason) in cases {
        let run = taquin(args).run();
        assert!(
            run.code == 2 && [&run.stdout, &run.stderr].iter().any(|text| text.contains(reason)),
            "{run:?}"
        );
    }
}
