//! A proof on disk. `docs/file-formats.md` specifies the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_pdb::internal::replace_file;
use taquin_state::Board;
use web_time::Instant;

use super::envelope::{self, CHECKPOINT, Moves};
use super::instance::Instance;
use super::proof::{Proof, Subtree};
use crate::error::SolveError;
use crate::runtime::{Notice, lock};

const SAVE_EVERY: Duration = Duration::from_secs(1);
/// A checkpoint takes kilobytes, so a file this long is something else.
const LONGEST_FILE: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(with = "envelope::board")]
    board: Board,
    #[serde(with = "envelope::board")]
    goal: Board,
    tables: Vec<String>,
    /// Whether the solver chose its own tables.
    unconstrained: bool,
    /// The lower bound.
    bound: u16,
    /// Above 0, the subtrees are those of a partial search that proves nothing.
    margin: u8,
    /// Whether the subtrees are those of the pass two moves above the lower bound. They serve the pass at
    /// the lower bound as well, so a reader may ignore this.
    #[serde(default)]
    skipping: bool,
    /// A solution that is not proven yet.
    #[serde(default)]
    best: Option<Moves>,
    generated: u64,
    expanded: u64,
    pass_nodes: u64,
    history: [u64; 2],
    solution: Option<Moves>,
    unsearched: Vec<Subtree>,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    last_save: Mutex<LastSave>,
}

struct LastSave {
    at: Instant,
    failed: bool,
}

impl Checkpoint {
    /// Brings an initial proof up to the file's, or starts the file.
    pub fn open(path: &Path, instance: &Instance, proof: &mut Proof) -> Result<Self, SolveError> {
        let unusable = |cause| SolveError::Checkpoint { path: path.to_owned(), cause };
        match read(path) {
            Ok(bytes) if !bytes.is_empty() => {
                let saved = envelope::decode(CHECKPOINT, &bytes).map_err(unusable)?;
                restore(saved, instance, proof).map_err(unusable)?;
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(unusable(error.to_string())),
            _ => {}
        }
        // Writing at once shows a bad path now rather than hours later.
        write(path, instance, proof).map_err(|error| unusable(error.kind().to_string()))?;
        Ok(Checkpoint {
            path: path.to_owned(),
            last_save: Mutex::new(LastSave { at: Instant::now(), failed: false }),
        })
    }

    pub fn save_if_due(&self, instance: &Instance, proof: &Proof) {
        if lock(&self.last_save).at.elapsed() >= SAVE_EVERY {
            self.save(instance, proof);
        }
    }

    /// A failure is reported, but does not end the search, whose answer is still worth having.
    pub fn save(&self, instance: &Instance, proof: &Proof) {
        let mut last_save = lock(&self.last_save);
        let failure = write(&self.path, instance, proof).err();
        if let Some(error) = failure.as_ref().filter(|_| !last_save.failed) {
            instance
                .runtime()
                .resources
                .notify(Notice::NotSaved { path: self.path.clone(), cause: error.to_string() });
        }
        *last_save = LastSave { at: Instant::now(), failed: failure.is_some() };
    }
}

fn write(path: &Path, instance: &Instance, proof: &Proof) -> io::Result<()> {
    if proof.pass_has_solution() && !proof.is_complete() {
        // The subtree that held the solution was not searched to its end.
        let mut next = proof.clone();
        next.next_pass();
        return write(path, instance, &next);
    }
    let partition = instance.context.tables.partition_names();
    let best = proof.best.clone().map(Moves);
    let saved = Saved {
        board: instance.best.board.clone(),
        goal: instance.context.goal.board.clone(),
        unconstrained: partition.is_none(),
        tables: partition.unwrap_or_default(),
        bound: proof.lower_bound as u16,
        margin: 0,
        skipping: proof.bound > proof.lower_bound,
        best: best.clone().filter(|_| !proof.is_complete()),
        generated: proof.statistics.generated,
        expanded: proof.statistics.expanded,
        pass_nodes: proof.pass_nodes,
        history: proof.history,
        solution: best.filter(|_| proof.is_complete()),
        unsearched: proof.unsearched().filter(|_| !proof.is_complete()).cloned().collect(),
    };
    replace_file(path, |draft| {
        draft.write_all(&envelope::encode(CHECKPOINT, &saved))?;
        draft.sync_data()
    })
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(LONGEST_FILE).read_to_end(&mut bytes).map(|_| bytes)
}

fn restore(saved: Saved, instance: &Instance, proof: &mut Proof) -> Result<(), String> {
    if !saved.board.has_tiles_of(&instance.best.board) {
        return Err(format!("it is for another board, {}", saved.board));
    }
    if !saved.goal.has_tiles_of(&instance.context.goal.board) {
        return Err(format!("it is for another goal, {}", saved.goal));
    }
    // The proof holds under any tables, but whoever names a partition wants that one's node counts.
    let names = instance.context.tables.partition_names();
    if !saved.unconstrained && names.is_some_and(|names| names != saved.tables) {
        return Err("it was made with other tables; use the partition that it started with, or none".into());
    }
    let lower_bound = usize::from(saved.bound);
    let bound = lower_bound + if saved.skipping { 2 } else { 0 };
    let is_proven = saved.solution.as_ref().is_none_or(|moves| moves.0.len() == lower_bound);
    let best = saved.solution.or(saved.best).map(|moves| moves.0);
    let solves = best.as_ref().is_none_or(|moves| moves.len() >= lower_bound && instance.is_solution(moves));
    if !(proof.could_reach(lower_bound) && proof.could_reach(bound) && is_proven && solves) {
        return Err("it is damaged: its bound or its solution does not suit the board".into());
    }
    proof.lower_bound = lower_bound;
    proof.best = best;
    proof.history = saved.history;
    proof.statistics.generated = saved.generated;
    proof.statistics.expanded = saved.expanded;
    proof.start_pass(bound);
    if saved.margin == 0 {
        proof.pass_nodes = saved.pass_nodes;
        proof.pending = saved.unsearched.into();
    }
    Ok(())
}
