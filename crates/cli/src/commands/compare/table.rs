//! A comparison as text. The columns' widths are known beforehand, so each row is printed as its run ends.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use taquin_engine::{Board, SolveError, StopReason, Unsolvable};

use super::{Method, Row};
use crate::input::Entry;
use crate::output;

pub struct Table {
    name_width: usize,
    started: bool,
}

impl Table {
    pub fn new(methods: &[Method]) -> Self {
        let widths = methods.iter().map(|method| method.name().len());
        Table { name_width: widths.fold("algorithm".len(), usize::max), started: false }
    }

    fn boards(&mut self, out: &mut impl Write, entry: &Entry, goal: &Board) -> io::Result<()> {
        if std::mem::replace(&mut self.started, true) {
            writeln!(out)?;
        }
        output::id_line(out, "id:     ", entry.id.as_deref())?;
        writeln!(out, "board:  {}\ngoal:   {goal}", entry.board)
    }

    pub fn unsolvable(
        &mut self,
        out: &mut impl Write,
        entry: &Entry,
        goal: &Board,
        reason: &Unsolvable,
    ) -> io::Result<()> {
        self.boards(out, entry, goal)?;
        writeln!(out, "unsolvable: {reason}")?;
        out.flush()
    }

    pub fn heading(&mut self, out: &mut impl Write, entry: &Entry, goal: &Board) -> io::Result<()> {
        self.boards(out, entry, goal)?;
        self.line(out, ["algorithm", "heuristic", "length", "proven", "generated", "stored", "time", ""])
    }

    pub fn row(&self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        let (length, proven, note) = match &row.result {
            Ok(solution) => {
                (solution.len().to_string(), if solution.is_optimal() { "yes" } else { "no" }, String::new())
            }
            Err(SolveError::Stopped(stopped)) => {
                ("-".into(), "no", format!("{}; at least {}", cause(stopped.reason()), stopped.lower_bound()))
            }
            Err(error) => ("-".into(), "no", error.to_string()),
        };
        let [generated, stored, time] = row.statistics().map_or(["-"; 3].map(String::from), |work| {
            [
                HumanCount(work.generated()).to_string(),
                HumanCount(work.stored()).to_string(),
                time(work.elapsed()),
            ]
        });
        let name = row.method.name();
        let heuristic = row.method.heuristic_name();
        self.line(out, [&name, heuristic, &length, proven, &generated, &stored, &time, &note])
    }

    fn line(&self, out: &mut impl Write, cells: [&str; 8]) -> io::Result<()> {
        let ([name, heuristic, length, proven, generated, stored, time, note], width) =
            (cells, self.name_width);
        let line = format!(
            "{name:width$}  {heuristic:9}  {length:>6}  {proven:6}  {generated:>13}  {stored:>11}  {time:>9}  {note}"
        );
        writeln!(out, "{}", line.trim_end())?;
        out.flush()
    }
}

/// In a word or two.
pub fn cause(reason: &StopReason) -> &'static str {
    match reason {
        StopReason::TimeLimit => "time limit",
        StopReason::MemoryLimit => "memory limit",
        StopReason::Cancelled => "interrupted",
        StopReason::LocalMinimum(_) => "local minimum",
        StopReason::DeadEnd => "dead end",
        _ => "stopped",
    }
}

pub fn time(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds if seconds >= 1.0 => format!("{seconds:.2} s"),
        seconds if seconds >= 0.01 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{:.3} ms", seconds * 1e3),
    }
}
