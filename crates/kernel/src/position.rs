//! One board in a layout: the root of a search, or a node on the way to a subtree.

use taquin_pdb::internal::cells_of;
use taquin_state::{Cell, Move};

use crate::automaton::{Automaton, State};
use crate::catalogue::MAX_PARTS;
use crate::layout::{Layout, MAX_CELLS};

/// A board, with its distance in every part of a layout. Its automaton's state has the blank where it is.
#[derive(Clone)]
pub struct Position<'a> {
    layout: &'a Layout,
    automaton: &'a Automaton,
    /// Each label's cell.
    cell_of: [u8; MAX_CELLS],
    distances: Distances,
    state: State,
}

/// A board's distances, which take some microseconds to find and serve all passes in one catalogue.
#[derive(Clone)]
pub struct Distances([u16; MAX_PARTS]);

/// Each label's cell. Panics unless the labels are a permutation of the layout's cells.
fn inverse(layout: &Layout, labels: &[u16]) -> [u8; MAX_CELLS] {
    let cells = layout.catalogue.size.cells();
    let mut cell_of = [u8::MAX; MAX_CELLS];
    for (cell, &label) in labels.iter().enumerate() {
        cell_of[usize::from(label)] = cell as u8;
    }
    assert!(labels.len() == cells && !cell_of[..cells].contains(&u8::MAX));
    cell_of
}

impl Distances {
    /// `labels` are a solvable board's, in the canonical frame. `None` if a table is corrupt.
    pub fn new(layout: &Layout, labels: &[u16]) -> Option<Self> {
        let catalogue = &layout.catalogue;
        let cell_of = inverse(layout, labels);
        let mut distances = [0; MAX_PARTS];
        for (index, part) in catalogue.parts.iter().enumerate() {
            distances[index] = layout.tables[part.table].walk(catalogue.placement(index, &cell_of))? as u16;
        }
        Some(Distances(distances))
    }
}

impl<'a> Position<'a> {
    /// The board with these labels, whose distances in this layout's catalogue are given.
    ///
    /// # Panics
    /// Unless the labels are a permutation of the layout's cells, and the automaton is for its size.
    pub fn root(layout: &'a Layout, automaton: &'a Automaton, labels: &[u16], distances: &Distances) -> Self {
        assert!(automaton.size() == layout.catalogue.size);
        let cell_of = inverse(layout, labels);
        let state = automaton.start(cell_of[layout.catalogue.home.index()].into());
        Position { layout, automaton, cell_of, distances: distances.clone(), state }
    }

    /// The greatest of the views' estimates.
    pub fn estimate(&self) -> usize {
        (0..self.layout.catalogue.view_count()).map(|view| self.estimate_in(view)).max().unwrap_or(0)
    }

    /// For each partition that the catalogue was given, the greatest estimate of it and its mirror images.
    pub fn estimates_by_partition(&self) -> impl Iterator<Item = usize> {
        let greatest =
            move |views: u64| cells_of(views).map(|view| self.estimate_in(view)).max().unwrap_or(0);
        self.layout.catalogue.given.iter().map(move |given| greatest(given.images))
    }

    fn estimate_in(&self, view: usize) -> usize {
        self.layout.catalogue.parts_of(view).map(|part| usize::from(self.distances.0[part])).sum()
    }

    /// The position after some moves; `None` if one is illegal or pruned.
    pub fn after(&self, moves: &[Move]) -> Option<Self> {
        let mut position = self.clone();
        moves.iter().try_for_each(|&direction| position.make(direction))?;
        Some(position)
    }

    fn make(&mut self, direction: Move) -> Option<()> {
        self.state = self.automaton.after(self.state, direction)?;
        let catalogue = &self.layout.catalogue;
        let blank = catalogue.home.index();
        let from = catalogue.size.neighbour(Cell::new(self.cell_of[blank].into()), direction)?;
        let tile = self.cell_of.iter().position(|&cell| usize::from(cell) == from.index())?;
        self.cell_of.swap(blank, tile);
        for (index, part) in catalogue.parts.iter().enumerate() {
            if part.members >> tile & 1 == 1 {
                let residue =
                    self.layout.tables[part.table].residue(&catalogue.placement(index, &self.cell_of));
                let distance = &mut self.distances.0[index];
                let rose = usize::from(*distance + 1) % 4 == residue;
                *distance = distance.saturating_add_signed(if rose { 1 } else { -1 });
            }
        }
        Some(())
    }

    /// Its words in one view, under a bound that is at least its estimate.
    pub(crate) fn pack(&self, view: usize, bound: usize) -> Vec<u32> {
        let slack = (bound - self.estimate_in(view)) / 2;
        self.layout.packing.pack(&self.layout.catalogue, view, &self.cell_of, &self.distances.0, slack)
    }

    pub(crate) fn layout(&self) -> &'a Layout {
        self.layout
    }

    pub(crate) fn automaton(&self) -> &'a Automaton {
        self.automaton
    }

    pub(crate) fn state(&self) -> State {
        self.state
    }
}
