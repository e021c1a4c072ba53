//! One solver for each size and goal in a stream, all within one memory cap.
//!
//! Only the solver given out last is in use. While the stream has one size, that solver has the whole cap.
//! From the second size on it has three quarters, and the idle ones keep their tables in the rest.

use taquin_engine::{BuildError, Goal, Partition, Size, Solver};

use crate::flags::ResourceFlags;
use crate::input::Entry;

/// Idle solvers also hold threads.
const MOST_IDLE: usize = 16;

pub struct Solvers {
    resources: ResourceFlags,
    partition: Option<Partition>,
    /// The whole cap, once a second size has come.
    shared_cap: Option<u64>,
    /// The one in use is last, after the most recently used.
    kept: Vec<(Goal, Solver)>,
}

impl Solvers {
    pub fn new(resources: &ResourceFlags) -> Self {
        Solvers { resources: resources.clone(), partition: None, shared_cap: None, kept: Vec::new() }
    }

    pub fn partition(self, partition: Option<Partition>) -> Self {
        Solvers { partition, ..self }
    }

    /// Whether the solver in use is this entry's.
    pub fn is_current(&self, entry: &Entry) -> bool {
        self.kept.last().is_some_and(|kept| suits(kept, entry))
    }

    /// Finish with one solver, and drop it, before asking for another.
    pub fn get(&mut self, entry: &Entry) -> Result<Solver, BuildError> {
        let solver = match self.kept.iter().position(|kept| suits(kept, entry)) {
            Some(index) if index + 1 == self.kept.len() => return Ok(self.kept[index].1.clone()),
            Some(index) => self.kept.remove(index).1,
            None => self.make(entry.board.size(), &entry.goal)?,
        };
        let room = self.shared_cap.map_or(0, |cap| cap / 4);
        while self.kept.len() > MOST_IDLE
            || self.kept.iter().map(|kept| kept.1.memory_used()).sum::<u64>() > room
        {
            self.kept.remove(0);
        }
        self.kept.push((entry.goal.clone(), solver.clone()));
        Ok(solver)
    }

    fn make(&mut self, size: Size, goal: &Goal) -> Result<Solver, BuildError> {
        let mut builder = self.resources.builder(size, goal.clone());
        if let Some(partition) = &self.partition {
            builder = builder.partition(partition.clone());
        }
        let Some(cap) = self.shared_cap.or(self.kept.first().map(|kept| kept.1.memory_limit())) else {
            return builder.build();
        };
        let solver = builder.memory(cap - cap / 4).build()?;
        if self.shared_cap.replace(cap).is_none() {
            self.kept.clear();
        }
        Ok(solver)
    }
}

fn suits((goal, solver): &(Goal, Solver), entry: &Entry) -> bool {
    solver.size() == entry.board.size() && *goal == entry.goal
}
