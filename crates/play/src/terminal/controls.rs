//! What each key and click asks for. `HELP` lists every binding.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use taquin_engine::Move;

use super::Ending;

pub(super) const HELP: &[(&str, &str)] = &[
    ("arrows", "slide a tile; with Shift, the line"),
    ("click", "slide a tile and those in its way"),
    ("u  r", "undo, redo"),
    ("h", "show or hide hints"),
    ("Space", "play the hint"),
    ("w", "watch the solution, or stop"),
    ("+  -", "watch faster, slower"),
    ("g", "show or hide the goal"),
    ("b  n", "back to the start, new board"),
    ("i", "arrows move the tile or the blank"),
    ("PgUp PgDn", "scroll a big board (or the wheel)"),
    ("Home End", "scroll it sideways"),
    ("?  Esc", "show this help, close it"),
    ("q", "quit"),
];

pub(super) enum Command {
    Leave(Ending),
    Redraw,
    Act(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Arrow { direction: Move, line: bool },
    Click(Position),
    Undo,
    Redo,
    Restart,
    NewBoard,
    ToggleHints,
    PlayHint,
    ToggleWatch,
    Faster,
    Slower,
    ToggleGoal,
    ToggleHelp,
    InvertArrows,
    Scroll { direction: Move, page: bool },
    Dismiss,
}

pub(super) fn command(event: &Event) -> Option<Command> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => key_command(key),
        Event::Mouse(mouse) => mouse_action(mouse).map(Command::Act),
        _ => None,
    }
}

fn key_command(key: &KeyEvent) -> Option<Command> {
    let arrow = |direction| Action::Arrow { direction, line: key.modifiers.contains(KeyModifiers::SHIFT) };
    let page = |direction| Action::Scroll { direction, page: true };
    Some(Command::Act(match key.code {
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => match letter {
            'c' => return Some(Command::Leave(Ending::Interrupted)),
            'd' => return Some(Command::Leave(Ending::Quit)),
            'z' => return Some(Command::Leave(Ending::Suspended)),
            'l' => return Some(Command::Redraw),
            _ => return None,
        },
        KeyCode::Char(letter) => match letter.to_ascii_lowercase() {
            'q' => return Some(Command::Leave(Ending::Quit)),
            'u' => Action::Undo,
            'r' => Action::Redo,
            'b' => Action::Restart,
            'n' => Action::NewBoard,
            'h' => Action::ToggleHints,
            ' ' => Action::PlayHint,
            'w' => Action::ToggleWatch,
            '+' | '=' => Action::Faster,
            '-' => Action::Slower,
            'g' => Action::ToggleGoal,
            'i' => Action::InvertArrows,
            '?' => Action::ToggleHelp,
            _ => return None,
        },
        KeyCode::Up => arrow(Move::Up),
        KeyCode::Down => arrow(Move::Down),
        KeyCode::Left => arrow(Move::Left),
        KeyCode::Right => arrow(Move::Right),
        KeyCode::PageUp => page(Move::Up),
        KeyCode::PageDown => page(Move::Down),
        KeyCode::Home => page(Move::Left),
        KeyCode::End => page(Move::Right),
        KeyCode::Esc => Action::Dismiss,
        _ => return None,
    }))
}

fn mouse_action(mouse: &MouseEvent) -> Option<Action> {
    let direction = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            return Some(Action::Click(Position::new(mouse.column, mouse.row)));
        }
        MouseEventKind::ScrollUp => Move::Up,
        MouseEventKind::ScrollDown => Move::Down,
        MouseEventKind::ScrollLeft => Move::Left,
        MouseEventKind::ScrollRight => Move::Right,
        _ => return None,
    };
    Some(Action::Scroll { direction, page: false })
}
