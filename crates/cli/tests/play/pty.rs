//! A program in a real pseudo-terminal, whose output a terminal emulator turns into a screen.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Parser};

/// Only a hung program gets near this.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    first_modes: String,
    _tables: TempDir,
}

impl Pty {
    pub fn spawn(program: impl AsRef<OsStr>, args: &[&str]) -> Pty {
        let (pair, tables) =
            (native_pty_system().openpty(PtySize::default()).unwrap(), TempDir::new().unwrap());
        let first_modes = modes(&*pair.master);
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.env("TAQUIN_TABLE_DIR", tables.path());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            // A read that races with the program's exit can report the end ahead of its last output.
            for _ in 0..2 {
                while let Ok(count @ 1..) = reader.read(&mut bytes) {
                    let _ = sender.send(bytes[..count].to_vec());
                }
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = Parser::new(side(24), side(80), 0);
        Pty { master: pair.master, keyboard, child, output, parser, first_modes, _tables: tables }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Clicks on the tile with this number.
    pub fn click(&mut self, number: u16) {
        let number = number.to_string();
        let screen = self.parser.screen();
        let shows = |&(row, col): &(u16, u16)| {
            screen.cell(row, col).is_some_and(|cell| cell.inverse() && cell.contents() == number)
        };
        let (row, col) = (0..24).flat_map(|row| (0..80).map(move |col| (row, col))).find(shows).unwrap();
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m", x = col + 1, y = row + 1));
    }

    pub fn resize(&mut self, rows: u16, cols: u16) {
        self.parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.process_id().unwrap() as i32), signal).unwrap();
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    pub fn wait_until<T>(&mut self, look: impl Fn(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match look(&self.text()) {
                Some(found) => return found,
                None => assert!(self.read(deadline), "the screen stays at:\n{}", self.text()),
            }
        }
    }

    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(|text| text.contains(words).then_some(()));
    }

    /// Whether the raw mode, the alternate screen, the hidden cursor and the mouse are the game's.
    pub fn taken(&self) -> [bool; 4] {
        let screen = self.parser.screen();
        let mouse = screen.mouse_protocol_mode() != MouseProtocolMode::None;
        [modes(&*self.master) != self.first_modes, screen.alternate_screen(), screen.hide_cursor(), mouse]
    }

    /// Waits for the program to end, and checks that it gave the terminal back.
    pub fn finish(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        assert!(Instant::now() < deadline, "the program goes on:\n{}", self.text());
        let status = self.child.wait().unwrap();
        assert_eq!(self.taken(), [false; 4]);
        status
    }

    fn read(&mut self, deadline: Instant) -> bool {
        let left = deadline.checked_duration_since(Instant::now());
        left.and_then(|left| self.output.recv_timeout(left).ok())
            .map(|bytes| self.parser.process(&bytes))
            .is_some()
    }
}

fn side(cells: u16) -> NonZero<u16> {
    NonZero::new(cells).unwrap()
}

fn modes(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?}", (termios.input_flags, termios.output_flags, termios.local_flags))
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}
