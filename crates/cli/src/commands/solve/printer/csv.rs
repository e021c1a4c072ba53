//! `--format csv`: the fields of the JSON answer that fit in a cell.

use std::io::{self, Write};

use taquin_input::escape_name;
use taquin_report::answer::Answer;

use crate::output;

type Cell = fn(&Answer) -> Option<String>;

const COLUMNS: [(&str, Cell); 15] = [
    ("id", |answer| answer.subject.id.map(|id| escape_name(id).into())),
    ("board", |answer| Some(answer.subject.puzzle.as_ref()?.0.to_string())),
    ("goal", |answer| Some(answer.subject.puzzle.as_ref()?.1.to_string())),
    ("status", |answer| Some(answer.status.name().into())),
    ("length", |answer| Some(answer.length?.to_string())),
    ("moves", |answer| Some(answer.moves?.to_string())),
    ("lower_bound", |answer| Some(answer.lower_bound?.to_string())),
    ("generated", |answer| Some(answer.work?.generated.to_string())),
    ("expanded", |answer| Some(answer.work?.expanded.to_string())),
    ("stored", |answer| Some(answer.work?.stored.to_string())),
    ("seconds", |answer| Some(answer.work?.seconds.to_string())),
    ("algorithm", |answer| Some(answer.ran?.algorithm.into())),
    ("heuristic", |answer| answer.ran?.heuristic.map(String::from)),
    ("tables", |answer| Some(answer.tables.iter().map(ToString::to_string).collect::<Vec<_>>().join(" + "))),
    ("reason", |answer| answer.reason.clone()),
];

pub fn header(out: &mut impl Write) -> io::Result<()> {
    output::csv_row(out, COLUMNS.map(|(name, _)| name))
}

pub fn row(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let cells = COLUMNS.map(|(_, cell)| cell(answer).unwrap_or_default());
    output::csv_row(out, cells.iter().map(String::as_str))
}
