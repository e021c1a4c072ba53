//! Tables as SVG: a panel for each, with its tiles on the board and its histogram.

use std::fmt::{self, Write};

use indicatif::HumanCount;
use taquin_engine::tables::{Histogram, StoredTable};

use super::selection::spaced;
use crate::output::numbers;
use crate::svg::{self, text};

const WIDTH: usize = 860;
const PANEL: usize = 280;
const MARGIN: usize = 20;
/// The board and the bars are this high, and begin this far below the panel's top.
const PLOT: usize = 170;
const PLOT_TOP: usize = 64;
const BARS_X: usize = 300;
const BARS_WIDTH: usize = WIDTH - BARS_X - MARGIN;

const STYLE: &str = ".own,.bar{fill:#2a6fb0}.other{fill:#e4e7ec}.blank{fill:white;stroke:#ddd}\
    .mid{text-anchor:middle}.end{text-anchor:end}.mean{stroke:#e69f00;stroke-width:2}";

#[derive(Default)]
pub struct Chart {
    tables: Vec<(StoredTable, Histogram)>,
}

impl Chart {
    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub fn add(&mut self, table: StoredTable, histogram: Histogram) {
        self.tables.push((table, histogram));
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        svg::open(out, WIDTH, self.tables.len() * PANEL, "The entries at each distance", STYLE)?;
        // One scale of distances, so that tables can be compared.
        let distances = self.tables.iter().map(|(_, histogram)| histogram.counts().len()).fold(1, usize::max);
        for (top, (table, histogram)) in (0..).step_by(PANEL).zip(&self.tables) {
            let title = format!("{}, tiles {}", table.goal().size(), spaced(&numbers(&table.tiles())));
            text(out, "title", MARGIN, top + 28, &title)?;
            let figures =
                format!("{} entries, mean {:.3}", HumanCount(histogram.entries()), histogram.mean());
            text(out, "faint", MARGIN, top + 46, &figures)?;
            board(out, top + PLOT_TOP, table)?;
            bars(out, top + PLOT_TOP, histogram, distances)?;
        }
        writeln!(out, "</svg>")
    }
}

fn board(out: &mut impl Write, top: usize, table: &StoredTable) -> fmt::Result {
    let (size, own) = (table.goal().size(), table.tiles());
    let pitch = (PLOT / size.rows().max(size.cols())).min(42);
    for (cell, tile) in size.iter().zip(table.goal().tiles()) {
        let (row, col) = size.row_col(cell);
        let (x, y, side) = (MARGIN + col * pitch, top + row * pitch, pitch - 2);
        let class = match tile {
            _ if tile.is_blank() => "blank",
            _ if own.contains(tile) => "own",
            _ => "other",
        };
        writeln!(out, r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="3"/>"#)?;
        if own.contains(tile) {
            let (x, y, font) = (x + side / 2, y + side * 2 / 3, side * 4 / 9);
            writeln!(
                out,
                r#"<text class="mid" x="{x}" y="{y}" style="fill:white;font-size:{font}px">{tile}</text>"#
            )?;
        }
    }
    Ok(())
}

fn bars(out: &mut impl Write, top: usize, histogram: &Histogram, distances: usize) -> fmt::Result {
    let (bottom, pitch) = (top + PLOT, BARS_WIDTH as f64 / distances as f64);
    let middle = |distance: f64| BARS_X as f64 + (distance + 0.5) * pitch;
    let most = histogram.counts().iter().copied().fold(1, u64::max);
    for (y, count) in [(top, most), (bottom, 0)] {
        writeln!(out, r#"<line x1="{BARS_X}" y1="{y}" x2="{}" y2="{y}"/>"#, BARS_X + BARS_WIDTH)?;
        text(out, "faint end", BARS_X - 6, y + 4, &HumanCount(count).to_string())?;
    }
    for (distance, &count) in histogram.counts().iter().enumerate() {
        // The tails would vanish.
        let height = (count as f64 / most as f64 * PLOT as f64).max(0.5);
        let (x, y, width) = (middle(distance as f64) - pitch * 0.42, bottom as f64 - height, pitch * 0.84);
        write!(out, r#"<rect class="bar" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}">"#)?;
        writeln!(out, "<title>{distance}: {}</title></rect>", HumanCount(count))?;
    }
    for distance in (0..distances).step_by(if distances > 24 { 5 } else { 1 }) {
        text(out, "faint mid", middle(distance as f64) as usize, bottom + 16, &distance.to_string())?;
    }
    text(out, "faint mid", BARS_X + BARS_WIDTH / 2, bottom + 34, "distance")?;
    let x = middle(histogram.mean());
    writeln!(out, r#"<line class="mean" x1="{x:.1}" y1="{}" x2="{x:.1}" y2="{bottom}"/>"#, top - 6)?;
    text(out, "faint mid", x as usize, top - 10, "mean")
}
