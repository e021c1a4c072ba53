//! What the pattern databases' estimate of one board is made of.

use taquin_pdb::Partition;
use taquin_pdb::internal::complete;
use taquin_state::Board;

use super::pattern_database::Views;
use crate::error::StopReason;
use crate::goal_frame::GoalFrame;
use crate::runtime::Runtime;
use crate::tables::{AdditiveSet, Tables};

/// One partition's tables on one board, from [`Solver::partition_values`](crate::Solver::partition_values).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartitionValue {
    partition: Partition,
    values: Vec<usize>,
    is_mirror_image: bool,
}

impl PartitionValue {
    /// The groups of tiles.
    pub fn partition(&self) -> &Partition {
        &self.partition
    }

    /// For each group, the fewest moves of its own tiles that bring them home.
    pub fn values(&self) -> &[usize] {
        &self.values
    }

    /// The sum of the values: no solution is shorter.
    pub fn sum(&self) -> usize {
        self.values.iter().sum()
    }

    /// Whether it is consulted only as the mirror image of another partition, whose tables it shares.
    pub fn is_mirror_image(&self) -> bool {
        self.is_mirror_image
    }
}

/// The board is solvable, and its size has tables.
pub(crate) fn partition_values(
    goal: &GoalFrame,
    tables: &Tables,
    runtime: &Runtime,
    board: &Board,
) -> Result<Vec<PartitionValue>, StopReason> {
    let Views { set, count } = complete(Views::load(tables, runtime))?;
    let AdditiveSet { catalogue, tables, .. } = &**set;
    let mut cell_of = vec![0; board.size().cells()];
    for (cell, label) in goal.frame.labels(board).into_iter().enumerate() {
        cell_of[usize::from(label)] = cell as u8;
    }
    let value = |view: usize| {
        let distance = |members: &u64| {
            let part = catalogue.part_of(view, members.trailing_zeros() as usize)?;
            tables[catalogue.table_of(part)].walk(catalogue.placement(part, &cell_of))
        };
        let values = catalogue.groups(view).iter().map(distance).collect::<Option<_>>();
        Ok(PartitionValue {
            partition: goal.partition(catalogue, view),
            values: values.ok_or(StopReason::CorruptTable)?,
            is_mirror_image: catalogue.given_views().all(|given| given != view),
        })
    };
    (0..count).map(value).collect()
}
