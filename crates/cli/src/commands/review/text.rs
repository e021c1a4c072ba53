//! A review for people.

use std::io::{self, Write};

use taquin_report::review::{Detail, Report};
use taquin_report::stages::ReviewedStage;

use crate::output::moves;

pub fn for_people(out: &mut impl Write, report: &Report) -> io::Result<()> {
    whole(out, report)?;
    report.by_stages.iter().try_for_each(|by_stages| stages(out, &by_stages.stages))
}

fn whole(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let Report { length, solution, .. } = report;
    write!(out, "{}{}", moves(*length), if report.finished { "" } else { " so far" })?;
    match (report.optimal, report.remaining) {
        _ if let Some(by_stages) = report.by_stages.as_ref().filter(|_| report.is_by_stages) => {
            writeln!(out, ", reviewed by {}", by_stages.method)?
        }
        (Some(optimal), _) if report.finished && optimal == *length => writeln!(out, ", which is optimal")?,
        (Some(optimal), _) if report.finished => {
            writeln!(out, ", {} more than the optimal {optimal}", length - optimal)?;
        }
        (Some(optimal), Some(remaining)) => {
            let lost = length + remaining - optimal;
            writeln!(out, ", and {remaining} to go: {lost} lost against the optimal {optimal}")?;
        }
        _ => writeln!(out, "; no solution is shorter than {}", report.lower_bound)?,
    }
    for Detail { number, board, played, lost, best, .. } in &report.details {
        writeln!(out, "move {number}: {played} lost {lost} at {board}; best was {}", best.join(" or "))?;
    }
    match report.ignored {
        0 => {}
        1 => writeln!(out, "the move after the goal was reached is not counted")?,
        count => writeln!(out, "the {count} moves after the goal was reached are not counted")?,
    }
    if let Some(reason) = &report.reason {
        writeln!(out, "{reason}")?;
    }
    match report.optimal {
        _ if report.is_by_stages => Ok(()),
        Some(optimal) if report.finished && optimal == *length => Ok(()),
        Some(_) => writeln!(out, "optimal: {solution}"),
        None if !report.finished => {
            writeln!(out, "completed in {} moves, not proven optimal: {solution}", report.solution_length)
        }
        None if report.solution_length == *length => writeln!(out, "no shorter solution was found"),
        None => {
            writeln!(out, "shortened to {} moves, not proven optimal: {solution}", report.solution_length)
        }
    }
}

/// A line for each stage, and one for where most was lost.
fn stages(out: &mut impl Write, stages: &[ReviewedStage]) -> io::Result<()> {
    for (number, stage) in (1..).zip(stages) {
        let ReviewedStage { name, length, lost, solution, solution_length: best, lower_bound, .. } = stage;
        write!(out, "stage {number}: {name}, {}", moves(*length))?;
        match (stage.finished, stage.optimal, lost) {
            (false, Some(_), _) => {
                writeln!(out, " so far, {lost} lost against the optimal {best}: {solution}")
            }
            (false, None, _) => writeln!(out, " so far; it can be done in {best}: {solution}"),
            (true, Some(_), 0) => writeln!(out, ", which is optimal"),
            (true, Some(_), _) => writeln!(out, ", {lost} more than the optimal {best}: {solution}"),
            (true, None, 0) => {
                writeln!(out, "; no shorter way was found, and none has fewer than {lower_bound}")
            }
            (true, None, _) => writeln!(out, ", {lost} more than {best}, not proven optimal: {solution}"),
        }?;
    }
    let lost: usize = stages.iter().map(|stage| stage.lost).sum();
    match stages.iter().zip(1..stages.len() + 1).rev().max_by_key(|(stage, _)| stage.lost) {
        Some((worst, number)) if lost > 0 => {
            writeln!(
                out,
                "most was lost in stage {number}, {}: {} of the {} lost in all",
                worst.name,
                worst.lost,
                moves(lost)
            )
        }
        _ => writeln!(out, "no move was found to be lost in any stage"),
    }
}
