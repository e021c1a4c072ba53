//! A goal is obeyed or refused, a note is no label, and the same bytes mean the same however they arrive.

use std::io::{self, Read};

use taquin_input::BoardReader;

const A: &str = "1 2 3\n4 5 6\n7 0 8";
const B: &str = "1 2 3\n4 5 6\n0 7 8";

/// A pipe that holds one line at a time.
struct ByLine<'a>(&'a [u8]);

impl Read for ByLine<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let line = self.0.iter().position(|&byte| byte == b'\n').map_or(self.0.len(), |end| end + 1);
        let most = buffer.len().min(line);
        self.0.read(&mut buffer[..most])
    }
}

fn items(mut reader: BoardReader<impl Read>) -> Vec<String> {
    let show = |puzzle: taquin_input::Puzzle| format!("{}>{}", puzzle.board(), puzzle.goal());
    std::iter::from_fn(|| Some(reader.next_puzzle()?.map_or_else(|error| format!("!{error}"), show)))
        .collect()
}

/// Each puzzle as `board>goal`, and each error after `!`.
#[track_caller]
fn read(text: &str) -> Vec<String> {
    let whole = items(BoardReader::new(text.as_bytes()));
    assert_eq!(items(BoardReader::new(ByLine(text.as_bytes()))), whole, "{text:?} a line at a time");
    whole
}

fn usual(rows: &str) -> String {
    format!("{}>blank-last", rows.replace('\n', "/"))
}

#[test]
fn what_is_not_understood_refuses_the_board() {
    let headings = [
        "# goal: blank in the top left",
        "// Target = spiral",
        "Goal: to win",
        "Goal\nthe blank in a corner",
        "The goal is upside down",
        "Solve so that the goal has the blank in the middle",
        "Korf's instances (blank first)",
        "final: blank in the top left",
        "# Goal:\n# 1 2\n# 3 4 5\n# 6 7 8",
        "Size: small",
        "Black: 7",
        "Fixed: 1, 2",
        "# locked: 7",
        "Wrap: yes",
    ];
    for heading in headings {
        let got = read(&format!("{heading}\n{A}\n\n{B}\n"));
        assert!(got.len() == 2 && got.iter().all(|item| item.starts_with("!line ")), "{heading:?}: {got:?}");
    }
    let flat = A.replace('\n', " ");
    for text in [
        format!("Start:\n{A}\nGoal:\n1 2\n3 4 5\n6 7 8"),
        format!("Start:\n{A}\nGoal:\n1 2 3\n4 5 6\n7 8"),
        format!("Start:\n{A}\nGaol:\n{B}"),
        format!("Start:\n{A}\nFixed: 7"),
        format!("board,goal\n{flat},upside down"),
        format!("board,fixed\n{flat},7"),
        format!(r#"{{"board": "{flat}", "target": "spiral"}}"#),
        format!(r#"{{"board": "{flat}", "locked": [7]}}"#),
    ] {
        let got = read(&text);
        assert!(!got.is_empty() && got.iter().all(|item| item.starts_with("!line ")), "{text:?}: {got:?}");
    }
}

#[test]
fn a_note_under_a_board_makes_no_goal() {
    for note in
        ["No solution", "No answer", "solved", "Solved!", "END", "unsolvable", "12 moves", "Solved: yes"]
    {
        for gap in ["", "\n"] {
            for title in ["", "Puzzle 1\n", "Puzzle:\n"] {
                let text = format!("{title}{A}\n{note}\n{gap}{title}{B}\n{note}\n");
                assert_eq!(read(&text), [usual(A), usual(B)], "{text:?}");
            }
        }
        let text = format!("Start\n{A}\n{note}\n\nStart\n{B}\n{note}\n");
        assert_eq!(read(&text), [usual(A), usual(B)], "{text:?}");
    }
    assert_eq!(read(&format!("Start\n{A}\nEnd\n{B}")), ["1 2 3/4 5 6/7 0 8>1 2 3/4 5 6/0 7 8"]);
}

#[test]
fn a_start_takes_no_other_starts_goal() {
    let got = read(&format!("Start:\n{A}\nGoal: snail\n\nStart:\n{B}\n"));
    assert!(
        got.len() == 2 && got[0].ends_with(">snail") && got[1].starts_with("!line 8: this board has no goal")
    );
}

#[test]
fn a_goal_in_a_comment_heads_the_boards_below_it() {
    let got =
        read("1 2/0 3\n# goal: blank-first\n1 0/2 3\n# goal: snail\n1 2/0 3\nboard: 1 2/3 0\ngoal: fringe\n");
    assert_eq!(got, ["1 2/0 3>blank-last", "1 0/2 3>blank-first", "1 2/0 3>snail", "1 2/3 0>fringe"]);
}

#[test]
fn a_row_that_is_a_board_by_itself_waits_for_the_next() {
    for (side, first) in [(4, "1 2 3 0"), (9, "0 1 2 3 4 5 6 7 8"), (9, "1 0 2 3 4 5 6 7 8")] {
        let row = |row: usize| {
            (row * side..(row + 1) * side).map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ")
        };
        let rows = [vec![first.to_owned()], (1..side).map(row).collect()].concat().join("\n");
        assert_eq!(read(&rows), [usual(&rows)]);
    }
    let list = read("0 1 2 3 4 5 6 7 8\n1 0 2 3 4 5 6 7 8\n");
    assert_eq!(list, ["0 1 2/3 4 5/6 7 8>blank-last", "1 0 2/3 4 5/6 7 8>blank-last"]);
}

#[test]
fn a_tiles_name_is_only_a_name() {
    let cases = [
        ("red 1 _/2 3 red/red 5 4", "red red red/? ? ?/? ? ?"),
        ("to end/size _/1 2", "size to/end 1/2 _"),
        ("goal state/board id/_ 3", "board id/goal state/3 _"),
        ("size 2 3/rows 4 _", "rows 2 3/size 4 _"),
    ];
    for (board, goal) in cases {
        let want = format!("{board}>{goal}");
        for form in [board.to_owned(), board.replace('/', "\n"), board.replace('/', "\n").replace(' ', ",")] {
            let batch = format!("{form}\n{form}\n\n{form}\n");
            assert_eq!(
                items(BoardReader::new(batch.as_bytes()).goal(goal).unwrap()),
                [&*want; 3],
                "{form:?}"
            );
            assert_eq!(read(&format!("Start:\n{form}\nGoal: {goal}")), [&*want], "{form:?}");
        }
    }
}

#[test]
fn judges_write_packed_rows_counts_and_pairs() {
    for text in
        ["123\n456\n708", "123\n456\n7-8", "123 456 708", "1\n3\n1 2 3\n4 5 6\n7 0 8", "1\n123\n456\n708"]
    {
        assert_eq!(read(text), [usual(A)], "{text:?}");
    }
    for text in [
        "2\n123\n456\n708\n\n123\n456\n078\n",
        "2\n123\n456\n708\n123\n456\n078",
        &format!("2\n3\n{A}\n3\n{B}"),
    ] {
        assert_eq!(read(text), [usual(A), usual(B)], "{text:?}");
    }
    let pair = items(BoardReader::new(&b"123456708 123456078\n"[..]).pairs(true));
    assert_eq!(pair, ["1 2 3/4 5 6/7 0 8>1 2 3/4 5 6/0 7 8"]);
    assert!(read("123456708 123456078")[0].ends_with("or give --goal next"));
}
