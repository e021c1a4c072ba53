//! `--trace` and `--format dot`: the boards that a textbook search expands.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use taquin_engine::internal::lock;
use taquin_engine::{Board, Expansion, Options, SolveError};
use taquin_play::SearchTree;
use taquin_report::Written;
use unicode_width::UnicodeWidthStr;

use super::Printer;
use crate::commands::solve::args::Style;
use crate::commands::solve::task::{Searched, Task};
use crate::commands::solve::text;
use crate::flags::Moves;
use crate::input::Invalid;
use crate::output::{self, Stdout};

/// Writes each expansion as it comes, so memory does not grow with their number.
struct Lines {
    out: BufWriter<Stdout>,
    is_json: bool,
    start: Board,
    moves: Moves,
    result: io::Result<()>,
}

#[derive(Serialize)]
struct Json<'a> {
    expansion: u64,
    board: String,
    moves: Written<'a>,
    g: usize,
    h: usize,
    f: usize,
    frontier: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<usize>,
}

impl Lines {
    fn write(&mut self, node: &Expansion) -> io::Result<()> {
        let (g, h, f, frontier, bound) = (node.g(), node.h(), node.f(), node.frontier(), node.bound());
        let (expansion, board) = (node.number(), node.board().to_string());
        let moves = self.moves.plain(&self.start, node.moves());
        if self.is_json {
            serde_json::to_writer(
                &mut self.out,
                &Json { expansion, board, moves, g, h, f, frontier, bound },
            )?;
            return writeln!(self.out);
        }
        if expansion == 1 {
            writeln!(self.out, "expansion    g    h    f  frontier  {:1$}  moves", "board", board.width())?;
        }
        if let Some(bound) = bound.filter(|_| g == 0) {
            writeln!(self.out, "bound {bound}")?;
        }
        let moves: &dyn std::fmt::Display = if node.moves().is_empty() { &"-" } else { &moves };
        writeln!(self.out, "{expansion:9} {g:4} {h:4} {f:4} {frontier:9}  {board}  {moves}")
    }
}

impl Printer {
    /// Searches, and prints the trace before the answer, or the tree in its place.
    pub fn print_traced(&mut self, task: Task, options: &Options) -> io::Result<()> {
        let Ok(search) = &task.search else { return self.print(&task.solve(options).0) };
        self.begin()?;
        if self.style == Style::Dot {
            return self.print_tree(task, options);
        } else if self.style == Style::Text {
            text::heading(&mut self.out, &search.entry)?;
        }
        self.out.flush()?;
        let (is_json, start) = (self.style == Style::Json, search.entry.board().clone());
        let lines = Lines { out: output::stdout(), is_json, start, moves: self.text.moves, result: Ok(()) };
        let lines = Arc::new(Mutex::new(lines));
        let shared = lines.clone();
        let (outcome, _hold) = task.solve(&options.clone().on_expansion(move |node| {
            let mut lines = lock(&shared);
            lines.result = lines.write(node);
            if lines.result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }));
        let mut lines = lock(&lines);
        std::mem::replace(&mut lines.result, Ok(()))?;
        lines.out.flush()?;
        self.answer(&outcome)
    }

    fn print_tree(&mut self, task: Task, options: &Options) -> io::Result<()> {
        let expansions = Arc::new(Mutex::new(Vec::new()));
        let shared = expansions.clone();
        let (mut outcome, _hold) = task.solve(&options.clone().on_expansion(move |node| {
            let mut nodes = lock(&shared);
            nodes.push(node.clone());
            if nodes.len() <= SearchTree::MAX_EXPANSIONS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }));
        if let Ok(Searched { entry, result: result @ (Ok(_) | Err(SolveError::Stopped(_))), .. }) = &outcome {
            match SearchTree::new(
                entry.board(),
                &lock(&expansions),
                result.as_ref().ok().map(|found| found.moves()),
            ) {
                Ok(tree) => write!(self.out, "{tree}")?,
                Err(error) => {
                    let reason =
                        format!("board {}: {error}; --trace lists any number as text or JSON", self.count);
                    outcome = Err(Invalid::new(reason, entry.id()));
                }
            }
        }
        self.answer(&outcome)
    }
}
