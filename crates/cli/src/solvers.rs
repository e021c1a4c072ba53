//! The solver for each entry of the input. They all share their threads, tables and memory limit.

use taquin_engine::{BuildError, PartitionChoice, Solver};

use crate::flags::ResourceFlags;
use crate::input::Entry;

pub struct Solvers {
    resources: ResourceFlags,
    partitions: Vec<PartitionChoice>,
    last: Option<Solver>,
}

impl Solvers {
    pub fn new(resources: &ResourceFlags, partitions: Vec<PartitionChoice>) -> Self {
        Solvers { resources: resources.clone(), partitions, last: None }
    }

    pub fn get(&mut self, entry: &Entry) -> Result<Solver, BuildError> {
        entry.check_size()?;
        let solver = match &self.last {
            Some(solver) if *solver.goal_set() == entry.goal => return Ok(solver.clone()),
            Some(solver) => solver.for_goal_set(entry.goal.clone())?,
            None => self.resources.builder(entry.goal.clone()).partitions(self.partitions.clone()).build()?,
        };
        self.last = Some(solver.clone());
        Ok(solver)
    }
}
