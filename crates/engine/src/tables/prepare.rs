//! Building tables ahead of time.

use taquin_pdb::internal::Subject;

use crate::job::Watch;
use crate::{BuildError, Metric, Options, Solver, optimal, speed};

/// Which of a solver's tables to build ahead of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableSet {
    /// Those that every search starts on once they exist.
    #[default]
    Default,
    /// Also those that the hardest boards move on to.
    Strong,
}

impl Solver {
    /// Builds tables now rather than when a search needs them: into the table directory, where damaged
    /// ones are replaced, or into memory if there is no directory or it cannot be written.
    ///
    /// Where the set would not fit in memory, it builds the strongest that does. Of the options, the
    /// metric, the time limit and the cancel token apply.
    pub fn build_tables(&self, set: TableSet, options: &Options) -> Result<(), BuildError> {
        let (watch, shelf, ladder) = (Watch::start(options), self.tables(), self.ladder());
        if options.metric == Metric::Multi {
            if self.size().cells() > 16 {
                return Err(BuildError::NoTables(self.size()));
            }
            return speed::prepare_set(self, set, &watch).map_err(BuildError::Stopped);
        }
        if ladder.steps.is_empty() {
            return Err(BuildError::NoTables(self.size()));
        }
        let limit = if set == TableSet::Strong { usize::MAX } else { ladder.default };
        let too_large =
            || BuildError::TooLarge { needed: ladder.steps[0].cold_peak(), limit: shelf.memory_limit() };
        let index = ladder.highest_within(shelf.memory_limit(), limit).ok_or_else(too_large)?;
        optimal::prepare_automaton(self, &watch).map_err(BuildError::Stopped)?;

        let _turn = shelf.take_turn(&watch).map_err(BuildError::Stopped)?;
        let mut unsaved = Vec::new();
        let wanted = ladder.steps[index.min(ladder.default)..=index].iter().flat_map(|step| &step.sizes);
        let mut done = Vec::new();
        for &(pattern, ..) in wanted {
            let subject = Subject::Table(pattern);
            let verified = |store: &taquin_pdb::Store| {
                // Opening it brings a file in an older format up to date.
                store.verify(&subject).inspect_err(|fault| shelf.reject(&subject, fault)).is_ok()
                    && shelf.open(pattern, false).is_some()
            };
            if done.contains(&pattern) || shelf.store().is_some_and(verified) {
                continue;
            }
            done.push(pattern);
            let table = match shelf.in_memory(pattern).filter(|table| table.whole().is_some()) {
                Some(table) => table,
                None => shelf.add(shelf.build(pattern, true, &watch).map_err(BuildError::Stopped)?),
            };
            shelf.save(&subject, |store| store.save(&table));
            if !shelf.is_stored(&subject) {
                unsaved.push(table);
            }
        }
        self.pin(unsaved);
        Ok(())
    }
}
