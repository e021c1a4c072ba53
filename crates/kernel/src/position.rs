//! One board with all its distances: the slow, general form of a node, for the top of the tree.

#![allow(unsafe_code)]

use taquin_pdb::internal::cells_of;
use taquin_state::Move;

use crate::automaton::{Automaton, Edge};
use crate::catalogue::{MAX_PARTS, MAX_VIEWS};
use crate::layout::{DISTANCE_SHIFT, Layout, RANK_SHIFT, SLOTS};

/// A board, with its distance in every part of a layout.
///
/// The parts' states are always those of `labels`, and `edge` leaves the blank where it is.
#[derive(Clone)]
pub struct Position<'a> {
    layout: &'a Layout,
    automaton: &'a Automaton,
    labels: [u8; SLOTS],
    parts: [u64; MAX_PARTS],
    totals: [u16; MAX_VIEWS],
    edge: Edge,
}

/// A board's distances, which take some microseconds to find and serve all passes in one catalogue.
pub struct Distances(Vec<usize>);

/// Each label's cell. Panics unless the labels are a permutation of the layout's cells.
fn inverse(layout: &Layout, labels: &[u16]) -> [u8; SLOTS] {
    let mut cell_of = [u8::MAX; SLOTS];
    for (cell, &label) in labels.iter().enumerate() {
        cell_of[usize::from(label)] = cell as u8;
    }
    assert!(labels.len() == layout.cells && !cell_of[..layout.cells].contains(&u8::MAX));
    cell_of
}

impl Distances {
    /// `labels` are a solvable board's, in the canonical frame. `None` if a table is corrupt.
    pub fn new(layout: &Layout, labels: &[u16]) -> Option<Self> {
        let (catalogue, cell_of) = (&layout.catalogue, inverse(layout, labels));
        let distance =
            |part| layout.tables[catalogue.table_of(part)].walk(catalogue.placement(part, &cell_of));
        (0..layout.parts).map(distance).collect::<Option<_>>().map(Distances)
    }
}

impl<'a> Position<'a> {
    /// The board with these labels, whose distances in this layout's catalogue are given.
    ///
    /// # Panics
    /// Unless the labels are a permutation of the layout's cells, and the automaton is for its size.
    pub fn root(layout: &'a Layout, automaton: &'a Automaton, labels: &[u16], distances: &Distances) -> Self {
        let (catalogue, cell_of) = (&layout.catalogue, inverse(layout, labels));
        assert!(automaton.size() == catalogue.size && distances.0.len() == layout.parts);
        let mut root = Position {
            layout,
            automaton,
            labels: std::array::from_fn(|cell| labels.get(cell).map_or(0, |&label| label as u8)),
            parts: [0; MAX_PARTS],
            totals: [0; MAX_VIEWS],
            edge: automaton.start(cell_of[catalogue.home.index()].into()),
        };
        for (part, (state, &distance)) in root.parts.iter_mut().zip(&distances.0).enumerate() {
            let placement = catalogue.placement(part, &cell_of);
            *state = placement.occupied()
                | (placement.rank() as u64) << RANK_SHIFT
                | (distance as u64) << DISTANCE_SHIFT;
        }
        for (total, &parts) in root.totals.iter_mut().zip(&catalogue.views) {
            *total = cells_of(parts).map(|part| distances.0[part] as u16).sum();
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
        for number in cells_of(self.layout.parts_with[tile]) {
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

    pub(crate) fn layout(&self) -> &'a Layout {
        self.layout
    }

    pub(crate) fn automaton(&self) -> &'a Automaton {
        self.automaton
    }

    pub(crate) fn labels(&self) -> &[u8; SLOTS] {
        &self.labels
    }

    pub(crate) fn parts(&self) -> &[u64; MAX_PARTS] {
        &self.parts
    }

    pub(crate) fn totals(&self) -> &[u16] {
        &self.totals[..self.layout.views]
    }

    pub(crate) fn edge(&self) -> Edge {
        self.edge
    }
}
