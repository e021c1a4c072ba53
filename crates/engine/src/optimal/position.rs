//! One board with all its distances: the slow, general form of a node, for the top of the tree.

#![allow(unsafe_code)]

use super::automaton::{Automaton, Edge};
use super::layout::{DISTANCE_SHIFT, Layout, RANK_SHIFT, SLOTS};
use crate::Move;
use crate::tables::{MAX_PARTS, MAX_VIEWS, Rung, bits};

/// The parts' states are always those of `labels`, and `edge` leaves the blank where it is.
#[derive(Clone)]
pub(super) struct Position<'a> {
    layout: &'a Layout,
    automaton: &'a Automaton,
    labels: [u8; SLOTS],
    parts: [u64; MAX_PARTS],
    totals: [u16; MAX_VIEWS],
    edge: Edge,
}

/// A board's distances, which take some microseconds to find and serve all passes on one rung.
pub(super) struct Distances(Vec<usize>);

fn cells_of(labels: &[u16]) -> [u8; SLOTS] {
    let mut cell_of = [0; SLOTS];
    labels.iter().enumerate().for_each(|(cell, &label)| cell_of[usize::from(label)] = cell as u8);
    cell_of
}

impl Distances {
    /// `labels` are a solvable board's, in the canonical frame. `None` if a table is unsound.
    pub fn new(rung: &Rung, labels: &[u16]) -> Option<Self> {
        let (collection, cell_of) = (&rung.collection, cells_of(labels));
        let distances = collection
            .parts
            .iter()
            .map(|part| rung.tables[part.table].walk(collection.placement(part, &cell_of)));
        distances.collect::<Option<_>>().filter(|_| rung.is_sound()).map(Distances)
    }
}

impl<'a> Position<'a> {
    /// `labels` are a permutation of the rung's cells, and the automaton is for its size.
    pub fn root(
        rung: &'a Rung,
        layout: &'a Layout,
        automaton: &'a Automaton,
        labels: &[u16],
        distances: &Distances,
    ) -> Self {
        let (collection, cell_of) = (&rung.collection, cells_of(labels));
        let mut root = Position {
            layout,
            automaton,
            labels: std::array::from_fn(|cell| labels.get(cell).map_or(0, |&label| label as u8)),
            parts: [0; MAX_PARTS],
            totals: [0; MAX_VIEWS],
            edge: automaton.start(cell_of[collection.home.index()].into()),
        };
        for ((state, part), &distance) in root.parts.iter_mut().zip(&collection.parts).zip(&distances.0) {
            let placement = collection.placement(part, &cell_of);
            *state = placement.occupied()
                | (placement.rank() as u64) << RANK_SHIFT
                | (distance as u64) << DISTANCE_SHIFT;
        }
        for (total, &parts) in root.totals.iter_mut().zip(&collection.views) {
            *total = bits(parts).map(|part| distances.0[part] as u16).sum();
        }
        root
    }

    /// The greatest of the views' sums.
    pub fn estimate(&self) -> usize {
        self.totals().iter().copied().max().unwrap_or(0).into()
    }

    /// Makes a move; `None` if it is illegal or pruned.
    fn make(&mut self, direction: Move) -> Option<()> {
        self.edge = *self.automaton.after(self.edge).iter().find(|edge| edge.direction() == direction)?;
        let (step, labels) = (&self.layout.steps[self.edge.step()], self.labels);
        let label = |cell: u8| usize::from(labels[usize::from(cell)]);
        self.labels.swap(step.from.into(), step.to.into());
        let tile = label(step.from);
        for number in bits(self.layout.parts_with[tile]) {
            let mover = self.layout.by_part[tile][number];
            // SAFETY: the automaton's edge starts at the blank, and the part holds the tile that moves.
            let (lookup, fell, views) = unsafe {
                let mut lookup =
                    self.layout.begin::<SLOTS, 4>(mover, &self.parts, step, step.passed.map(label));
                lookup.locate();
                self.layout.fetch(std::iter::once(&mut lookup));
                (lookup, lookup.fell(), (*mover).views)
            };
            self.parts[number] = lookup.state(fell);
            for (total, member) in self.totals.iter_mut().zip(views) {
                *total = total.saturating_add_signed(i16::from(if fell == 1 { -member } else { member }));
            }
        }
        Some(())
    }

    /// The position after some moves; `None` if one is illegal or pruned.
    pub fn after(&self, moves: &[Move]) -> Option<Self> {
        let mut position = self.clone();
        moves.iter().try_for_each(|&direction| position.make(direction)).map(|()| position)
    }

    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    pub fn automaton(&self) -> &'a Automaton {
        self.automaton
    }

    pub fn labels(&self) -> &[u8; SLOTS] {
        &self.labels
    }

    pub fn parts(&self) -> &[u64; MAX_PARTS] {
        &self.parts
    }

    pub fn totals(&self) -> &[u16] {
        &self.totals[..self.layout.views]
    }

    pub fn edge(&self) -> Edge {
        self.edge
    }
}
