//! `--all`: each solution is written as it is found, so memory does not grow with their number.

use std::cell::{Cell, OnceCell};
use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use taquin_engine::analysis::Enumeration;
use taquin_engine::{Move, Options, SolveError};
use taquin_report::answer::{self, Answer, Status, Subject};

use super::Printer;
use crate::commands::solve::args::Style;
use crate::commands::solve::task::Search;
use crate::commands::solve::text::{self, Text};
use crate::input::subject;
use crate::output;

/// What is kept of a search whose solutions were written.
struct Listed {
    result: Result<Enumeration, SolveError>,
    first: Option<Vec<Move>>,
    count: u64,
}

impl Listed {
    /// A list that a limit cuts short is stopped, although its solutions are shortest.
    fn status(&self) -> Status {
        match &self.result {
            Ok(all) if all.stop_reason().is_some() => Status::Stopped,
            Ok(_) => Status::Optimal,
            Err(error) => error.kind().into(),
        }
    }
}

/// Calls `write` with each of at most `cap` solutions, and how many came before it. Dropping the options
/// clears their progress bar.
fn list<E>(
    search: &Search,
    options: Options,
    cap: u64,
    mut write: impl FnMut(&[Move], u64) -> Result<(), E>,
) -> Result<Listed, E> {
    let mut first = None;
    let mut count = 0;
    let mut written = Ok(());
    let result = search.solver.each_solution(search.entry.board(), &options, |moves| {
        first.get_or_insert_with(|| moves.to_vec());
        written = write(moves, count);
        count += 1;
        if written.is_ok() && count < cap { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written.map(|()| Listed { result, first, count })
}

impl Printer {
    /// Searches for at most `cap` shortest solutions, and prints them.
    pub fn print_all(&mut self, search: &Search, options: Options, cap: u64) -> io::Result<()> {
        self.begin()?;
        let listed = match self.style {
            Style::Json => self.all_as_json(search, options, cap)?,
            _ => self.all_for_people(search, options, cap)?,
        };
        if let Some(first) = &listed.first {
            self.warn_of_alike_tiles(search.entry.board(), first);
        }
        if let Some(summary) = &mut self.summary {
            summary.add(listed.status(), listed.result.as_ref().ok().map(Enumeration::solution));
        }
        self.end(listed.status())
    }

    fn all_as_json(&mut self, search: &Search, options: Options, cap: u64) -> io::Result<Listed> {
        let listing =
            Listing { search, options: Cell::new(options), cap, text: &self.text, listed: OnceCell::new() };
        let subject = subject(&search.entry);
        output::json_line(&mut self.out, &Json { subject, solutions: &listing, ending: &listing })?;
        Ok(listing.listed.into_inner().expect("writing the solutions ran the search"))
    }

    fn all_for_people(&mut self, search: &Search, options: Options, cap: u64) -> io::Result<Listed> {
        let listed = list(search, options, cap, |moves, before| {
            if before == 0 {
                let length = self.text.metric.length(moves);
                text::heading(&mut self.out, &search.entry)?;
                self.text.length(&mut self.out, length, length)?;
            }
            self.text.moves(&mut self.out, search.entry.board(), moves)?;
            self.out.flush()
        })?;
        if listed.count == 0 {
            text::heading(&mut self.out, &search.entry)?;
        } else {
            self.text.legend(&mut self.out)?;
            let complete = listed.result.as_ref().is_ok_and(Enumeration::is_complete);
            let extent = if complete { "every shortest solution" } else { "there may be more" };
            text::line(&mut self.out, "count:", format_args!("{} ({extent})", listed.count))?;
        }
        match &listed.result {
            Ok(all) if !all.solution().is_optimal() => {
                self.text.solution(&mut self.out, search.entry.board(), all.solution())?;
            }
            Ok(all) => {
                if let Some(reason) = all.stop_reason() {
                    text::line(&mut self.out, "stopped:", answer::stopped(reason, all.solution()))?;
                }
                self.text.work(&mut self.out, all.solution())?;
            }
            Err(error) => self.failure_for_people(error)?,
        }
        Ok(listed)
    }
}

/// The listing runs while `solutions` is written, and `ending` then tells how it went.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    subject: Subject<'a>,
    #[serde(serialize_with = "Listing::write_solutions")]
    solutions: &'a Listing<'a>,
    #[serde(flatten, serialize_with = "Listing::write_ending")]
    ending: &'a Listing<'a>,
}

#[derive(Serialize)]
struct Ending<'a> {
    count: u64,
    complete: bool,
    #[serde(flatten)]
    answer: Answer<'a>,
}

struct Listing<'a> {
    search: &'a Search,
    options: Cell<Options>,
    cap: u64,
    text: &'a Text,
    listed: OnceCell<Listed>,
}

impl Listing<'_> {
    fn write_solutions<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut solutions = serializer.serialize_seq(None)?;
        let listed = list(self.search, self.options.replace(Options::new()), self.cap, |moves, _| {
            solutions.serialize_element(&self.text.moves.plain(self.search.entry.board(), moves))
        })?;
        self.listed.get_or_init(|| listed);
        solutions.end()
    }

    fn write_ending<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let listed = self.listed.get().ok_or_else(|| S::Error::custom("no listing has run"))?;
        let Listed { result, first, count } = listed;
        let board = self.search.entry.board();
        let mut answer = match result {
            Ok(all) => Answer {
                status: listed.status(),
                reason: all.stop_reason().map(|reason| answer::stopped(reason, all.solution())),
                ..Answer::of(board, all.solution(), self.text.moves.notation())
            },
            Err(error) => Answer::failure(error),
        };
        answer.moves = first.as_ref().map(|moves| self.text.moves.plain(board, moves)).or(answer.moves);
        let complete = result.as_ref().map_or(answer.status == Status::Unsolvable, Enumeration::is_complete);
        Ending { count: *count, complete, answer }.serialize(serializer)
    }
}
