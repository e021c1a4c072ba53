//! Partitions that are consulted together, and the tables that they share.
//!
//! Each partition is a *view*: the sum of its parts' distances never overestimates, so neither does
//! the greatest sum. Views share parts, and parts that are images of each other share a table.

use taquin_pdb::Pattern;
pub(crate) use taquin_pdb::internal::cells_of as bits;
use taquin_state::internal::Symmetry;

use crate::{Cell, Size};

pub(crate) const MAX_PARTS: usize = 64;
pub(crate) const MAX_VIEWS: usize = 16;

/// The symmetries under which a sliding tile passes the same tiles in reading order, by rows or by columns.
/// The index of two in a row is the exclusive or of theirs.
pub(crate) const ORIENTATIONS: [Symmetry; 4] = [
    Symmetry::IDENTITY,
    Symmetry { flip_rows: true, flip_cols: true, transpose: false },
    Symmetry { flip_rows: false, flip_cols: false, transpose: true },
    Symmetry { flip_rows: true, flip_cols: true, transpose: true },
];

/// Each group's home cells in the canonical frame, as bit masks.
pub(crate) type Groups = Vec<u64>;

/// Some tiles, and how to look them up.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// The tiles' labels, as a bit mask.
    pub members: u64,
    /// The labels in the order that the table gives them.
    pub labels: Vec<u8>,
    /// An index into `ORIENTATIONS`: how the table sees the board. The parts of a view agree on it.
    pub orientation: usize,
    /// An index into the collection's patterns.
    pub table: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub size: Size,
    pub home: Cell,
    pub patterns: Vec<Pattern>,
    pub parts: Vec<Part>,
    /// Each view's parts, as a bit mask.
    pub views: Vec<u64>,
}

/// The images of a set of cells.
fn image(size: Size, symmetry: Symmetry, cells: u64) -> impl Iterator<Item = Cell> {
    bits(cells).map(move |cell| symmetry.cell(size, Cell::new(cell as u16)))
}

impl Collection {
    /// The given partitions, and their mirror images where the goal has them. Every partition covers
    /// all tiles, in groups that can have a table.
    pub fn new(size: Size, home: Cell, partitions: &[Groups]) -> Self {
        let mut collection = Collection { size, home, patterns: vec![], parts: vec![], views: vec![] };
        let keeps_goal =
            |mirror: &usize| Symmetry::keeping(size, home).any(|kept| kept == ORIENTATIONS[*mirror]);
        let mut known: Vec<Groups> = Vec::new();
        for groups in partitions {
            let orientation = collection.orientation(groups);
            for mirror in (0..ORIENTATIONS.len()).filter(keeps_goal) {
                let mirrored = |&cells: &u64| {
                    image(size, ORIENTATIONS[mirror], cells).map(|cell| 1 << cell.index()).sum()
                };
                let mut groups: Groups = groups.iter().map(mirrored).collect();
                groups.sort_unstable();
                let room = collection.parts.len() + groups.len() <= MAX_PARTS && known.len() < MAX_VIEWS;
                if room && !known.contains(&groups) {
                    let view = groups
                        .iter()
                        .map(|&members| 1 << collection.part(members, orientation ^ mirror))
                        .sum();
                    collection.views.push(view);
                    known.push(groups);
                }
            }
        }
        collection
    }

    fn pattern(&self, members: u64, orientation: usize) -> Pattern {
        let (size, symmetry) = (self.size, ORIENTATIONS[orientation]);
        Pattern::new(size, image(size, symmetry, members), symmetry.cell(size, self.home))
            .expect("groups are checked before they get here")
    }

    /// Two halves take the one that gives the larger its least pattern, so that other partitions and
    /// goals share that table. Smaller groups share more tables by all staying as they are drawn.
    fn orientation(&self, groups: &[u64]) -> usize {
        let usable =
            (0..ORIENTATIONS.len()).filter(|&index| ORIENTATIONS[index].size(self.size) == self.size);
        let larger = groups.iter().max_by_key(|members| members.count_ones()).filter(|_| groups.len() <= 2);
        larger
            .and_then(|&members| usable.min_by_key(|&orientation| self.pattern(members, orientation)))
            .unwrap_or(0)
    }

    /// The index of a part, which is added if it is new.
    fn part(&mut self, members: u64, orientation: usize) -> usize {
        if let Some(known) =
            self.parts.iter().position(|part| (part.members, part.orientation) == (members, orientation))
        {
            return known;
        }
        let (size, pattern) = (self.size, self.pattern(members, orientation));
        let table = self.patterns.iter().position(|known| *known == pattern).unwrap_or_else(|| {
            self.patterns.push(pattern);
            self.patterns.len() - 1
        });
        let mut labels: Vec<u8> = bits(members).map(|label| label as u8).collect();
        labels.sort_by_key(|&label| ORIENTATIONS[orientation].cell(size, Cell::new(label.into())));
        self.parts.push(Part { members, labels, orientation, table });
        self.parts.len() - 1
    }

    /// The part of a view that holds a tile.
    pub fn part_of(&self, view: usize, label: usize) -> Option<usize> {
        bits(self.views[view]).find(|&part| self.parts[part].members >> label & 1 == 1)
    }

    /// Where a part's tiles are, as its table sees them; `cell_of` gives each label's cell.
    #[inline]
    pub fn placement(&self, part: &Part, cell_of: &[u8]) -> taquin_pdb::internal::Placement {
        let symmetry = ORIENTATIONS[part.orientation];
        let seen = |label: usize| symmetry.cell(self.size, Cell::new(cell_of[label].into())).index();
        let mut cells = [0; 16];
        cells.iter_mut().zip(&part.labels).for_each(|(cell, &label)| *cell = seen(label.into()));
        taquin_pdb::internal::Placement::new(
            cells[..part.labels.len()].iter().copied(),
            seen(self.home.index()),
        )
    }
}
