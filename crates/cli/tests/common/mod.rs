//! Runs the binary as a user would, with a table directory of its own.

// Each test file uses its own part of this module.
#![allow(dead_code)]

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Taquin {
    pub command: Command,
    input: Vec<u8>,
    tables: TempDir,
}

#[derive(Debug)]
pub struct Run {
    /// As a shell reports it.
    pub code: i32,
    pub signal: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn taquin(args: &[&str]) -> Taquin {
    prepare(Command::new(env!("CARGO_BIN_EXE_taquin")), args)
}

/// Runs it from a shell that has first run `setup`, such as a `ulimit`.
pub fn taquin_after(setup: &str, args: &[&str]) -> Taquin {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_taquin")]);
    prepare(shell, args)
}

fn prepare(mut command: Command, args: &[&str]) -> Taquin {
    let tables = TempDir::new().unwrap();
    #[cfg(unix)]
    let_children_hear_interrupts();
    command.args(args).env("TAQUIN_TABLE_DIR", tables.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Taquin { command, input: Vec::new(), tables }
}

/// A shell's background job ignores Ctrl-C. A child inherits that, but a handler is reset to the default.
#[cfg(unix)]
fn let_children_hear_interrupts() {
    static HANDLER: std::sync::Once = std::sync::Once::new();
    let always = std::sync::Arc::new(true.into());
    HANDLER.call_once(|| {
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    });
}

impl Taquin {
    pub fn stdin(self, input: impl AsRef<[u8]>) -> Self {
        Taquin { input: input.as_ref().to_vec(), ..self }
    }

    /// The running process, with all three pipes open, and its table directory.
    pub fn spawn(mut self) -> (Child, TempDir) {
        (self.command.spawn().unwrap(), self.tables)
    }

    pub fn run(mut self) -> Run {
        let input = std::mem::take(&mut self.input);
        let (mut child, _tables) = self.spawn();
        let mut stdin = child.stdin.take().unwrap();
        // A command may end without reading all of its input.
        std::thread::spawn(move || stdin.write_all(&input));
        Run::of(child)
    }
}

impl Run {
    /// Waits for the process, and takes what is left in its pipes.
    pub fn of(child: Child) -> Run {
        let output = child.wait_with_output().unwrap();
        #[cfg(unix)]
        let signal = std::os::unix::process::ExitStatusExt::signal(&output.status);
        #[cfg(not(unix))]
        let signal = None;
        Run {
            code: output.status.code().or(signal.map(|signal| 128 + signal)).unwrap(),
            signal,
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// One value for each line of standard output.
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// The board after some moves of the blank, worked out without the library.
pub fn replay(board: &str, moves: &str) -> String {
    let mut rows: Vec<Vec<&str>> = board.split('/').map(|row| row.split(' ').collect()).collect();
    let blank = rows.concat().iter().position(|&tile| tile == "0").unwrap();
    let (mut row, mut col) = (blank / rows[0].len(), blank % rows[0].len());
    for letter in moves.chars() {
        let from = (row, col);
        match letter {
            'U' => row -= 1,
            'D' => row += 1,
            'L' => col -= 1,
            'R' => col += 1,
            _ => panic!("{letter:?} is no move"),
        }
        rows[from.0][from.1] = std::mem::replace(&mut rows[row][col], "0");
    }
    rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}
