//! Where the entries of some whole tables lie in memory, in numbers that fit a vector's lanes.

use std::sync::Arc;

use taquin_pdb::Table;
use taquin_pdb::internal::{Buffer, FACTORIAL, QuickIndex};

use crate::simd::{Backend, Vector};

/// A vector can look up among half as many in one step.
const MAX_TABLES: usize = 32;
/// A board of up to 16 cells is tiled by this many dominoes.
pub(crate) const DOMINOES: usize = 8;

/// A number for each table.
#[derive(Default)]
pub(crate) struct PerTable {
    halves: [[u32; MAX_TABLES / 2]; 2],
    /// Whether the second half is not just the first again.
    is_long: bool,
}

impl PerTable {
    /// `None` if they are too many.
    fn new(numbers: &[u32]) -> Option<Self> {
        let mut all = PerTable::default();
        all.halves.as_flattened_mut().get_mut(..numbers.len())?.copy_from_slice(numbers);
        all.is_long = numbers.iter().skip(MAX_TABLES / 2).zip(numbers).any(|(later, early)| later != early);
        Some(all)
    }

    #[inline(always)]
    pub fn look_up<B: Backend>(&self, table: Vector<B>) -> Vector<B> {
        let first = table.look_up_16(&self.halves[0]);
        if self.is_long { table.has(16).select(table.look_up_16(&self.halves[1]), first) } else { first }
    }
}

/// Every address here has its provenance exposed, and stays valid as long as the tables.
pub(crate) struct Addresses {
    /// The lowest address of any table.
    pub origin: usize,
    /// For each table, the 32-bit words from `origin` to it, and its number of shapes.
    pub starts: PerTable,
    pub shapes: PerTable,
    pub index: ShapeIndex,
}

/// The way from a set of cells and the blank to their shape.
#[allow(clippy::large_enum_variant, reason = "a layout has one")]
pub(crate) enum ShapeIndex {
    Direct(DirectIndex),
    Ranked(RankedIndex),
}

/// For up to 16 cells: one load.
pub(crate) struct DirectIndex {
    /// Each cell's domino.
    pub dominoes: [u32; 16],
    /// A `u16` for each set and each domino that may hold the blank.
    pub shapes: Buffer,
}

/// For more cells: the tables' own [`QuickIndex`]es, joined.
pub(crate) struct RankedIndex {
    /// Where in `high` each table's index starts.
    pub starts: PerTable,
    /// For each index and the high bits of a set, the address of the first such set's word.
    pub high: Vec<usize>,
    pub low: &'static [u16; 1 << QuickIndex::LOW_BITS],
    /// Where in a set's word each cell's region is.
    pub shifts: [u8; 32],
}

impl Addresses {
    /// `None` unless the tables are few, whole and quickly indexed, and all their numbers fit a lane.
    pub fn new(tables: &[Arc<Table>], is_small: bool) -> Option<Self> {
        let entries: Vec<_> = tables.iter().map(|table| table.words()).collect::<Option<_>>()?;
        let origin = entries.iter().map(|words| words.as_ptr().expose_provenance()).min()?;
        let (mut starts, mut shapes) = (Vec::new(), Vec::new());
        for (table, words) in tables.iter().zip(entries) {
            let bytes = Some(words.as_ptr().addr() - origin).filter(|bytes| bytes % 4 == 0)?;
            u32::try_from(bytes / 4 + words.len()).ok()?;
            u32::try_from(table.shapes().count() as u64 * FACTORIAL[tiles(table)] as u64).ok()?;
            starts.push((bytes / 4) as u32);
            shapes.push(table.shapes().count() as u32);
        }
        let (starts, shapes) = (PerTable::new(&starts)?, PerTable::new(&shapes)?);
        let index = if is_small {
            ShapeIndex::Direct(DirectIndex::new(tables)?)
        } else {
            ShapeIndex::Ranked(RankedIndex::new(tables)?)
        };
        Some(Addresses { origin, starts, shapes, index })
    }
}

fn tiles(table: &Table) -> usize {
    table.pattern().tile_count()
}

impl DirectIndex {
    fn new(tables: &[Arc<Table>]) -> Option<Self> {
        let mut by_tiles = [None; 2 * DOMINOES + 1];
        for table in tables {
            u16::try_from(table.shapes().count()).ok()?;
            by_tiles[tiles(table)] = Some(table.shapes().quick()?);
        }
        let mut shapes = Buffer::for_look_ups((2 * DOMINOES) << tables[0].pattern().size().cells()).ok()?;
        for (set, shapes) in shapes.as_chunks_mut().0.as_chunks_mut::<DOMINOES>().0.iter_mut().enumerate() {
            if let Some(index) = by_tiles[set.count_ones() as usize] {
                let word = index.word(set);
                let shape = |domino| QuickIndex::decode(word, QuickIndex::shift(domino)) as u16;
                *shapes = std::array::from_fn(|domino| shape(domino).to_ne_bytes());
            }
        }
        let index = tables[0].shapes().quick()?;
        Some(DirectIndex { dominoes: std::array::from_fn(|cell| index.dominoes[cell].into()), shapes })
    }
}

impl RankedIndex {
    fn new(tables: &[Arc<Table>]) -> Option<Self> {
        let (mut starts, mut high) = (vec![0; tables.len()], Vec::new());
        for (number, table) in tables.iter().enumerate() {
            if let Some(alike) = tables[..number].iter().position(|other| tiles(other) == tiles(table)) {
                starts[number] = starts[alike];
                continue;
            }
            let index = table.shapes().quick()?;
            let words = index.words().as_ptr().expose_provenance();
            starts[number] = high.len() as u32;
            high.extend(index.high.iter().map(|&rank| words + size_of::<u64>() * rank as usize));
            u16::try_from(high.len() - 1).ok()?;
        }
        let index = tables[0].shapes().quick()?;
        let shift =
            |cell: usize| index.dominoes.get(cell).map_or(0, |&domino| QuickIndex::shift(domino.into()));
        Some(RankedIndex {
            starts: PerTable::new(&starts)?,
            high,
            low: index.low,
            shifts: std::array::from_fn(shift),
        })
    }
}
