//! The partitions for each size and goal class, from the cheapest to the strongest.

use taquin_kernel::Groups;
use taquin_pdb::Pattern;
use taquin_pdb::internal::cells_of;
use taquin_state::{Cell, Move, Size};

/// About how many times faster a search is with larger groups, and with more partitions of the same groups.
const LARGER_GROUPS: f64 = 10.0;
const MORE_PARTITIONS: f64 = 2.0;

/// The partitions of one tier, the most useful first.
pub(super) struct Choice {
    pub partitions: Vec<Groups>,
    /// About how many times faster a search is on it than on the one before.
    pub speedup: f64,
    /// Passes of fewer nodes gain less from its views than they lose to cache misses.
    pub min_nodes: u64,
    /// Whether no board is hard enough to repay building it, whatever a forecast says.
    pub is_for_batches: bool,
}

// A picture gives each cell its group, and the blank's home a dot.
const FIFTEEN_SMALL: &[&str] = &[".aaa/bbcc/bbcc/bbcc"];
const FIFTEEN_MEDIUM: &[&str] = &[".aaa/aaaa/bbbb/bbbc"];
const FIFTEEN_DEFAULT: &[&str] = &[".aaa/aaaa/bbbb/bbbb"];
const FIFTEEN_STRONG: &[&str] = &[".aaa/aaaa/bbbb/bbbb", ".aab/aaab/aabb/bbbb", ".aaa/baaa/bbba/bbbb"];

const TWENTY_FOUR_SMALL: &[&str] = &[".aabb/aabbb/ccdee/ccdee/cddde"];
/// The partitions of `small-compound.cat` in Robert Clausecker's 24puzzle.
const TWENTY_FOUR: &[&str] = &[
    ".aabb/aabbb/aabcc/dddcc/dddcc",
    ".abbb/aabbb/aaacc/ccccd/ddddd",
    ".abbb/aabbb/accdd/accdd/accdd",
    ".aabb/aabbb/aabcc/ccccd/ddddd",
    ".abbb/aabbb/aaacc/dddcc/dddcc",
    ".aabb/aaccb/aaccb/dddcb/dddcb",
    ".abbb/aabbb/acccd/acccd/adddd",
];
/// With those, their groups make up the library. They were taken one by one from 593 compact partitions, each for
/// cutting the most nodes with the fewest new tables, in samples of the trees of 240 random boards.
const TWENTY_FOUR_SPARE: &[&str] = &[
    ".aaaa/aabbb/bbbcc/ccccd/ddddd",
    ".aabb/aabbb/acddb/accdd/cccdd",
    ".abcc/aabbc/aadbc/addbc/dddbc",
    ".aaaa/aabbb/bbbcc/ddccc/ddddc",
    ".abbb/aabbc/aadbc/addcc/dddcc",
    ".aaaa/aabbc/bbbbc/dddcc/dddcc",
    ".aabb/aabbb/caddb/cacdd/cccdd",
    ".aabb/aaccb/acccb/acddb/ddddb",
    ".aabb/aabbc/dabbc/dadcc/dddcc",
    ".aaaa/aabbb/bbbcc/ddddc/ddccc",
    ".aabb/aabbb/aaccb/ddccc/ddddc",
    ".abbb/aaabb/aaccb/ddccc/ddddc",
    ".abbb/aaabc/aabbc/dddcc/dddcc",
    ".aaaa/aabbc/bbbbc/ddddc/ddccc",
    ".abbb/aabbb/acccc/addcc/adddd",
    ".aabb/aaaab/ccccb/ccdbb/ddddd",
    ".aabb/aabbb/caddb/caddd/ccccd",
    ".aaab/aaabb/ccccb/dddcb/dddcb",
    ".aaab/aaabb/ccccb/cddbb/cdddd",
    ".abbb/aabbb/acccc/adddc/adddc",
    ".abcc/aabbc/daabc/dadbc/dddbc",
    ".aabb/aabbc/dabbc/daccc/ddddc",
    ".abbb/aaabb/aacdb/cccdd/ccddd",
    ".aaaa/aabbb/ccddb/ccddb/ccddb",
    ".aaab/aaabb/ccddb/ccdbb/ccddd",
    ".aaaa/bbbaa/bbbcc/ddddc/ddccc",
    ".abbb/aabcb/daacb/dadcc/dddcc",
    ".abbb/aaabc/adbbc/addcc/dddcc",
    ".aaaa/bbbaa/ccbdd/ccbdd/ccbdd",
    ".aabb/aabbb/cadbd/caddd/ccccd",
    ".aabb/aabbb/aacbd/cccdd/ccddd",
    ".abbb/aaabb/aacbd/cccdd/ccddd",
    ".aaaa/aabbb/ccccb/ddccb/ddddb",
    ".aaab/aabbb/abbcc/ddddc/ddccc",
    ".aaab/aacbb/acccb/ddccb/ddddb",
    ".aaab/aaabb/cccbb/cccbd/ddddd",
    ".aabb/aaccb/accbb/accdb/ddddd",
    ".abbb/aabbb/aaccc/accdc/ddddd",
    ".aaab/aaabb/ccdbb/ccddb/ccddd",
    ".aabb/aaaab/ccdbb/ccdbd/ccddd",
    ".abbb/aabbc/addbc/adddc/adccc",
];
const TWENTY_FOUR_CENTRE: &[&str] = &["aaabb/aaabb/dd.bb/ddccc/ddccc"];

pub(super) fn choices(size: Size, home: Cell) -> Vec<Choice> {
    let drawn = |pictures: &[&str], speedup| Choice {
        partitions: pictures.iter().map(|picture| groups(picture)).collect(),
        speedup,
        min_nodes: 0,
        is_for_batches: false,
    };
    let cut = |largest, count, speedup| Choice {
        partitions: cuts(size, home, largest, count),
        speedup,
        min_nodes: 0,
        is_for_batches: false,
    };
    let larger = |largest| cut(largest, 2, LARGER_GROUPS);
    let strong = |largest| Choice { min_nodes: 200_000, ..cut(largest, 6, MORE_PARTITIONS) };
    let mut choices = match (size.rows(), size.cols(), home.index()) {
        (4, 4, 0) => vec![
            drawn(FIFTEEN_SMALL, 10.0),
            drawn(FIFTEEN_MEDIUM, 12.0),
            drawn(FIFTEEN_DEFAULT, 3.5),
            Choice { min_nodes: 15_000_000, is_for_batches: true, ..drawn(FIFTEEN_STRONG, 1.7) },
        ],
        (5, 5, 0) => {
            vec![drawn(TWENTY_FOUR_SMALL, 10.0), drawn(&TWENTY_FOUR[..1], 10.0), drawn(TWENTY_FOUR, 3.0)]
        }
        (5, 5, 12) => vec![larger(5), drawn(TWENTY_FOUR_CENTRE, LARGER_GROUPS)],
        _ => match size.cells() {
            ..=9 => vec![cut(8, 1, LARGER_GROUPS)],
            10..=12 => vec![larger(6)],
            13..=16 => vec![larger(6), larger(8)],
            17..=21 => vec![larger(5), larger(7), strong(7)],
            22..=25 => vec![larger(5), larger(6), strong(6)],
            _ => return Vec::new(),
        },
    };
    if size.cells() > 6 {
        choices.insert(0, cut(4, 1, 1.0));
    }
    choices
}

/// The patterns that the strongest set has beyond those of its catalogue, the most useful first.
pub(super) fn spare_patterns(size: Size, home: Cell) -> Vec<Pattern> {
    if (size.rows(), size.cols(), home.index()) != (5, 5, 0) {
        return Vec::new();
    }
    let mut known: Groups = TWENTY_FOUR.iter().flat_map(|picture| groups(picture)).collect();
    let mut patterns = Vec::new();
    for members in TWENTY_FOUR_SPARE.iter().flat_map(|picture| groups(picture)) {
        if !known.contains(&members) {
            known.push(members);
            patterns.extend(Pattern::new(size, cells_of(members).map(|cell| Cell::new(cell as u16)), home));
        }
    }
    patterns
}

/// Every way to make up a set of tiles from some of the groups.
pub(super) fn covers(groups: &[u64], tiles: u64) -> Vec<Groups> {
    let Some(first) = cells_of(tiles).next() else { return vec![Vec::new()] };
    let fitting = groups.iter().filter(|&&group| group & !tiles == 0 && group >> first & 1 == 1);
    let with = |&group: &u64| {
        covers(groups, tiles ^ group).into_iter().map(move |rest| [vec![group], rest].concat())
    };
    fitting.flat_map(with).collect()
}

fn groups(picture: &str) -> Groups {
    let cells = picture.bytes().filter(|&letter| letter != b'/').enumerate();
    let group =
        |wanted| cells.clone().filter(|&(_, letter)| letter == wanted).map(|(cell, _)| 1 << cell).sum();
    (b'a'..=b'z').map(group).take_while(|&members: &u64| members != 0).collect()
}

/// Up to `count` partitions into the fewest groups of at most `largest` tiles, the most compact first.
fn cuts(size: Size, home: Cell, largest: usize, count: usize) -> Vec<Groups> {
    let tiles = size.cells() - 1;
    let groups = tiles.div_ceil(largest);
    let sizes: Vec<_> =
        (0..groups).map(|group| (group + 1) * tiles / groups - group * tiles / groups).collect();
    let mut partitions = cuts_into(size, home, &sizes);
    // A mirror image comes free with its partition, and counts as one of the `count`.
    let mirrored = size.rows() == size.cols() && home.index().is_multiple_of(size.cols() + 1);
    partitions.truncate(if mirrored && count == 2 { 1 } else { count });
    partitions
}

/// Partitions into groups of these sizes, the most compact first.
///
/// Each cuts up a walk that snakes through the board in bands. Tiles with neighbouring homes get in
/// each other's way most, so compact groups give the highest estimates.
pub(super) fn cuts_into(size: Size, home: Cell, sizes: &[usize]) -> Vec<Groups> {
    let by_rows = (1..=size.rows()).map(|band| (false, band));
    let mut partitions: Vec<Groups> = Vec::new();
    for (by_columns, band) in by_rows.chain((1..=size.cols()).map(|band| (true, band))) {
        let mut walk: Vec<Cell> = size.iter().filter(|&cell| cell != home).collect();
        walk.sort_by_cached_key(|&cell| {
            let (row, col) = size.row_col(cell);
            let (across, along) = if by_columns { (col, row) } else { (row, col) };
            let along = if across / band % 2 == 0 { along } else { size.cells() - 1 - along };
            (across / band * size.cells() + along) * band + across % band
        });
        let mut walk = walk.into_iter().map(|cell| 1 << cell.index());
        let mut groups: Groups = sizes.iter().map(|&tiles| walk.by_ref().take(tiles).sum()).collect();
        groups.sort_unstable();
        if !partitions.contains(&groups) {
            partitions.push(groups);
        }
    }
    partitions
        .sort_by_cached_key(|groups| groups.iter().map(|&members| border(size, members)).sum::<usize>());
    partitions
}

/// The sides at which a group's cells meet other cells.
fn border(size: Size, members: u64) -> usize {
    let inside = |cell: Cell| members >> cell.index() & 1 == 1;
    let around = |cell| Move::ALL.into_iter().filter_map(move |step| size.neighbour(cell, step));
    size.iter().filter(|&cell| inside(cell)).flat_map(around).filter(|&cell| !inside(cell)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_partition_covers_every_tile_once() {
        let sizes =
            (2..=5).flat_map(|cols| (cols..=25 / cols).map(move |rows| Size::new(rows, cols).unwrap()));
        for (size, home) in sizes.flat_map(|size| size.iter().map(move |home| (size, home))) {
            let choices = choices(size, home);
            assert_eq!(choices[0].min_nodes, 0);
            for groups in choices.iter().flat_map(|choice| &choice.partitions) {
                let tiles = ((1 << size.cells()) - 1) ^ 1 << home.index();
                assert_eq!(groups.iter().fold(0, |all, members| all | members), tiles, "{size} {home:?}");
                assert_eq!(groups.iter().sum::<u64>(), tiles, "{size} {home:?}");
            }
        }
    }
}
