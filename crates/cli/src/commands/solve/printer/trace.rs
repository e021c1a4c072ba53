//! `--trace` and `--format dot`: the boards that a textbook search expands.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use taquin_engine::internal::lock;
use taquin_engine::search::Expansion;
use taquin_engine::{Board, Options};
use taquin_play::SearchTree;
use taquin_report::trace::Expanded;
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

impl Lines {
    fn write(&mut self, node: &Expansion) -> io::Result<()> {
        let expanded = Expanded::new(&self.start, node, self.moves.notation());
        if self.is_json {
            serde_json::to_writer(&mut self.out, &expanded)?;
            return writeln!(self.out);
        }
        let Expanded { expansion, board, moves, g, h, f, frontier, bound } = expanded;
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
        if let Ok(Searched { entry, result: Ok(solution) }) = &outcome {
            match SearchTree::new(
                entry.board(),
                &lock(&expansions),
                solution.stop_reason().is_none().then(|| solution.moves()),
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
