//! Answers for people: one labelled line for each fact.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::HumanCount;
use taquin_engine::{Board, Goal, Metric, Move, Solution, SolveError, Statistics, Stopped};

use crate::flags::Moves;
use crate::input::Entry;
use crate::output;

/// On larger boards, a goal that has a name is not spelled out.
const MOST_CELLS_SPELLED: usize = 36;

pub struct Text {
    pub moves: Moves,
    pub metric: Metric,
}

pub fn line(out: &mut impl Write, label: &str, value: impl Display) -> io::Result<()> {
    writeln!(out, "{label:7} {value}")
}

pub fn id(out: &mut impl Write, id: Option<&str>) -> io::Result<()> {
    output::id_line(out, "id:     ", id)
}

pub fn heading(out: &mut impl Write, entry: &Entry, goal: &Board) -> io::Result<()> {
    id(out, entry.id.as_deref())?;
    line(out, "board:", &entry.board)?;
    match &entry.goal {
        Goal::Custom(_) => line(out, "goal:", goal),
        name if goal.size().cells() > MOST_CELLS_SPELLED => line(out, "goal:", name),
        name => line(out, "goal:", format_args!("{goal} ({name})")),
    }
}

impl Text {
    pub fn solution(&self, out: &mut impl Write, board: &Board, solution: &Solution) -> io::Result<()> {
        self.length(out, solution.len(), solution.lower_bound())?;
        self.moves(out, board, solution.moves())?;
        if !solution.is_empty() {
            self.legend(out)?;
        }
        work(out, solution.statistics())
    }

    /// With its best solution, if it has one.
    pub fn stopped(&self, out: &mut impl Write, board: &Board, stopped: &Stopped) -> io::Result<()> {
        line(out, "stopped:", stopped)?;
        match stopped.best() {
            Some(best) => self.solution(out, board, best),
            None => work(out, stopped.statistics()),
        }
    }

    pub fn length(&self, out: &mut impl Write, length: usize, lower_bound: usize) -> io::Result<()> {
        let metric = if self.metric == Metric::Multi { " in the multi-tile metric" } else { "" };
        if length == lower_bound {
            line(out, "length:", format_args!("{length}{metric} (optimal)"))
        } else {
            line(
                out,
                "length:",
                format_args!("{length}{metric} (not proven shortest; at least {lower_bound})"),
            )
        }
    }

    pub fn moves(&self, out: &mut impl Write, board: &Board, moves: &[Move]) -> io::Result<()> {
        match moves {
            [] => line(out, "moves:", "none; the board is already solved"),
            _ => line(out, "moves:", self.moves.text(board, moves)),
        }
    }

    pub fn legend(&self, out: &mut impl Write) -> io::Result<()> {
        line(out, "", format_args!("({})", self.moves.legend()))
    }
}

pub fn failure(out: &mut impl Write, error: &SolveError) -> io::Result<()> {
    match error {
        SolveError::Unsolvable(reason) => line(out, "unsolvable:", reason),
        SolveError::Stopped(stopped) => {
            line(out, "stopped:", stopped)?;
            work(out, stopped.statistics())
        }
        _ => line(out, "invalid:", error),
    }
}

pub fn work(out: &mut impl Write, statistics: Statistics) -> io::Result<()> {
    let generated = HumanCount(statistics.generated());
    let expanded = HumanCount(statistics.expanded());
    let stored = match statistics.stored() {
        0 => String::new(),
        stored => format!(", {} stored", HumanCount(stored)),
    };
    let seconds = statistics.elapsed().as_secs_f64();
    let digits = if seconds < 0.01 { 6 } else { 3 };
    line(
        out,
        "search:",
        format_args!("{generated} generated, {expanded} expanded{stored}, {seconds:.digits$} s"),
    )
}
