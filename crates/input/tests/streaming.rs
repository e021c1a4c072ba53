//! The reader answers before it reads on, refuses what is beyond its limits, and reads back whatever
//! boards are written, in any mixture of forms.

use std::io::{self, Read};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin_input::{BoardReader, Puzzle, ReadError, read_text};
use taquin_state::{Board, Goal, Size};

/// A pipe that holds one line at a time, and whose writer sends no more than the lines given.
struct Pipe<'a>(std::slice::Iter<'a, &'a str>, &'a [u8], &'a [&'a str]);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_empty() {
            self.1 =
                self.0.next().unwrap_or_else(|| panic!("the reader waits after {:?}", self.2)).as_bytes();
        }
        self.1.read(buffer)
    }
}

fn all(mut reader: BoardReader<impl Read>) -> impl Iterator<Item = Result<Puzzle, ReadError>> {
    std::iter::from_fn(move || reader.next_puzzle())
}

fn verdicts(lines: &[&str], size: Option<Size>, count: usize) -> Vec<bool> {
    all(BoardReader::new(Pipe(lines.iter(), b"", lines)).size(size))
        .take(count)
        .map(|item| item.is_ok())
        .collect()
}

#[test]
fn a_line_gets_its_answer_before_the_next_is_sent() {
    let good = [
        "1 2 3/4 5 6/7 0 8\n",
        "1 2 3 4 5 6 7 0 8\n",
        "1,2,3,4,5,6,7,0,8\r\n",
        "123456708\n",
        "[[1,2],[3,0]]\n",
        "[1, 2, 3, 4, 5, 6, 7, 0, 8]\n",
        "12 1 2 3 4 5 6 7 0 8 1\r",
        "\u{feff}0xfe169b4c0a73d852\n",
    ];
    let bad = ["1 2 3/4 5 6/7 8 8\n", "1 2 3 4 5 6 7 8 8\n", "123456788\n", "[[1,2],[3,3]]\n"];
    let bad_in_a_list = ["1 2 3 4 5 6 7 0 ?\n", "1 2 3 4 5 6 7 0 9\n", "1 2 3 4 5 6 7 0\n"];
    for first in good {
        assert_eq!(verdicts(&[first], None, 1), [true], "{first}");
        for second in bad.iter().chain(&bad_in_a_list) {
            assert_eq!(verdicts(&[first, second], None, 2), [true, false], "{first} {second}");
            assert_eq!(verdicts(&[first, second, first], None, 3), [true, false, true], "{first} {second}");
        }
    }
    for first in bad {
        assert_eq!(verdicts(&[first], None, 1), [false], "{first}");
    }
    assert_eq!(verdicts(&["1 2 3 0\n", "1 2 3 3\n"], Size::square(2).ok(), 2), [true, false]);
}

#[test]
fn rows_end_at_their_size_or_at_an_empty_line() {
    assert_eq!(verdicts(&["2\n", "1 2\n", "3 0\n"], None, 1), [true]);
    assert_eq!(verdicts(&["2\n", "1\n", "2\n", "3\n", "0\n"], None, 1), [true]);
    assert_eq!(verdicts(&["1 2\n", "3 0\n", "1 2\n", "3 3\n"], Size::square(2).ok(), 2), [true, false]);
    assert_eq!(verdicts(&["1 2\n", "3 0\n", "\n", "1 2\n", "3 3\n", "\n"], None, 2), [true, false]);
    assert_eq!(verdicts(&["0 1 2 3\n", "4 5 6 7\n", "\n", "\n"], None, 1), [true]);
}

fn texts(source: impl Read) -> Vec<String> {
    all(BoardReader::new(source))
        .map(|item| item.map_or_else(|error| error.to_string(), |puzzle| puzzle.board().to_string()))
        .collect()
}

#[test]
fn limits_are_stated_and_the_next_board_is_still_read() {
    let cases = [
        ("1 ".repeat(1_200_000), "line 1: the tiles take more than the limit of 2 MiB"),
        ("[".repeat(100_000) + "1", "line 1: lists or objects are nested more than 8 deep"),
        ("1 ".repeat(70_000), "line 1: 70000 tiles are more than the largest board holds (65536)"),
        (
            format!("[{}]", ["1"; 70_000].join(",")),
            "line 1: 70000 tiles are more than the largest board holds (65536)",
        ),
        ("1 2/".repeat(257), "line 1: a board of 257x2 is out of range: each side must be 2 to 256"),
    ];
    for (line, message) in cases {
        assert_eq!(texts(format!("{line}\n1 2/3 0").as_bytes()), [message, "1 2/3 0"]);
    }
}

#[test]
fn an_endless_line_ends_the_reading() {
    assert!(matches!(&texts(io::repeat(b'1'))[..], [error] if error.contains("the rest is not read")));
    assert!(matches!(&texts(io::repeat(0))[..], [error] if error.contains("not text")));
    assert!(read_text(io::repeat(b'R')).unwrap_err().to_string().contains("limit of 256 MiB"));
    assert!(read_text(b"RR".chain(io::repeat(0))).unwrap_err().to_string().contains("not text"));
}

#[test]
fn an_endless_record_ends_the_reading() {
    for start in ["{\"moves\": \"", "board,moves\n1 0/3 2,", "[{\"moves\":\n\""] {
        let errors = texts(start.as_bytes().chain(io::repeat(b'R')));
        assert!(
            errors.iter().any(|error| error.contains("limit of 64 MiB, so the rest is not read")),
            "{errors:?}"
        );
    }
}

#[test]
fn a_labelled_start_waits_for_its_goal_and_no_longer() {
    let lines = ["Start: 1 0/2 3\n", "\n", "Goal: 0 1/2 3\n", "id,board\n", "7,1 2/3 0\n"];
    let puzzle = BoardReader::new(Pipe(lines[..3].iter(), b"", &lines)).next_puzzle().unwrap().unwrap();
    assert_eq!(puzzle.goal().to_string(), "0 1/2 3");
    assert_eq!(verdicts(&lines[3..], None, 1), [true]);
    assert_eq!(verdicts(&["{\"board\": \"1 2/3 0\"}\n", "1 2 3 4 5 6 7 8 0\n"], None, 2), [true, true]);
    assert_eq!(verdicts(&["1 0/2 3\n", "Goal: 0 1/2 3\n"], None, 2), [true, false]);
}

#[test]
fn a_list_on_one_line_is_read_before_its_end_and_loses_no_board() {
    for item in ["[[1, 2], [3, 0]]", "[1,2,3,0]", r#""1 2/3 0""#, r#"{"note": "},{", "board": "1 2/3 0"}"#] {
        let count = 5_000;
        let text = format!("[{}]\n1 1/2 0", vec![format!("{item:1000}"); count].join(","));
        let mut unread = text.as_bytes();
        assert!(BoardReader::new(&mut unread).next_puzzle().unwrap().is_ok());
        assert!(unread.len() > text.len() / 2, "{item}");
        let mut got = texts(text.as_bytes());
        assert!(got.pop().unwrap().starts_with("line 2: "), "{item}");
        assert!(got == vec!["1 2/3 0"; count], "{item}");
    }
}

#[test]
fn a_failing_source_gives_no_cut_board() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    assert_eq!(texts(b"1 2/3 0\n\n1 2 3\n4 5 0\n".chain(Broken)), ["1 2/3 0", "broken"]);
}

/// The tiles in each form that states their shape.
fn forms(size: Size, tiles: &[u16]) -> Vec<String> {
    let rows: Vec<&[u16]> = tiles.chunks(size.cols()).collect();
    let cells = |separator: &str, blank: &str| {
        let cell = |&tile: &u16| if tile == 0 { blank.to_owned() } else { tile.to_string() };
        let lines = rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator));
        lines.collect::<Vec<_>>().join("\r\n")
    };
    let grid = cells(" ", "0");
    let (slashed, flat) = (grid.replace("\r\n", "/"), grid.replace("\r\n", " "));
    let mut forms = vec![
        format!("{rows:?}"),
        format!("{rows:#?}"),
        format!("{size}\n{flat}"),
        format!("name\t{slashed}\t12"),
        cells(",", ""),
        cells("\t", ""),
        cells(";", "x"),
    ];
    if size.rows() == size.cols() {
        let side = size.rows();
        forms.extend([format!("{side}\n{grid}"), format!("{side}\n{}", flat.replace(' ', "\n")), flat]);
    }
    forms.extend([slashed, grid]);
    forms
}

#[test]
fn the_largest_board_is_read_in_every_form() {
    let size = Size::square(Size::MAX_SIDE).unwrap();
    let board = Goal::BlankFirst.board(size).unwrap();
    for (index, text) in forms(size, &Vec::from_iter(0..=u16::MAX)).iter().enumerate() {
        assert!(
            Puzzle::from_text(text, None, None).is_ok_and(|(puzzle, _)| *puzzle.board() == board),
            "form {index}"
        );
    }
}

struct Random(ChaCha8Rng);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn tiles(&mut self) -> (Size, Vec<u16>) {
        let rows = 2 + self.below(4);
        let size = Size::new(rows, if self.below(2) == 0 { rows } else { 2 + self.below(9) }).unwrap();
        // Boards near blank-first are the treacherous ones: their first rows are boards too.
        let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
        for _ in 0..[0, 1, 50][self.below(3)] {
            tiles.swap(self.below(size.cells()), self.below(size.cells()));
        }
        (size, tiles)
    }

    fn form(&mut self, size: Size, tiles: &[u16]) -> String {
        let mut forms = forms(size, tiles);
        forms.swap_remove(self.below(forms.len()))
    }
}

/// Runs seeded trials, each of which gives the text that was misread, if any.
#[track_caller]
fn assert_never_misread(mut trial: impl FnMut(&mut Random) -> Option<String>) {
    let mut rng = Random(ChaCha8Rng::seed_from_u64(3));
    let mut wrong: Vec<String> = (0..3000).filter_map(|_| trial(&mut rng)).collect();
    wrong.sort_by_key(|text| (text.len(), text.clone()));
    wrong.dedup();
    let shown: Vec<String> =
        wrong.iter().take(40).map(|text| format!("{text:?} gave {:?}", texts(text.as_bytes()))).collect();
    assert!(wrong.is_empty(), "{} misread, such as\n{}", wrong.len(), shown.join("\n"));
}

#[test]
fn random_boards_come_back_from_any_mixture_of_forms() {
    assert_never_misread(|rng| {
        let (mut text, mut boards) = (String::new(), Vec::new());
        for _ in 0..=rng.below(3) {
            let (size, tiles) = rng.tiles();
            text += &(rng.form(size, &tiles) + "\n\n");
            boards.push(Board::new(size, tiles).unwrap().to_string());
        }
        (texts(text.as_bytes()) != boards).then_some(text)
    });
}

#[test]
fn one_wrong_tile_gives_an_error_and_no_board() {
    assert_never_misread(|rng| {
        let (size, mut tiles) = rng.tiles();
        let cell = rng.below(size.cells());
        tiles[cell] = (tiles[cell] + 1 + rng.below(size.cells()) as u16) % (size.cells() as u16 + 1);
        let text = rng.form(size, &tiles);
        // In place of the blank, the number after the highest tile is no slip.
        if (1..=size.cells() as u16).all(|tile| tiles.contains(&tile)) {
            return None;
        }
        let items: Vec<_> = all(BoardReader::new(text.as_bytes())).collect();
        (items.is_empty() || items.iter().any(Result::is_ok)).then_some(text)
    });
}
