//! What a picture looks like. A viewer that plays no animation shows the first board.

use std::fmt::{self, Formatter};

use taquin_engine::{Board, Cell, Goal, Size, Tile};

use super::Picture;
use super::timeline::{Point, Timeline};

const TILE: i64 = 68;
const GAP: i64 = 6;
const PITCH: i64 = TILE + GAP;
const MARGIN: i64 = 14;
/// How much of a tile's darker side shows below its face.
const EDGE: i64 = 4;
/// The caption's height, and the widest picture on which it is not enlarged.
const CAPTION: i64 = 30;
const CAPTION_SPAN: i64 = 400;
/// Larger pictures are scaled down to this many pixels, but not below `LEAST_SCALE`.
const LONGEST_SIDE: f64 = 900.0;
const LEAST_SCALE: f64 = 0.4;

const FRAME: &str = "#222b3a";
const WELL: &str = "#161c27";
const INK: &str = "#1c2330";
const CAPTION_INK: &str = "#c9d3e3";
/// The tiles' colours run through these, from the goal's first row to its last.
const ROW_COLOURS: [[u8; 3]; 4] = [[255, 150, 130], [255, 208, 116], [138, 220, 176], [134, 188, 255]];
const NO_HOME: [u8; 3] = [186, 194, 207];

pub(super) fn write(f: &mut Formatter<'_>, picture: &Picture) -> fmt::Result {
    let Picture { board, moves, .. } = picture;
    let size = board.size();
    let span = |cells: usize| cells as i64 * PITCH - GAP + 2 * MARGIN;
    let (width, board_height) = (span(size.cols()), span(size.rows()));
    let zoom = (width as f64 / CAPTION_SPAN as f64).max(1.0);
    let height = board_height + if moves.is_empty() { 0 } else { (CAPTION as f64 * zoom) as i64 };
    let scale = (LONGEST_SIDE / width.max(height) as f64).clamp(LEAST_SCALE, 1.0);
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,Helvetica,Arial,sans-serif">"#,
        width as f64 * scale,
        height as f64 * scale,
    )?;
    write_title(f, picture)?;
    writeln!(f, r#"<rect width="{width}" height="{height}" rx="20" fill="{FRAME}"/>"#)?;
    let (rim, inner) = (MARGIN - GAP, |side| side - 2 * (MARGIN - GAP));
    writeln!(
        f,
        r#"<rect x="{rim}" y="{rim}" width="{}" height="{}" rx="14" fill="{WELL}"/>"#,
        inner(width),
        inner(board_height)
    )?;
    let timeline = Timeline::new(moves.len(), picture.move_time);
    write_tiles(f, picture, &timeline)?;
    if !moves.is_empty() {
        writeln!(f, r#"<g transform="translate(0 {board_height}) scale({zoom:.3})">"#)?;
        write_caption(f, &timeline, moves.len(), width.min(CAPTION_SPAN))?;
        writeln!(f, "</g>")?;
    }
    writeln!(f, "</svg>")
}

fn write_title(f: &mut Formatter<'_>, Picture { board, moves, .. }: &Picture) -> fmt::Result {
    write!(f, "<title>A {} sliding-tile puzzle", board.size())?;
    match moves.len() {
        0 => {}
        1 => write!(f, " and 1 move")?,
        count => write!(f, " and {count} moves")?,
    }
    writeln!(f, "</title>\n<desc>{board}</desc>")
}

fn write_tiles(f: &mut Formatter<'_>, picture: &Picture, timeline: &Timeline) -> fmt::Result {
    let size = picture.board.size();
    let rows = home_rows(&picture.goal, size);
    let stops = stops(picture);
    let font = match picture.board.name_width() as i64 {
        ..=2 => 30,
        // Capitals are wider than digits.
        width if picture.board.has_letters() || width > 5 => 76 / width,
        3 => 26,
        4 => 21,
        _ => 17,
    };
    writeln!(f, r#"<g font-size="{font}" font-weight="700" text-anchor="middle" fill="{INK}">"#)?;
    let (face, middle) = (TILE - EDGE, TILE / 2);
    let baseline = face / 2 + font * 9 / 25;
    for (cell, tile) in size.iter().zip(picture.board.tiles()).filter(|(_, tile)| !tile.is_blank()) {
        let (x, y) = corner(size, cell);
        let depth = rows[tile.index()].map(|row| row as f64 / (size.rows() - 1) as f64);
        let (light, dark) = (colour(depth, 1.0), colour(depth, 0.72));
        write!(f, r#"<g transform="translate({x} {y})">"#)?;
        write!(f, r#"<rect width="{TILE}" height="{TILE}" rx="10" fill="{dark}"/>"#)?;
        write!(f, r#"<rect width="{TILE}" height="{face}" rx="10" fill="{light}"/>"#)?;
        write!(f, r#"<text x="{middle}" y="{baseline}">{}</text>"#, picture.board.name(*tile))?;
        if !stops[tile.index()].is_empty() {
            timeline.slide(f, (x, y), &stops[tile.index()])?;
        }
        writeln!(f, "</g>")?;
    }
    writeln!(f, "</g>")
}

/// For each tile, the first row in which the goal asks for one like it.
fn home_rows(goal: &Goal, size: Size) -> Vec<Option<usize>> {
    let example = goal.board(size).expect("a picture's goal has its size");
    let mut rows = vec![None; size.cells()];
    for (cell, &tile) in size.iter().zip(example.tiles()).filter(|&(cell, _)| goal.counts(size, cell)) {
        rows[example.kind(tile).index()].get_or_insert(size.row_col(cell).0);
    }
    (0..size.cells()).map(|tile| rows[example.kind(Tile::new(tile as u16)).index()]).collect()
}

/// A progress bar, and a counter: each place holds all its digits, and shows one at a time.
fn write_caption(f: &mut Formatter<'_>, timeline: &Timeline, moves: usize, width: i64) -> fmt::Result {
    const DIGIT: i64 = 9;
    let places = moves.ilog10() + 1;
    let total = DIGIT * i64::from(places) + 10;
    let (slash, counter) = (width - MARGIN - total, 2 * total + 4);
    let bar = width - 2 * MARGIN - counter;
    writeln!(f, r#"<rect x="{MARGIN}" y="8" width="{bar}" height="6" rx="3" fill="{WELL}"/>"#)?;
    write!(f, r#"<rect x="{MARGIN}" y="8" width="0" height="6" rx="3" fill="{CAPTION_INK}">"#)?;
    timeline.grow(f, bar)?;
    writeln!(f, "</rect>")?;
    writeln!(f, r#"<g font-size="14" text-anchor="end" fill="{CAPTION_INK}">"#)?;
    for place in 0..places {
        let (unit, x) = (10usize.pow(place), slash - 4 - DIGIT * i64::from(place));
        for digit in 0..10 {
            let shown = |done: usize| done / unit % 10 == digit && (done >= unit || place == 0);
            if (0..=moves).any(shown) {
                write!(f, r#"<text x="{x}" y="16" opacity="{}">{digit}"#, u8::from(shown(0)))?;
                timeline.blink(f, shown)?;
                writeln!(f, "</text>")?;
            }
        }
    }
    writeln!(f, r#"<text x="{slash}" y="16" text-anchor="start">/ {moves}</text></g>"#)
}

/// For each tile, the index of each move that slides it and where it then stands.
fn stops(picture: &Picture) -> Vec<Vec<(usize, Point)>> {
    let mut board: Board = picture.board.clone();
    let mut stops = vec![Vec::new(); board.size().cells()];
    for (index, &step) in picture.moves.iter().enumerate() {
        let target = corner(board.size(), board.blank());
        if let Some(tile) = board.slide(step) {
            stops[tile.index()].push((index, target));
        }
    }
    stops
}

fn corner(size: Size, cell: Cell) -> Point {
    let (row, col) = size.row_col(cell);
    (MARGIN + col as i64 * PITCH, MARGIN + row as i64 * PITCH)
}

/// The colour at `depth`, from 0 for the first row to 1 for the last, or that of a tile without a home.
fn colour(depth: Option<f64>, brightness: f64) -> String {
    let place = depth.unwrap_or(0.0) * (ROW_COLOURS.len() - 1) as f64;
    let [above, below] =
        [place.floor(), place.ceil()].map(|row| depth.map_or(NO_HOME, |_| ROW_COLOURS[row as usize]));
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(above[channel]), f64::from(below[channel]));
        ((from + (to - from) * place.fract()) * brightness).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
