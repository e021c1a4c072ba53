//! `--all`: each solution is written as it is found, so memory does not grow with their number.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::Serialize;
use taquin_engine::{Enumeration, Move, Options, SolveError};

use super::Printer;
use crate::answer::{Answer, Status};
use crate::commands::solve::args::Style;
use crate::commands::solve::plan::Task;
use crate::commands::solve::text;

/// What the JSON object holds after its `solutions`.
#[derive(Serialize)]
struct Ending {
    count: u64,
    complete: bool,
    #[serde(flatten)]
    answer: Answer,
}

impl Printer {
    /// Searches for at most `cap` shortest solutions, and prints them.
    pub fn print_all(&mut self, task: &Task, options: Options, cap: u64) -> io::Result<()> {
        self.begin()?;
        let (mut first, mut count, mut written) = (Vec::new(), 0, Ok(()));
        let result = task.solver.each_solution(&task.board, &options, |moves| {
            if count == 0 {
                first = moves.to_vec();
            }
            written = self.list(task, moves, count).and_then(|()| self.flush_lines());
            count += 1;
            if written.is_ok() && count < cap { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(options);
        written?;
        if count == 0 {
            self.open(task)?;
        }
        let first = (count > 0).then_some(first.as_slice());
        match self.style {
            Style::Json => self.close_json(task, &result, first, count)?,
            _ => self.close_text(&result, count)?,
        }
        self.end(result.as_ref().map_or_else(Status::of_failure, |_| Status::Optimal))
    }

    /// Half a line of JSON is of no use to anyone.
    fn flush_lines(&mut self) -> io::Result<()> {
        if self.style == Style::Json { Ok(()) } else { self.out.flush() }
    }

    /// Boards and moves hold nothing that JSON would escape.
    fn open(&mut self, Task { board, solver, .. }: &Task) -> io::Result<()> {
        match self.style {
            Style::Json => {
                write!(self.out, r#"{{"board":"{board}","goal":"{}","solutions":["#, solver.goal())
            }
            _ => self.text.heading(&mut self.out, board, solver.goal()),
        }
    }

    fn list(&mut self, task: &Task, moves: &[Move], before: u64) -> io::Result<()> {
        if before == 0 {
            self.open(task)?;
        }
        if self.style == Style::Json {
            let comma = if before == 0 { "" } else { "," };
            return write!(self.out, r#"{comma}"{}""#, self.text.moves.plain(&task.board, moves));
        }
        if before == 0 {
            let length = self.text.metric.length(moves);
            self.text.length(&mut self.out, length, length)?;
        }
        self.text.moves(&mut self.out, &task.board, moves)
    }

    fn close_json(
        &mut self,
        task: &Task,
        result: &Result<Enumeration, SolveError>,
        first: Option<&[Move]>,
        count: u64,
    ) -> io::Result<()> {
        let mut answer = match result {
            Ok(all) => Answer { work: Some(all.statistics().into()), ..Answer::bare(Status::Optimal) },
            Err(error) => Answer::failure(error),
        };
        if let Some(moves) = first {
            answer.length = Some(self.text.metric.length(moves));
            answer.lower_bound = answer.length;
            answer.moves = Some(self.text.moves.plain(&task.board, moves));
        }
        let complete = result.as_ref().map_or(answer.status == Status::Unsolvable, Enumeration::is_complete);
        let ending = serde_json::to_string(&Ending { count, complete, answer })?;
        writeln!(self.out, "],{}", &ending["{".len()..])
    }

    fn close_text(&mut self, result: &Result<Enumeration, SolveError>, count: u64) -> io::Result<()> {
        if count > 0 {
            self.text.legend(&mut self.out)?;
            let complete = result.as_ref().is_ok_and(Enumeration::is_complete);
            let extent = if complete { "every shortest solution" } else { "there may be more" };
            text::line(&mut self.out, "count:", format_args!("{count} ({extent})"))?;
        }
        match result {
            Ok(all) => text::work(&mut self.out, all.statistics()),
            Err(error) => self.failure_for_people(error),
        }
    }
}
