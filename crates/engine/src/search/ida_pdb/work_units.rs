//! Parts of a pass, and their results, for other processes and machines.

use serde::{Deserialize, Serialize};
use taquin_pdb::internal::complete;
use taquin_state::Board;

use super::envelope::{self, Moves, RESULT, UNIT, UNIT_V1};
use super::parallel::OnStop;
use super::pass_tables::Pruning;
use super::passes::AdditiveProver;
use super::proof::{Subtree, SubtreeResult};
use crate::error::{SolveError, StopReason};
use crate::runtime::Deadline;
use crate::tables::Demand;

/// A part of one pass of a [`SplitSearch`](crate::search::SplitSearch). Any solver with its goal can run it, whatever its tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkUnit(pub(super) UnitFields);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct UnitFields {
    #[serde(with = "envelope::board")]
    pub board: Board,
    #[serde(with = "envelope::board")]
    pub goal: Board,
    pub bound: u16,
    /// Above 0, only part of the subtrees had to be searched.
    pub margin: u8,
    /// Version 1 lacks it, since it was the bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u16>,
    /// The expected size of the whole pass, by which a worker chooses its tables.
    pub pass_nodes: u64,
    #[serde(rename = "branches")]
    pub subtrees: Vec<Subtree>,
}

/// What came of running a [`WorkUnit`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkResult(pub(super) ResultFields);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ResultFields {
    pub unit: u64,
    #[serde(flatten)]
    pub result: SubtreeResult,
}

impl WorkUnit {
    /// The goal that a solver needs to run it.
    pub fn goal(&self) -> &Board {
        &self.0.goal
    }

    /// The unit as bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::encode(UNIT, &self.0)
    }

    /// The unit that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SolveError> {
        envelope::decode(UNIT, bytes)
            .map(WorkUnit)
            .map_err(|cause| SolveError::Work { what: "work unit", cause })
    }

    pub(crate) fn board(&self) -> &Board {
        &self.0.board
    }

    /// Derived from the contents, so that a result can never be taken for that of other work.
    pub(super) fn ticket(&self) -> u64 {
        // The results of a unit in version 1 name it by its bytes in that version.
        let kind = if self.0.lower_bound.is_some() { UNIT } else { UNIT_V1 };
        envelope::checksum(&envelope::encode(kind, &self.0))
    }
}

impl WorkResult {
    /// The nodes that the run generated.
    pub fn generated(&self) -> u64 {
        self.0.result.generated
    }

    /// The result as bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::encode(RESULT, &self.0)
    }

    /// The result that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SolveError> {
        envelope::decode(RESULT, bytes)
            .map(WorkResult)
            .map_err(|cause| SolveError::Work { what: "work result", cause })
    }
}

impl AdditiveProver {
    /// Runs a unit of its own board. The tables are loaded first; `start_clock` then gives the deadline.
    pub fn run_unit(
        mut self,
        unit: &WorkUnit,
        start_clock: impl FnOnce() -> Deadline,
    ) -> Result<WorkResult, SolveError> {
        let UnitFields { bound, pass_nodes, ref subtrees, .. } = unit.0;
        if !self.proof.could_reach(bound.into()) {
            return Err(SolveError::Unsupported("the unit's bound does not suit its board".into()));
        }
        self.proof.lower_bound = bound.into();
        self.proof.start_pass(bound.into());
        self.proof.pending = subtrees.clone().into();
        self.proof.history = [pass_nodes; 2];
        let resources = self.instance.runtime().resources.clone();
        let _permit = resources.threads.acquire();
        let demand = Demand::nodes(pass_nodes);
        let loaded = self.with_tables(demand, Pruning::Duplicates, |_| Ok(()));
        self.instance.context.runtime.deadline = start_clock();
        match loaded.and_then(|()| complete(self.advance(demand, OnStop::KeepWork, u64::MAX))) {
            Ok(()) | Err(StopReason::TimeLimit | StopReason::Cancelled) => {}
            Err(reason) => return Err(SolveError::CutShort(reason)),
        }
        let result = SubtreeResult {
            rest: self.proof.unsearched().cloned().collect(),
            solution: self.proof.best.map(Moves),
            generated: self.proof.statistics.generated,
            expanded: self.proof.statistics.expanded,
        };
        Ok(WorkResult(ResultFields { unit: unit.ticket(), result }))
    }
}
