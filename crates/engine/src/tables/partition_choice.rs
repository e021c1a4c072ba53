//! A partition as a user gives it: its groups, or only their sizes.

use std::fmt;
use std::str::FromStr;

use taquin_kernel::Groups;
use taquin_pdb::{Partition, PartitionError, Pattern};
use taquin_state::{Cell, Tile};

use super::partitions::{choices, cuts_into};
use crate::goal_frame::GoalFrame;

/// Tiles that a user's partition leaves out are grouped this many to a table.
const FILLER_TILES: usize = 4;

/// A partition for [`SolverBuilder::partitions`](crate::SolverBuilder::partitions), written `1 2 3/4 5 6 7`
/// or `6-6-3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PartitionChoice {
    /// These groups. Tiles that they leave out get small tables.
    Groups(Partition),
    /// Groups of these sizes, which add up to the number of tiles: the built-in partition that has them, or
    /// else compact ones.
    Sizes(Vec<usize>),
}

impl PartitionChoice {
    /// Its groups in the canonical frame, which cover every tile.
    pub(super) fn groups(&self, goal: &GoalFrame) -> Result<Groups, PartitionError> {
        match self {
            PartitionChoice::Groups(partition) => completed(partition, goal),
            PartitionChoice::Sizes(sizes) => with_sizes(sizes, goal),
        }
    }
}

fn completed(partition: &Partition, goal: &GoalFrame) -> Result<Groups, PartitionError> {
    partition.patterns(&goal.board)?;
    let is_named = |tile: &Tile| tile.is_blank() || partition.groups().any(|group| group.contains(tile));
    let left_out: Vec<Tile> = goal.board.tiles().iter().copied().filter(|tile| !is_named(tile)).collect();
    let members = |group: &[Tile]| group.iter().map(|&tile| 1 << goal.frame.label(tile).index()).sum();
    Ok(partition.groups().chain(left_out.chunks(FILLER_TILES)).map(members).collect())
}

fn with_sizes(sizes: &[usize], goal: &GoalFrame) -> Result<Groups, PartitionError> {
    let (size, home) = (goal.frame.size(), goal.frame.home());
    let sum = sizes.iter().fold(0, |sum: usize, &tiles| sum.saturating_add(tiles));
    if sum != size.cells() - 1 {
        return Err(PartitionError::Sizes(sum, goal.board.size()));
    }
    for (number, &tiles) in (1..).zip(sizes) {
        let any_homes = (1..=tiles).map(|cell| Cell::new(cell as u16));
        Pattern::new(goal.board.size(), any_homes, Cell::new(0))
            .map_err(|cause| PartitionError::Group(number, cause))?;
    }
    let in_given_order = |mut groups: Groups| {
        let take = |&tiles: &usize| {
            let place = groups.iter().position(|members| members.count_ones() as usize == tiles)?;
            Some(groups.remove(place))
        };
        sizes.iter().map(take).collect::<Option<Groups>>()
    };
    let built_in = choices(size, home).into_iter().flat_map(|choice| choice.partitions);
    Ok(built_in.chain(cuts_into(size, home, sizes)).find_map(in_given_order).expect("a cut has these sizes"))
}

impl From<Partition> for PartitionChoice {
    fn from(partition: Partition) -> Self {
        PartitionChoice::Groups(partition)
    }
}

impl FromStr for PartitionChoice {
    type Err = PartitionError;

    fn from_str(text: &str) -> Result<Self, PartitionError> {
        match text.split(['-', '–']).map(|word| word.trim().parse()).collect::<Result<Vec<usize>, _>>() {
            Ok(sizes) if sizes.len() > 1 => Ok(PartitionChoice::Sizes(sizes)),
            _ => text.parse().map(PartitionChoice::Groups),
        }
    }
}

impl fmt::Display for PartitionChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PartitionChoice::Groups(partition) => partition.fmt(f),
            PartitionChoice::Sizes(sizes) => {
                f.write_str(&sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("-"))
            }
        }
    }
}
