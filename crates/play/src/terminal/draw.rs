//! One frame: the counters, the board, a status line and the keys. It draws at any window size.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};
use taquin_engine::{Game, Move};

use super::board_view::{self, AT_HOME, HINTED, arrow};
use super::controls::HELP;
use super::grid::Grid;
use super::session::{Overlay, Session, Watch};

/// The lines above and below the board's frame.
const HEADER: u16 = 1;
const FOOTER: u16 = 2;
/// The frame and its padding.
const BORDER: Margin = Margin::new(2, 1);

pub(super) fn draw(frame: &mut Frame<'_>, session: &mut Session) {
    let window = frame.area();
    let room = Rect { y: HEADER, height: window.height.saturating_sub(HEADER + FOOTER), ..window };
    session.grid.fit(room.inner(BORDER), session.game.board().blank());
    let (session, tiles) = (&*session, session.grid.area());
    if tiles.is_empty() {
        return frame.render_widget(Paragraph::new("Window too small").wrap(Wrap { trim: true }), window);
    }
    let border = tiles.outer(BORDER);
    let (game, grid) = (&session.game, &session.grid);
    let shows_goal = session.overlay == Some(Overlay::Goal);

    draw_line(frame, border.top() - 1, counters(session));
    frame.render_widget(board_frame(game.is_solved(), shows_goal), border);
    draw_line(frame, border.bottom() - 1, extent(grid));
    let goal = game.goal();
    if shows_goal {
        board_view::draw_goal(frame.buffer_mut(), grid, goal, game.board().size());
    } else {
        board_view::draw(frame.buffer_mut(), grid, game.board(), goal, session.hint());
    }
    draw_line(frame, border.bottom(), status(session));
    draw_line(frame, window.bottom() - 1, keys(session, window.width));
    if session.overlay == Some(Overlay::Help) {
        draw_help(frame);
    }
}

fn counters(session: &Session) -> Line<'static> {
    Line::from(vec![
        "Moves ".dim(),
        format!("{:<3}", session.game.moves().len()).bold(),
        "   Time ".dim(),
        clock(session.clock).bold(),
    ])
}

/// Centres a line in a row of the window; one that is too long loses its end.
fn draw_line(frame: &mut Frame<'_>, y: u16, line: Line<'_>) {
    let width = Constraint::Length(line.width().min(frame.area().width.into()) as u16);
    let area = Rect { y, height: 1, ..frame.area() }.centered_horizontally(width);
    frame.render_widget(line, area);
}

fn board_frame(solved: bool, shows_goal: bool) -> Block<'static> {
    let style = if solved { Style::new().fg(AT_HOME) } else { Style::new().dim() };
    let title = Line::from(if shows_goal { " Goal " } else { "" }).centered();
    Block::bordered().border_type(BorderType::Rounded).border_style(style).title(title)
}

/// Which part of the board is shown, unless all of it is.
fn extent(grid: &Grid) -> Line<'static> {
    let cut = [("rows", grid.rows), ("columns", grid.cols)].into_iter().filter(|(_, axis)| axis.is_cut());
    cut.map(|(name, axis)| {
        format!(" {name} {}-{} of {} ", axis.first + 1, axis.visible().end, axis.cells).dim()
    })
    .collect()
}

fn status(session: &Session) -> Line<'static> {
    let game = &session.game;
    if let Some(message) = &session.message {
        return message.clone().into();
    }
    if session.overlay == Some(Overlay::Goal) {
        return "This is the goal; g goes back".into();
    }
    if game.is_solved() {
        return result(session);
    }
    let searching = if session.is_searching() { " · searching" } else { "" }.dim();
    match (session.watch, session.hint()) {
        (Some(Watch::Playing { .. }), _) => {
            Line::from(vec![format!("Playing {} a second", moves(session.speed as usize)).into(), left(game)])
        }
        (Some(Watch::Waiting { .. }), _) => Line::from(vec!["Looking for a solution".into(), left(game)]),
        (None, Some(hint)) => {
            let direction = hint.step().opposite();
            let advice = format!("Slide {} {}", game.board().name(hint.tile()), direction.word());
            Line::from(vec![advice.fg(HINTED).bold(), left(game), searching])
        }
        (None, None) if session.hints && session.is_searching() => "Looking for a hint".into(),
        (None, None) if !game.can_undo() => "Put the tiles in order; g shows the goal".dim().into(),
        (None, None) => Line::default(),
    }
}

fn result(session: &Session) -> Line<'static> {
    let played = session.game.moves().len();
    if played == 0 {
        return "This board is already solved".into();
    }
    let help = if session.assisted { ", with help" } else { "" };
    let verdict = match session.shortest {
        Some(shortest) if shortest == played => " · none is shorter".to_owned(),
        Some(shortest) => format!(" · the shortest is {shortest}"),
        None => String::new(),
    };
    Line::from(vec![format!("Solved in {}{help}", moves(played)).fg(AT_HOME).bold(), verdict.into()])
}

fn left(game: &Game) -> Span<'static> {
    match game.moves_left() {
        Some(left) if game.is_proven() => format!(" · {} to go, proven shortest", moves(left)).into(),
        Some(left) => format!(" · {} to go (at least {})", moves(left), game.lower_bound()).into(),
        None => Span::default(),
    }
}

/// The keys that matter now; in a narrow window, the last of them.
fn keys(session: &Session, width: u16) -> Line<'static> {
    let arrows = [Move::Left, Move::Up, Move::Down, Move::Right].map(arrow).concat();
    let mut keys = if session.watch.is_some() {
        vec![("+ -", "speed"), ("w", "stop")]
    } else if session.game.is_solved() {
        vec![("u", "undo"), ("b", "back to the start")]
    } else if session.hints {
        vec![(&*arrows, "slide"), ("Space", "play hint"), ("h", "hide"), ("w", "watch")]
    } else {
        vec![(&*arrows, "slide"), ("u", "undo"), ("h", "hint"), ("w", "watch")]
    };
    keys.extend(session.deal.is_some().then_some(("n", "new")));
    keys.extend([("?", "help"), ("q", "quit")]);
    let line = |keys: &[(&str, &str)]| -> Line<'static> {
        keys.iter()
            .flat_map(|(key, action)| [format!(" {key}").bold(), format!(" {action} ").dim()])
            .collect()
    };
    (0..keys.len())
        .map(|skip| line(&keys[skip..]))
        .find(|line| line.width() <= width.into())
        .unwrap_or_default()
}

fn draw_help(frame: &mut Frame<'_>) {
    let lines: Vec<Line<'_>> = HELP
        .iter()
        .map(|&(key, action)| Line::from(vec![format!("{key:<11}").bold(), action.into()]))
        .collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 6;
    let area = frame.area().centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 4));
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::symmetric(2, 1));
    frame.render_widget(Clear, frame.area());
    frame.render_widget(Paragraph::new(lines).block(block.title(" Keys ")), area);
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

fn clock(time: Duration) -> String {
    match (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
