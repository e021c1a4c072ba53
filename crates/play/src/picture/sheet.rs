//! A solution as a sheet to print, in black on white. The tiles that have just slid are shaded.

use std::fmt::{self, Formatter};

use taquin_engine::analysis::Step;
use taquin_engine::{Board, Tile};

/// The width of an A4 page in pixels. Rows of boards fill it, unless one board is wider.
const PAGE: usize = 794;
const MARGIN: usize = 28;
const TILE: usize = 24;
const GAP: usize = 18;
const CAPTION: usize = 20;
/// About the width of a caption's character.
const LETTER: usize = 6;

pub(super) struct Sheet {
    pub start: Board,
    pub steps: Vec<Step>,
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.start.size();
        let steps = (1..)
            .zip(&self.steps)
            .map(|(number, step)| (format!("{number}. {step}"), step.board(), step.tiles()));
        let panels: Vec<_> = [("Start".to_owned(), &self.start, &[][..])].into_iter().chain(steps).collect();
        let widest = panels
            .iter()
            .map(|(caption, ..)| caption.len() * LETTER)
            .fold(size.cols() * tile_width(&self.start), usize::max);
        let (across, down) = (widest + GAP, size.rows() * TILE + CAPTION + GAP);
        let columns = ((PAGE - 2 * MARGIN + GAP) / across).max(1);
        let width = PAGE.max(widest + 2 * MARGIN);
        let height = panels.len().div_ceil(columns) * down - GAP + 2 * MARGIN;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,Helvetica,Arial,sans-serif" font-size="11">"#
        )?;
        writeln!(f, "<title>The steps of a {size} sliding-tile puzzle</title>\n<desc>{}</desc>", self.start)?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        for (index, (caption, board, moved)) in panels.iter().enumerate() {
            let (x, y) = (MARGIN + index % columns * across, MARGIN + index / columns * down);
            writeln!(f, r#"<g transform="translate({x} {y})"><text y="12">{caption}</text>"#)?;
            write_board(f, board, moved)?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

/// Long names widen the tiles.
fn tile_width(board: &Board) -> usize {
    if board.has_names() { TILE.max(board.name_width() * 10 + 4) } else { TILE }
}

fn write_board(f: &mut Formatter<'_>, board: &Board, moved: &[Tile]) -> fmt::Result {
    let size = board.size();
    let width = tile_width(board);
    let font = if size.cells() > 1000 { 8 } else { 12 };
    write!(f, r#"<g transform="translate(0 {CAPTION})" text-anchor="middle" font-size="{font}">"#)?;
    write!(
        f,
        r#"<rect width="{}" height="{}" fill="none" stroke="gray"/>"#,
        size.cols() * width,
        size.rows() * TILE
    )?;
    for (cell, tile) in size.iter().zip(board.tiles()).filter(|(_, tile)| !tile.is_blank()) {
        let (row, col) = size.row_col(cell);
        let (x, y) = (col * width, row * TILE);
        let (fill, weight) =
            if moved.contains(tile) { ("#c8c8c8", r#" font-weight="700""#) } else { ("none", "") };
        write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{TILE}" fill="{fill}" stroke="gray"/>"#)?;
        write!(
            f,
            r#"<text x="{}" y="{}"{weight}>{}</text>"#,
            x + width / 2,
            y + TILE * 2 / 3,
            board.name(*tile)
        )?;
    }
    write!(f, "</g>")
}
