//! Random files with labels, columns and comments: every board is answered rightly or reported.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_input::{BoardReader, Puzzle, ReadError};
use taquin_state::{Board, Goal, Size};

const NAMES: [&str; 10] =
    ["Korf #", "#", "Case ", "run", "Zoë's no. ", "a, b ", "1/5/202", "say \"hi\" ", "goal_", "x//"];
const NOTES: [&str; 12] = [
    "",
    "57",
    "#N/A",
    "1/5/2024",
    "12:30",
    "see #3",
    "a,b;c",
    "[1, 2",
    "}{",
    "http://a.example/b",
    "2x8",
    "3 1 4 1 5",
];
const COMMENTS: [&str; 6] = ["# week 3", "// checked, twice", "#", "# 1 2 3/4 5 6/7 8 0", "", "# by: Zoë"];
const BLANKS: [&str; 7] = ["0", "0", "_", "*", "-1", "B", "empty"];
const START_LABELS: [&str; 5] = ["Start", "initial state", "START_BOARD", "startState", "From"];
const GOAL_LABELS: [&str; 5] = ["Goal", "final state", "TARGET", "goalState", "end"];

struct Case {
    size: Size,
    tiles: Vec<u16>,
    goal: Vec<u16>,
    name: String,
}

struct Writer(ChaCha8Rng);

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices.choose(&mut self.0).unwrap()
    }

    /// One in six has a tile twice.
    fn case(&mut self, number: usize) -> Case {
        let size = Size::new(self.0.random_range(2..5), self.0.random_range(3..6)).unwrap();
        let [mut tiles, goal] = [(); 2].map(|()| {
            let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
            tiles.shuffle(&mut self.0);
            tiles
        });
        if self.0.random_ratio(1, 6) {
            *tiles.iter_mut().find(|tile| **tile == 2).unwrap() = 1;
        }
        Case { size, tiles, goal, name: format!("{}{number}", self.pick(&NAMES)) }
    }

    /// A form of one line if `row_end` is `/`. A flat list needs its size stated.
    fn board(&mut self, size: Size, tiles: &[u16], row_end: &str) -> String {
        let blank = self.pick(&BLANKS);
        let spell = |&tile: &u16| if tile == 0 { blank.to_owned() } else { tile.to_string() };
        let rows: Vec<Vec<String>> =
            tiles.chunks(size.cols()).map(|row| row.iter().map(spell).collect()).collect();
        let joined =
            |between, row_end| rows.iter().map(|row| row.join(between)).collect::<Vec<_>>().join(row_end);
        match self.0.random_range(0..4) {
            0 => joined(" ", row_end),
            1 => joined(",", row_end),
            2 => joined(" ", " "),
            _ => format!("[[{}]]", joined(", ", "], [")),
        }
    }

    fn fields(&mut self, case: &Case, keys: &[&str; 5]) -> Vec<(String, String)> {
        let values = [
            case.name.clone(),
            case.size.to_string(),
            self.board(case.size, &case.tiles, "/"),
            self.board(case.size, &case.goal, "/"),
            self.pick(&NOTES).to_owned(),
        ];
        keys.iter().map(|key| key.to_string()).zip(values).collect()
    }

    fn keys(&mut self) -> [&'static str; 5] {
        let choices: [&[&str]; 5] = [
            &["id", "Name"],
            &["size", "Dimensions"],
            &START_LABELS,
            &GOAL_LABELS,
            &["note", "whatever", "time"],
        ];
        choices.map(|choices| self.pick(choices))
    }

    fn labelled(&mut self, cases: &[Case]) -> String {
        let goal_first = self.0.random();
        let mut text = String::new();
        for case in cases {
            let mut parts =
                [(&START_LABELS, &case.tiles), (&GOAL_LABELS, &case.goal)].map(|(labels, tiles)| {
                    let label = [self.pick(labels), self.pick(&[": ", " = ", ":\n", "\n"])].concat();
                    format!("{label}{}\n{}\n", self.board(case.size, tiles, "\n"), self.pick(&COMMENTS))
                });
            if goal_first {
                parts.reverse();
            }
            let size = [self.pick(&["Size: ", "size ", "# size = ", ""]), &case.size.to_string()].concat();
            text += &format!("Name: {}\n{size}\n{}", case.name, parts.concat());
        }
        text
    }

    fn table(&mut self, cases: &[Case]) -> String {
        let delimiter = self.pick(&[",", ";", "\t"]);
        let keys = self.keys();
        let mut order = [0, 1, 2, 3, 4];
        order.shuffle(&mut self.0);
        let quoted = |cell: &String| {
            let needs_quotes = cell.contains(delimiter) || cell.contains('"');
            if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.clone() }
        };
        let mut text = String::new();
        for case in cases {
            if text.is_empty() || self.0.random_ratio(1, 4) {
                text += &format!("{}\n", order.map(|column| keys[column]).join(delimiter));
            }
            let fields = self.fields(case, &keys);
            text += &order.map(|column| quoted(&fields[column].1)).join(delimiter);
            text += &format!("\n{}\n", self.pick(&COMMENTS));
        }
        text
    }

    fn objects(&mut self, cases: &[Case]) -> String {
        let gap = self.pick(&[" ", "\n  "]);
        let object = |case| {
            let keys = self.keys();
            let mut fields = self.fields(case, &keys);
            fields.shuffle(&mut self.0);
            let members: Vec<String> =
                fields.iter().map(|(key, value)| format!("{gap}{key:?}: {value:?}")).collect();
            format!("{{{}{gap}}}", members.join(","))
        };
        let objects: Vec<String> = cases.iter().map(object).collect();
        if self.0.random() { objects.join("\n") } else { format!("[{}]", objects.join(", ")) }
    }
}

/// Each board with its goal, or `None` for a bad one, beside its name.
type Answers = Vec<(Option<String>, Option<(Board, Option<Goal>)>)>;

fn read(text: &str) -> Answers {
    let mut reader = BoardReader::new(text.as_bytes());
    let answer = |item| match item {
        Ok::<Puzzle, _>(puzzle) => {
            (puzzle.id().map(str::to_owned), Some((puzzle.board().clone(), Some(puzzle.goal().clone()))))
        }
        Err(ReadError::Invalid(error)) => (error.id().map(str::to_owned), None),
        Err(error) => panic!("{error}"),
    };
    std::iter::from_fn(|| reader.next_puzzle()).map(answer).collect()
}

#[test]
fn no_board_is_dropped_or_misread() {
    let mut writer = Writer(ChaCha8Rng::seed_from_u64(16));
    let mut wrong = Vec::new();
    for write in [Writer::labelled, Writer::table, Writer::objects].repeat(1000) {
        let cases: Vec<Case> = (1..=writer.0.random_range(1..5)).map(|number| writer.case(number)).collect();
        let answer = |case: &Case| {
            let board = |tiles: &Vec<u16>| Board::new(case.size, tiles.clone()).ok();
            (
                Some(case.name.clone()),
                board(&case.tiles).map(|start| (start, board(&case.goal).map(Goal::Custom))),
            )
        };
        let text = write(&mut writer, &cases);
        if read(&text) != cases.iter().map(answer).collect::<Answers>() {
            wrong.push(text);
        }
    }
    wrong.sort_by_key(String::len);
    let shown: Vec<String> =
        wrong.iter().take(20).map(|text| format!("{text:?}\n gave {:?}", read(text))).collect();
    assert!(wrong.is_empty(), "{} misread, such as\n{}", wrong.len(), shown.join("\n"));
}
