//! The solver for each entry of the input. They all share their threads, tables and memory limit.

use taquin_engine::{BuildError, Goal, Partition, Solver};

use crate::flags::ResourceFlags;
use crate::input::Entry;

pub struct Solvers {
    resources: ResourceFlags,
    partition: Option<Partition>,
    last: Option<(Goal, Solver)>,
}

impl Solvers {
    pub fn new(resources: &ResourceFlags) -> Self {
        Solvers { resources: resources.clone(), partition: None, last: None }
    }

    pub fn partition(self, partition: Option<Partition>) -> Self {
        Solvers { partition, ..self }
    }

    pub fn get(&mut self, entry: &Entry) -> Result<Solver, BuildError> {
        let size = entry.board.size();
        let solver = match &self.last {
            Some((goal, solver)) if solver.size() == size && *goal == entry.goal => return Ok(solver.clone()),
            Some((_, solver)) => solver.for_goal(entry.goal.board(size)?)?,
            None => {
                let builder = self.resources.builder(size, entry.goal.clone());
                match &self.partition {
                    Some(partition) => builder.partition(partition.clone()).build()?,
                    None => builder.build()?,
                }
            }
        };
        self.last = Some((entry.goal.clone(), solver.clone()));
        Ok(solver)
    }
}
