//! The solver for each entry of the input. They all share their threads, tables and memory limit.

use taquin_engine::{BuildError, Goal, PartitionChoice, Solver};

use crate::flags::ResourceFlags;
use crate::input::Entry;

pub struct Solvers {
    resources: ResourceFlags,
    partitions: Vec<PartitionChoice>,
    last: Option<(Goal, Solver)>,
}

impl Solvers {
    pub fn new(resources: &ResourceFlags, partitions: Vec<PartitionChoice>) -> Self {
        Solvers { resources: resources.clone(), partitions, last: None }
    }

    pub fn get(&mut self, entry: &Entry) -> Result<Solver, BuildError> {
        let size = entry.board.size();
        let solver = match &self.last {
            Some((goal, solver)) if solver.size() == size && *goal == entry.goal => return Ok(solver.clone()),
            Some((_, solver)) => solver.for_goal(entry.goal.board(size)?)?,
            None => self
                .resources
                .builder(size, entry.goal.clone())
                .partitions(self.partitions.clone())
                .build()?,
        };
        self.last = Some((entry.goal.clone(), solver.clone()));
        Ok(solver)
    }
}
