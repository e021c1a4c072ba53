//! `--all`: each solution is written as it is found, so memory does not grow with their number.

use std::cell::{Cell, OnceCell};
use std::io::{self, Write};
use std::ops::ControlFlow;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use taquin_engine::{Enumeration, Move, Options, SearchRecord, SolveError};
use taquin_report::answer::{Answer, Status, Subject};

use super::Printer;
use crate::commands::solve::args::Style;
use crate::commands::solve::task::Search;
use crate::commands::solve::text::{self, Text};
use crate::input::subject;
use crate::output;

/// What is kept of a search whose solutions were written.
struct Listed {
    result: Result<(Enumeration, SearchRecord), SolveError>,
    first: Option<Vec<Move>>,
    count: u64,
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
    let result = search.solver.each_solution_with_record(search.entry.board(), &options, |moves| {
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
        match (&mut self.summary, &listed.result) {
            (Some(summary), Ok((all, _))) => {
                summary.add(Status::Optimal, Some(all.length()), Some(all.statistics().into()));
            }
            (Some(summary), Err(error)) => summary.add_failure(error),
            (None, _) => {}
        }
        self.end(listed.result.as_ref().map_or_else(Status::of_failure, |_| Status::Optimal))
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
            let complete = listed.result.as_ref().is_ok_and(|(all, _)| all.is_complete());
            let extent = if complete { "every shortest solution" } else { "there may be more" };
            text::line(&mut self.out, "count:", format_args!("{} ({extent})", listed.count))?;
        }
        match &listed.result {
            Ok((all, record)) => self.text.work(&mut self.out, all.statistics(), record)?,
            Err(SolveError::Stopped(stopped)) if listed.count == 0 => {
                self.text.stopped(&mut self.out, search.entry.board(), stopped)?;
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
        let Listed { result, first, count } =
            self.listed.get().ok_or_else(|| S::Error::custom("no listing has run"))?;
        let board = self.search.entry.board();
        let mut answer = match result {
            Ok((all, record)) => Answer::bare(Status::Optimal).searched(all.statistics(), record),
            Err(error) => Answer::failure(error, board, self.text.moves.notation()),
        };
        if let Some(moves) = first {
            answer.length = Some(self.text.metric.length(moves));
            answer.lower_bound = answer.length;
            answer.moves = Some(self.text.moves.plain(board, moves));
        }
        let complete =
            result.as_ref().map_or(answer.status == Status::Unsolvable, |(all, _)| all.is_complete());
        Ending { count: *count, complete, answer }.serialize(serializer)
    }
}
