//! Disjoint groups of tiles, as a user names them.

use std::fmt;
use std::str::FromStr;

use taquin_state::{Board, Size, Tile};

use crate::{Pattern, PatternError};

/// Disjoint groups of tiles, one for each table. Written `1 2 3/4 5 6 7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partition {
    groups: Vec<Vec<Tile>>,
}

/// Why a partition was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartitionError {
    /// A word is not a tile number.
    #[error("{0:?} in the partition is not a tile number")]
    NotATile(String),
    /// A group names the blank.
    #[error("the partition names the blank (0), which every table follows already")]
    Blank,
    /// A tile is named twice.
    #[error("tile {0} is in the partition twice; groups must not overlap")]
    Overlap(Tile),
    /// The board has no such tile.
    #[error("the partition names tile {0}, but a {1} board has only tiles 1 to {last}", last = .1.cells() - 1)]
    NoSuchTile(Tile, Size),
    /// The group with this number, from 1, cannot have a table.
    #[error("group {0} of the partition: {1}")]
    Group(usize, PatternError),
    /// The sizes of a named partition have this sum, which is not the number of tiles on such a board.
    #[error("the partition's group sizes add up to {0}, but a {1} board has {tiles} tiles", tiles = .1.cells() - 1)]
    Sizes(usize, Size),
}

impl Partition {
    /// A partition with these groups.
    pub fn new(groups: Vec<Vec<Tile>>) -> Result<Self, PartitionError> {
        let mut tiles = groups.concat();
        tiles.sort_unstable();
        if let Some(empty) = groups.iter().position(Vec::is_empty).or(groups.is_empty().then_some(0)) {
            Err(PartitionError::Group(empty + 1, PatternError::TileCount(0)))
        } else if tiles[0].is_blank() {
            Err(PartitionError::Blank)
        } else if let Some(pair) = tiles.windows(2).find(|pair| pair[0] == pair[1]) {
            Err(PartitionError::Overlap(pair[0]))
        } else {
            Ok(Partition { groups })
        }
    }

    /// The groups.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.groups.iter().map(Vec::as_slice)
    }

    /// Each group's pattern for a goal.
    pub fn patterns(&self, goal: &Board) -> Result<Vec<Pattern>, PartitionError> {
        let homes = goal.positions();
        let home = |&tile: &Tile| {
            homes.get(tile.index()).copied().ok_or(PartitionError::NoSuchTile(tile, goal.size()))
        };
        let pattern = |(index, group): (usize, &[Tile])| {
            let cells = group.iter().map(home).collect::<Result<Vec<_>, _>>()?;
            Pattern::new(goal.size(), cells, goal.blank())
                .map_err(|cause| PartitionError::Group(index + 1, cause))
        };
        self.groups().enumerate().map(pattern).collect()
    }
}

impl FromStr for Partition {
    type Err = PartitionError;

    fn from_str(text: &str) -> Result<Self, PartitionError> {
        let tile = |word: &str| {
            word.parse().map(Tile::new).map_err(|_| PartitionError::NotATile(word.chars().take(20).collect()))
        };
        let group = |text: &str| {
            text.split(|c: char| c == ',' || c.is_whitespace())
                .filter(|word| !word.is_empty())
                .map(tile)
                .collect()
        };
        Partition::new(text.split(['/', '|']).map(group).collect::<Result<_, _>>()?)
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "";
        for group in self.groups() {
            for tile in group {
                write!(f, "{before}{tile}")?;
                before = " ";
            }
            before = "/";
        }
        Ok(())
    }
}
