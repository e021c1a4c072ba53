//! Drawing the tiles. They are in reverse video and the hint is marked, so nothing depends on colour.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use taquin_engine::{Board, Hint, Move};

use super::grid::Grid;

// From the fixed part of the 256 colours, which themes leave alone.
pub(super) const AT_HOME: Color = Color::Indexed(115);
pub(super) const HINTED: Color = Color::Indexed(209);
const AWAY: Color = Color::Indexed(223);
const INK: Color = Color::Indexed(234);

pub(super) fn draw(buffer: &mut Buffer, grid: &Grid, board: &Board, goal: &Board, hint: Option<Hint>) {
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
            _ if goal.tiles()[cell.index()] == tile => AT_HOME,
            _ => AWAY,
        };
        draw_tile(buffer, area, &tile.to_string(), grid.digits().into(), colour);
    }
}

fn draw_tile(buffer: &mut Buffer, area: Rect, number: &str, digits: usize, colour: Color) {
    let (width, plain) = (usize::from(area.width), Style::new().fg(colour));
    let face = plain.bg(INK).reversed();
    // Tiles of one line touch, and only an underline can part them.
    let face = if area.height == 1 { face.underlined() } else { face };
    for y in area.top()..area.bottom() {
        // Part blocks leave a quarter of a line above and below, to match the column between tiles.
        let (text, style) = if y == area.y + area.height / 2 {
            (format!("{:^width$}", format!("{number:>digits$}")), face.bold())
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
