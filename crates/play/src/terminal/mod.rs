//! The game in a terminal.
//!
//! The loop here waits for nothing longer than one frame: input is read, and searches run, on other threads.

mod board_view;
mod controls;
mod draw;
mod grid;
mod screen;
mod searcher;
mod session;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::mpsc::Receiver;
use std::time::Instant;

use taquin_engine::tables::Notice;
use taquin_engine::{Board, Game};

use controls::Command;
use screen::Screen;
use session::Session;

/// A [`Game`] that a person plays on the whole terminal, with keys and the mouse.
///
/// ```no_run
/// use taquin_engine::{Board, Game, Solver};
/// use taquin_play::TerminalGame;
///
/// let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
/// let solver = Solver::builder(board.size()).build()?;
/// let mut terminal = TerminalGame::new(Game::new(&solver, board)?);
/// terminal.run()?;
/// println!("{} moves", terminal.game().moves().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct TerminalGame {
    session: Session,
    notices: Option<Receiver<Notice>>,
}

/// Why [`TerminalGame::run`] returned. Running it again resumes the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The player quit.
    Quit,
    /// The player pressed Ctrl-C.
    Interrupted,
    /// The player pressed Ctrl-Z.
    Suspended,
    /// The condition of [`TerminalGame::run_until`] came true.
    Stopped,
}

/// Why the game could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A stream is a file or a pipe.
    #[error("the game needs a terminal, but standard {stream} is not one")]
    #[non_exhaustive]
    NoTerminal {
        /// `input` or `output`.
        stream: &'static str,
    },
    /// Reading or writing the terminal failed.
    #[error("cannot use the terminal")]
    Io(#[from] io::Error),
    /// Another thread panicked, and the terminal was given back so that its message can be read.
    #[error("the game ended because another thread panicked")]
    Panicked,
}

impl TerminalGame {
    /// Prepares to show a game. The terminal is not touched until it runs.
    pub fn new(game: Game) -> Self {
        TerminalGame { session: Session::new(game), notices: None }
    }

    /// Offers the player a new game, on the board that `deal` returns. It should return at once.
    pub fn new_boards(mut self, deal: impl FnMut() -> Board + Send + 'static) -> Self {
        self.session.deal = Some(Box::new(deal));
        self
    }

    /// Makes the arrow keys move the blank. By default they move a tile.
    pub fn arrows_move_blank(mut self, blank: bool) -> Self {
        self.session.arrows_move_blank = blank;
        self
    }

    /// Shows a solver's notices on the status line.
    pub fn notices(self, notices: Receiver<Notice>) -> Self {
        TerminalGame { notices: Some(notices), ..self }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.session.game
    }

    /// Takes over the terminal until the player leaves, and restores it on return or on a panic.
    ///
    /// The first call adds a panic hook, which acts only while a game runs and then calls the hook before it.
    pub fn run(&mut self) -> Result<Ending, PlayError> {
        self.run_until(|| false)
    }

    /// Like [`run`](Self::run), but also returns once `stop` does, which is asked ten times a second.
    /// The crate catches no signals: this is how a program that does can have the terminal restored.
    pub fn run_until(&mut self, mut stop: impl FnMut() -> bool) -> Result<Ending, PlayError> {
        for (stream, is_terminal) in
            [("input", io::stdin().is_terminal()), ("output", io::stdout().is_terminal())]
        {
            if !is_terminal {
                return Err(PlayError::NoTerminal { stream });
            }
        }
        let mut screen = Screen::open()?;
        while !stop() {
            for notice in self.notices.iter().flat_map(Receiver::try_iter) {
                self.session.notify(&notice);
            }
            self.session.tick(Instant::now());
            screen.draw(|frame| draw::draw(frame, &mut self.session))?;
            for event in screen.events(self.session.frame_time())? {
                match controls::command(&event) {
                    Some(Command::Leave(ending)) => return Ok(ending),
                    Some(Command::Redraw) => screen.forget_canvas(),
                    Some(Command::Act(action)) => self.session.act(action, Instant::now()),
                    None => {}
                }
            }
        }
        Ok(Ending::Stopped)
    }
}

impl fmt::Debug for TerminalGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TerminalGame").field("game", self.game()).finish_non_exhaustive()
    }
}
