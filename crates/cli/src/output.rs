//! Standard output. Nothing here panics on a closed pipe: the error goes up to `main`, which ends quietly.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::LazyLock;

use taquin_engine::tables::Partition;
use taquin_engine::{Board, Puzzle, Tile};
use taquin_input::{escape_name, guard_cell};

use crate::status;

/// Buffered standard output. Flush it after each answer, so that a waiting program gets it.
pub fn stdout() -> BufWriter<Stdout> {
    BufWriter::with_capacity(1 << 16, Stdout(io::stdout()))
}

/// Standard output that keeps clear of progress bars, and whose errors name it.
pub struct Stdout(io::Stdout);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if is_terminal() { status::aside(|| self.0.write(bytes)) } else { self.0.write(bytes) };
        written.map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(named)
    }
}

pub fn is_terminal() -> bool {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *IS_TERMINAL
}

fn named(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// Writes one line of JSON, and flushes it.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, PrintableJson))?;
    out.write_all(b"\n")?;
    out.flush()
}

/// Writes one row of CSV, whose cells a spreadsheet takes for no formula.
pub fn csv_row<'a>(out: &mut impl Write, cells: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
    let as_text = |cell: &str| guard_cell(&printable(cell)).into_owned();
    let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    row.write_record(cells.into_iter().map(as_text))?;
    out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
}

/// Draws a board's rows after `indent`, with `_` for the blank and `.` for a tile that is not shown.
pub fn grid(
    out: &mut impl Write,
    indent: &str,
    board: &Board,
    is_shown: impl Fn(Tile) -> bool,
) -> io::Result<()> {
    let width = board.name_width();
    for row in board.rows() {
        out.write_all(indent.as_bytes())?;
        for (col, &tile) in row.iter().enumerate() {
            let width = width + usize::from(col > 0);
            match tile {
                _ if tile.is_blank() => write!(out, "{:>width$}", "_")?,
                _ if is_shown(tile) => write!(out, "{:width$}", board.name(tile))?,
                _ => write!(out, "{:>width$}", ".")?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// "1 move", or "2 moves".
pub fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

pub fn numbers(tiles: &[Tile]) -> Vec<u16> {
    tiles.iter().map(|tile| tile.number()).collect()
}

/// Such as "6-6-3". The halves of the 15-puzzle are known as "7-8", and other partitions start with the largest.
pub fn group_sizes(partition: &Partition) -> String {
    let mut sizes: Vec<usize> = partition.groups().map(<[Tile]>::len).collect();
    sizes.sort_unstable();
    if sizes.len() > 2 {
        sizes.reverse();
    }
    sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
}

/// JSON escapes only some of the characters that a terminal obeys.
struct PrintableJson;

impl serde_json::ser::Formatter for PrintableJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| {
            if is_obeyed(c) { write!(out, "\\u{:04x}", c as u32) } else { write!(out, "{c}") }
        })
    }
}

/// Whether a terminal acts on the character: a control, or one that reorders the line.
fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Users' text, with escapes for what a terminal would act on.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_obeyed(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Writes a board's name for people, if it has one.
pub fn id_line(out: &mut impl Write, label: &str, id: Option<&str>) -> io::Result<()> {
    id.map_or(Ok(()), |id| writeln!(out, "{label}{}", escape_name(id)))
}

/// Writes which puzzle a report is about, so that the report can be read as that puzzle.
pub fn puzzle_lines(out: &mut impl Write, puzzle: &Puzzle) -> io::Result<()> {
    id_line(out, "id: ", puzzle.id())?;
    writeln!(out, "board: {}\ngoal: {}", puzzle.board(), puzzle.goal())
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<serde_json::Error>() {
        Some(json) => json.io_error_kind(),
        None => cause.downcast_ref::<io::Error>().map(io::Error::kind),
    };
    error.chain().any(|cause| kind(cause) == Some(io::ErrorKind::BrokenPipe))
}
