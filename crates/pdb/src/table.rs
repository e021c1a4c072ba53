//! A pattern's distances, at one bit an entry.
//!
//! Each slide of a pattern tile changes its distance by exactly one, and the occupied cells give
//! the distance's lowest bit. With bit 1 stored, a neighbour's distance follows from one's own, and
//! one's own from walking downhill to the goal.

use std::convert::Infallible;
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use taquin_state::Cell;

use crate::buffer::Buffer;
use crate::builder::{self, Monitor};
use crate::format::{self, Subject};
use crate::grid::count_before;
use crate::order::{self, Order};
use crate::pages::Pages;
use crate::reader::Reader;
use crate::shapes::Shapes;
use crate::{FileError, Pattern};

/// No true distance comes near this, so a walk that does is going round in circles.
const LONGEST_WALK: usize = 4096;

/// The distances of one [`Pattern`].
pub struct Table {
    pattern: Pattern,
    shapes: Arc<Shapes>,
    contents: Contents,
}

enum Contents {
    Whole(Buffer),
    OnDemand(Pages),
}

/// Where a pattern's tiles and the blank are.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    occupied: u64,
    order: Order,
    blank: usize,
}

impl Placement {
    /// `cells` are distinct and below 64, one for each tile in the order of their homes.
    #[inline]
    pub fn new(cells: impl Iterator<Item = usize> + Clone, blank: usize) -> Self {
        let occupied = cells.clone().fold(0, |set, cell| set | 1 << cell);
        let mut order = Order::default();
        cells.enumerate().for_each(|(label, cell)| order[count_before(occupied, cell)] = label as u8);
        Placement { occupied, order, blank }
    }

    pub fn occupied(&self) -> u64 {
        self.occupied
    }

    pub fn rank(&self) -> usize {
        order::rank(&self.order[..self.occupied.count_ones() as usize])
    }

    fn after(mut self, from: usize, to: usize) -> Self {
        let others = self.occupied ^ 1 << from;
        order::shift(&mut self.order, count_before(others, from), count_before(others, to));
        Placement { occupied: others | 1 << to, blank: from, ..self }
    }
}

impl Table {
    /// Builds a pattern's table on the current rayon pool. Look at [`Pattern::build_bytes`] first.
    pub fn build(pattern: Pattern) -> Table {
        struct Unwatched;
        impl Monitor for Unwatched {
            type Stop = Infallible;
            fn check(&self) -> Result<(), Infallible> {
                Ok(())
            }
            fn advance(&self, _: f64) {}
        }
        let Ok(table) = builder::build(pattern, &Unwatched);
        table
    }

    /// Reads a table from the bytes of its file, and checks all of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Table, FileError> {
        match format::read_bytes(bytes)? {
            (Subject::Table(pattern), payload) => {
                Self::checked(pattern, payload.len(), Contents::Whole(Buffer::copy_of(payload)))
            }
            (subject, _) => Err(FileError::WrongContents(subject.to_string())),
        }
    }

    /// Writes the table's file.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        let mut write = |payload: &[u8]| format::write(&Subject::Table(self.pattern), payload, &mut writer);
        match &self.contents {
            Contents::Whole(payload) => write(payload),
            Contents::OnDemand(pages) => write(&pages.reader().read_all().map_err(io::Error::other)?),
        }
    }

    /// The pattern that it follows.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The fewest moves of the pattern's tiles that take them home from `cells`, which are given in
    /// the order of their homes. `None` if that is no placement, or one that cannot reach the goal.
    pub fn distance(&self, cells: &[Cell], blank: Cell) -> Option<usize> {
        let given = Pattern::new(self.pattern.size(), cells.iter().copied(), blank).ok()?;
        if given.tile_count() != self.pattern.tile_count() {
            return None;
        }
        self.walk(Placement::new(cells.iter().map(|cell| cell.index()), blank.index()))
    }

    pub(crate) fn from_parts(pattern: Pattern, shapes: Arc<Shapes>, payload: Buffer) -> Table {
        Table { pattern, shapes, contents: Contents::Whole(payload) }
    }

    pub(crate) fn on_demand(pattern: Pattern, reader: Reader) -> Result<Table, FileError> {
        Self::checked(pattern, reader.payload_bytes(), Contents::OnDemand(Pages::new(reader)))
    }

    /// Memory safety rests on this check of the length, and on nothing else in a file.
    fn checked(pattern: Pattern, bytes: usize, contents: Contents) -> Result<Table, FileError> {
        // The cheap test comes first, so that a header cannot ask for an enormous numbering.
        let plausible = pattern.sets() * pattern.row_bytes() as f64 <= bytes as f64;
        let shapes = plausible.then(|| Shapes::shared(pattern.size(), pattern.tile_count()));
        match shapes.filter(|shapes| shapes.count() * pattern.row_bytes() == bytes) {
            Some(shapes) => Ok(Table { pattern, shapes, contents }),
            None => Err(FileError::Damaged("its length does not suit its pattern".into())),
        }
    }
}

/// What searches need; not part of the stable API.
#[doc(hidden)]
impl Table {
    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    /// Every row, unless the table reads its file on demand.
    pub fn whole(&self) -> Option<&[u8]> {
        match &self.contents {
            Contents::Whole(payload) => Some(payload),
            Contents::OnDemand(_) => None,
        }
    }

    /// A byte of the rows. After a failed read it is arbitrary, and [`fault`](Self::fault) says so.
    #[inline]
    pub fn byte(&self, index: usize) -> &u8 {
        match &self.contents {
            Contents::Whole(payload) => &payload[index],
            Contents::OnDemand(pages) => pages.byte(index),
        }
    }

    /// The first read that failed. Nothing derived from the table may be trusted before asking this.
    pub fn fault(&self) -> Option<&FileError> {
        match &self.contents {
            Contents::Whole(_) => None,
            Contents::OnDemand(pages) => pages.fault(),
        }
    }

    /// Of a table that is read on demand, how many pages have been read and how many there are.
    pub fn pages_read(&self) -> Option<(usize, usize)> {
        match &self.contents {
            Contents::Whole(_) => None,
            Contents::OnDemand(pages) => Some(pages.counts()),
        }
    }

    /// The same table, read whole on the current rayon pool.
    pub fn read_whole(&self) -> Result<Table, FileError> {
        let payload = match &self.contents {
            Contents::Whole(payload) => Buffer::copy_of(payload),
            Contents::OnDemand(pages) => pages.reader().read_all()?,
        };
        Ok(Table::from_parts(self.pattern, self.shapes.clone(), payload))
    }

    /// A placement's distance modulo 4.
    #[inline]
    pub fn residue(&self, placement: &Placement) -> usize {
        let row = self.shapes.number(placement.occupied, placement.blank) * self.pattern.row_bytes();
        let rank = placement.rank();
        let bit = usize::from(self.byte(row + rank / 8) >> (rank % 8) & 1);
        2 * bit + self.shapes.grid.parity(placement.occupied ^ self.pattern.mask())
    }

    /// A placement's distance, by walking downhill.
    pub fn walk(&self, mut placement: Placement) -> Option<usize> {
        let (grid, size, homes) =
            (&self.shapes.grid, self.pattern.size(), self.pattern.homes().collect::<Vec<_>>());
        let mut residue = self.residue(&placement);
        for distance in 0..LONGEST_WALK {
            let region = grid.region(placement.occupied, placement.blank);
            let home =
                placement.occupied == self.pattern.mask() && region >> self.pattern.blank().index() & 1 == 1;
            if home && placement.rank() == 0 {
                return Some(distance);
            }
            residue = (residue + 3) % 4;
            let slides = grid.slides(placement.occupied, region);
            // Most descents take a tile towards its home, and trying those first saves cache misses.
            let homewards = |&(from, to): &(usize, usize)| {
                let home = homes[usize::from(placement.order[count_before(placement.occupied, from)])];
                size.distance(Cell::new(to as u16), home) < size.distance(Cell::new(from as u16), home)
            };
            let slides = slides.clone().filter(homewards).chain(slides.filter(|slide| !homewards(slide)));
            placement = slides
                .map(|(from, to)| placement.after(from, to))
                .find(|next| self.residue(next) == residue)?;
        }
        None
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}
