//! The solver for each entry of the input. They all share their threads, tables and memory limit.

use taquin_engine::error::BuildError;
use taquin_engine::tables::PartitionChoice;
use taquin_engine::{Puzzle, Solver};

use crate::flags::ResourceFlags;

pub struct Solvers {
    resources: ResourceFlags,
    partitions: Vec<PartitionChoice>,
    last: Option<Solver>,
}

impl Solvers {
    pub fn new(resources: &ResourceFlags, partitions: Vec<PartitionChoice>) -> Self {
        Solvers { resources: resources.clone(), partitions, last: None }
    }

    pub fn get(&mut self, entry: &Puzzle) -> Result<Solver, BuildError> {
        let size = entry.board().size();
        let goal = entry.goal().at(size)?;
        let solver = match &self.last {
            Some(solver) if *solver.goal() == goal => return Ok(solver.clone()),
            Some(solver) => solver.for_goal(goal)?,
            None => self.resources.builder(size, &goal).partitions(self.partitions.clone()).build()?,
        };
        self.last = Some(solver.clone());
        Ok(solver)
    }
}
