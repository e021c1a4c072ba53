//! The beam's insides, at fixed widths, so that no result depends on the clock.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_pdb::internal::{Pauses, Symmetry, complete};

use super::layers::scored_board::{ScoreIndex, ScoredBoard, cell};
use super::layers::weights::{Weights, fitted};
use super::layers::{Advance, Beam, Setting};
use crate::scrambler::Scrambler;
use taquin_state::{Board, Goal, Move, Size};

fn puzzle(rows: usize, cols: usize, goal: Goal, seed: u64) -> (Board, Board) {
    let goal = goal.board(Size::new(rows, cols).unwrap()).unwrap();
    (Scrambler::new(&goal, seed).board(), goal)
}

fn random_weights(rng: &mut ChaCha8Rng) -> Weights {
    Weights {
        values: (0..Weights::count()).map(|_| f32::from(rng.random_range(-32i8..32)) / 128.0).collect(),
    }
}

fn random_move(board: &Board, rng: &mut ChaCha8Rng) -> Move {
    let legal = Move::ALL.into_iter().filter(|&step| board.size().neighbour(board.blank(), step).is_some());
    *legal.collect::<Vec<_>>().choose(rng).unwrap()
}

fn score(board: &Board, goal: &Board, last: Move, table: &[i16]) -> i16 {
    let mut sum = 0i16;
    let cells: Vec<usize> = ScoreIndex::new(goal).points().map(cell).collect();
    ScoredBoard::new(board, goal).entries(last, &cells, &mut |entry| sum = sum.wrapping_add(table[entry]));
    sum
}

#[test]
fn the_stored_weights_fit_the_layout() {
    assert_eq!(fitted().values.len(), Weights::count());
}

#[test]
fn scores_kept_move_by_move_equal_fresh_ones() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let effects = [
        ScoredBoard::effect::<0>,
        ScoredBoard::effect::<1>,
        ScoredBoard::effect::<2>,
        ScoredBoard::effect::<3>,
    ];
    for (rows, cols) in [(2, 2), (5, 5), (3, 8), (9, 4), (2, 120), (120, 2)] {
        let (mut board, goal) = puzzle(rows, cols, Goal::Snail, 1);
        let table = complete(random_weights(&mut rng).table(&ScoreIndex::new(&goal), 3, Pauses::NEVER));
        let (mut position, mut tiles, mut start) = (ScoredBoard::new(&board, &goal), 0i16, None);
        for _ in 0..200 {
            let step = random_move(&board, &mut rng);
            let effect = effects[step as usize](&mut position, &table);
            position.slide(step);
            board.slide(step);
            tiles = tiles.wrapping_add(effect.tiles);
            let rest = score(&board, &goal, step, &table).wrapping_sub(tiles).wrapping_sub(effect.blank);
            assert_eq!(*start.get_or_insert(rest), rest, "{board}");
        }
    }
}

#[test]
fn turning_the_puzzle_keeps_its_score() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let weights = random_weights(&mut rng);
    for seed in 0..10 {
        let (mut board, goal) = puzzle(5, 7, Goal::Snail, seed);
        let last = random_move(&board, &mut rng);
        board.slide(last);
        let mut scores = Symmetry::all().map(|symmetry| {
            let [board, goal] = [&board, &goal].map(|board| {
                let mut numbers = vec![0; board.tiles().len()];
                for (cell, tile) in board.size().iter().zip(board.tiles()) {
                    numbers[symmetry.cell(board.size(), cell).index()] = tile.number();
                }
                Board::new(symmetry.size(board.size()), numbers).unwrap()
            });
            score(
                &board,
                &goal,
                symmetry.step(last),
                &complete(weights.table(&ScoreIndex::new(&goal), 2, Pauses::NEVER)),
            )
        });
        let first = scores.next().unwrap();
        assert!(scores.all(|score| score == first), "{board}");
    }
}

/// The length that a beam finds, after a replay.
fn beam_length((board, goal): &(Board, Board), width: usize, threads: usize, bound: usize) -> Option<usize> {
    let setting = Setting { weights: fitted(), bound, width, threads, seed: 0, doubts: true, turn: 0.0 };
    let mut beam = complete(Beam::new(board, goal, setting, Pauses::NEVER));
    let mut moves = Vec::new();
    loop {
        match complete(beam.advance(width, &|| false, Pauses::NEVER)) {
            Advance::Deeper => assert!(beam.len() < width + width / 4, "{} boards", beam.len()),
            Advance::Ended => return None,
            Advance::Solved(rest) => {
                moves.extend(rest);
                assert_eq!(board.after(&moves).as_ref(), Ok(goal));
                return Some(moves.len());
            }
        }
        moves.extend(beam.settle());
    }
}

#[test]
fn a_beam_wider_than_the_puzzle_finds_the_shortest_and_keeps_its_bound() {
    // One of the two hardest 8-puzzles.
    let puzzle = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), "1 2 3/4 5 6/7 8 0".parse().unwrap());
    assert_eq!(beam_length(&puzzle, 1 << 20, 1, 40), Some(31));
    assert_eq!(beam_length(&puzzle, 1 << 20, 3, 33), Some(31));
    assert_eq!(beam_length(&puzzle, 1 << 20, 1, 31), None);
}

#[test]
fn narrow_beams_stay_near_the_manhattan_distance() {
    for (side, goal, threads) in [(5, Goal::BlankFirst, 1), (7, Goal::Snail, 1), (10, Goal::BlankLast, 2)] {
        let (mut length, mut manhattan) = (0, 0);
        for seed in 0..3 {
            let puzzle = puzzle(side, side, goal.clone(), seed);
            length += beam_length(&puzzle, 600, threads, 2000).unwrap();
            manhattan += ScoredBoard::new(&puzzle.0, &puzzle.1).manhattan() as usize;
        }
        assert!(2 * length < 3 * manhattan, "{side}: {length} moves for a distance of {manhattan}");
    }
}
