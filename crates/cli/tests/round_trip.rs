//! What taquin prints, taquin reads as the same puzzles.

mod common;

use std::io::{self, Read};

use common::taquin;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use taquin_engine::input::BoardReader;

const WORDS: [&str; 28] = [
    "to", "end", "size", "goal", "Start", "red", "U", "R", "d", "x", "X", "a", "f", "id", "board", "null",
    "blank", "snail", "fringe", "2x3", "0x1f", "1e3", "NaN", "空", "é", "moves", "16", "99999999",
];
const NAME_PIECES: [&str; 40] = [
    "a",
    "Zoë",
    "1",
    " ",
    "  ",
    "#",
    "# ",
    "//",
    "/*",
    "*/",
    "=1+1",
    "-",
    "+",
    "@",
    "'",
    "\"",
    ";",
    ",",
    "\t",
    "\n",
    "\r",
    "\\",
    "\\u{41}",
    "[",
    "]",
    "{",
    "(",
    ":",
    "=",
    "goal: snail",
    "board: 1 2/3 0",
    "1 2/3 0",
    "2x8",
    "fringe",
    "null",
    "\u{1b}[2J",
    "\u{202e}",
    "\u{a0}",
    "|",
    "END",
];

/// Its id, its board, and its goal cell by cell.
type Puzzle = (Option<String>, String, String);

fn spelled(cells: &[String], cols: usize) -> String {
    cells.chunks(cols).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

fn puzzle(rng: &mut ChaCha8Rng) -> Puzzle {
    let &(rows, cols) = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)].choose(rng).unwrap();
    let count = rows * cols;
    let kind = rng.random_range(0..5);
    let tile = |number: usize| match kind {
        0 => number.to_string(),
        1 => (number - 1).to_string(),
        2 if number > 2 => number.to_string(),
        3 => char::from(b'A' + rng.random_range(0..4)).to_string(),
        _ => WORDS.choose(rng).unwrap().to_string(),
    };
    let mut board: Vec<String> = (1..count).map(tile).collect();
    let is_numbers = board.iter().all(|tile| tile.parse::<u32>().is_ok_and(|number| number > 0));
    board.push(if is_numbers { "0" } else { "_" }.to_owned());
    board.shuffle(rng);
    let mut goal = board.clone();
    goal.shuffle(rng);
    // One odd tile among numbers is a slip in typing unless the goal has it, and one `?` leaves nothing open.
    if kind != 2 && count > 4 && rng.random() {
        goal.iter_mut().take(rng.random_range(2..count)).for_each(|cell| *cell = "?".to_owned());
        goal.shuffle(rng);
    }
    let name = |rng: &mut ChaCha8Rng| {
        (0..rng.random_range(1..5)).map(|_| *NAME_PIECES.choose(rng).unwrap()).collect()
    };
    (rng.random_ratio(3, 4).then(|| name(rng)), spelled(&board, cols), spelled(&goal, cols))
}

/// A pipe that gives a few bytes at a time.
struct Pieces<'a>(&'a [u8], ChaCha8Rng);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1.random_range(1..60));
        self.0.read(&mut buffer[..most])
    }
}

fn read(source: impl Read) -> Vec<Puzzle> {
    let mut reader = BoardReader::new(source);
    let mut puzzles = Vec::new();
    while let Some(puzzle) = reader.next_puzzle() {
        puzzles.push(match puzzle {
            Ok(puzzle) => {
                let goal = puzzle.goal().at(puzzle.board().size()).unwrap();
                (puzzle.id().map(str::to_owned), puzzle.board().to_string(), goal.to_string())
            }
            Err(error) => (None, error.to_string(), String::new()),
        });
    }
    assert_eq!(reader.take_warnings(), []);
    puzzles
}

#[track_caller]
fn assert_reads_as(text: &str, puzzles: &[Puzzle], writer: &[&str]) {
    let whole = read(text.as_bytes());
    let first_wrong = whole.iter().zip(puzzles).find(|(got, want)| got != want);
    assert_eq!((first_wrong, whole.len()), (None, puzzles.len()), "{writer:?}");
    assert!(read(Pieces(text.as_bytes(), ChaCha8Rng::seed_from_u64(1))) == whole, "{writer:?} in pieces");
}

fn random_puzzles(seed: u64, count: usize) -> (Vec<Puzzle>, String) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let puzzles: Vec<Puzzle> = (0..count).map(|_| puzzle(&mut rng)).collect();
    let line = |(id, board, goal): &Puzzle| format!("{}\n", json!({"id": id, "board": board, "goal": goal}));
    let input = puzzles.iter().map(line).collect();
    (puzzles, input)
}

#[test]
fn every_format_is_read_back() {
    let writers: [&[&str]; 10] = [
        &["solve", "--algorithm", "rows"],
        &["solve", "--algorithm", "rows", "--steps", "--moves", "numbers"],
        &["solve", "--algorithm", "rows", "--format", "json", "--steps"],
        &["solve", "--algorithm", "rows", "--format", "csv", "--moves", "numbers"],
        &["solve", "--verbose", "--steps", "--metric", "multi", "--moves", "tile"],
        &["solve", "--verbose", "--tables", "small"],
        &["solve", "--max-solutions", "2"],
        &["solve", "--time-limit", "0", "--steps"],
        &["check", "--solution", "U"],
        &["check", "--format", "json"],
    ];
    for (seed, writer) in (0..).zip(writers) {
        let is_quick = writer.contains(&"rows") || writer[0] == "check";
        let (puzzles, input) = random_puzzles(seed, if is_quick { 1000 } else { 60 });
        assert_reads_as(&taquin(writer).stdin(input).run().stdout, &puzzles, writer);
    }
}

#[test]
fn stages_give_no_other_boards() {
    let big = taquin(&["scramble", "--size", "7", "--count", "2"]).run().stdout;
    let solves = taquin(&["solve", "--stages", "fringe", "--time-limit", "0"]).stdin(&big).run().stdout;
    let out_of_reach = taquin(&["review", "--time-limit", "0"]).stdin(solves).run().stdout;
    assert_reads_as(&out_of_reach, &read(big.as_bytes()), &["review"]);

    let boards = ["8 6 7/2 5 4/3 0 1", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "1 2 3/4 5 6/7 8 0"];
    let boards_of = |text: &str| -> Vec<String> {
        let answers = taquin(&["check", "--format", "json"]).stdin(text).run().json();
        answers.iter().map(|answer| answer["board"].as_str().unwrap_or("refused").to_owned()).collect()
    };
    for flags in [&["--moves", "numbers"][..], &["--steps"], &["--format", "json"], &["--format", "csv"]] {
        let solved =
            taquin(&[&["solve", "--stages", "tiles"], flags].concat()).stdin(boards.join("\n")).run().stdout;
        assert_eq!(boards_of(&solved), boards, "{solved}");
        let notation = if flags[0] == "--moves" { flags } else { &[] };
        let reviewed = taquin(&[&["review", "--stages", "rows"], notation].concat()).stdin(solved).run();
        assert_eq!(
            (reviewed.code, boards_of(&reviewed.stdout)),
            (0, boards.map(String::from).to_vec()),
            "{reviewed:?}"
        );
    }
}

#[test]
fn traces_partitions_and_reviews_give_no_other_boards() {
    let input = "first: 1 2 3/0 4 6/7 5 8\nGoal: 1 2 3/4 5 6/7 0 8\nsecond: 1 0/2 3\nGoal: blank-first\n";
    let puzzles = read(input.as_bytes());
    let writers: [&[&str]; 4] = [
        &["solve", "--trace"],
        &["solve", "--trace", "--format", "json"],
        &["check", "--heuristic", "pdb"],
        &["compare", "--format", "json", "--algorithm", "bfs"],
    ];
    for writer in writers {
        assert_reads_as(&taquin(writer).stdin(input).run().stdout, &puzzles, writer);
    }
    let solves = taquin(&["solve"]).stdin(input).run().stdout;
    for writer in [&["review"][..], &["review", "--format", "json"], &["review", "--stages", "tiles"]] {
        assert_reads_as(&taquin(writer).stdin(&solves).run().stdout, &puzzles, writer);
    }
}

#[test]
fn every_answer_can_be_reviewed() {
    let puzzles = [
        ("1 2/3 0", "blank-last"),
        ("U R/_ D", "U R/D _"),
        ("R _ U/L D r", "R U r/L D _"),
        ("0 1 2/_ 3 4", "0 1 2/3 4 _"),
    ];
    let input = puzzles.map(|(board, goal)| format!("Start: {board}\nGoal: {goal}\n")).concat();
    for format in ["text", "json", "csv"] {
        for notation in ["blank", "tile", "numbers"] {
            let answers =
                taquin(&["solve", "--format", format, "--moves", notation]).stdin(&input).run().stdout;
            let run = taquin(&["review", "--format", "json", "--moves", notation]).stdin(answers).run();
            let lengths: Vec<_> = run.json().iter().map(|review| review["length"].clone()).collect();
            assert_eq!((run.code, json!(lengths)), (0, json!([0, 1, 2, 2])), "{format} {notation}: {run:?}");
        }
    }
}

#[test]
fn scrambles_keep_their_goal() {
    let goals = ["blank-last", "blank-first", "snail", "top-row", "3 2 1/0 4 5/6 7 8", "A A ?/? ? ?/? ? ?"];
    for goal in goals {
        for format in ["text", "json"] {
            let flags =
                ["--goal", goal, "--format", format, "--distance", "4", "--seed", "1", "--count", "2"];
            let boards = taquin(&[&["scramble", "--size", "3"], &flags[..]].concat()).run().stdout;
            assert_eq!(boards.starts_with("# goal: "), format == "text" && goal != "blank-last");
            let answers = taquin(&["solve", "--format", "json"]).stdin(boards).run().json();
            assert!(
                answers.len() == 2 && answers.iter().all(|answer| answer["length"] == 4),
                "{goal}: {answers:?}"
            );
        }
    }
}

#[test]
fn no_cell_of_csv_is_a_formula_wherever_it_is_split() {
    let (_, input) = random_puzzles(20, 1000);
    let input = input + r#"{"id": "a;=1+1;b", "board": "1 2/3 0"}"#;
    let table = taquin(&["solve", "--algorithm", "rows", "--format", "csv"]).stdin(input).run().stdout;
    assert!(table.contains("\na;'=1+1;b,"));
    for delimiter in *b",;\t" {
        let mut builder = csv::ReaderBuilder::new();
        for row in builder.delimiter(delimiter).flexible(true).from_reader(table.as_bytes()).records() {
            let row = row.unwrap();
            assert!(row.iter().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])), "{row:?}");
        }
    }
}

#[test]
fn tiles_from_zero_keep_their_names() {
    let board = "0 1 2\n3 -1 5\n6 4 7\n";
    let run = taquin(&["solve", "--moves", "numbers", "--steps"]).stdin(board).run();
    assert!(run.stderr.is_empty() && run.stdout.starts_with("board:  0 1 2/3 _ 5/6 4 7\n"), "{run:?}");
    assert!(run.stdout.contains("moves:  4 7\n") && run.stdout.contains("1. Slide 4 up"), "{run:?}");
    let answer = &taquin(&["solve", "--moves", "numbers", "--format", "json"]).stdin(board).run().json()[0];
    let fields = json!([answer["board"], answer["first_tile"], answer["moves"]]);
    assert_eq!(fields, json!(["1 2 3/4 0 6/7 5 8", 0, "4 7"]));
}
