//! The output that online judges and courses expect.

use std::io::{self, Write};

use taquin_engine::{Board, Move};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judge {
    HackerRank,
    Princeton,
    Uva,
    Poj,
}

impl Judge {
    pub fn unsolvable(self) -> &'static str {
        match self {
            Judge::HackerRank => "-1",
            Judge::Princeton => "No solution possible",
            Judge::Uva => "This puzzle is not solvable.",
            Judge::Poj => "unsolvable",
        }
    }

    /// For Princeton, `moves` must be proven shortest.
    pub fn solution(self, out: &mut impl Write, board: &Board, moves: &[Move]) -> io::Result<()> {
        let letters = moves.iter().map(|step| step.letter());
        match self {
            Judge::HackerRank => {
                writeln!(out, "{}", moves.len())?;
                moves.iter().try_for_each(|&step| writeln!(out, "{}", word(step)))
            }
            Judge::Princeton => {
                writeln!(out, "Minimum number of moves = {}", moves.len())?;
                let mut board = board.clone();
                princeton_board(out, &board)?;
                moves.iter().try_for_each(|&step| {
                    board.slide(step);
                    writeln!(out)?;
                    princeton_board(out, &board)
                })
            }
            Judge::Uva => writeln!(out, "{}", letters.collect::<String>()),
            Judge::Poj => writeln!(out, "{}", letters.collect::<String>().to_ascii_lowercase()),
        }
    }
}

fn word(step: Move) -> &'static str {
    match step {
        Move::Up => "UP",
        Move::Left => "LEFT",
        Move::Right => "RIGHT",
        Move::Down => "DOWN",
    }
}

fn princeton_board(out: &mut impl Write, board: &Board) -> io::Result<()> {
    // For the judge, 0 is the blank.
    let board = if board.counts_from_zero() { &board.clone().without_names() } else { board };
    match board.size() {
        size if size.rows() == size.cols() => writeln!(out, "{}\n{board:#}", size.rows()),
        size => writeln!(out, "{size}\n{board:#}"),
    }
}
