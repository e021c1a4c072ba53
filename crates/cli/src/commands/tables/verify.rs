//! `taquin tables verify`.

use anyhow::{Context, ensure};
use taquin_engine::tables::StoredFile;
use taquin_engine::{Goal, Metric, TableChoice, TableSet};

use super::selection::{Selection, State, one_board};
use crate::exit::Exit;
use crate::flags::{MetricFlag, PartitionFlag, StagesFlag};
use crate::status;

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    metric: MetricFlag,

    #[command(flatten)]
    stages: StagesFlag,

    #[command(flatten)]
    partition: PartitionFlag,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Exit> {
        let selection = &self.selection;
        ensure!(
            selection.resources.tables != TableChoice::Stored,
            "--tables stored is no set; name small, default or strong"
        );
        let set = selection.resources.tables.set();
        let (files, goal) = match set {
            Some(set) => self.files_of(set)?,
            None => {
                ensure!(
                    self.metric.get() == Metric::Single
                        && self.partition.partition.is_empty()
                        && self.stages.stages.is_none(),
                    "--metric, --stages and --partition choose a set; name it with --tables small, default or strong"
                );
                (selection.files_or_exports()?, selection.goal()?)
            }
        };
        let rows = selection.each(files, goal.as_ref(), |file, row| {
            Ok(row.ending(State::Ok, file.verify().err().as_ref()))
        })?;
        if rows.is_empty() {
            let store = selection.store()?;
            let of_size = selection.size.map(|size| format!(" for {size}")).unwrap_or_default();
            let cause = if store.directory().is_dir() {
                format!("holds no tables{of_size}")
            } else {
                "does not exist".into()
            };
            status::warn(format_args!("nothing was verified: {:?} {cause}", store.directory()));
        }
        // A newer taquin's file is no fault of the directory, but a set that needs it is of no use.
        let is_sound = |state: State| {
            state == State::Ok || (state == State::Newer && set.is_none() && selection.files.is_empty())
        };
        Ok(if !rows.is_empty() && rows.iter().all(|row| is_sound(row.status)) {
            Exit::Answered
        } else {
            Exit::Negative
        })
    }

    /// The files that the set needs, and the goal that numbers their tiles.
    fn files_of(&self, set: TableSet) -> anyhow::Result<(Vec<StoredFile>, Option<Goal>)> {
        let Verify { selection, metric, stages, partition } = self;
        ensure!(selection.files.is_empty(), "--tables checks a set in the directory; name no files with it");
        let goal = selection.goal.get(selection.size)?;
        let size = selection
            .size
            .or(goal.as_ref().and_then(Goal::size))
            .context("--tables needs the set's --size")?;
        let builder = selection.resources.builder(size, &goal.clone().unwrap_or_default());
        let solver = builder.partitions(partition.get(metric.get())?).build()?;
        let mut files = Vec::new();
        for solver in solver.searchers(stages.stages)? {
            files.extend(solver.table_files(&selection.store()?, set, metric.get())?);
        }
        Ok((files, goal.and_then(one_board)))
    }
}
