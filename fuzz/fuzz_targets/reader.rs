//! Any bytes as boards, a goal and moves: no panic, no hang, and whatever is read can be written back.

#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use taquin_state::{Board, BoardReader, Goal, Notation, Size};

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

fn read_puzzles(mut reader: BoardReader<impl Read>, size: Option<Size>, bytes: usize) {
    let mut count = 0;
    while let Some(item) = reader.next_puzzle() {
        assert!(count <= bytes, "more answers than bytes");
        count += 1;
        match item {
            Ok(puzzle) => {
                let board = puzzle.board();
                assert!(size.is_none_or(|size| size == board.size()));
                assert!(puzzle.goal().is_none_or(|goal| goal.board(board.size()).is_ok()));
                assert_eq!(board.to_string().parse().as_ref(), Ok(board));
                assert_eq!(format!("{board:#}").parse().as_ref(), Ok(board));
            }
            Err(error) => assert_printable(error),
        }
    }
    reader.take_warnings().into_iter().for_each(assert_printable);
}

fuzz_target!(|bytes: &[u8]| {
    // The length chooses these, so that every input is plain text that can be tried by hand.
    let size = Size::new(2 + bytes.len() % 3, 2 + bytes.len() / 3 % 3).ok();
    let size = size.filter(|_| bytes.len() % 2 == 0);
    read_puzzles(BoardReader::new(bytes), None, bytes.len());
    let reader = BoardReader::new(Trickle(bytes, 1 + bytes.len() % 7))
        .size(size)
        .goal((bytes.len() % 11 == 0).then_some(Goal::Snail))
        .pairs(bytes.len() % 5 == 0)
        .with_moves(bytes.len() % 13 < 4);
    read_puzzles(reader, size, bytes.len());

    let mut reader = BoardReader::new(bytes).size(size).goal_sets(true).pairs(bytes.len() % 5 == 0);
    while let Some(item) = reader.next_puzzle() {
        match item {
            Ok(puzzle) => assert_eq!(puzzle.goal().size(), puzzle.board().size()),
            Err(error) => assert_printable(error),
        }
    }

    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Goal>();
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
