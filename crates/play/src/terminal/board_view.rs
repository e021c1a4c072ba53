//! Drawing the tiles. They are in reverse video and the hint is marked, so nothing depends on colour.

use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use taquin_engine::{Board, Goal, Hint, Move, Size};

use super::grid::Grid;

// From the fixed part of the 256 colours, which themes leave alone.
pub(super) const AT_HOME: Color = Color::Indexed(115);
pub(super) const HINTED: Color = Color::Indexed(209);
const AWAY: Color = Color::Indexed(223);
const INK: Color = Color::Indexed(234);

pub(super) fn draw(buffer: &mut Buffer, grid: &Grid, board: &Board, goal: &Goal, hint: Option<Hint>) {
    for (cell, area) in grid.cells() {
        let tile = board.tiles()[cell.index()];
        if tile.is_blank() {
            if let Some(hint) = hint {
                let (x, y) = (area.x + (area.width - 1) / 2, area.y + area.height / 2);
                buffer.set_string(x, y, arrow(hint.step().opposite()), Style::new().fg(HINTED).bold());
            }
            continue;
        }
        let colour = match hint {
            Some(hint) if hint.cell() == cell => HINTED,
            _ if goal.is_home(board.size(), tile, cell) => AT_HOME,
            _ => AWAY,
        };
        draw_tile(buffer, area, board.name(tile), grid.name_width(), colour);
    }
}

/// The goal, with `?` in each cell that does not count.
pub(super) fn draw_goal(buffer: &mut Buffer, grid: &Grid, goal: &Goal, size: Size) {
    draw(buffer, grid, &goal.board(size).expect("a game's goal has its size"), goal, None);
    for (_, area) in grid.cells().filter(|&(cell, _)| !goal.counts(size, cell)) {
        draw_tile(buffer, area, '?', 1, AWAY);
    }
}

fn draw_tile(buffer: &mut Buffer, area: Rect, name: impl Display, name_width: u16, colour: Color) {
    let (width, plain) = (usize::from(area.width), Style::new().fg(colour));
    // Only the name knows how many columns it takes.
    let (name_width, room) = (usize::from(name_width), usize::from(area.width.saturating_sub(name_width)));
    let label = format!("{}{name:name_width$}{}", " ".repeat(room / 2), " ".repeat(room.div_ceil(2)));
    let face = plain.bg(INK).reversed();
    // Tiles of one line touch, and only an underline can part them.
    let face = if area.height == 1 { face.underlined() } else { face };
    for y in area.top()..area.bottom() {
        // Part blocks leave a quarter of a line above and below, to match the column between tiles.
        let (text, style) = if y == area.y + area.height / 2 {
            (label.clone(), face.bold())
        } else if y == area.top() {
            ("▆".repeat(width), plain)
        } else if y == area.bottom() - 1 {
            ("▂".repeat(width), plain.reversed())
        } else {
            (" ".repeat(width), face)
        };
        buffer.set_string(area.x, y, text, style);
    }
}

pub(super) fn arrow(direction: Move) -> &'static str {
    match direction {
        Move::Up => "↑",
        Move::Down => "↓",
        Move::Left => "←",
        Move::Right => "→",
    }
}
