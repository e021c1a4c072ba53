//! A comparison as SVG: a panel for each board, a row for each run, and a column of bars for each cost.
//!
//! Costs differ by factors of thousands, so bars are logarithmic, with a rule at each power of ten.

use std::fmt::{self, Write};

use indicatif::HumanCount;
use taquin_engine::search::Statistics;
use taquin_engine::{Board, Goal, Size};
use taquin_report::answer::Status;

use super::{Row, table};
use crate::svg::{self, text};

const WIDTH: usize = 980;
const MARGIN: usize = 20;
const ROW: usize = 22;
/// Where the heuristics, the lengths and the first bars begin.
const HEURISTIC_X: usize = 118;
const LENGTH_X: usize = 200;
const BARS_X: usize = 302;
const COLUMN: usize = 225;
/// The rest of a column is for the longest bar's label.
const LONGEST_BAR: f64 = 135.0;
const MOST_TITLE_CHARS: usize = 56;

const STYLE: &str = ".band{fill:#f4f5f7}.optimal{fill:#2a6fb0}.solved{fill:#e69f00}.stopped{fill:#b4b8bf}";
const LEGEND: [(&str, &str); 3] =
    [("optimal", "proven shortest"), ("solved", "solved, not proven"), ("stopped", "no solution found")];

struct Cost {
    name: &'static str,
    amount: fn(&Statistics) -> u64,
    label: fn(&Statistics) -> String,
}

const COSTS: [Cost; 3] = [
    Cost {
        name: "generated",
        amount: Statistics::generated,
        label: |work| HumanCount(work.generated()).to_string(),
    },
    Cost { name: "stored", amount: Statistics::stored, label: |work| HumanCount(work.stored()).to_string() },
    Cost {
        name: "time",
        amount: |work| work.elapsed().as_micros() as u64,
        label: |work| table::time(work.elapsed()),
    },
];

#[derive(Default)]
pub struct Chart {
    panels: String,
    height: usize,
}

impl Chart {
    pub fn is_empty(&self) -> bool {
        self.height == 0
    }

    pub fn add(&mut self, board: &Board, goal: &Goal, rows: &[Row]) {
        if !rows.is_empty() {
            panel(&mut self.panels, self.height, board, goal, rows).expect("a string takes any text");
            self.height += (rows.len() + 3) * ROW;
        }
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (y, height) = (self.height + ROW, self.height + 2 * ROW);
        svg::open(out, WIDTH, height, "The cost of each search", STYLE)?;
        out.write_str(&self.panels)?;
        for (x, (class, meaning)) in (MARGIN..).step_by(160).zip(LEGEND) {
            writeln!(out, r#"<rect class="{class}" x="{x}" y="{}" width="12" height="12"/>"#, y - 10)?;
            text(out, "", x + 18, y, meaning)?;
        }
        text(out, "faint", BARS_X + COLUMN, y, "Bars are logarithmic: each rule is ten times the last.")?;
        writeln!(out, "</svg>")
    }
}

fn panel(out: &mut String, top: usize, board: &Board, goal: &Goal, rows: &[Row]) -> fmt::Result {
    text(
        out,
        "title",
        MARGIN,
        top + 28,
        &format!("{} → {}", shortened(board, board.size()), shortened(goal, board.size())),
    )?;
    let (head, first) = (top + 3 * ROW - 8, top + 3 * ROW);
    for (x, name) in [(MARGIN, "algorithm"), (HEURISTIC_X, "heuristic"), (LENGTH_X, "length")] {
        text(out, "head", x, head, name)?;
    }
    let placed = || (first..).step_by(ROW).zip(rows);
    for (y, _) in placed().step_by(2) {
        writeln!(out, r#"<rect class="band" x="12" y="{y}" width="{}" height="{ROW}"/>"#, WIDTH - 24)?;
    }
    for (y, row) in placed() {
        text(out, "", MARGIN, y + 15, &row.method.name())?;
        text(out, "", HEURISTIC_X, y + 15, &row.method.short_heuristic_name())?;
        match &row.result {
            Ok(solution) => match solution.stop_reason() {
                Some(reason) => text(out, "faint", LENGTH_X, y + 15, table::cause(reason)),
                None => text(out, "", LENGTH_X, y + 15, &solution.len().to_string()),
            },
            Err(_) => text(out, "faint", LENGTH_X, y + 15, "not available"),
        }?;
    }
    for (x, cost) in (BARS_X..).step_by(COLUMN).zip(&COSTS) {
        text(out, "head", x, head, cost.name)?;
        let most =
            rows.iter().filter_map(Row::statistics).map(|work| (cost.amount)(&work)).fold(10, u64::max);
        let decade = LONGEST_BAR / (most as f64).log10();
        for power in 0..=most.ilog10() {
            let (x, last) = (x as f64 + f64::from(power) * decade, first + rows.len() * ROW);
            writeln!(out, r#"<line x1="{x:.1}" y1="{first}" x2="{x:.1}" y2="{last}"/>"#)?;
        }
        for (y, row) in placed() {
            let Some(work) = row.statistics() else { continue };
            let class = Status::of(&row.result).name();
            let amount = (cost.amount)(&work);
            let width = if amount == 0 { 0.0 } else { ((amount as f64).log10() * decade).max(1.0) };
            writeln!(out, r#"<rect class="{class}" x="{x}" y="{}" width="{width:.1}" height="14"/>"#, y + 4)?;
            text(out, "", x + width as usize + 5, y + 15, &(cost.label)(&work))?;
        }
    }
    Ok(())
}

fn shortened(board: &impl ToString, size: Size) -> String {
    let whole = board.to_string();
    if whole.len() <= MOST_TITLE_CHARS {
        return whole;
    }
    let cut = whole[..whole.floor_char_boundary(MOST_TITLE_CHARS - 12)].rfind([' ', '/']).unwrap_or(0);
    format!("{} … ({size})", &whole[..cut])
}
