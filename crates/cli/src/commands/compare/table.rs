//! A comparison as text. The columns' widths are known beforehand, so each row is printed as its run ends.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use taquin_engine::error::Unsolvable;
use taquin_engine::{Puzzle, StopReason};
use taquin_report::answer::Status;

use super::{Method, Row};
use crate::output;
use crate::summary::{Summary, Values, amount};

const HEADINGS: [&str; 9] =
    ["algorithm", "heuristic", "length", "proven", "generated", "expanded", "stored", "time", ""];

pub struct Table {
    name_width: usize,
    heuristic_width: usize,
    started: bool,
    boards_compared: usize,
}

impl Table {
    pub fn new(methods: &[Method]) -> Self {
        let width =
            |text: fn(&Method) -> String| methods.iter().map(|method| text(method).len()).fold(9, usize::max);
        Table {
            name_width: width(Method::name),
            heuristic_width: width(Method::heuristic_name),
            started: false,
            boards_compared: 0,
        }
    }

    pub fn boards_compared(&self) -> usize {
        self.boards_compared
    }

    fn boards(&mut self, out: &mut impl Write, entry: &Puzzle) -> io::Result<()> {
        if std::mem::replace(&mut self.started, true) {
            writeln!(out)?;
        }
        output::id_line(out, "id:     ", entry.id())?;
        let goal = entry.goal().at(entry.board().size()).map_err(io::Error::other)?;
        writeln!(out, "board:  {}\ngoal:   {goal}", entry.board())
    }

    pub fn unsolvable(
        &mut self,
        out: &mut impl Write,
        entry: &Puzzle,
        reason: &Unsolvable,
    ) -> io::Result<()> {
        self.boards(out, entry)?;
        writeln!(out, "unsolvable: {reason}")?;
        out.flush()
    }

    pub fn heading(&mut self, out: &mut impl Write, entry: &Puzzle) -> io::Result<()> {
        self.boards(out, entry)?;
        self.boards_compared += 1;
        self.line(out, HEADINGS)
    }

    pub fn row(&self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        let (length, proven, note) = match &row.result {
            // The moves of a run that was stopped are not its own.
            Ok(solution) => match solution.stop_reason() {
                Some(reason) => {
                    ("-".into(), "no", format!("{}; at least {}", cause(reason), solution.lower_bound()))
                }
                None => (
                    solution.len().to_string(),
                    if solution.is_optimal() { "yes" } else { "no" },
                    String::new(),
                ),
            },
            Err(error) => ("-".into(), "no", error.to_string()),
        };
        let [generated, expanded, stored, time] =
            row.statistics().map_or(["-"; 4].map(String::from), |work| {
                [
                    HumanCount(work.generated()).to_string(),
                    HumanCount(work.expanded()).to_string(),
                    HumanCount(work.stored()).to_string(),
                    time(work.elapsed()),
                ]
            });
        let name = row.method.name();
        let heuristic = row.method.heuristic_name();
        self.line(out, [&name, &heuristic, &length, proven, &generated, &expanded, &stored, &time, &note])
    }

    pub fn means(&self, out: &mut impl Write, summaries: &[(Method, Summary)]) -> io::Result<()> {
        writeln!(out, "\nmeans over {} boards", self.boards_compared)?;
        self.line(out, HEADINGS)?;
        for (method, summary) in summaries {
            let mean = |values: &Values| values.figures().map(|figures| figures.mean);
            let [length, generated, expanded, stored] =
                [&summary.length, &summary.generated, &summary.expanded, &summary.stored]
                    .map(|values| mean(values).map_or("-".into(), amount));
            let time =
                mean(&summary.seconds).map_or("-".into(), |seconds| time(Duration::from_secs_f64(seconds)));
            let proven = format!("{}/{}", summary.count(Status::Optimal), summary.boards);
            let missing =
                (self.boards_compared as u64).saturating_sub(summary.boards) + summary.count(Status::Invalid);
            let notes = [
                (missing, "not run, and left out"),
                (summary.count(Status::Stopped), "stopped, so the means are too low"),
            ];
            let notes =
                notes.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
            let note = notes.collect::<Vec<_>>().join("; ");
            let (name, heuristic) = (method.name(), method.heuristic_name());
            self.line(
                out,
                [&name, &heuristic, &length, &proven, &generated, &expanded, &stored, &time, &note],
            )?;
        }
        Ok(())
    }

    fn line(&self, out: &mut impl Write, cells: [&str; 9]) -> io::Result<()> {
        let [name, heuristic, length, proven, generated, expanded, stored, time, note] = cells;
        let Table { name_width, heuristic_width, .. } = *self;
        let line = format!(
            "{name:name_width$}  {heuristic:heuristic_width$}  {length:>6}  {proven:6}  {generated:>13}  \
             {expanded:>13}  {stored:>11}  {time:>9}  {note}"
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
