//! Fits the weights of the beam's score on random boards.
//!
//! `cargo run --release -p taquin-engine --example fit_score -- crates/engine/src/search/beam/layers/weights.bin`
//!
//! A narrow beam solves each board. In every layer, the score should single out the boards whose
//! descendants are still in the beam some dozens of moves later. So a step of gradient descent on the
//! softmax loss lowers the weights of such an ancestor's patterns, and raises those of a board drawn by
//! the present scores. The seeds are fixed, and the result does not depend on the number of threads.

#[allow(dead_code, reason = "the engine uses the rest")]
#[path = "../src/search/beam/layers/mod.rs"]
mod beam;

use std::mem::take;
use std::ops::Range;

use beam::features::{PATTERNS, POWERS, features, line_block};
use beam::scored_board::{ScoreIndex, ScoredBoard};
use beam::walker::{NO_CHILD, NOISE_BITS, common_prefix};
use beam::weights::{STORED_UNIT, UNIT, Weights, displacement_entries, place_entries};
use beam::{Advance, Beam, Setting};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use taquin_pdb::internal::{Pauses, complete};
use taquin_state::{Board, Goal, Move, Size};

const STEPS: usize = 4000;
const BOARDS_PER_STEP: usize = 4;
const WIDTH: usize = 80;
/// How many layers later a board's descendants are looked for.
const HORIZON: Range<usize> = 15..60;
const RATE: f32 = 0.015;
/// Keeps the steps of rarely seen patterns small.
const DAMPING: f32 = 8.0;
/// Boards drawn from each layer.
const DRAWS: usize = 3;

/// What is kept of one layer.
struct Layer {
    phase: usize,
    manhattan: u32,
    /// Paths to children, drawn by their scores.
    favoured: Vec<Vec<Move>>,
    /// Paths to boards of the layer, drawn evenly.
    survivors: Vec<Vec<Move>>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let output = std::env::args().nth(1).ok_or("give the file to write the weights to")?;
    let mut weights = first_guess();
    let mut squares = vec![0.0; weights.values.len()];
    let (mut moves, mut manhattan, mut solved) = (0, 0, 0);
    for step in 0..STEPS {
        let progress = step as f32 / STEPS as f32;
        let seeds = step * BOARDS_PER_STEP..(step + 1) * BOARDS_PER_STEP;
        let lessons: Vec<Lesson> =
            seeds.into_par_iter().map(|seed| lesson(&weights, seed as u64, progress)).collect();
        // RMSProp, with a rate that falls to zero.
        let warm = 1.0 - 0.995f32.powi(step as i32 + 1);
        for (index, (value, square)) in weights.values.iter_mut().zip(&mut squares).enumerate() {
            let slope: f32 = lessons.iter().map(|lesson| lesson.gradient[index]).sum();
            *square = 0.995 * *square + 0.005 * slope * slope;
            let rate = RATE * (1.0 - progress) * eagerness(index);
            *value -= rate * (slope / ((*square / warm).sqrt() + DAMPING));
        }
        for (length, distance) in lessons.iter().filter_map(|lesson| lesson.solved) {
            (moves, manhattan, solved) = (moves + length, manhattan + distance, solved + 1);
        }
        if (step + 1) % (STEPS / 10) == 0 {
            eprintln!(
                "step {}: {solved} solved, in {:.3} times the Manhattan distance",
                step + 1,
                moves as f32 / manhattan as f32
            );
            (moves, manhattan, solved) = (0, 0, 0);
        }
    }
    let bytes = weights.values.iter().flat_map(|value| ((value * STORED_UNIT).round() as i16).to_le_bytes());
    Ok(std::fs::write(output, bytes.collect::<Vec<u8>>())?)
}

/// What a size or a phase adds to the common weights changes more slowly than they do.
fn eagerness(index: usize) -> f32 {
    match index {
        _ if index < features().count => 1.0,
        _ if index < Weights::phase_start(0) => 0.4,
        _ => 0.3,
    }
}

/// Distance, its square, and linear conflicts.
fn first_guess() -> Weights {
    let mut values = vec![0.0; Weights::count()];
    let conflicts = (1..=3).map(|gap| (line_block(false, 0, true) + 1 - 4 * gap, 1.5));
    for (pattern, value) in conflicts.chain([(POWERS, 0.5), (POWERS + 2, 2.0)]) {
        values[usize::from(features().parameter[pattern])] = value;
    }
    Weights { values }
}

fn shuffled(size: Size, rng: &mut ChaCha8Rng) -> Board {
    let mut numbers: Vec<u16> = (0..size.cells() as u16).collect();
    numbers.shuffle(rng);
    Board::new(size, numbers).expect("a permutation")
}

/// A board and its goal. Small boards come first, because only solved boards teach the endgame.
fn puzzle(rng: &mut ChaCha8Rng, progress: f32) -> (Board, Board) {
    const SIDES: [usize; 16] = [5, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 10, 12];
    let known = (4 + (progress * 100.0) as usize).min(SIDES.len());
    let rows = *SIDES[..known].choose(rng).expect("some sides");
    let cols = if rng.random_ratio(1, 8) { rng.random_range(3..=rows) } else { rows };
    let size = Size::new(rows, cols).expect("sides in range");
    let goal = if rng.random_ratio(1, 8) {
        shuffled(size, rng)
    } else {
        Goal::BlankLast.board(size).expect("a named goal")
    };
    loop {
        let board = shuffled(size, rng);
        if board.can_reach(&goal) {
            return (board, goal);
        }
    }
}

struct Lesson {
    gradient: Vec<f32>,
    /// The solution's length and the Manhattan distance.
    solved: Option<(usize, usize)>,
}

fn lesson(weights: &Weights, seed: u64, progress: f32) -> Lesson {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (board, goal) = puzzle(&mut rng, progress);
    let (start, index) = (ScoredBoard::new(&board, &goal), ScoreIndex::new(&goal));
    let manhattan = start.manhattan() as usize;
    let setting = Setting {
        weights,
        bound: 2 * manhattan + 50,
        width: WIDTH,
        threads: 1,
        seed,
        doubts: false,
        turn: 0.0,
    };
    let mut beam = complete(Beam::new(&board, &goal, setting, Pauses::NEVER));
    let mut layers = Vec::new();
    let solution = loop {
        layers.push(observe(&beam, &mut rng));
        match complete(beam.advance(WIDTH, &|| false, Pauses::NEVER)) {
            Advance::Deeper => {}
            Advance::Solved(moves) => break Some(moves),
            Advance::Ended => break None,
        }
    };
    if solution.is_none() {
        // What follows the nearest approach is aimless.
        layers.truncate((0..layers.len()).min_by_key(|&depth| layers[depth].manhattan).unwrap_or(0));
    }

    let gradient = gradient(start, &index, &layers, solution.as_ref(), &mut rng);
    Lesson { gradient, solved: solution.map(|moves| (moves.len(), manhattan)) }
}

fn gradient(
    mut position: ScoredBoard,
    index: &ScoreIndex,
    layers: &[Layer],
    solution: Option<&Vec<Move>>,
    rng: &mut ChaCha8Rng,
) -> Vec<f32> {
    let mut gradient = vec![0.0; Weights::count()];
    let mut counts = vec![0i32; index.entries()];
    let mut played = Vec::new();
    for (depth, layer) in layers.iter().enumerate() {
        for (draw, favoured) in layer.favoured.iter().enumerate() {
            let later = layers.get(depth + rng.random_range(HORIZON));
            let Some(lasting) = later.map(|later| &later.survivors[draw]).or(solution) else { continue };
            // The two boards differ only where the blank has been since their paths parted.
            let paths = [&lasting[..=depth], favoured];
            let parted = common_prefix(paths[0], paths[1]);
            let mut cells = Vec::new();
            for path in paths {
                walk_to(&mut position, &mut played, &path[..parted]);
                for &step in &path[parted..] {
                    cells.extend(&position.mover(step)[1..]);
                    position.slide(step);
                    played.push(step);
                }
            }
            cells.sort_unstable();
            cells.dedup();
            for (path, sign) in [(paths[1], -1), (paths[0], 1)] {
                walk_to(&mut position, &mut played, path);
                position.entries(path[depth], &cells, &mut |entry| counts[entry] += sign);
            }
        }
        if layers.get(depth + 1).is_none_or(|next| next.phase != layer.phase) {
            add_counts(&mut gradient, &mut counts, index, layer.phase);
        }
    }
    gradient
}

fn walk_to(position: &mut ScoredBoard, played: &mut Vec<Move>, path: &[Move]) {
    let shared = common_prefix(played, path);
    played.drain(shared..).rev().for_each(|step| position.slide(step.opposite()));
    path[shared..].iter().for_each(|&step| position.slide(step));
    played.extend(&path[shared..]);
}

fn observe(beam: &Beam, rng: &mut ChaCha8Rng) -> Layer {
    let mut scores = Vec::new();
    beam.each(|parent, _| scores.extend(parent.scores));
    let best = scores.iter().copied().min().unwrap_or(0);
    // Only children that will survive compete.
    let cutoff = if WIDTH < scores.len() { *scores.clone().select_nth_unstable(WIDTH).1 } else { NO_CHILD };
    let mut total = 0.0;
    let mut add = |&score: &i32| {
        if score < cutoff {
            total += (((best - score) >> NOISE_BITS) as f32 / UNIT).exp();
        }
        total
    };
    let sums: Vec<f32> = scores.iter().map(&mut add).collect();
    let children = [(); DRAWS]
        .map(|()| rng.random::<f32>() * total)
        .map(|draw| sums.partition_point(|&sum| sum <= draw));
    let parents = [(); DRAWS].map(|()| rng.random_range(0..beam.len()));
    let mut layer =
        Layer { phase: beam.phase, manhattan: beam.manhattan(), favoured: Vec::new(), survivors: Vec::new() };
    let mut index = 0;
    beam.each(|_, path| {
        let own = children.iter().filter(|&child| child / 4 == index);
        layer.favoured.extend(own.map(|child| [path, &[Move::ALL[child % 4]]].concat()));
        layer.survivors.extend(parents.iter().filter(|&&parent| parent == index).map(|_| path.to_vec()));
        index += 1;
    });
    layer
}

/// Turns counts of table entries into slopes of the parameters, and clears them.
fn add_counts(gradient: &mut [f32], counts: &mut [i32], index: &ScoreIndex, phase: usize) {
    let class_start = Weights::class_start(index);
    let mut add = |entry: usize, parts: &[(usize, f32)]| {
        if counts[entry] != 0 {
            let count = take(&mut counts[entry]) as f32;
            for &(pattern, factor) in parts {
                Weights::terms(pattern, class_start, phase, |index| gradient[index] += factor * count);
            }
        }
    };
    (0..PATTERNS).for_each(|pattern| add(pattern, &[(pattern, 1.0)]));
    place_entries(index, &mut add);
    displacement_entries(index, &mut add);
}
