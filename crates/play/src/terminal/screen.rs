//! Holding the terminal. While `HELD` is set it is in raw mode on the alternate screen, and whoever clears
//! the flag, a drop or a panic on any thread, restores it.

use std::io::{self, BufWriter, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, queue, style};
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};
use taquin_engine::CancelToken;

use super::PlayError;

static HELD: AtomicBool = AtomicBool::new(false);

/// How often the reading thread looks whether it should end.
const READ_POLL: Duration = Duration::from_millis(25);

/// Assumed of a terminal that does not know its size, such as a serial line.
const USUAL_WINDOW: Rect = Rect::new(0, 0, 80, 24);

type Canvas = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub(super) struct Screen {
    /// What is on the screen; `None` if the next frame must begin afresh.
    canvas: Option<Canvas>,
    events: Receiver<io::Result<Event>>,
    stop_reading: CancelToken,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                previous(info);
            }));
        });
        if HELD.swap(true, Ordering::SeqCst) {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another game is using it"));
        }
        let (sender, events) = mpsc::channel();
        let screen = Screen { canvas: None, events, stop_reading: CancelToken::new() };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        let stop = screen.stop_reading.clone();
        thread::Builder::new().name("taquin-input".into()).spawn(move || read_events(&sender, &stop))?;
        Ok(screen)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> Result<(), PlayError> {
        if !HELD.load(Ordering::SeqCst) {
            return Err(PlayError::Panicked);
        }
        let (width, height) = terminal::size()?;
        let window = if width == 0 || height == 0 { USUAL_WINDOW } else { Rect::new(0, 0, width, height) };
        if self.canvas.as_mut().is_some_and(|canvas| canvas.get_frame().area() != window) {
            self.forget_canvas();
        }
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            None => self.canvas.insert(blank_canvas(window)?),
        };
        canvas.draw(paint)?;
        Ok(())
    }

    /// Makes the next frame write every cell.
    pub fn forget_canvas(&mut self) {
        // Dropping a ratatui terminal that has hung up would print, and then panic.
        if let Some(mut canvas) = self.canvas.take()
            && canvas.show_cursor().is_err()
        {
            std::mem::forget(canvas);
        }
    }

    /// The events that have come, waiting at most `timeout` for the first.
    pub fn events(&self, timeout: Duration) -> io::Result<Vec<Event>> {
        match self.events.recv_timeout(timeout) {
            Ok(first) => [first].into_iter().chain(self.events.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}

fn blank_canvas(window: Rect) -> io::Result<Canvas> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout());
    queue!(output, terminal::Clear(terminal::ClearType::All))?;
    Terminal::with_options(
        CrosstermBackend::new(output),
        TerminalOptions { viewport: Viewport::Fixed(window) },
    )
}

/// Runs on its own thread because crossterm's `poll` ignores its timeout after half an escape sequence,
/// and for ever once the terminal has hung up.
fn read_events(sender: &Sender<io::Result<Event>>, stop: &CancelToken) {
    while !stop.is_cancelled() {
        let event = event::poll(READ_POLL).and_then(|ready| ready.then(event::read).transpose());
        let failed = event.is_err();
        if event.transpose().is_some_and(|event| sender.send(event).is_err()) || failed {
            return;
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // The reader hangs up as it ends; it must not take keys that are meant for the shell.
        self.stop_reading.cancel();
        let deadline = Instant::now() + 8 * READ_POLL;
        while self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        self.forget_canvas();
        restore();
    }
}

fn restore() {
    if HELD.swap(false, Ordering::SeqCst) {
        // A terminal that fails here is gone, and there is nobody to tell.
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
