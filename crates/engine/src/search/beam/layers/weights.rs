//! The score's parameters, and the table that they give for one size, goal and phase.
//!
//! The score ranks boards at the same depth; it is no bound. `weights.bin` is the output of
//! `examples/fit_score.rs`: little-endian 16-bit fixed-point numbers, in the order of [`Weights::values`].

use once_cell::race::OnceBox;
use taquin_pdb::internal::Pauses;

use super::features::{
    CHOICES, CODES, DISPLACEMENTS, EDGES, NEAR, NO_CODE, NO_SIGN, PATTERNS, POWERS, REACH, REGION, SIGNS,
    Vector, encode, features,
};
use super::scored_board::{ScoreIndex, cell, offset, place_entry};

/// The mean distances of a tile from home at which the weights change.
const PHASE_ENDS: [f32; 7] = [0.5, 0.9, 1.4, 2.1, 3.0, 4.5, 7.0];
const PHASES: usize = PHASE_ENDS.len() + 1;
/// The most cells in each class of sizes but the last.
const CLASS_ENDS: [usize; 3] = [27, 40, 56];
/// A table entry for a weight of one, which makes a board e times less likely to lead to the best solution.
pub const UNIT: f32 = 128.0;
/// A stored number for a weight of one.
pub const STORED_UNIT: f32 = 256.0;
const PATTERNS_BETWEEN_PAUSES: usize = 8192;

pub fn phase(manhattan: u32, index: &ScoreIndex) -> usize {
    PHASE_ENDS.partition_point(|&end| end * (index.size.cells() as f32) < manhattan as f32)
}

pub struct Weights {
    /// Every parameter; then what each class of sizes adds to some, and each phase to three.
    pub values: Vec<f32>,
}

pub fn fitted() -> &'static Weights {
    static FITTED: OnceBox<Weights> = OnceBox::new();
    FITTED.get_or_init(|| Box::new(Weights::from_bytes(include_bytes!("weights.bin"))))
}

impl Weights {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Weights { values: numbers.map(|number| f32::from(number) / STORED_UNIT).collect() }
    }

    #[allow(dead_code, reason = "for the tests, and the program that fits the weights")]
    pub fn count() -> usize {
        Self::phase_start(PHASES)
    }

    /// Where the additions for a size begin.
    pub fn class_start(index: &ScoreIndex) -> usize {
        features().count + CLASS_ENDS.partition_point(|&end| end < index.size.cells()) * features().by_class
    }

    /// Where a phase's additions to the three powers begin.
    pub fn phase_start(phase: usize) -> usize {
        features().count + (CLASS_ENDS.len() + 1) * features().by_class + 3 * phase
    }

    /// The places in `values` that add up to a pattern's weight.
    #[inline]
    pub fn terms(pattern: usize, class_start: usize, phase: usize, mut visit: impl FnMut(usize)) {
        let parameter = usize::from(features().parameter[pattern]);
        if parameter != 0 {
            visit(parameter);
            if pattern < CHOICES {
                visit(class_start + parameter);
            }
            if (POWERS..CHOICES).contains(&pattern) {
                visit(Self::phase_start(phase) + pattern - POWERS);
            }
        }
    }

    pub async fn table(&self, index: &ScoreIndex, phase: usize, pauses: &Pauses) -> Vec<i16> {
        let (mut table, class_start) = (vec![0; index.entries()], Self::class_start(index));
        for first in (0..PATTERNS).step_by(PATTERNS_BETWEEN_PAUSES) {
            for (pattern, entry) in (first..PATTERNS).zip(&mut table[first..]).take(PATTERNS_BETWEEN_PAUSES) {
                *entry = self.entry(&[(pattern, 1.0)], class_start, phase);
            }
            pauses.after_piece().await;
        }
        place_entries(index, |entry, parts| table[entry] = self.entry(parts, class_start, phase));
        self.enter_phase(&mut table, index, phase);
        table
    }

    /// Rewrites the entries that depend on the phase.
    pub fn enter_phase(&self, table: &mut [i16], index: &ScoreIndex, phase: usize) {
        let class_start = Self::class_start(index);
        displacement_entries(index, |entry, parts| table[entry] = self.entry(parts, class_start, phase));
    }

    #[inline]
    fn entry(&self, parts: &[(usize, f32)], class_start: usize, phase: usize) -> i16 {
        let mut sum = 0.0;
        for &(pattern, factor) in parts {
            Self::terms(pattern, class_start, phase, |index| sum += self.values[index] * factor);
        }
        (sum * UNIT) as i32 as i16
    }
}

/// Lists the entries for places, each as a sum of patterns' weights with factors.
pub fn place_entries(index: &ScoreIndex, mut visit: impl FnMut(usize, &[(usize, f32)])) {
    let (rows, cols) = (index.size.rows() as isize, index.size.cols() as isize);
    // -2 and 2 on the edges, -1 and 1 next to them, 0 elsewhere.
    let edge = |place: isize, length: isize| (2 - (length - 1 - place)).max(0) - (2 - place).max(0);
    let regions = (DISPLACEMENTS - REGION) / 2;
    for point @ (row, col) in index.points() {
        let edges = encode((edge(row, rows), edge(col, cols)), 2);
        let region = encode((row - index.blank_home.0, col - index.blank_home.1), REACH);
        for (half, code) in (0..2).flat_map(|half| (0..CODES).map(move |code| (half, code))) {
            let displacement: Vector = (code as isize / 5 - 2, code as isize % 5 - 2);
            let sign = if code == usize::from(NO_CODE) { NO_SIGN.into() } else { encode(displacement, 1) };
            let parts = [
                (EDGES + (half * 25 + edges) * CODES + code, 1.0),
                (REGION + half * regions + region * SIGNS + sign, 1.0),
            ];
            visit(place_entry(cell(point), half == 1, code), &parts);
        }
    }
}

/// The same for displacements.
pub fn displacement_entries(index: &ScoreIndex, mut visit: impl FnMut(usize, &[(usize, f32)])) {
    for displacement @ (down, right) in index.displacements() {
        let sum = |power: fn(f32) -> f32| power(down.abs() as f32) + power(right.abs() as f32);
        let parts = [
            (DISPLACEMENTS + encode(displacement, NEAR), 1.0),
            (POWERS, sum(|length| length)),
            (POWERS + 1, sum(|length| length * length.sqrt()) / 3.0),
            (POWERS + 2, sum(|length| length * length) / 8.0),
        ];
        visit(index.displacement_entry(offset(displacement)), &parts);
    }
}
