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

fn read_boards(source: impl Read, size: Option<Size>, bytes: usize) {
    for (index, item) in BoardReader::new(source).size(size).enumerate() {
        assert!(index <= bytes, "more answers than bytes");
        match item {
            Ok(board) => {
                assert!(size.is_none_or(|size| size == board.size()));
                assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
                assert_eq!(format!("{board:#}").parse().as_ref(), Ok(&board));
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "unescaped: {error:?}"),
        }
    }
}

fuzz_target!(|bytes: &[u8]| {
    // The length chooses these, so that every input is plain text that can be tried by hand.
    let size = Size::new(2 + bytes.len() % 3, 2 + bytes.len() / 3 % 3).ok();
    read_boards(bytes, None, bytes.len());
    read_boards(Trickle(bytes, 1 + bytes.len() % 7), size.filter(|_| bytes.len() % 2 == 0), bytes.len());

    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Goal>();
    let board = Board::new(Size::square(3).unwrap(), [1, 2, 3, 4, 0, 5, 6, 7, 8]).unwrap();
    for notation in Notation::ALL {
        if let Some(moves) = notation.read(&text, &board).ok().filter(|moves| board.after(moves).is_ok()) {
            for written in [notation.write(&moves, &board), notation.write_counted(&moves, &board)] {
                assert_eq!(notation.read(&written.unwrap(), &board).as_ref(), Ok(&moves));
            }
        }
    }
});
