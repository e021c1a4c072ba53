//! Partitions that are consulted together, and the tables that they share.
//!
//! Each partition is a *view*: the sum of its parts' distances never overestimates, so neither does
//! the greatest sum. Views share parts, and parts that are images of each other share a table.

use taquin_pdb::Pattern;
use taquin_pdb::internal::{Placement, Symmetry, cells_of};
use taquin_state::{Cell, Size};

pub(crate) const MAX_PARTS: usize = 64;
/// The most partitions, mirror images included, that a search consults.
pub const MAX_VIEWS: usize = 16;

/// The symmetries under which a sliding tile passes the same tiles in reading order, by rows or by columns.
/// The index of two in a row is the exclusive or of theirs.
pub(crate) const ORIENTATIONS: [Symmetry; 4] = [
    Symmetry::IDENTITY,
    Symmetry { flip_rows: true, flip_cols: true, transpose: false },
    Symmetry { flip_rows: false, flip_cols: false, transpose: true },
    Symmetry { flip_rows: true, flip_cols: true, transpose: true },
];

/// Each group's home cells in the canonical frame, as bit masks.
pub type Groups = Vec<u64>;

/// Some groups leave out a tile, hold one twice, or cannot have tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the groups are not a partition of the tiles into patterns")]
pub struct NotAPartition;

/// Some tiles, and how to look them up.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// The tiles' labels, as a bit mask.
    pub members: u64,
    /// The labels in the order that the table gives them.
    pub labels: Vec<u8>,
    /// An index into `ORIENTATIONS`: how the table sees the board. The parts of a view agree on it.
    pub orientation: usize,
    /// An index into the catalogue's patterns.
    pub table: usize,
    /// Each cell as the table sees it.
    pub cells: Vec<u8>,
}

/// One or more views, each of which holds every tile in exactly one part.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub(crate) size: Size,
    pub(crate) home: Cell,
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) parts: Vec<Part>,
    /// Each view's parts, as a bit mask.
    pub(crate) views: Vec<u64>,
    /// Each view's groups, in the order in which they were given.
    groups: Vec<Groups>,
    /// The given partitions for which there was room.
    pub(crate) given: Vec<Given>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Given {
    view: usize,
    /// That view and its mirror images, as a bit mask.
    pub images: u64,
}

fn is_partition(size: Size, home: Cell, groups: &[u64]) -> bool {
    let homes = |members: u64| cells_of(members).map(|cell| Cell::new(cell as u16));
    let covered = groups.iter().fold(0, |all, members| all | members);
    let tiles: u32 = groups.iter().map(|members| members.count_ones()).sum();
    groups.iter().all(|&members| Pattern::new(size, homes(members), home).is_ok())
        && tiles == covered.count_ones()
        && tiles as usize == size.cells() - 1
}

/// The images of a set of cells.
fn image(size: Size, symmetry: Symmetry, cells: u64) -> impl Iterator<Item = Cell> {
    cells_of(cells).map(move |cell| symmetry.cell(size, Cell::new(cell as u16)))
}

impl Catalogue {
    /// The given partitions, and their mirror images where the goal has them, as far as there is room.
    pub fn new(size: Size, home: Cell, partitions: &[Groups]) -> Result<Self, NotAPartition> {
        if partitions.is_empty() || !partitions.iter().all(|groups| is_partition(size, home, groups)) {
            return Err(NotAPartition);
        }
        let mut catalogue = Catalogue {
            size,
            home,
            patterns: vec![],
            parts: vec![],
            views: vec![],
            groups: vec![],
            given: vec![],
        };
        let keeps_goal =
            |mirror: &usize| Symmetry::keeping(size, home).any(|kept| kept == ORIENTATIONS[*mirror]);
        let mut known: Vec<Groups> = Vec::new();
        for groups in partitions {
            let orientation = catalogue.orientation(groups);
            let (mut own, mut images) = (None, 0);
            for mirror in (0..ORIENTATIONS.len()).filter(keeps_goal) {
                let mirrored = |&cells: &u64| {
                    image(size, ORIENTATIONS[mirror], cells).map(|cell| 1 << cell.index()).sum()
                };
                let unsorted: Groups = groups.iter().map(mirrored).collect();
                let mut groups = unsorted.clone();
                groups.sort_unstable();
                let room = catalogue.parts.len() + groups.len() <= MAX_PARTS && known.len() < MAX_VIEWS;
                if room && !known.contains(&groups) {
                    let view = groups
                        .iter()
                        .map(|&members| 1 << catalogue.part(members, orientation ^ mirror))
                        .sum();
                    catalogue.views.push(view);
                    catalogue.groups.push(unsorted);
                    known.push(groups.clone());
                }
                let view = known.iter().position(|view| *view == groups);
                images |= view.map_or(0, |view| 1 << view);
                if mirror == 0 {
                    own = view;
                }
            }
            catalogue.given.extend(own.map(|view| Given { view, images }));
        }
        Ok(catalogue)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The blank's home.
    pub fn home(&self) -> Cell {
        self.home
    }

    /// The patterns of its tables.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The number of views.
    pub fn view_count(&self) -> usize {
        self.views.len()
    }

    /// The view of each given partition for which there was room. The other views are their mirror images.
    pub fn given_views(&self) -> impl ExactSizeIterator<Item = usize> {
        self.given.iter().map(|given| given.view)
    }

    /// A view's groups, in the order in which they were given.
    pub fn groups(&self, view: usize) -> &[u64] {
        &self.groups[view]
    }

    /// The numbers of a view's parts.
    pub fn parts_of(&self, view: usize) -> impl Iterator<Item = usize> + use<> {
        cells_of(self.views[view])
    }

    /// The place of a part's table among the patterns.
    #[inline]
    pub fn table_of(&self, part: usize) -> usize {
        self.parts[part].table
    }

    fn pattern(&self, members: u64, orientation: usize) -> Pattern {
        let (size, symmetry) = (self.size, ORIENTATIONS[orientation]);
        Pattern::new(size, image(size, symmetry, members), symmetry.cell(size, self.home))
            .expect("`new` checks the groups")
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
        let mut labels: Vec<u8> = cells_of(members).map(|label| label as u8).collect();
        labels.sort_by_cached_key(|&label| {
            ORIENTATIONS[orientation].cell(size, Cell::new(label.into())).index()
        });
        let cells =
            size.iter().map(|cell| ORIENTATIONS[orientation].cell(size, cell).index() as u8).collect();
        self.parts.push(Part { members, labels, orientation, table, cells });
        self.parts.len() - 1
    }

    /// The part of a view that holds a tile.
    pub fn part_of(&self, view: usize, label: usize) -> Option<usize> {
        cells_of(self.views[view]).find(|&part| self.parts[part].members >> label & 1 == 1)
    }

    /// Where a part's tiles are, as its table sees them; `cell_of` gives each label's cell.
    #[inline]
    pub fn placement(&self, part: usize, cell_of: &[u8]) -> Placement {
        let part = &self.parts[part];
        let seen = |label: usize| usize::from(part.cells[usize::from(cell_of[label])]);
        Placement::new(part.labels.iter().map(|&label| seen(label.into())), seen(self.home.index()))
    }
}
