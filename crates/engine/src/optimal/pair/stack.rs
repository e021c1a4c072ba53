//! The pair kernel's stack: a column for each word of a node, so that a vector holds many nodes.

use std::marker::PhantomData;

use super::packing::{MAX_WORDS, Packing, SLACK_SHIFT};
use crate::optimal::node::Trace;

pub(super) const DEPTH: usize = 0;
pub(super) const EDGE: usize = 1;
/// The path takes two columns, and the words of both views follow.
pub(super) const PATH: usize = 2;
pub(super) const MAX_COLUMNS: usize = PATH + 2 + 2 * MAX_WORDS;

pub(super) type Row = [u32; MAX_COLUMNS];

pub(super) struct Stack<P> {
    pub words: Vec<u32>,
    /// The room in each column.
    pub stride: usize,
    pub len: usize,
    packing: PhantomData<P>,
}

impl<P: Packing> Stack<P> {
    pub const COLUMNS: usize = Self::column(2, 0);

    pub const fn column(view: usize, word: usize) -> usize {
        PATH + 2 + view * P::WORDS + word
    }

    pub const fn status(view: usize) -> usize {
        Self::column(view, P::WORDS - 1)
    }

    /// The trace of the node whose columns `word` reads.
    pub fn trace(word: impl Fn(usize) -> u32) -> Trace {
        let slack = |view| (word(Self::status(view)) >> SLACK_SHIFT) as i8;
        let path = u64::from(word(PATH)) | u64::from(word(PATH + 1)) << 32;
        Trace { path, depth: word(DEPTH) as usize, slack: slack(0).min(slack(1)) }
    }

    pub fn new() -> Self {
        Stack { words: Vec::new(), stride: 0, len: 0, packing: PhantomData }
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) {
        if self.len + more > self.stride {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        // Columns a power of two apart would compete for the same cache sets.
        let stride = (self.len + more).next_multiple_of(512) + 80;
        let mut words = vec![0; Self::COLUMNS * stride];
        for (column, new) in words.chunks_mut(stride).enumerate() {
            new[..self.len].copy_from_slice(&self.words[column * self.stride..][..self.len]);
        }
        (self.words, self.stride) = (words, stride);
    }

    #[inline]
    pub fn push(&mut self, row: &Row) {
        self.reserve(1);
        for (column, &word) in row[..Self::COLUMNS].iter().enumerate() {
            self.words[column * self.stride + self.len] = word;
        }
        self.len += 1;
    }

    /// Removes the nodes that `wanted` picks.
    pub fn shed(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            if !wanted(Self::trace(|column| self.words[column * self.stride + index])) {
                self.words.chunks_mut(self.stride).for_each(|column| column[self.len] = column[index]);
                self.len += 1;
            }
        }
    }
}
