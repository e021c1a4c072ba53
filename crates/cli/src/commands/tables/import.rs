//! `taquin tables import`.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use taquin_engine::TableChoice;
use taquin_engine::error::FileError;
use taquin_engine::tables::StoredFile;

use super::selection::Selection;
use crate::exit::Exit;
use crate::flags::{FormatFlag, GoalFlag, ResourceFlags};
use crate::status;

#[derive(clap::Args)]
pub struct Import {
    /// What `tables build --export` wrote
    export: PathBuf,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

impl Import {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Import { export, format, resources } = self;
        ensure!(
            resources.tables == TableChoice::Auto,
            "--tables does not apply: an export is imported whole"
        );
        ensure!(export.is_file() || !export.exists(), "cannot import {export:?}: it is not a plain file");
        let selection =
            Selection { files: Vec::new(), size: None, goal: GoalFlag::default(), format, resources };
        let store = selection.store()?;
        // The header alone shows that a large file is something else.
        if let Err(error @ (FileError::Foreign | FileError::Io(_))) = StoredFile::at(&export).description() {
            bail!("cannot import {export:?}: {error}");
        }
        let bytes = std::fs::read(&export).with_context(|| format!("cannot read {export:?}"))?;
        match store.import(bytes) {
            Ok(files) => selection.each(files, None, |_, row| Ok(row)).map(|_| Exit::Answered),
            Err(damage @ FileError::Damaged(_)) => {
                status::warn(format_args!("nothing was imported from {export:?}: {damage}"));
                Ok(Exit::Negative)
            }
            Err(error) => bail!("cannot import {export:?} into {:?}: {error}", store.directory()),
        }
    }
}
