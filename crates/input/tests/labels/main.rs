//! Goals, sizes and names in the input are obeyed, and what is not understood is reported.

mod cells;
mod goals;
mod ids;
mod records;
mod sizes;

use taquin_input::{BoardReader, Puzzle, ReadError, read_goal};
use taquin_state::{Board, Goal, Size};

/// `$A` and `$B` stand for two boards, `$G` for a goal and `$W` for a flat 2x8 board. After `$`, `|` gives
/// one row a line, `[` nested lists, `,` a flat list with commas, and `_` one with spaces.
fn expand(text: &str) -> String {
    let boards = [
        ("A", "1 2 3/4 0 6/7 5 8"),
        ("B", "4 1 3/7 2 6/0 5 8"),
        ("G", "1 2 3/8 0 4/7 6 5"),
        ("W", "9 1 3 5 6 13 15 7/10 11 0 2 4 12 14 8"),
    ];
    boards.iter().fold(text.to_owned(), |text, (name, board)| {
        let forms = [
            ("|", board.replace('/', "\n")),
            ("[", format!("[[{}]]", board.replace(' ', ", ").replace('/', "], ["))),
            (",", board.replace([' ', '/'], ",")),
            ("_", board.replace('/', " ")),
            ("", board.to_string()),
        ];
        forms.iter().fold(text, |text, (sign, form)| text.replace(&format!("${sign}{name}"), form))
    })
}

/// Each puzzle as `id=board>goal`, each error after `!`, and each warning after `?`.
fn read(mut reader: BoardReader<&[u8]>) -> Vec<String> {
    let mut items = Vec::new();
    while let Some(puzzle) = reader.next_puzzle() {
        items.push(match puzzle {
            Ok(puzzle) => {
                let id = puzzle.id().map(|id| format!("{id}=")).unwrap_or_default();
                let goal = if puzzle.has_own_goal() || *puzzle.goal() != Goal::BlankLast {
                    format!(">{}", puzzle.goal())
                } else {
                    String::new()
                };
                let moves = puzzle.moves().map(|moves| format!("+{moves}")).unwrap_or_default();
                format!("{id}{}{goal}{moves}", puzzle.board())
            }
            Err(error) => format!("!{error}"),
        });
    }
    items.extend(reader.take_warnings().iter().map(|warning| format!("?{warning}")));
    items
}

/// Each text gives the items, of which an error or a warning needs only its start.
#[track_caller]
fn expect_with(configure: fn(BoardReader<&[u8]>) -> BoardReader<&[u8]>, cases: &[(&str, &[&str])]) {
    let matches = |(got, want): (&String, &&str)| {
        if want.starts_with(['!', '?']) { got.starts_with(want) } else { *got == expand(want) }
    };
    let mut wrong = Vec::new();
    for (text, want) in cases {
        for line_end in ["\n", "\r\n"] {
            let got = read(configure(BoardReader::new(expand(text).replace('\n', line_end).as_bytes())));
            if got.len() != want.len() || !got.iter().zip(*want).all(matches) {
                wrong.push(format!("{text:?}\n   gave {got:?}\n    not {want:?}"));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[track_caller]
fn expect(cases: &[(&str, &[&str])]) {
    expect_with(|reader| reader, cases);
}

#[track_caller]
fn all_give(want: &[&str], texts: &[&str]) {
    expect(&texts.iter().map(|&text| (text, want)).collect::<Vec<_>>());
}
