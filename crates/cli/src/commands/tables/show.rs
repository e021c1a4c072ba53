//! `taquin tables show`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use indicatif::HumanCount;
use serde::Serialize;
use taquin_engine::error::BuildError;
use taquin_engine::tables::{Histogram, StoredTable};
use taquin_engine::{Goal, Size};

use super::chart::Chart;
use super::selection::{Row, Selection, State, spaced};
use crate::exit::Exit;
use crate::flags::{Format, TimeLimitFlag, svg_path};
use crate::output::{self, numbers};
use crate::{status, svg};

const LONGEST_BAR: f64 = 40.0;

#[derive(clap::Args)]
#[command(mut_arg("files", |arg| arg.required(true).help("The files: paths, or names in the table directory")))]
#[command(mut_arg("time_limit", |arg| arg.help("The time for each table, such as 10s")))]
pub struct Show {
    #[command(flatten)]
    selection: Selection,

    /// Also draw the histograms into this SVG file
    #[arg(short, long, value_name = "FILE", value_parser = svg_path())]
    output: Option<PathBuf>,

    #[command(flatten)]
    time_limit: TimeLimitFlag,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    row: &'a Row,
    other_groups: Vec<Vec<u16>>,
    entries: u64,
    mean: f64,
    histogram: &'a [u64],
}

impl Show {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Show { selection, .. } = &self;
        let (goal, as_json) = (selection.goal()?, selection.format.format == Format::Json);
        // It only lends its threads and its memory limit.
        let solver = selection.resources.builder(Size::square(2)?, &Goal::default()).build()?;
        let (mut out, mut exit, mut chart) = (output::stdout(), Exit::Answered, Chart::default());
        for (index, file) in selection.files()?.iter().enumerate() {
            let shown = selection
                .open(file, goal.as_ref())
                .map_err(BuildError::File)
                .and_then(|table| Ok((solver.table_histogram(&table, &self.time_limit.options())?, table)));
            if index > 0 && !as_json {
                writeln!(out)?;
            }
            let row = match shown {
                Ok((histogram, table)) => {
                    if goal.as_ref().is_some_and(|goal| {
                        !goal
                            .board(table.goal().size())
                            .is_ok_and(|goal| goal.tiles() == table.goal().tiles())
                    }) {
                        status::warn(format_args!(
                            "{:?} does not serve that goal, so another is shown",
                            file.path()
                        ));
                    }
                    write(
                        &mut out,
                        &Row::new(file, Some(&table)).ending(State::Ok, None),
                        &table,
                        &histogram,
                        as_json,
                    )?;
                    chart.add(table, histogram);
                    continue;
                }
                Err(_) if file.description().is_ok() && file.pattern().is_none() => {
                    status::inform(format_args!(
                        "{:?} is no additive table, and has no histogram",
                        file.path()
                    ));
                    Row::new(file, None)
                }
                Err(BuildError::File(fault)) => {
                    exit = exit.max(Exit::Negative);
                    Row::new(file, None).ending(State::Ok, Some(&fault))
                }
                Err(BuildError::Stopped(reason)) => {
                    status::warn(format_args!("{:?} was not read to its end: {reason}", file.path()));
                    exit = exit.max(Exit::Stopped);
                    break;
                }
                Err(error) => return Err(error).with_context(|| format!("cannot show {:?}", file.path())),
            };
            if as_json {
                output::json_line(&mut out, &row)?
            } else {
                row.write(&mut out)?
            }
            out.flush()?;
        }
        if let Some(path) = &self.output {
            svg::save(path, Some(chart).filter(|chart| !chart.is_empty()), "histogram")?;
        }
        Ok(exit)
    }
}

fn write(
    out: &mut impl Write,
    row: &Row,
    table: &StoredTable,
    histogram: &Histogram,
    as_json: bool,
) -> io::Result<()> {
    let other_groups: Vec<_> = table.other_groups().iter().map(|group| numbers(group)).collect();
    let (entries, mean, counts) = (histogram.entries(), histogram.mean(), histogram.counts());
    if as_json {
        return output::json_line(out, &Json { row, other_groups, entries, mean, histogram: counts });
    }
    let tiles = table.tiles();
    writeln!(out, "file:    {}", output::printable(&table.path().to_string_lossy()))?;
    row.tiles.iter().try_for_each(|tiles| writeln!(out, "goal:    {}", tiles.goal_name))?;
    writeln!(out, "tiles:   {}", spaced(&numbers(&tiles)))?;
    output::grid(out, "         ", table.goal(), |tile| tiles.contains(&tile))?;
    if !other_groups.is_empty() {
        let groups: Vec<_> = other_groups.iter().map(|group| spaced(group)).collect();
        writeln!(out, "or:      {} (by symmetry)", groups.join(", "))?;
    }
    writeln!(out, "entries: {}\nmean:    {mean:.3}\ndistance {:>14}", HumanCount(entries), "entries")?;
    let most = counts.iter().copied().fold(1, u64::max) as f64;
    for (distance, &count) in counts.iter().enumerate() {
        let bar = "#".repeat((count as f64 / most * LONGEST_BAR).round() as usize);
        writeln!(out, "{}", format!("{distance:8} {:>14} {bar}", HumanCount(count).to_string()).trim_end())?;
    }
    out.flush()
}
