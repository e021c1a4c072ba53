//! Prints one answer for each entry of the input, flushes it, and keeps the exit code.

mod all;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use indicatif::HumanCount;
use taquin_engine::{Metric, SolveError};

use super::args::Style;
use super::judges::Judge;
use super::progress::PATIENCE;
use super::task::{Outcome, Searched};
use super::text::{self, Text};
use crate::answer::{Answer, Status};
use crate::exit::Exit;
use crate::flags::Moves;
use crate::input::Invalid;
use crate::output::{self, Stdout};
use crate::status::{self, Gauge};

pub struct Printer {
    out: BufWriter<Stdout>,
    style: Style,
    text: Text,
    exit: Exit,
    count: u64,
    started: Instant,
    progress: Gauge,
}

impl Printer {
    pub fn new(style: Style, moves: Moves, metric: Metric) -> Self {
        Printer {
            out: output::stdout(),
            style,
            text: Text { moves, metric },
            exit: Exit::Answered,
            count: 0,
            started: Instant::now(),
            progress: Gauge::new(),
        }
    }

    pub fn print(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.begin()?;
        let status = match outcome {
            Ok(searched) => Status::of(&searched.result),
            Err(_) => Status::Invalid,
        };
        match (self.style.judge(), self.style) {
            (Some(judge), _) => self.for_judge(judge, outcome)?,
            (None, Style::Json) => self.json(outcome)?,
            (None, _) => self.for_people(outcome)?,
        }
        self.end(status)
    }

    /// How many answers it has printed.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Clears the progress bar, and gives the run's exit code.
    pub fn finish(&mut self) -> Exit {
        self.progress = Gauge::new();
        self.exit
    }

    fn begin(&mut self) -> io::Result<()> {
        self.count += 1;
        if self.count > 1 && matches!(self.style, Style::Text | Style::Princeton) {
            writeln!(self.out)?;
        }
        Ok(())
    }

    fn end(&mut self, status: Status) -> io::Result<()> {
        if status != Status::Unsolvable || self.style.judge().is_none() {
            self.exit = self.exit.max(status.exit());
        }
        let unseen = status::shows_progress() && !output::is_terminal();
        if unseen && self.count > 1 && self.started.elapsed() >= PATIENCE {
            self.progress.show(None, || format!("{} boards answered", HumanCount(self.count)));
        }
        self.out.flush()
    }

    fn json(&mut self, outcome: &Outcome) -> io::Result<()> {
        let answer = match outcome {
            Ok(Searched { entry, goal, result }) => Answer::new(entry, goal, result, self.text.moves),
            Err(invalid) => Answer::invalid(invalid),
        };
        output::json_line(&mut self.out, &answer)
    }

    fn for_people(&mut self, outcome: &Outcome) -> io::Result<()> {
        match outcome {
            Ok(Searched { entry, goal, result }) => {
                text::heading(&mut self.out, entry, goal)?;
                match result {
                    Ok(solution) => self.text.solution(&mut self.out, &entry.board, solution),
                    Err(SolveError::Stopped(stopped)) => {
                        self.text.stopped(&mut self.out, &entry.board, stopped)
                    }
                    Err(error) => self.failure_for_people(error),
                }
            }
            Err(Invalid { reason, id }) => {
                echo(reason);
                text::id(&mut self.out, id.as_deref())?;
                text::line(&mut self.out, "invalid:", reason)
            }
        }
    }

    fn failure_for_people(&mut self, error: &SolveError) -> io::Result<()> {
        if Status::of_failure(error) == Status::Invalid {
            echo(format_args!("board {}: {error}", self.count));
        }
        text::failure(&mut self.out, error)
    }

    /// A board without an answer keeps its line, so that the later answers stay in their places.
    fn for_judge(&mut self, judge: Judge, outcome: &Outcome) -> io::Result<()> {
        let line = match outcome {
            Ok(Searched { entry, result: Ok(solution), .. }) => {
                return judge.solution(&mut self.out, &entry.board, solution.moves());
            }
            Ok(Searched { result: Err(SolveError::Unsolvable(_)), .. }) => judge.unsolvable(),
            Ok(Searched { result: Err(error), .. }) => {
                status::warn(format_args!("board {}: {error}", self.count));
                if matches!(error, SolveError::Stopped(_)) { "stopped" } else { "invalid" }
            }
            Err(Invalid { reason, .. }) => {
                status::warn(reason);
                "invalid"
            }
        };
        writeln!(self.out, "{line}")
    }
}

/// Repeats an error on standard error, where it would otherwise go unseen in a file or a pipe.
fn echo(reason: impl Display) {
    if !output::is_terminal() {
        status::warn(reason);
    }
}
