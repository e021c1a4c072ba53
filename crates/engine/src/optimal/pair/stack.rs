//! The pair kernel's stack: a column for each word of a node, so that a vector holds many nodes.

use super::view::{SLACK_SHIFT, WORDS};
use crate::optimal::node::Trace;

/// After the words of both views come these.
pub(super) const DEPTH: usize = 2 * WORDS;
pub(super) const PATH: usize = DEPTH + 1;
pub(super) const EDGE: usize = PATH + 2;
pub(super) const COLUMNS: usize = EDGE + 1;

pub(super) type Row = [u32; COLUMNS];

pub(super) fn trace(row: Row) -> Trace {
    let slack = |view: usize| (row[WORDS * view + WORDS - 1] >> SLACK_SHIFT) as i8;
    Trace {
        path: u64::from(row[PATH]) | u64::from(row[PATH + 1]) << 32,
        depth: row[DEPTH] as usize,
        slack: slack(0).min(slack(1)),
    }
}

#[derive(Default)]
pub(super) struct Stack {
    pub words: Vec<u32>,
    /// The room in each column.
    pub stride: usize,
    pub len: usize,
}

impl Stack {
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if self.len + more > self.stride {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        // Columns a power of two apart would compete for the same cache sets.
        let stride = (2 * (self.len + more)).next_multiple_of(512) + 80;
        let mut words = vec![0; COLUMNS * stride];
        for (column, new) in words.chunks_mut(stride).enumerate() {
            new[..self.len].copy_from_slice(&self.words[column * self.stride..][..self.len]);
        }
        (self.words, self.stride) = (words, stride);
    }

    #[inline]
    pub fn push(&mut self, row: Row) {
        self.reserve(1);
        row.into_iter()
            .enumerate()
            .for_each(|(column, word)| self.words[column * self.stride + self.len] = word);
        self.len += 1;
    }

    /// Removes the nodes that `wanted` picks.
    pub fn shed(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            let row = std::array::from_fn(|column| self.words[column * self.stride + index]);
            if !wanted(trace(row)) {
                self.push(row);
            }
        }
    }
}
