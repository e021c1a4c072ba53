//! A proof on disk. `docs/long-searches.md` specifies the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use taquin_pdb::internal::Subject;

use super::proof::{Branch, Pass, Proof};
use super::session::Session;
use super::wire::{self, Moves};
use crate::{Board, Notice, Solver};

const KIND: &str = "checkpoint";
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// A checkpoint takes kilobytes, so a file this long is something else.
const LONGEST_FILE: u64 = 256 << 20;

/// A checkpoint that cannot be used. The file is left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the checkpoint {path:?}: {cause}")]
pub struct CheckpointError {
    path: PathBuf,
    cause: String,
}

impl CheckpointError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(with = "wire::board")]
    board: Board,
    #[serde(with = "wire::board")]
    goal: Board,
    tables: Vec<String>,
    unconstrained: bool,
    #[serde(flatten)]
    pass: Pass,
    generated: u64,
    expanded: u64,
    pass_nodes: u64,
    history: [u64; 2],
    solution: Option<Moves>,
    unsearched: Vec<Branch>,
}

/// The names of the tables that a long search ends up on.
fn table_names(solver: &Solver) -> Vec<String> {
    let patterns = solver
        .ladder()
        .strongest(solver.memory_limit())
        .into_iter()
        .flat_map(|collection| &collection.patterns);
    let mut names: Vec<String> = patterns.map(|&pattern| Subject::Table(pattern).name()).collect();
    names.sort();
    names
}

pub(super) struct Checkpoint {
    path: PathBuf,
    saved: Instant,
    warned: bool,
}

impl Checkpoint {
    /// Brings a fresh proof up to the file's, or starts the file.
    pub fn open(path: &Path, session: &Session, proof: &mut Proof) -> Result<Self, CheckpointError> {
        let checkpoint = Checkpoint { path: path.to_owned(), saved: Instant::now(), warned: false };
        let opened = match read(path) {
            Ok(bytes) if !bytes.is_empty() => {
                wire::unseal(KIND, &bytes).and_then(|saved| restore(saved, session, proof))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.to_string()),
            _ => Ok(()),
        };
        // Writing at once shows a bad path now rather than hours later.
        let written =
            opened.and_then(|()| checkpoint.write(session, proof).map_err(|error| error.kind().to_string()));
        written.map(|()| checkpoint).map_err(|cause| CheckpointError { path: path.to_owned(), cause })
    }

    pub fn is_due(&self) -> bool {
        self.saved.elapsed() >= SAVE_EVERY
    }

    /// A failure does not end the search, whose answer is still worth having.
    pub fn save_or_warn(&mut self, session: &Session, proof: &Proof) {
        let failure = self.write(session, proof).err();
        if let Some(error) = failure.as_ref().filter(|_| !self.warned) {
            session
                .solver
                .tables()
                .notify(Notice::NotSaved { path: self.path.clone(), cause: error.to_string() });
        }
        (self.saved, self.warned) = (Instant::now(), failure.is_some());
    }

    fn write(&self, session: &Session, proof: &Proof) -> io::Result<()> {
        let saved = Saved {
            board: session.board.clone(),
            goal: session.solver.goal().clone(),
            tables: table_names(&session.solver),
            unconstrained: session.solver.ladder().unconstrained,
            pass: proof.pass,
            generated: proof.statistics.generated,
            expanded: proof.statistics.expanded,
            pass_nodes: proof.pass_nodes,
            history: proof.history,
            solution: proof.solution.clone().map(Moves),
            unsearched: proof.unsearched().filter(|_| proof.solution.is_none()).cloned().collect(),
        };
        let directory =
            self.path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft =
            tempfile::Builder::new().prefix(".taquin-").make_in(directory, |path| File::create_new(path))?;
        draft.write_all(&wire::seal(KIND, &saved))?;
        draft.as_file().sync_data()?;
        draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(LONGEST_FILE).read_to_end(&mut bytes).map(|_| bytes)
}

fn restore(saved: Saved, session: &Session, proof: &mut Proof) -> Result<(), String> {
    if saved.board != session.board {
        return Err(format!("it is for another board, {}", saved.board));
    }
    if saved.goal != *session.solver.goal() {
        return Err(format!("it is for another goal, {}", saved.goal));
    }
    // The proof holds under any tables, so those that the solver chose by itself may change.
    let unconstrained = saved.unconstrained && session.solver.ladder().unconstrained;
    if !unconstrained && saved.tables != table_names(&session.solver) {
        return Err(
            "it was made with other tables; use the memory limit and partition that it started with".into()
        );
    }
    let solves =
        |moves: &Moves| moves.0.len() == usize::from(saved.pass.bound) && session.is_solution(&moves.0);
    if !proof.could_reach(saved.pass) || !saved.solution.as_ref().is_none_or(solves) {
        return Err("it is damaged: its bound or its solution does not suit the board".into());
    }
    (proof.pass, proof.pass_nodes, proof.history) = (saved.pass, saved.pass_nodes, saved.history);
    (proof.statistics.generated, proof.statistics.expanded) = (saved.generated, saved.expanded);
    (proof.solution, proof.pending) = (saved.solution.map(|moves| moves.0), saved.unsearched.into());
    Ok(())
}
