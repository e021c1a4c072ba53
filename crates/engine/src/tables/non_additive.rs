//! The tables of a goal that many boards meet, as tiers for the policy.
//!
//! A tier's tables each see as many groups of tiles as fit, taken from another side of the goal. The last tier is
//! the first whose one table sees them all, and so is exact.

use std::sync::Arc;

use taquin_pdb::FileError;
use taquin_pdb::internal::{Buffer, Contents, Interrupted, Monitor, Padded, Reader, Subject};
use taquin_pdb::non_additive::{Abstraction, Colour, MAX_CELLS, MAX_COLOURS, NonAdditiveTable, build};
use taquin_state::{Cell, Metric};

use super::spec::{Cost, READ_SECONDS_PER_BYTE, Set, TableSpec};
use super::tier::Tier;
use crate::colouring::{Colouring, Group};

pub(crate) const MAX_TABLES: usize = 4;

pub(super) const NODE_SECONDS: f64 = 60e-9;
const BUILD_SECONDS_PER_PLACEMENT_AND_CELL: f64 = 25e-9;
const SPEEDUP: f64 = 10.0;
/// The most bytes of one table in each tier, and of a whole tier.
const TABLE_BYTES: [u64; 4] = [24_000, 200_000, 3_000_000, 60_000_000];
const TIER_BYTES: u64 = 200_000_000;
const SAVE_FROM_BYTES: u64 = 500_000;

impl TableSpec for Abstraction {
    type Table = NonAdditiveTable;

    const READS_ON_DEMAND: bool = true;
    const PAUSES: bool = true;

    fn subject(&self) -> Subject {
        Subject::Named(self.name())
    }

    fn cost(&self) -> Cost {
        let moves = if self.metric == Metric::Multi { 2.0 } else { 1.0 };
        let work = self.placements() as f64 * self.size.cells() as f64 * moves;
        Cost {
            bytes: self.bytes(),
            read_bytes: self.bytes(),
            build_bytes: self.build_bytes(),
            read_seconds: self.bytes() as f64 * READ_SECONDS_PER_BYTE,
            build_seconds: work * BUILD_SECONDS_PER_PLACEMENT_AND_CELL,
        }
    }

    async fn build(&self, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
        build(self, monitor).await
    }

    fn decode(&self, payload: Buffer) -> Result<NonAdditiveTable, FileError> {
        NonAdditiveTable::new(self.clone(), Contents::Whole(payload))
    }

    fn decode_in_place(&self, padded: Padded) -> Result<NonAdditiveTable, FileError> {
        NonAdditiveTable::new(self.clone(), Contents::InPlace(padded))
    }

    fn open_on_demand(&self, file: Reader) -> Result<NonAdditiveTable, FileError> {
        NonAdditiveTable::new(self.clone(), Contents::on_demand(file)?)
    }

    fn pages_read(table: &NonAdditiveTable) -> Option<(usize, usize)> {
        table.contents.pages_read()
    }

    fn fault(table: &NonAdditiveTable) -> Option<&FileError> {
        table.contents.fault()
    }
}

/// An abstraction, and the group of the goal that each of its colours stands for.
pub(crate) struct View {
    abstraction: Abstraction,
    groups: Vec<usize>,
}

/// Tables whose greatest value counts, each with the groups that it sees.
pub(crate) struct NonAdditiveSet(pub Vec<(Arc<NonAdditiveTable>, Vec<usize>)>);

impl NonAdditiveSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Set for NonAdditiveSet {
    type Spec = Abstraction;
    type Recipe = Vec<View>;

    fn tables(views: &Vec<View>) -> Vec<Abstraction> {
        views.iter().map(|view| view.abstraction.clone()).collect()
    }

    fn name(views: &Vec<View>) -> String {
        let Some(View { abstraction: Abstraction { size, colours, .. }, .. }) = views.first() else {
            return "no tables".to_owned();
        };
        let tiles: usize = colours.iter().map(|colour| colour.tiles).sum();
        format!("the {tiles}-tile tables for this {size} goal")
    }

    fn assemble(views: &Vec<View>, tables: Vec<Arc<NonAdditiveTable>>) -> Self {
        NonAdditiveSet(tables.into_iter().zip(views.iter().map(|view| view.groups.clone())).collect())
    }
}

pub(super) fn tiers(goal: &Colouring, metric: Metric) -> Vec<Tier<NonAdditiveSet>> {
    let mut tiers: Vec<Tier<NonAdditiveSet>> = Vec::new();
    for most_bytes in TABLE_BYTES.into_iter().filter(|_| goal.size.cells() <= MAX_CELLS) {
        let mut views: Vec<View> = Vec::new();
        for view in orders(goal).map(|order| view(goal, metric, &order, most_bytes)) {
            let bytes: u64 = views.iter().chain([&view]).map(|view| view.abstraction.bytes()).sum();
            let is_new = views.iter().all(|other| other.groups != view.groups);
            if is_new && bytes <= TIER_BYTES && (!view.groups.is_empty() || goal.groups.is_empty()) {
                views.push(view);
            }
        }
        let tables = NonAdditiveSet::tables(&views);
        if !views.is_empty()
            && tiers.last().is_none_or(|lower| NonAdditiveSet::tables(&lower.recipe) != tables)
        {
            // The first tier is built without question, so it is empty if no group fits a tiny table.
            if tiers.is_empty() && most_bytes > TABLE_BYTES[0] {
                tiers.push(Tier::new(Vec::new(), SPEEDUP, SAVE_FROM_BYTES));
            }
            tiers.push(Tier::new(views, SPEEDUP, SAVE_FROM_BYTES));
        }
    }
    tiers
}

/// The groups by their first homes: from the top, the left, the right and the bottom. Tiles that end side by side
/// hinder each other most, so a table should see them together.
fn orders(goal: &Colouring) -> [Vec<usize>; MAX_TABLES] {
    let (rows, cols) = (goal.size.rows(), goal.size.cols());
    std::array::from_fn(|side| {
        let mut order: Vec<usize> = (0..goal.groups.len()).collect();
        order.sort_by_cached_key(|&group| {
            let home = goal.groups[group].homes[0];
            let (row, col) = (home / cols, home % cols);
            [home, col * rows + row, (cols - 1 - col) * rows + row, rows * cols - home][side]
        });
        order
    })
}

/// Takes each group, in this order, that still fits.
fn view(goal: &Colouring, metric: Metric, order: &[usize], most_bytes: u64) -> View {
    let mut groups = Vec::new();
    for &group in order {
        groups.push(group);
        if groups.len() > MAX_COLOURS || abstraction(goal, metric, &groups).bytes() > most_bytes {
            groups.pop();
        }
    }
    groups.sort_unstable();
    View { abstraction: abstraction(goal, metric, &groups), groups }
}

fn abstraction(goal: &Colouring, metric: Metric, groups: &[usize]) -> Abstraction {
    let colour = |Group { homes, tiles, .. }: &Group| Colour {
        homes: homes.iter().map(|cell| 1 << cell).sum(),
        tiles: *tiles,
    };
    let free = goal.wanted.iter().enumerate().filter(|(_, wanted)| wanted.is_none());
    Abstraction {
        size: goal.size,
        metric,
        colours: groups.iter().map(|&group| colour(&goal.groups[group])).collect(),
        free: free.map(|(cell, _)| 1 << cell).sum(),
        blank: goal.blank_home.map(|cell| Cell::new(cell as u16)),
    }
}
