//! One solver for each size in a stream, all within one memory cap.
//!
//! Only the solver given out last is in use. While the stream has one size, that solver has the whole cap.
//! From the second size on it has three quarters, and the idle ones keep their tables in the rest.

use taquin_engine::{BuildError, Goal, Partition, Size, Solver};

use crate::flags::ResourceFlags;

/// Idle solvers also hold threads.
const MOST_IDLE: usize = 16;

pub struct Solvers {
    resources: ResourceFlags,
    goal: Goal,
    partition: Option<Partition>,
    /// The whole cap, once a second size has come.
    shared_cap: Option<u64>,
    /// The one in use is last, after the most recently used.
    kept: Vec<Solver>,
}

impl Solvers {
    pub fn new(resources: &ResourceFlags, goal: Goal) -> Self {
        Solvers { resources: resources.clone(), goal, partition: None, shared_cap: None, kept: Vec::new() }
    }

    pub fn partition(self, partition: Option<Partition>) -> Self {
        Solvers { partition, ..self }
    }

    /// The size of the solver in use.
    pub fn current(&self) -> Option<Size> {
        self.kept.last().map(Solver::size)
    }

    /// Finish with the solver of one size, and drop it, before asking for another.
    pub fn get(&mut self, size: Size) -> Result<Solver, BuildError> {
        let solver = match self.kept.iter().position(|solver| solver.size() == size) {
            Some(index) if index + 1 == self.kept.len() => return Ok(self.kept[index].clone()),
            Some(index) => self.kept.remove(index),
            None => self.make(size)?,
        };
        let room = self.shared_cap.map_or(0, |cap| cap / 4);
        while self.kept.len() > MOST_IDLE || self.kept.iter().map(Solver::memory_used).sum::<u64>() > room {
            self.kept.remove(0);
        }
        self.kept.push(solver.clone());
        Ok(solver)
    }

    fn make(&mut self, size: Size) -> Result<Solver, BuildError> {
        let mut builder = self.resources.builder(size, self.goal.clone());
        if let Some(partition) = &self.partition {
            builder = builder.partition(partition.clone());
        }
        let Some(cap) = self.shared_cap.or(self.kept.first().map(Solver::memory_limit)) else {
            return builder.build();
        };
        let solver = builder.memory(cap - cap / 4).build()?;
        if self.shared_cap.replace(cap).is_none() {
            self.kept.clear();
        }
        Ok(solver)
    }
}
