//! Prints one answer for each entry of the input, flushes it, and keeps the exit code.

mod all;
mod csv;
mod trace;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use indicatif::HumanCount;
use taquin_engine::{Board, Move, SolveError};
use taquin_report::answer::{self, Answer, Status};
use taquin_report::steps::Steps;

use super::args::{Args, Style};
use super::judges::Judge;
use super::progress::PATIENCE;
use super::task::{Outcome, Searched};
use super::text::{self, Text};
use crate::exit::Exit;
use crate::input::{Invalid, subject};
use crate::interrupt;
use crate::output::{self, Stdout};
use crate::status::{self, Gauge};
use crate::summary::Summary;

pub struct Printer {
    out: BufWriter<Stdout>,
    style: Style,
    text: Text,
    exit: Exit,
    count: u64,
    started: Instant,
    progress: Gauge,
    summary: Option<Summary>,
    has_warned_of_names: bool,
}

impl Printer {
    pub fn new(args: &Args) -> Self {
        Printer {
            out: output::stdout(),
            style: args.format,
            text: Text {
                moves: args.moves.moves,
                metric: args.metric.get(),
                has_steps: args.steps,
                is_verbose: args.verbose,
            },
            exit: Exit::Answered,
            count: 0,
            started: Instant::now(),
            progress: Gauge::new(),
            summary: args.summary.then(Summary::default),
            has_warned_of_names: false,
        }
    }

    pub fn print(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.begin()?;
        if let (Style::Text, Ok(Searched { entry, .. })) = (self.style, outcome) {
            text::heading(&mut self.out, entry)?;
        }
        self.answer(outcome)
    }

    /// All that follows the heading.
    fn answer(&mut self, outcome: &Outcome) -> io::Result<()> {
        match (self.style.judge(), self.style) {
            (Some(judge), _) => self.for_judge(judge, outcome)?,
            (None, Style::Json) => {
                let answer = self.fields(outcome);
                output::json_line(&mut self.out, &answer)?;
            }
            (None, Style::Csv) => {
                let answer = self.fields(outcome);
                csv::row(&mut self.out, &answer)?;
            }
            (None, Style::Dot) => self.warn_of_failure(outcome),
            (None, _) => self.for_people(outcome)?,
        }
        if let Ok(Searched { entry, result: Ok(solution) }) = outcome
            && answer::has_moves(solution)
        {
            self.warn_of_alike_tiles(entry.board(), solution.moves());
        }
        match (&mut self.summary, outcome) {
            (Some(summary), Ok(searched)) => summary.add_result(&searched.result),
            (Some(summary), Err(_)) => summary.add(Status::Invalid, None),
            (None, _) => {}
        }
        self.end(status_of(outcome))
    }

    /// Says once that the names of tiles do not tell the moves.
    fn warn_of_alike_tiles(&mut self, board: &Board, moves: &[Move]) {
        if !self.has_warned_of_names
            && let Some(error) = self.text.moves.plain(board, moves).ambiguity()
        {
            self.has_warned_of_names = true;
            status::warn(format_args!("board {}: {error}, with --moves blank or tile", self.count));
        }
    }

    /// How many answers it has printed.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Clears the progress bar, prints any summary, and gives the run's exit code.
    pub fn finish(&mut self) -> io::Result<Exit> {
        self.progress = Gauge::new();
        let mut text = Vec::new();
        match self.summary.take() {
            Some(summary) if self.style == Style::Json => output::json_line(&mut text, &summary)?,
            Some(summary) => summary.write(&mut text)?,
            None => {}
        }
        status::print(&text);
        Ok(self.exit)
    }

    fn begin(&mut self) -> io::Result<()> {
        self.count += 1;
        if self.count > 1 && matches!(self.style, Style::Text | Style::Princeton) {
            writeln!(self.out)?;
        } else if self.count == 1 && self.style == Style::Csv {
            csv::header(&mut self.out)?;
        }
        Ok(())
    }

    fn end(&mut self, status: Status) -> io::Result<()> {
        if status != Status::Unsolvable || self.style.judge().is_none() {
            self.exit = self.exit.max(status.into());
        }
        let unseen = status::shows_progress() && !output::is_terminal();
        if unseen && self.count > 1 && self.started.elapsed() >= PATIENCE {
            self.progress.show(None, || format!("{} boards answered", HumanCount(self.count)));
        }
        self.out.flush()
    }

    fn fields<'a>(&self, outcome: &'a Outcome) -> Answer<'a> {
        match outcome {
            Ok(Searched { entry, result }) => {
                let solution = result
                    .as_ref()
                    .ok()
                    .filter(|solution| self.text.has_steps && answer::has_moves(solution));
                let steps = solution.map(|solution| Steps::new(entry.board(), solution, interrupt::token()));
                Answer {
                    steps,
                    ..Answer::new(subject(entry), entry.board(), result, self.text.moves.notation())
                }
            }
            Err(invalid) => invalid.answer(),
        }
    }

    fn for_people(&mut self, outcome: &Outcome) -> io::Result<()> {
        match outcome {
            Ok(Searched { entry, result, .. }) => match result {
                Ok(solution) => self.text.solution(&mut self.out, entry.board(), solution),
                Err(error) => self.failure_for_people(error),
            },
            Err(Invalid { reason, id }) => {
                echo(reason);
                text::id(&mut self.out, id.as_deref())?;
                text::line(&mut self.out, "invalid:", reason)
            }
        }
    }

    fn failure_for_people(&mut self, error: &SolveError) -> io::Result<()> {
        if let SolveError::Unsolvable(reason) = error {
            return text::line(&mut self.out, "unsolvable:", reason);
        }
        echo(format_args!("board {}: {error}", self.count));
        text::line(&mut self.out, "invalid:", error)
    }

    /// A board without an answer keeps its line, so that the later answers stay in their places.
    fn for_judge(&mut self, judge: Judge, outcome: &Outcome) -> io::Result<()> {
        let line = match outcome {
            Ok(Searched { entry, result: Ok(solution) }) if solution.stop_reason().is_none() => {
                return judge.solution(&mut self.out, entry.board(), solution.moves());
            }
            Ok(Searched { result: Err(SolveError::Unsolvable(_)), .. }) => judge.unsolvable(),
            _ => {
                self.warn_of_failure(outcome);
                status_of(outcome).name()
            }
        };
        writeln!(self.out, "{line}")
    }

    /// For the formats that have no place for a reason.
    fn warn_of_failure(&self, outcome: &Outcome) {
        match outcome {
            Ok(Searched { result: Ok(solution), .. }) => {
                if let Some(reason) = solution.stop_reason() {
                    status::warn(format_args!("board {}: {}", self.count, answer::stopped(reason, solution)));
                }
            }
            Ok(Searched { result: Err(error), .. }) => {
                status::warn(format_args!("board {}: {error}", self.count))
            }
            Err(Invalid { reason, .. }) => status::warn(reason),
        }
    }
}

fn status_of(outcome: &Outcome) -> Status {
    outcome.as_ref().map_or(Status::Invalid, |searched| Status::of(&searched.result))
}

/// Repeats an error on standard error, where it would otherwise go unseen in a file or a pipe.
fn echo(reason: impl Display) {
    if !output::is_terminal() {
        status::warn(reason);
    }
}
