//! Multi-tile pattern databases, as tiers for the policy. Each tier has one more colour.
//!
//! One table cuts the goal into bands along the rows, and the other into bands along the columns, so
//! that each sees what the other hides. Any choice is correct; a good one only makes the search smaller.

use std::sync::Arc;

use taquin_pdb::FileError;
use taquin_pdb::internal::{Buffer, Interrupted, Monitor, Subject};
use taquin_pdb::multi_tile::{Abstraction, LineAutomaton, Lines, MultiTileTable, build, scratch_bytes};
use taquin_state::{Cell, Size};

use super::spec::{Cost, READ_SECONDS_PER_BYTE, Set, TableSpec};
use super::tier::Tier;

/// The most cells for which there are multi-tile tables.
pub(crate) const MULTI_TILE_MAX_CELLS: usize = 16;
pub(crate) const TABLES_PER_ORIENTATION: usize = 2;

/// For each vertex that is expanded.
pub(super) const NODE_SECONDS: f64 = 80e-9;
const BUILD_SECONDS_PER_BOARD: f64 = 5e-9;
const SPEEDUP: f64 = 10.0;
/// A string has three bits for a tile, and no colour 0.
const MOST_COLOURS: usize = 7;
/// No tier is larger.
const MOST_BYTES: u64 = 800 << 20;
/// A larger tier is built ahead of time only as part of the strong set.
pub(super) const DEFAULT_BYTES: u64 = 256 << 20;
/// A smaller table is built faster than it is read.
const SAVE_FROM_BYTES: u64 = 1 << 20;

/// For 4x4 with the blank's home in the top row, in four and in five colours. Diagonal bands differ most
/// from their mirror image, and in four colours took about half the vertices of columns.
const DIAGONAL: [[&str; TABLES_PER_ORIENTATION]; 2] =
    [["111/1222/2333/3444", "112/1123/1234/2344"], ["111/1222/2334/3455", "112/1123/1245/3345"]];

impl TableSpec for Abstraction {
    type Table = MultiTileTable;

    const PAUSES: bool = true;

    fn subject(&self) -> Subject {
        Subject::Named(self.name())
    }

    fn cost(&self) -> Cost {
        Cost {
            bytes: self.bytes(),
            read_bytes: self.bytes(),
            build_bytes: self.bytes() + scratch_bytes(self),
            read_seconds: self.bytes() as f64 * READ_SECONDS_PER_BYTE,
            build_seconds: self.boards() as f64 * BUILD_SECONDS_PER_BOARD,
        }
    }

    async fn build(&self, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
        build(self, monitor).await
    }

    fn decode(&self, payload: Buffer) -> Result<MultiTileTable, FileError> {
        MultiTileTable::new(self.clone(), payload)
    }
}

/// What a search needs for one direction of the last slide, with the board turned so that it is along a row.
pub(crate) struct OrientedTables {
    pub tables: [Arc<MultiTileTable>; TABLES_PER_ORIENTATION],
    pub automaton: Arc<LineAutomaton>,
}

/// The tables for a last slide along the goal's row, and along its column.
pub(crate) struct MultiTileSet([OrientedTables; 2]);

impl MultiTileSet {
    /// Those for the goal turned to these lines, with the blank's home in this row of the upper half.
    pub fn oriented(&self, lines: Lines, home_row: usize) -> &OrientedTables {
        let first = &self.0[0].tables[0].abstraction;
        &self.0[usize::from((first.lines, first.home_row) != (lines, home_row))]
    }
}

pub(crate) struct Abstractions([[Abstraction; TABLES_PER_ORIENTATION]; 2]);

impl Abstractions {
    /// The sequences that the automaton learns from: more where the searches are long enough to gain.
    fn automaton_budget(&self) -> usize {
        (self.0[0][0].boards() / 4000).min(200_000) as usize
    }
}

impl Set for MultiTileSet {
    type Spec = Abstraction;
    type Recipe = Abstractions;

    /// Each once: on a square board the two orientations often share theirs.
    fn tables(recipe: &Abstractions) -> Vec<Abstraction> {
        let mut distinct = Vec::new();
        for abstraction in recipe.0.as_flattened() {
            if !distinct.contains(abstraction) {
                distinct.push(abstraction.clone());
            }
        }
        distinct
    }

    fn name(recipe: &Abstractions) -> String {
        let Abstraction { lines, colours, .. } = &recipe.0[0][0];
        let colours = colours.iter().max().unwrap_or(&0);
        format!("the {colours}-colour multi-tile tables for {}x{}", lines.rows, lines.cols)
    }

    fn assembly_bytes(recipe: &Abstractions) -> u64 {
        LineAutomaton::peak_bytes(recipe.automaton_budget())
    }

    fn assemble(recipe: &Abstractions, tables: Vec<Arc<MultiTileTable>>) -> Self {
        let table = |abstraction: &Abstraction| {
            tables.iter().find(|table| table.abstraction == *abstraction).expect("each was loaded").clone()
        };
        let learn = |lines| Arc::new(LineAutomaton::new(lines, recipe.automaton_budget()));
        let first_lines = recipe.0[0][0].lines;
        let first = learn(first_lines);
        MultiTileSet(recipe.0.each_ref().map(|abstractions| OrientedTables {
            tables: abstractions.each_ref().map(table),
            automaton: if abstractions[0].lines == first_lines {
                first.clone()
            } else {
                learn(abstractions[0].lines)
            },
        }))
    }
}

/// `home` is in the upper left quarter, as in every canonical frame.
pub(super) fn tiers(size: Size, home: Cell) -> Vec<Tier<MultiTileSet>> {
    let (rows, cols) = (size.rows(), size.cols());
    let (row, col) = size.row_col(home);
    let tier = |colours| {
        let along_row = abstractions(Lines { rows, cols }, row, colours);
        let along_column = abstractions(Lines { rows: cols, cols: rows }, col, colours);
        Tier::new(Abstractions([along_row, along_column]), SPEEDUP, SAVE_FROM_BYTES)
    };
    (2..=MOST_COLOURS.min(size.cells() - 1)).map(tier).take_while(|tier| tier.bytes() <= MOST_BYTES).collect()
}

fn abstractions(lines: Lines, home_row: usize, colours: usize) -> [Abstraction; TABLES_PER_ORIENTATION] {
    let tiles = lines.rows * lines.cols - 1;
    let coloured = if lines == (Lines { rows: 4, cols: 4 }) && home_row == 0 && matches!(colours, 4 | 5) {
        DIAGONAL[colours - 4].map(|rows| rows.bytes().filter(u8::is_ascii_digit).map(|c| c - b'0').collect())
    } else {
        let band = |place: usize| (place * colours / tiles + 1) as u8;
        // From the right, so that the short band is not at the same end in both tables.
        let mut by_columns: Vec<usize> = (0..tiles).collect();
        by_columns
            .sort_by_cached_key(|&tile| (tile + usize::from(tile >= home_row * lines.cols)) % lines.cols);
        let mut columns = vec![0; tiles];
        by_columns.iter().rev().enumerate().for_each(|(place, &tile)| columns[tile] = band(place));
        [(0..tiles).map(band).collect(), columns]
    };
    coloured.map(|colours| Abstraction { lines, home_row, colours })
}
