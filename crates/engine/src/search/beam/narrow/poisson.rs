//! Poisson's equation on a rectangle that nothing flows out of, solved by the discrete cosine transform.

use std::f64::consts::PI;
use std::iter::successors;

use taquin_pdb::internal::Pauses;

/// Finer waves along a side cost time, and hardly change a solution's length.
const MOST_WAVES: usize = 64;
/// A node of a search takes as long as so many multiplications here.
const PRODUCTS_PER_NODE: usize = 32;

/// The cosine waves along one side.
struct Waves {
    cells: usize,
    count: usize,
    /// A row for each wave, and the same with a row for each cell. Each wave has the norm 1.
    by_wave: Vec<f32>,
    by_cell: Vec<f32>,
    /// What the Laplacian multiplies each wave by.
    eigenvalues: Vec<f32>,
}

impl Waves {
    fn new(cells: usize) -> Self {
        let (count, length) = (cells.min(MOST_WAVES), cells as f32);
        // Every angle is a multiple of one. A recurrence spares the browser's module the library's cosine.
        let first = small_cosine(PI / (2 * cells) as f64);
        let pairs = successors(Some((1.0, first)), |&(last, next)| Some((next, 2.0 * first * next - last)));
        let cosines: Vec<f32> = pairs.take(4 * cells).map(|(cosine, _)| cosine as f32).collect();
        let value = |wave: usize, cell: usize| {
            cosines[wave * (2 * cell + 1) % cosines.len()]
                * (if wave == 0 { 1.0 } else { 2.0 } / length).sqrt()
        };
        Waves {
            cells,
            count,
            by_wave: (0..count * cells).map(|index| value(index / cells, index % cells)).collect(),
            by_cell: (0..count * cells).map(|index| value(index % count, index / count)).collect(),
            eigenvalues: (0..count).map(|wave| 2.0 - 2.0 * cosines[2 * wave]).collect(),
        }
    }
}

/// By Taylor's series, for an angle below 1.
fn small_cosine(angle: f64) -> f64 {
    (1..10).rev().fold(1.0, |rest, term| 1.0 - rest * angle * angle / f64::from(2 * term * (2 * term - 1)))
}

/// It keeps the waves of the sides that it is prepared for.
#[derive(Default)]
pub struct Poisson(Vec<Waves>);

impl Poisson {
    pub fn prepare(&mut self, sides: impl Iterator<Item = usize> + Clone) {
        self.0.retain(|waves| sides.clone().any(|side| side == waves.cells));
        for side in sides {
            if self.waves(side).is_none() {
                self.0.push(Waves::new(side));
            }
        }
    }

    fn waves(&self, side: usize) -> Option<&Waves> {
        self.0.iter().find(|waves| waves.cells == side)
    }

    /// Values in reading order, whose excesses over their neighbours add up to each cell's source. The sources add
    /// up to 0.
    pub async fn solve(&self, sources: &[f32], cols: usize, pauses: &Pauses) -> Vec<f32> {
        let [down, across] =
            [sources.len() / cols, cols].map(|side| self.waves(side).expect("it is prepared"));
        let columns = product(&down.by_wave, sources, cols, pauses).await;
        let mut waves = product(&columns, &across.by_cell, across.count, pauses).await;
        for (index, wave) in waves.iter_mut().enumerate().skip(1) {
            *wave /= down.eigenvalues[index / across.count] + across.eigenvalues[index % across.count];
        }
        let columns = product(&waves, &across.by_wave, cols, pauses).await;
        product(&down.by_cell, &columns, cols, pauses).await
    }
}

/// The product of two matrices in reading order, of which the right one has `cols` columns.
async fn product(left: &[f32], right: &[f32], cols: usize, pauses: &Pauses) -> Vec<f32> {
    let mut product = Vec::new();
    for factors in left.chunks(right.len() / cols) {
        let start = product.len();
        product.resize(start + cols, 0.0);
        for (factor, row) in factors.iter().zip(right.chunks(cols)) {
            product[start..].iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
        }
        pauses.after((right.len() / PRODUCTS_PER_NODE) as u64).await;
    }
    product
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use taquin_pdb::internal::complete;

    use super::*;

    #[test]
    fn the_solution_meets_the_equation() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut poisson = Poisson::default();
        for (rows, cols) in [(2, 2), (3, 40), (17, 5), (30, 30)] {
            let mut sources: Vec<f32> = (1..rows * cols).map(|_| rng.random_range(-1.0..1.0)).collect();
            sources.push(-sources.iter().sum::<f32>());
            poisson.prepare([rows, cols].into_iter());
            let values = complete(poisson.solve(&sources, cols, Pauses::NEVER));
            for (cell, source) in sources.iter().enumerate() {
                let is_neighbour = |&other: &usize| {
                    (cell / cols).abs_diff(other / cols) + (cell % cols).abs_diff(other % cols) == 1
                };
                let excess: f32 =
                    (0..rows * cols).filter(is_neighbour).map(|other| values[cell] - values[other]).sum();
                assert!((excess - source).abs() < 0.01, "{rows}x{cols}, cell {cell}: {excess} for {source}");
            }
        }
    }
}
