//! A pattern's distances, at one bit an entry.
//!
//! Each slide of a pattern tile changes its distance by exactly one, and the occupied cells give
//! the distance's lowest bit. With bit 1 stored, a neighbour's distance follows from one's own, and
//! one's own from walking downhill to the goal.
//!
//! An entry's place is its order's rank times the number of shapes, plus its shape. Most slides keep
//! the order and lead to a shape nearby, so they find their entry in the same cache line.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use taquin_state::Cell;

use super::masks::{between, cells_of};
use super::order::{self, Order};
use super::shapes::Shapes;
use super::{builder, migrate};
use crate::monitor::Unmonitored;
use crate::pauses::{Pauses, complete};
use crate::storage::buffer::Buffer;
use crate::storage::contents::Contents;
use crate::storage::export::Padded;
use crate::storage::format::{self, Header, PAGE_BYTES, Subject};
use crate::storage::reader::Reader;
use crate::{FileError, Pattern, parallel};

/// No true distance comes near this, so a walk that does is going round in circles.
const LONGEST_WALK: usize = 4096;

/// The distances of one [`Pattern`].
pub struct Table {
    pattern: Pattern,
    shapes: Arc<Shapes>,
    contents: Contents,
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
    pub fn new(cells: impl Iterator<Item = usize>, blank: usize) -> Self {
        let (mut occupied, mut labels) = (0, [0; Pattern::MAX_CELLS]);
        for (label, cell) in cells.enumerate() {
            occupied |= 1 << cell;
            labels[cell] = label as u8;
        }
        let mut order = Order::default();
        order.iter_mut().zip(cells_of(occupied)).for_each(|(label, cell)| *label = labels[cell]);
        Placement { occupied, order, blank }
    }

    pub fn occupied(&self) -> u64 {
        self.occupied
    }

    pub fn blank(&self) -> usize {
        self.blank
    }

    pub fn rank(&self) -> usize {
        order::rank(&self.order[..self.occupied.count_ones() as usize])
    }
}

impl Table {
    /// Builds a pattern's table on the current rayon pool. Look at [`Pattern::build_bytes`] first.
    pub fn build(pattern: Pattern) -> Table {
        let shapes = Shapes::shared(pattern.size(), pattern.tile_count());
        let payload = parallel::on_pool(|| complete(builder::build(pattern, &Unmonitored)));
        let payload = payload.expect("the table does not fit in memory");
        Table { pattern, shapes, contents: Contents::Whole(payload) }
    }

    /// Reads a table from the bytes of its file, and checks all of them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Table, FileError> {
        let (header, payload) = format::read_bytes(bytes)?;
        let Subject::Table(pattern) = header.subject else {
            return Err(FileError::WrongContents(header.subject.to_string()));
        };
        if !header.is_outdated() {
            return Table::from_payload(pattern, Buffer::copy_of(payload)?);
        }
        let converted = convert(pattern, &header, |page, bytes| {
            bytes.copy_from_slice(&payload[page * PAGE_BYTES..][..bytes.len()]);
            Ok(())
        })?;
        Table::from_payload(pattern, converted)
    }

    /// Writes the table's file.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        let mut write = |payload: &[u8]| format::write(&Subject::Table(self.pattern), payload, &mut writer);
        match &self.contents {
            Contents::Whole(payload) => write(payload),
            Contents::InPlace(padded) => write(padded.payload()),
            Contents::OnDemand(pages) => {
                write(&complete(pages.reader().read_all(Pauses::NEVER)).map_err(io::Error::other)?)
            }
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
}

/// A file's whole payload in today's format. Reads in parallel when called on a rayon pool.
#[doc(hidden)]
pub async fn read_payload(file: &Reader, pauses: &Pauses) -> Result<Buffer, FileError> {
    match *file.subject() {
        Subject::Table(pattern) if file.is_outdated() => {
            convert(pattern, file.header(), |page, bytes| file.read_pages(page, bytes))
        }
        _ => file.read_all(pauses).await,
    }
}

fn convert(
    pattern: Pattern,
    header: &Header,
    read_pages: impl Fn(usize, &mut [u8]) -> Result<(), FileError>,
) -> Result<Buffer, FileError> {
    let shapes = checked_shapes(pattern, header.payload_bytes, header.is_outdated())?;
    migrate::convert(pattern, &shapes, read_pages)
}

/// Memory safety rests on this check of the length, and on nothing else in a file.
fn checked_shapes(pattern: Pattern, bytes: usize, is_outdated: bool) -> Result<Arc<Shapes>, FileError> {
    // The cheap test comes first, so that a header cannot ask for an enormous numbering.
    if pattern.sets() * pattern.orders() as f64 <= 8.0 * bytes as f64 {
        let shapes = Shapes::shared(pattern.size(), pattern.tile_count());
        let expected = if is_outdated {
            shapes.count() * pattern.row_bytes()
        } else {
            pattern.payload_bytes(shapes.count())
        };
        if bytes == expected {
            return Ok(shapes);
        }
    }
    Err(FileError::Damaged("its length does not suit its pattern".into()))
}

/// What searches need; not part of the stable API.
#[doc(hidden)]
impl Table {
    pub fn from_payload(pattern: Pattern, payload: Buffer) -> Result<Table, FileError> {
        let shapes = checked_shapes(pattern, payload.len(), false)?;
        Ok(Table { pattern, shapes, contents: Contents::Whole(payload) })
    }

    pub fn in_place(pattern: Pattern, padded: Padded) -> Result<Table, FileError> {
        let shapes = checked_shapes(pattern, padded.payload().len(), false)?;
        Ok(Table { pattern, shapes, contents: Contents::InPlace(padded) })
    }

    /// Checks that a file in any format is as long as its pattern needs.
    pub fn check_length(pattern: Pattern, file: &Reader) -> Result<(), FileError> {
        checked_shapes(pattern, file.payload_bytes(), file.is_outdated()).map(drop)
    }

    /// A table that reads each page of a file in today's format when it is first needed.
    pub fn on_demand(pattern: Pattern, file: Reader) -> Result<Table, FileError> {
        let shapes = checked_shapes(pattern, file.payload_bytes(), false)?;
        Ok(Table { pattern, shapes, contents: Contents::on_demand(file)? })
    }

    pub fn shapes(&self) -> &Shapes {
        &self.shapes
    }

    /// All entries as little-endian words, unless the table reads its file on demand.
    pub fn words(&self) -> Option<&[[u8; 4]]> {
        match &self.contents {
            Contents::Whole(payload) => Some(payload.words()),
            Contents::InPlace(padded) => Some(padded.words()),
            Contents::OnDemand(_) => None,
        }
    }

    /// The first read that failed. Nothing derived from the table may be trusted before asking this.
    pub fn fault(&self) -> Option<&FileError> {
        self.contents.fault()
    }

    /// Of a table that is read on demand, how many pages have been read and how many there are.
    pub fn pages_read(&self) -> Option<(usize, usize)> {
        self.contents.pages_read()
    }

    /// Bit 1 of a distance. After a failed read it is arbitrary, and [`fault`](Self::fault) says so.
    #[inline]
    pub fn entry(&self, rank: usize, occupied: u64, blank: usize) -> usize {
        let entry = rank as u64 * self.shapes.count() as u64 + self.shapes.number(occupied, blank) as u64;
        usize::from(self.contents.byte((entry / 8) as usize) >> (entry % 8) & 1)
    }

    /// A placement's distance modulo 4.
    #[inline]
    pub fn residue(&self, placement: &Placement) -> usize {
        2 * self.entry(placement.rank(), placement.occupied, placement.blank)
            + self.shapes.masks.parity(placement.occupied ^ self.pattern.mask())
    }

    /// A placement's distance, by walking downhill.
    pub fn walk(&self, placement: Placement) -> Option<usize> {
        let (masks, homes, mut residue) = (&self.shapes.masks, self.pattern.mask(), self.residue(&placement));
        let (mut rank, Placement { mut occupied, mut blank, order }) = (placement.rank(), placement);
        let mut labels = [0; Pattern::MAX_CELLS];
        cells_of(occupied).zip(order).for_each(|(cell, label)| labels[cell] = label);
        'walk: for distance in 0..LONGEST_WALK {
            let region = masks.region(occupied, blank);
            if occupied == homes && region >> self.pattern.blank().index() & 1 == 1 && rank == 0 {
                return Some(distance);
            }
            residue = (residue + 3) % 4;
            for (movers, stride) in masks.movers(occupied, region) {
                for from in cells_of(movers) {
                    let (to, label) = (from.wrapping_add_signed(stride), labels[from]);
                    let passed = cells_of(occupied & between(from, to)).map(|cell| labels[cell]);
                    let change: isize = passed.map(|other| order::passing(label, other)).sum();
                    let next =
                        (rank.wrapping_add_signed(change * stride.signum()), occupied ^ 1 << from ^ 1 << to);
                    if self.entry(next.0, next.1, from) == residue >> 1 {
                        ((rank, occupied), blank, labels[to]) = (next, from, label);
                        continue 'walk;
                    }
                }
            }
            break;
        }
        None
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}
