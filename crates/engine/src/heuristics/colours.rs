//! Estimates for a goal that many boards meet.
//!
//! The Manhattan distance becomes a count of crossings. Where the cells on one side of a line between two rows ask
//! for more tiles of a colour than lie there, that many must cross it; likewise for columns. For a tile that is
//! like no other this is its distance from home. A move crosses one line, so the sum changes by at most 1.

use taquin_pdb::non_additive::{NonAdditiveTable, Placement};
use taquin_state::{Metric, State};

use super::estimate::Estimate;
use super::slides::slides_for;
use crate::colouring::{Colouring, Group};
use crate::geometry::Geometry;
use crate::tables::{MAX_TABLES, NonAdditiveSet};

/// A stage places at most so many tiles at a time.
const CARRIED: usize = 2;

/// The counted cells that hold another tile than they ask for.
pub(crate) struct WrongCells<'a>(pub &'a Colouring);

impl Estimate for WrongCells<'_> {
    type Memo = u32;

    fn start(&self, state: &impl State) -> u32 {
        let wrong =
            |group: &Group| group.homes.iter().filter(|&&cell| state.get(cell) != group.colour).count();
        self.0.groups.iter().map(wrong).sum::<usize>() as u32
    }

    fn advance(&self, before: u32, after: &impl State, from: usize, to: usize) -> u32 {
        let is_home = |cell: usize| u32::from(self.0.wanted[cell] == Some(after.get(to)));
        before + is_home(from) - is_home(to)
    }

    fn value(memo: u32) -> u32 {
        memo
    }
}

/// The greatest of the crossings' bound and some tables' distances.
pub(crate) struct ColourEstimate<'a> {
    geometry: &'a Geometry,
    goal: &'a Colouring,
    metric: Metric,
    views: Vec<View<'a>>,
    carries: bool,
}

struct View<'a> {
    table: &'a NonAdditiveTable,
    /// For each colour of the board, the table's.
    colours: Vec<Option<u8>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Memo {
    value: u32,
    /// Of lines between rows, and between columns.
    crossings: [u32; 2],
    ranks: [u32; MAX_TABLES],
    distances: [u16; MAX_TABLES],
    /// The cell and the home of the tiles that the blank is taken to carry.
    carried: [[u16; 2]; CARRIED],
}

impl<'a> ColourEstimate<'a> {
    pub fn new(
        geometry: &'a Geometry,
        goal: &'a Colouring,
        metric: Metric,
        tables: Option<&'a NonAdditiveSet>,
    ) -> Self {
        let view = |(table, groups): &'a (_, Vec<usize>)| {
            let mut colours = vec![None; geometry.cells()];
            for (own, &group) in groups.iter().enumerate() {
                colours[usize::from(goal.groups[group].colour)] = Some(own as u8);
            }
            View { table: std::sync::Arc::as_ref(table), colours }
        };
        ColourEstimate {
            geometry,
            goal,
            metric,
            views: tables.iter().flat_map(|set| &set.0).map(view).collect(),
            carries: false,
        }
    }

    /// Also counts the blank's ways round the tiles that are farthest from home. That is admissible, but not consistent.
    pub fn carrying(self, carries: bool) -> Self {
        ColourEstimate { carries, ..self }
    }

    fn farthest_tiles(&self, state: &impl State) -> [[u16; 2]; CARRIED] {
        let mut farthest = [[0; 2]; CARRIED];
        let distance = |[cell, home]: [u16; 2]| self.geometry.distance(cell.into(), home.into());
        for cell in 0..self.geometry.cells() {
            let group = self.goal.group_of(state.get(cell)).map(|group| &self.goal.groups[group]);
            if let Some(group) = group.filter(|group| group.tiles == 1) {
                let mut tile = [cell as u16, group.homes[0] as u16];
                for kept in &mut farthest {
                    if distance(tile) > distance(*kept) {
                        std::mem::swap(&mut tile, kept);
                    }
                }
            }
        }
        farthest
    }

    /// The blank walks to the tile. After its first step, each takes three moves round a corner, and five or four slides
    /// straight on.
    #[inline]
    fn carry(&self, blank: usize, [cell, home]: [u16; 2]) -> u32 {
        let (cell, home) = (usize::from(cell), usize::from(home));
        let [rows, cols] =
            [0, 1].map(|axis| self.geometry.line(axis, cell).abs_diff(self.geometry.line(axis, home)) as u32);
        let Some(later) = (rows + cols).checked_sub(1) else { return 0 };
        let turns = later.min(2 * rows.min(cols));
        match self.metric {
            Metric::Multi => 1 + 3 * turns + 4 * (later - turns),
            _ => self.geometry.distance(blank, cell) + 3 * turns + 5 * (later - turns),
        }
    }

    /// `None` if a table is corrupt.
    pub fn checked_start(&self, state: &impl State) -> Option<Memo> {
        let blank = self.geometry.blank(state);
        let mut memo = Memo { crossings: self.crossings(state), ..Memo::default() };
        if self.carries {
            memo.carried = self.farthest_tiles(state);
        }
        for (index, view) in self.views.iter().enumerate() {
            let placement = view.placement(state);
            memo.ranks[index] = view.table.rank(&placement);
            memo.distances[index] = view.table.distance(placement, blank)?;
        }
        Some(self.with_value(memo, blank))
    }

    fn crossings(&self, state: &impl State) -> [u32; 2] {
        let mut cells = vec![Vec::new(); self.goal.groups.len()];
        for cell in 0..self.geometry.cells() {
            self.goal.group_of(state.get(cell)).into_iter().for_each(|group| cells[group].push(cell));
        }
        [0, 1].map(|axis| {
            let of_group = |(group, cells): (&Group, &Vec<usize>)| -> u32 {
                if let ([home], [cell]) = (&group.homes[..], &cells[..]) {
                    return self.geometry.line(axis, *home).abs_diff(self.geometry.line(axis, *cell)) as u32;
                }
                let lines = 1..[self.geometry.size.rows(), self.geometry.size.cols()][axis];
                lines
                    .map(|line| {
                        self.must_cross(group, axis, line, self.before(cells.iter().copied(), axis, line))
                    })
                    .sum()
            };
            self.goal.groups.iter().zip(&cells).map(of_group).sum()
        })
    }

    /// How many of the cells lie before a row or a column.
    #[inline]
    fn before(&self, cells: impl Iterator<Item = usize>, axis: usize, line: usize) -> usize {
        cells.filter(|&cell| self.geometry.line(axis, cell) < line).count()
    }

    /// The tiles of a group that must enter or leave what lies before `line`, where there are `present` of them.
    #[inline]
    fn must_cross(&self, group: &Group, axis: usize, line: usize, present: usize) -> u32 {
        let least = self.before(group.homes.iter().copied(), axis, line);
        let most = least + group.tiles - group.homes.len();
        present.abs_diff(present.clamp(least, most)) as u32
    }

    #[inline]
    fn with_value(&self, memo: Memo, blank: usize) -> Memo {
        let mut least = match self.metric {
            Metric::Multi => slides_for(self.geometry.size, memo.crossings, 0),
            _ => memo.crossings[0] + memo.crossings[1],
        };
        if self.carries {
            least = memo.carried.into_iter().map(|tile| self.carry(blank, tile)).fold(least, u32::max);
        }
        Memo { value: memo.distances.into_iter().map(u32::from).fold(least, u32::max), ..memo }
    }
}

impl View<'_> {
    #[inline]
    fn placement(&self, state: &impl State) -> Placement {
        let mut placement = Placement::default();
        for cell in 0..self.colours.len() {
            if let Some(colour) = self.colours[usize::from(state.get(cell))] {
                placement[usize::from(colour)] |= 1 << cell;
            }
        }
        placement
    }
}

impl Estimate for ColourEstimate<'_> {
    type Memo = Memo;

    fn start(&self, state: &impl State) -> Memo {
        self.checked_start(state).expect("its tables were checked on this board")
    }

    #[inline]
    fn advance(&self, mut memo: Memo, after: &impl State, from: usize, to: usize) -> Memo {
        let colour = after.get(to);
        if let Some(group) = self.goal.group_of(colour).map(|group| &self.goal.groups[group]) {
            let axis = self.geometry.axis(from, to);
            let line = self.geometry.line(axis, from.max(to));
            let present = match group.tiles {
                1 => usize::from(to < from),
                _ => self.before(
                    (0..self.geometry.cells()).filter(|&cell| after.get(cell) == colour),
                    axis,
                    line,
                ),
            };
            let earlier = if to < from { present - 1 } else { present + 1 };
            memo.crossings[axis] += self.must_cross(group, axis, line, present);
            memo.crossings[axis] -= self.must_cross(group, axis, line, earlier);
            // A tile that has come home is followed no further.
            for [cell, _] in
                memo.carried.iter_mut().filter(|[cell, home]| usize::from(*cell) == from && cell != home)
            {
                *cell = to as u16;
            }
        }
        for (index, view) in self.views.iter().enumerate() {
            if view.colours[usize::from(colour)].is_some() {
                memo.ranks[index] = view.table.rank(&view.placement(after));
            }
            memo.distances[index] = view.table.distance_after(memo.distances[index], memo.ranks[index], from);
        }
        self.with_value(memo, from)
    }

    #[inline]
    fn value(memo: Memo) -> u32 {
        memo.value
    }

    #[inline]
    fn metric(&self) -> Metric {
        self.metric
    }
}
