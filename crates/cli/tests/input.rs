//! Goals, sizes, names and moves from files, through every command that reads them.

mod common;

use common::{Run, taquin};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

/// Four moves from the snail goal, and unable to reach the default one.
const BOARD: &str = "1 3 4/8 0 2/7 6 5";
const SNAIL: &str = "1 2 3/8 0 4/7 6 5";
const MOVES: &str = "RULD";

fn file(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn path(file: &NamedTempFile) -> &str {
    file.path().to_str().unwrap()
}

/// The text in UTF-8, with a byte-order mark and CRLF, with CR, and in both orders of UTF-16.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide =
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| marked.encode_utf16().flat_map(order).collect());
    [text.into(), text.replace('\n', "\r").into(), marked.into()].into_iter().chain(wide).collect()
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    taquin(&[args, &["--format", "json"]].concat()).stdin(input).run()
}

fn fields(run: &Run, keys: &[&str]) -> Value {
    run.json().iter().map(|answer| keys.iter().map(|&key| answer[key].clone()).collect::<Value>()).collect()
}

#[test]
fn every_command_takes_the_goal_and_the_id_from_the_input() {
    let table = format!("name,board,goal,moves\nKorf #1,{BOARD},{SNAIL},{MOVES}\n");
    let commands: [&[&str]; 6] = [
        &["solve", "--threads", "1"],
        &["solve", "--threads", "3"],
        &["solve", "--all"],
        &["check"],
        &["compare", "--algorithm", "bfs"],
        &["review"],
    ];
    for command in commands {
        let run = run(command, &table);
        assert_eq!((run.code, fields(&run, &["id", "goal"])), (0, json!([["Korf #1", SNAIL]])), "{run:?}");
        let text = taquin(command).stdin(&table).run().stdout;
        assert!(text.starts_with("id:") && text.lines().next().unwrap().ends_with(" Korf #1"), "{text}");
    }
    let labelled = format!("start: {BOARD}, goal: snail");
    assert_eq!(taquin(&["render", &labelled, "--solution", MOVES]).run().code, 0);
}

#[test]
fn each_board_of_a_batch_has_its_own_goal() {
    let rows = "a,0 3 8/4 1 7/2 6 5,blank-first\nb,0 3 8/4 1 7/2 6 5,\nc,1 1/2 0,\nd,1 0/2 3,0 1/2 3\n";
    for threads in ["1", "3"] {
        let run = run(&["solve", "--threads", threads], format!("id,board,goal\n{rows}"));
        let expected = json!([["a", 20], ["b", 24], ["c", null], ["d", 1]]);
        assert_eq!((run.code, fields(&run, &["id", "length"])), (2, expected));
    }
}

#[test]
fn its_own_output_is_read_back() {
    let keys = ["id", "board", "goal", "length"];
    let input = format!("first: {BOARD}\nGoal: snail\nsecond: 1 2 0/3 4 5\nGoal: 0 1 2/3 4 5\n");
    let expected = fields(&run(&["solve"], &input), &keys);
    assert_eq!(expected, json!([["first", BOARD, SNAIL, 4], ["second", "1 2 0/3 4 5", "0 1 2/3 4 5", 2]]));
    let writers: [&[&str]; 7] = [
        &["solve"],
        &["solve", "--moves", "numbers"],
        &["solve", "--format", "json"],
        &["solve", "--format", "json", "--all", "--moves", "numbers"],
        &["check"],
        &["check", "--format", "json"],
        &["compare", "--format", "json", "--algorithm", "bfs"],
    ];
    for writer in writers {
        let again = run(&["solve"], taquin(writer).stdin(&input).run().stdout);
        assert_eq!((&fields(&again, &keys), again.stderr.as_str()), (&expected, ""), "{writer:?}");
    }
    let reviewed = run(&["review"], run(&["solve"], &input).stdout);
    assert_eq!(fields(&reviewed, &keys), expected);
}

#[test]
fn a_flag_overrules_the_input_with_a_warning() {
    let run = self::run(&["solve", "--goal", "snail"], format!("Goal: blank-first\n{BOARD}\n{BOARD}\n"));
    assert_eq!((run.code, fields(&run, &["length"])), (0, json!([[4], [4]])));
    assert_eq!(run.stderr, "taquin: line 2: the input has another goal, which is overruled by --goal\n");
    let run = self::run(&["solve", "--size", "3x2", "--quiet"], "Size: 2x3\n1 2 3 4 0 5\n");
    assert_eq!(fields(&run, &["board"]), json!([["1 2/3 4/0 5"]]));
    assert!(run.stderr.contains("overruled by --size"), "{run:?}");
    let judged = taquin(&["solve", "--format", "hackerrank"]).stdin(format!("{BOARD}\nGoal: snail")).run();
    assert!(judged.stdout.starts_with("4\n") && judged.stderr.is_empty(), "{judged:?}");
}

#[test]
fn the_goal_may_follow_each_board() {
    let piped = run(&["solve", "--goal", "next"], format!("{BOARD}\n{SNAIL}\n1 0/2 3\n0 1/2 3\n"));
    let given = run(&["solve", "--goal", "next", BOARD, SNAIL, "1 0/2 3", "0 1 2 3"], "");
    for run in [piped, given] {
        assert_eq!((run.code, fields(&run, &["length"])), (0, json!([[4], [1]])));
    }
    let odd = run(&["solve", "--goal", "next", BOARD, SNAIL, BOARD], "");
    assert!(odd.code == 2 && odd.stdout.contains("no goal follows"), "{odd:?}");
    let dealt = taquin(&["scramble", "--size", "3", "--goal", "next"]).run();
    assert!(dealt.code == 2 && dealt.stderr.contains("no boards are read here"), "{dealt:?}");
}

#[test]
fn every_file_is_decoded_alike() {
    for bytes in encodings(&format!("# mine\nGoal:\n{}\n", SNAIL.replace('/', "\n"))) {
        let goal = file(bytes);
        assert_eq!(
            fields(&run(&["solve", BOARD, "--goal-file", path(&goal)], ""), &["length"]),
            json!([[4]])
        );
        assert_eq!(fields(&run(&["scramble", "--goal-file", path(&goal)], ""), &["goal"]), json!([[SNAIL]]));
    }
    for bytes in encodings("4\nRIGHT\nUP\nLEFT\nDOWN\n") {
        let moves = file(bytes);
        assert_eq!(run(&["check", BOARD, "--goal", "snail", "--solution-file", path(&moves)], "").code, 0);
    }
    for bytes in encodings(&format!("board moves\n{BOARD} {MOVES}\n{BOARD}: R -> U -> L -> D\n")) {
        let run = run(&["review", "--goal", "snail"], bytes);
        assert_eq!((run.code, fields(&run, &["length"])), (0, json!([[4], [4]])));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn endless_moves_are_refused_in_little_memory() {
    let limited =
        |args: &[&str]| common::taquin_after("ulimit -v 250000", &[args, &["--threads", "1"]].concat()).run();
    let moves = file("R255L255".repeat(2_000_000));
    let run = limited(&["check", BOARD, "--solution-file", path(&moves)]);
    assert!(run.code == 1 && run.stdout.contains("move 2 (R) would take the blank off"), "{run:?}");

    let wide = format!("2x256\n{}", (0..512).map(|tile| format!("{tile} ")).collect::<String>());
    let run = limited(&["check", &wide, "--solution-file", path(&moves)]);
    assert!(run.code == 2 && run.stdout.contains("more than 268435456 moves"), "{run:?}");

    let zeros: [&[&str]; 3] =
        [&["review", "--input"], &["check", BOARD, "--solution-file"], &["solve", BOARD, "--goal-file"]];
    for args in zeros {
        let run = limited(&[args, &["/dev/zero"]].concat());
        assert!(run.code == 2 && (run.stdout + &run.stderr).contains("this is not text"), "{args:?}");
    }
}

#[test]
fn an_unsolvable_board_names_two_tiles_to_swap() {
    let run = taquin(&["solve", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"]).run();
    assert!(run.stdout.contains("check the typing, or swap tiles 14 and 15"), "{run:?}");
}

#[test]
fn users_text_never_reaches_a_terminal_as_codes() {
    let name = "a\u{1b}[2J\u{7}\u{7f}\u{9b}\u{202e}é";
    let is_clean = |run: &Run| {
        !(run.stdout.clone() + &run.stderr).contains(['\u{1b}', '\u{7}', '\u{7f}', '\u{9b}', '\u{202e}'])
    };
    let table = format!("name,board,moves\n{name},1 0/3 2,D\n{name},1 1/3 2,D\n");
    for command in ["solve", "check", "compare", "review"] {
        let text = taquin(&[command]).stdin(&table).run();
        assert!(is_clean(&text) && text.stdout.contains("a\\u{1b}[2J"), "{text:?}");
        let json = run(&[command], &table);
        assert!(is_clean(&json) && json.json().iter().all(|answer| answer["id"] == name), "{json:?}");
    }
    let flag = format!("--{name}");
    let usages: [&[&str]; 5] = [
        &[name],
        &["solve", &flag],
        &["solve", "--size", name],
        &["solve", "--format", name],
        &["solve", "-i", name],
    ];
    for args in usages {
        let mut taquin = taquin(args);
        taquin.command.env("CLICOLOR_FORCE", "1");
        let run = taquin.run();
        assert!(
            run.code == 2 && !run.stderr.contains("\u{1b}[2J") && !run.stderr.contains('\u{7}'),
            "{run:?}"
        );
        assert!(run.stderr.contains("a\\u{1b}[2J"), "{run:?}");
    }
}
