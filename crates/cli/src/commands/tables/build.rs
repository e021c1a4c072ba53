//! `taquin tables build`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, bail};
use taquin_engine::error::BuildError;
use taquin_engine::tables::Notice;
use taquin_engine::{Size, TableChoice};

use super::selection::{Selection, directory, one_board};
use crate::exit::Exit;
use crate::flags::{
    FormatFlag, GoalFlag, MetricFlag, PartitionFlag, ResourceFlags, StagesFlag, TimeLimitFlag,
};
use crate::status;

#[derive(clap::Args)]
pub struct Build {
    /// The boards' size: ROWSxCOLS, or N for a square
    #[arg(short, long)]
    size: Size,

    #[command(flatten)]
    goal: GoalFlag,

    /// Also write the set as one file, for a program to ship
    #[arg(long, value_name = "FILE", conflicts_with = "stages")]
    export: Option<PathBuf>,

    #[command(flatten)]
    metric: MetricFlag,

    #[command(flatten)]
    stages: StagesFlag,

    #[command(flatten)]
    time_limit: TimeLimitFlag,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    partition: PartitionFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

impl Build {
    pub fn run(self) -> anyhow::Result<Exit> {
        if self.resources.tables == TableChoice::Stored {
            bail!("--tables stored builds nothing; name small, default or strong");
        }
        let goal = self.goal.get(Some(self.size))?;
        let unsaved = Arc::new(AtomicBool::new(false));
        let noted = unsaved.clone();
        let builder =
            self.resources.builder(self.size, &goal.clone().unwrap_or_default()).on_notice(move |notice| {
                noted.fetch_or(matches!(notice, Notice::NotSaved { .. }), Ordering::Relaxed);
                status::notice(notice);
            });
        let (solver, directory) = (
            builder.partitions(self.partition.get(self.metric.get())?).build()?,
            directory(&self.resources)?,
        );
        std::fs::create_dir_all(&directory).with_context(|| format!("cannot create {directory:?}"))?;
        let set = self.resources.tables.set().unwrap_or_default();
        let options = self.stages.add_to(self.time_limit.options()).metric(self.metric.get());
        let export = |()| {
            self.export.as_ref().map(|path| Ok((path, solver.export_tables(set, &options)?))).transpose()
        };
        let export = match solver.build_tables(set, &options).and_then(export) {
            Err(stopped @ BuildError::Stopped(_)) => {
                status::inform(stopped);
                return Ok(Exit::Stopped);
            }
            result => result?,
        };
        if let Some((path, bytes)) = export {
            std::fs::write(path, bytes).with_context(|| format!("cannot write {path:?}"))?;
        }
        if unsaved.load(Ordering::Relaxed) {
            bail!("not every table could be saved in {directory:?}");
        }
        Selection {
            files: Vec::new(),
            size: Some(self.size),
            goal: self.goal,
            format: self.format,
            resources: self.resources,
        }
        .list(goal.and_then(one_board).as_ref())
    }
}
