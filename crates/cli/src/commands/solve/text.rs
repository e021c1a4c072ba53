//! Answers for people: one labelled line for each fact.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use taquin_engine::search::SearchRecord;
use taquin_engine::{Board, Metric, Move, Puzzle, Solution};
use taquin_report::answer;
use taquin_report::stages::{Solved, SolvedStage};
use taquin_report::steps::Steps;

use crate::flags::{Format, Moves};
use crate::{interrupt, output};

/// On larger boards, a goal that has a name is not spelled out.
const MOST_CELLS_SPELLED: usize = 36;

pub struct Text {
    pub moves: Moves,
    pub metric: Metric,
    pub has_steps: bool,
    pub is_verbose: bool,
}

pub fn line(out: &mut impl Write, label: &str, value: impl Display) -> io::Result<()> {
    writeln!(out, "{label:7} {value}")
}

pub fn id(out: &mut impl Write, id: Option<&str>) -> io::Result<()> {
    output::id_line(out, "id:     ", id)
}

pub fn heading(out: &mut impl Write, entry: &Puzzle) -> io::Result<()> {
    id(out, entry.id())?;
    line(out, "board:", entry.board())?;
    let size = entry.board().size();
    let goal = entry.goal();
    match (goal.size().is_none() && size.cells() <= MOST_CELLS_SPELLED).then(|| goal.at(size)) {
        Some(Ok(cells)) => line(out, "goal:", format_args!("{cells} ({goal})")),
        _ => line(out, "goal:", goal),
    }
}

impl Text {
    pub fn solution(&self, out: &mut impl Write, board: &Board, solution: &Solution) -> io::Result<()> {
        if let Some(reason) = solution.stop_reason() {
            line(out, "stopped:", answer::stopped(reason, solution))?;
        }
        if !answer::has_moves(solution) {
            return self.work(out, solution);
        }
        self.length(out, solution.len(), solution.lower_bound())?;
        self.moves(out, board, solution.moves())?;
        if !solution.is_empty() {
            self.legend(out)?;
        }
        self.work(out, solution)?;
        let stages = Solved { board, stages: solution.stages(), spelling: self.moves.spelling(Format::Text) };
        let mut headings = Vec::new();
        for (number, stage) in (1..).zip(stages.iter()) {
            let heading = stage_heading(number, &stage);
            writeln!(out, "{heading}{}{}", if stage.length == 0 { "" } else { ": " }, stage.moves)?;
            headings.push(heading);
        }
        if self.has_steps && !solution.is_empty() {
            steps(out, Steps::new(board, solution, interrupt::token()), &headings)?;
        }
        Ok(())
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

    pub fn work(&self, out: &mut impl Write, solution: &Solution) -> io::Result<()> {
        let (statistics, record) = (solution.statistics(), solution.record());
        let generated = HumanCount(statistics.generated());
        let expanded = HumanCount(statistics.expanded());
        let stored = match statistics.stored() {
            0 => String::new(),
            stored => format!(", {} stored", HumanCount(stored)),
        };
        let (time, tables) = (seconds(statistics.elapsed()), record.tables());
        let method = method(record);
        line(
            out,
            "search:",
            format_args!("{generated} generated, {expanded} expanded{stored}, {time} ({method})"),
        )?;
        if self.is_verbose {
            tables.iter().try_for_each(|partition| line(out, "tables:", partition))?;
            for iteration in record.iterations() {
                let (generated, time) = (HumanCount(iteration.generated()), seconds(iteration.elapsed()));
                line(out, "bound:", format_args!("{}: {generated} generated, {time}", iteration.bound()))?;
            }
        }
        Ok(())
    }
}

fn seconds(time: Duration) -> impl Display {
    let digits = if time < Duration::from_millis(10) { 6 } else { 3 };
    fmt::from_fn(move |f| write!(f, "{:.digits$} s", time.as_secs_f64()))
}

/// Such as "ida, pdb 7-8".
fn method(record: &SearchRecord) -> impl Display {
    fmt::from_fn(move |f| {
        write!(f, "{}", record.algorithm())?;
        record.heuristic().map_or(Ok(()), |heuristic| write!(f, ", {heuristic}"))?;
        match record.tables() {
            [] => Ok(()),
            [only] => write!(f, " {}", output::group_sizes(only)),
            several => write!(f, " of {} partitions", several.len()),
        }
    })
}

fn stage_heading(number: usize, SolvedStage { name, length, lower_bound, .. }: &SolvedStage) -> String {
    let standing = match length == lower_bound {
        true => "optimal".to_owned(),
        false => format!("not proven shortest; at least {lower_bound}"),
    };
    format!("stage {number}: {name}, {} ({standing})", output::moves(*length))
}

/// There is a heading for each stage.
fn steps(out: &mut impl Write, steps: Steps, headings: &[String]) -> io::Result<()> {
    const INDENT: &str = "    ";
    writeln!(out, "\nStart")?;
    output::grid(out, INDENT, steps.board, |_| true)?;
    let (mut stages, mut last) = (steps.stage_of_each(), None);
    steps.numbered().try_for_each(|(number, step)| {
        if let Some(stage) = stages.next().filter(|&stage| last.replace(stage) != Some(stage)) {
            writeln!(out, "\n{}", headings[stage])?;
        }
        writeln!(out, "\n{number}. {step}")?;
        output::grid(out, INDENT, step.board(), |_| true)
    })
}
