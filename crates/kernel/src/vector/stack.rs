//! The vector kernel's stack: a column for each word of a node, so that a vector holds many nodes.

use std::marker::PhantomData;

use super::packing::{MAX_WORDS, Packing, SLACK_SHIFT};
use super::view::View;
use crate::catalogue::MAX_VIEWS;
use crate::layout::Layout;
use crate::node::{Node, Trace};

pub(super) const PARTS: usize = 32;

/// A node of the scalar kernel, which searches the top of the tree.
pub(super) type TopNode = Node<25, PARTS, MAX_VIEWS>;

pub(super) const DEPTH: usize = 0;
pub(super) const EDGE: usize = 1;
/// The path takes two columns, and the words of both views follow.
pub(super) const PATH: usize = 2;
/// A multiple of four, since nodes are kept four words at a time.
pub(super) const MAX_COLUMNS: usize = (PATH + 2 + 2 * MAX_WORDS).next_multiple_of(4);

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
        let stride = (self.len + more).next_power_of_two().max(64) + 16;
        let mut words = vec![0; Self::COLUMNS * stride];
        for (column, new) in words.chunks_mut(stride).enumerate() {
            new[..self.len].copy_from_slice(&self.words[column * self.stride..][..self.len]);
        }
        (self.words, self.stride) = (words, stride);
    }

    /// Pushes the node whose columns `word` reads.
    #[inline]
    pub fn push(&mut self, word: impl Fn(usize) -> u32) {
        self.reserve(1);
        let (words, stride) = (&mut self.words[self.len..], self.stride);
        (0..Self::COLUMNS).for_each(|column| words[column * stride] = word(column));
        self.len += 1;
    }

    /// Pushes a node as two of its views see it, unless it has no move.
    pub fn push_node(&mut self, node: &TopNode, layout: &Layout, views: &[View], chosen: [usize; 2]) {
        let mut row = [0; MAX_COLUMNS];
        (row[DEPTH], row[EDGE]) = (node.depth.into(), node.edge.bits());
        (row[PATH], row[PATH + 1]) = (node.path as u32, (node.path >> 32) as u32);
        for (place, number) in chosen.into_iter().enumerate() {
            let view = &views[number];
            let words = P::pack(view, &node.labels[..layout.cells], view.states(&node.parts));
            row[Self::column(place, 0)..][..P::WORDS].copy_from_slice(&words[..P::WORDS]);
            row[Self::status(place)] |= (node.slack[number] as u32) << SLACK_SHIFT;
        }
        if node.edge.count() > 0 {
            self.push(|column| row[column]);
        }
    }

    pub fn depths(&self) -> &[u32] {
        &self.words[DEPTH * self.stride..][..self.len]
    }

    /// Removes the nodes that `wanted` picks.
    pub fn remove_if(&mut self, wanted: &mut dyn FnMut(Trace) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            if !wanted(Self::trace(|column| self.words[column * self.stride + index])) {
                self.words.chunks_mut(self.stride).for_each(|column| column[self.len] = column[index]);
                self.len += 1;
            }
        }
    }
}
