//! Any bytes as boards, a goal and moves: no panic, no hang, and whatever is read can be written back.

#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use taquin_input::{BoardReader, Puzzle, read_goal};
use taquin_state::{Board, Goal, Notation, Size};

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

fn assert_printable(message: impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "unescaped: {message:?}");
}

/// The puzzle as taquin prints it must be the same puzzle.
fn assert_reads_back(puzzle: &Puzzle) {
    let (board, goal) = (puzzle.board(), puzzle.goal());
    let size = board.size();
    assert!(goal.board(size).is_ok());
    let (read, _) = Puzzle::from_text(&format!("board: {board}\ngoal: {goal}"), None, None).unwrap();
    assert_eq!(read.board().to_string(), board.to_string());
    assert_eq!(read.goal().to_string(), goal.to_string());
}

/// Each board with its line, or `None` for an error.
fn read_all(mut reader: BoardReader<impl Read>, size: Option<Size>, bytes: usize) -> Vec<Option<(u64, String)>> {
    let mut boards = Vec::new();
    while let Some(item) = reader.next_puzzle() {
        assert!(boards.len() <= bytes, "more answers than bytes");
        if let Ok(puzzle) = &item {
            assert!(size.is_none_or(|size| size == puzzle.board().size()));
            assert_reads_back(puzzle);
        }
        boards.push(item.map(|puzzle| (puzzle.line(), puzzle.board().to_string())).map_err(assert_printable).ok());
    }
    reader.take_warnings().into_iter().for_each(assert_printable);
    boards
}

fuzz_target!(|bytes: &[u8]| {
    // The length chooses these, so that every input is plain text that can be tried by hand.
    let length = bytes.len();
    let size = Size::new(2 + length % 3, 2 + length / 3 % 3).ok().filter(|_| length % 2 == 0);
    let whole = read_all(BoardReader::new(bytes), None, length);
    let trickled = read_all(BoardReader::new(Trickle(bytes, 1 + length % 7)), None, length);
    // On a slow pipe a goal may come too late, which is an error. No line may give another board.
    for (line, board) in whole.iter().flatten() {
        let on_line = || trickled.iter().flatten().filter(|(other, _)| other == line);
        assert!(on_line().next().is_none() || on_line().any(|(_, other)| other == board));
    }

    let mut reader = BoardReader::new(bytes).size(size).pairs(length % 5 == 0).with_moves(length % 13 < 4);
    if length % 11 < 2 {
        reader = reader.goal(["snail", "A B/? ?"][length % 11]).unwrap();
    }
    read_all(reader, size, length);

    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Goal>().map_err(assert_printable);
    let _ = text.parse::<Board>().map_err(assert_printable);
    let _ = read_goal(&text, size).map_err(assert_printable);
    let _ = Puzzle::from_text(&text, size, None).map_err(assert_printable);
    let board = Board::new(Size::square(3).unwrap(), [1, 2, 3, 4, 0, 5, 6, 7, 8]).unwrap();
    for notation in Notation::ALL {
        let legal = notation.read(&text, &board).ok();
        assert!(legal.as_ref().is_none_or(|moves| board.after(moves).is_ok()));
        if let Some(moves) = legal {
            for written in [notation.write(&moves, &board), notation.write_counted(&moves, &board)] {
                assert_eq!(notation.read(&written.unwrap(), &board).as_ref(), Ok(&moves));
            }
        }
    }
});
