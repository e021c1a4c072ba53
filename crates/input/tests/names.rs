//! Letters, repeated tiles and `?`, in the forms that people type.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_input::{BoardReader, Puzzle, read_goal};
use taquin_state::{Board, Goal};

const RATE: &str = "R A T E/Y O U R/M I N D/P L A _";
const PAL: &str = "R A T E/Y O U R/M I N D/P A L _";
const PLAIN: &str = "1 2 3/4 0 6/7 5 8";
const TOP_ROW: &str = "1 2 3/? ? ?/? ? ?";

/// Each puzzle as `id=board>goal+moves`, each error after `!`, and each warning after `~`.
fn items(mut reader: BoardReader<&[u8]>) -> Vec<String> {
    let show = |puzzle: Puzzle| {
        let id = puzzle.id().map(|id| format!("{id}=")).unwrap_or_default();
        let moves = puzzle.moves().map(|moves| format!("+{moves}")).unwrap_or_default();
        format!("{id}{}>{}{moves}", puzzle.board(), cells_of_goal(&puzzle))
    };
    let mut items: Vec<String> =
        std::iter::from_fn(|| Some(reader.next_puzzle()?.map_or_else(|error| format!("!{error}"), show)))
            .collect();
    items.extend(reader.take_warnings().iter().map(|warning| format!("~{warning}")));
    items
}

fn cells_of_goal(puzzle: &Puzzle) -> Goal {
    puzzle.goal().at(puzzle.board().size()).unwrap()
}

fn reader(text: &str) -> BoardReader<&[u8]> {
    BoardReader::new(text.as_bytes())
}

fn one(board: &str, goal: Option<&str>) -> String {
    match Puzzle::from_text(board, None, goal) {
        Ok((puzzle, _)) => format!("{}>{}", puzzle.board(), cells_of_goal(&puzzle)),
        Err(error) => format!("!{error}"),
    }
}

/// Fails with every case that is wrong, rather than the first.
#[track_caller]
fn expect(cases: impl IntoIterator<Item = (String, String, String)>) {
    let wrong = cases.into_iter().filter(|(_, got, want)| got != want);
    let wrong: Vec<String> =
        wrong.map(|(text, got, want)| format!("{text:?}\n  gave {got}\n   not {want}")).collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// A square board as people write it.
fn forms(board: &str) -> Vec<String> {
    let packed = board.replace(' ', "");
    let nested = |quote: &str, between: &str| {
        let cells = board.replace(' ', &format!("{quote}, {quote}"));
        format!("[[{quote}{}{quote}]]", cells.replace('/', &format!("{quote}],{between}[{quote}")))
    };
    let mut forms = vec![
        board.to_owned(),
        board.replace('/', " / "),
        board.replace('/', "\n"),
        board.replace('/', "; "),
        board.replace('/', ", "),
        board.replace('/', " "),
        board.replace(' ', ","),
        board.replace(' ', ",").replace('/', " | "),
        board.replace(' ', ",").replace('/', "\n"),
        board.replace(' ', "\t").replace('/', "\r\n"),
        board.replace([' ', '/'], ","),
        format!("| {} |", board.replace(' ', " | ").replace('/', " |\n| ")),
        format!("[{}]", board.replace([' ', '/'], ", ")),
        format!("[\"{}\"]", board.replace([' ', '/'], "\", \"")),
        format!("[\"{}\"]", board.replace('/', "\", \"")),
        nested("", " "),
        nested("\"", " "),
        nested("'", "\n "),
    ];
    if board.split([' ', '/']).all(|cell| cell.chars().count() == 1) {
        forms.extend([packed.replace('/', ""), packed.clone()]);
        if board.contains(char::is_alphabetic) {
            forms.extend([packed.replace('/', "\n"), format!("[\"{}\"]", packed.replace('/', "\", \""))]);
        }
    }
    forms
}

const PUZZLES: [(&str, &str); 10] = [
    (RATE, PAL),
    (RATE, "R A T E/? ? ? ?/? ? ? ?/? ? ? ?"),
    ("M O N/A _ O/N A B", "M O O/N A N/A B _"),
    (PLAIN, TOP_ROW),
    (PLAIN, "? ? ?/? 0 ?/? ? ?"),
    ("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?"),
    ("2 1 1/3 2 3/4 0 4", "1 1 2/2 3 3/4 4 0"),
    ("1 2 3 4/1 2 3 4/1 2 3 4/1 2 0 3", "1 1 1 1/2 2 2 2/3 3 3 3/4 4 4 0"),
    ("_ X O/O X O/X O X", "X X X/X _ O/O O O"),
    ("sky sun sky/sea _ sea/sky sea 7", "sky sky sky/? ? ?/? ? ?"),
];

#[test]
fn every_form_is_read_with_a_goal_from_the_caller() {
    expect(PUZZLES.iter().flat_map(|&(board, goal)| {
        let want = move || format!("{board}>{goal}");
        let boards = forms(board).into_iter().map(move |text| (text.clone(), one(&text, Some(goal)), want()));
        boards.chain(forms(goal).into_iter().map(move |text| (text.clone(), one(board, Some(&text)), want())))
    }));
}

#[test]
fn every_form_is_read_with_a_goal_in_the_input() {
    let mut cases = Vec::new();
    for (board, goal) in PUZZLES {
        let want = format!("{board}>{goal}");
        for (start, end) in forms(board).into_iter().zip(forms(goal)) {
            let json = |text: &str| serde_json::to_string(text).unwrap();
            let csv = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
            let texts = [
                format!("Start:\n{start}\n\nGoal:\n{end}\n"),
                format!("Goal state\n{end}\nInitial state\n{start}\n"),
                format!("{{\"board\": {}, \"goal\": {}}}", json(&start), json(&end)),
                format!("board,goal\n{},{}\n", csv(&start), csv(&end)),
            ];
            cases.extend(texts.map(|text| (text.clone(), items(reader(&text)).join(" & "), want.clone())));
            let pairs = format!("{start}\n\n{end}\n\n{start}\n\n{end}\n");
            cases.push((
                pairs.clone(),
                items(reader(&pairs).pairs(true)).join(" & "),
                format!("{want} & {want}"),
            ));
            if !start.contains('\n') {
                let text = format!("start = {start}\ngoal = {end}\n");
                cases.push((text.clone(), items(reader(&text)).join(" & "), want.clone()));
            }
        }
    }
    expect(cases);
}

#[test]
fn boards_follow_each_other_under_one_goal() {
    expect(PUZZLES.iter().flat_map(|&(board, goal)| {
        forms(board).into_iter().map(move |form| {
            let text = format!("{form}\n{form}\n\n{form}\n");
            let got = items(reader(&text).goal(goal).unwrap()).join(" & ");
            (text, got, vec![format!("{board}>{goal}"); 3].join(" & "))
        })
    }));
}

#[test]
fn goals_are_read_wherever_the_input_gives_them() {
    let top_row = format!("{PLAIN}>{TOP_ROW}");
    let two_rows = format!("{PLAIN}>1 2 3/4 5 6/? ? ?");
    let rate = format!("{RATE}>{PAL}");
    let cases = [
        (format!("Goal: top-row\n{PLAIN}"), top_row.clone()),
        (format!("Goal\nTop Row\n{PLAIN}"), top_row.clone()),
        (format!("# goal: top-rows:2\n{PLAIN}"), two_rows.clone()),
        (format!("{PLAIN}\nGoal: top-rows:2"), two_rows.clone()),
        (format!("board: {PLAIN}\ngoal: {TOP_ROW} (top-row)\nlength: 0 (optimal)"), top_row.clone()),
        (format!("id,board,goal\na,{PLAIN},top-rows:2"), format!("a={two_rows}")),
        (format!("{{\"start\": \"{PLAIN}\", \"final\": \"fringe\"}}"), format!("{PLAIN}>1 2 3/4 ? ?/7 ? ?")),
        (format!("{{\"start\": \"{RATE}\", \"end\": \"{PAL}\"}}"), rate.clone()),
        (format!("Start: {RATE} Goal: {PAL}"), rate.clone()),
        (format!("Start {RATE}\nGoal {PAL}"), rate.clone()),
        (format!("Goal: {PAL}\nword: {RATE}"), format!("word={rate}")),
        (format!("{}\nGoal:\n{}", RATE.replace('/', "\n"), PAL.replace('/', "\n")), rate.clone()),
        (format!("Goal: {PAL}\n4\n{}", RATE.replace('/', "\n")), rate.clone()),
        (
            format!("Goal: {PAL}\nMy word puzzle\n{}", RATE.replace('/', "\n")),
            format!("My word puzzle={rate}"),
        ),
        (format!("Goal: ? ? ?/? ? ?/? ? _\n{PLAIN}"), format!("{PLAIN}>? ? ?/? ? ?/? ? 0")),
        (
            "{\"board\": [[\"B\", \"\"], [\"A\", \"A\"]], \"goal\": [[\"A\", \"A\"], [\"B\", null]]}"
                .to_owned(),
            "B _/A A>A A/B _".to_owned(),
        ),
    ];
    expect(cases.map(|(text, want)| (text.clone(), items(reader(&text)).join(" & "), want)));
    assert_eq!(items(reader(&format!("{PLAIN}\ntop-row")).pairs(true)), [top_row]);
    let solve = format!("{RATE} U L D R\n{RATE}: A L\n");
    assert_eq!(
        items(reader(&solve).with_moves(true).goal(PAL).unwrap()),
        [format!("{rate}+U L D R"), format!("{rate}+A L")]
    );
}

#[test]
fn any_sign_is_the_blank() {
    expect(["0", "_", "-", "*", ".", "#", "-1", "[]"].map(|blank| {
        let text = RATE.replace('_', blank);
        (text.clone(), one(&text, Some(PAL)), format!("{RATE}>{PAL}"))
    }));
    let rows = RATE.replace('/', "\n");
    let texts = [rows.replace('_', "#"), rows.replace(' ', ",").replace('_', "")];
    expect(texts.map(|text| (text.clone(), one(&text, Some(PAL)), format!("{RATE}>{PAL}"))));
    assert_eq!(one(",A,B\nB,A,C", Some("A A B/B C _")), "_ A B/B A C>A A B/B C _");
    assert_eq!(one("1 1/x 2", Some("1 1/2 _")), "1 1/0 2>1 1/2 0");
}

#[test]
fn a_mistyped_board_is_refused_whatever_its_goal() {
    for board in ["1 2 3/4 5 5/7 8 0", "1 2 3/4 5 66/7 8 0", "1 2 3/4 S 6/7 8 0", "1 2 3/4 ? 6/7 8 0"] {
        for text in forms(board) {
            let Err(error) = Puzzle::from_text(&text, None, None) else { continue };
            let goals = [None, Some("snail"), Some("top-row"), Some(TOP_ROW), Some(PLAIN)];
            expect(goals.map(|goal| (format!("{text} for {goal:?}"), one(&text, goal), format!("!{error}"))));
        }
    }
    assert_eq!(one("1 2 3/4 5 5/7 8 0", Some("5 5 ?/? ? ?/? ? ?")), "1 2 3/4 5 5/7 8 0>5 5 ?/? ? ?/? ? ?");
    assert_eq!(
        one("fe169b4c0a73d855", Some("1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?")),
        "!tile 5 appears twice, and tile 2 is missing"
    );
}

#[test]
fn errors_name_the_cause() {
    let needs_goal = "a board of letters or repeated tiles needs a goal with the same tiles";
    let on_first_line = format!("line 1: {needs_goal}");
    let repeats = format!("tile 1 appears twice, and tile 5 is missing; {needs_goal}");
    let cases = [
        (RATE, None, needs_goal),
        (RATE, Some("top-row"), needs_goal),
        ("A B\nC _", None, &on_first_line),
        (
            "R A T E\nY O U\nM I N D\nP L A _",
            Some(PAL),
            "line 2: the rows are ragged: row 2 has 3 tiles, but row 1 has 4",
        ),
        (
            PLAIN,
            Some("1 2 3/* * */* * *"),
            "in the goal, 6 cells are blank, but only one may be; a goal leaves a cell open with ?",
        ),
        ("1 1 2/2 3 3/4 4 0", None, &repeats),
        (
            "A A/B _",
            Some("A B/B _"),
            "the board's tiles are not the goal's: tile A is over (2 on the board, 1 in the goal), and tile B is short (1 on the board, 2 in the goal)",
        ),
        (
            "A A/B _",
            Some("B B/? ?"),
            "the board's tiles are not the goal's: tile B is short (1 on the board, 2 in the goal)",
        ),
        (PLAIN, Some("1 2 3/4 5 5/7 8 0"), "in the goal, tile 5 appears twice, and tile 6 is missing"),
        (PLAIN, Some("1 2/? ?"), "the goal is 2x2, but the board is 3x3"),
        (PLAIN, Some("1 2/3 0"), "the goal is 2x2, but the board is 3x3"),
        (
            PLAIN,
            Some("1 2 3/? ?/? ? ?"),
            "in the goal, the rows are ragged: row 2 has 2 tiles, but row 1 has 3",
        ),
        (
            PLAIN,
            Some("top-rows:4"),
            "top-rows:4 is out of range: on a 3x3 board the number of rows is 1 to 3",
        ),
        (
            PLAIN,
            Some("top-rows:two"),
            "\"top-rows:two\" is not a goal: give blank-last, blank-first, snail, top-row, top-rows:K, fringe or a board",
        ),
        (TOP_ROW, None, "a board has no ? cells: only a goal may leave cells open"),
        ("A B/C D", Some("A B/C _"), "there is no blank: write it as _ or 0"),
        (
            "A B/_ _",
            Some("A B/C _"),
            "2 cells are blank, but only one may be; a goal leaves a cell open with ?",
        ),
        (
            "A B/C+ _",
            Some("A B/C _"),
            "\"C+\" cannot name a tile: a name is 1 to 8 letters or digits, and a number is not padded with zeros",
        ),
    ];
    expect(
        cases.map(|(board, goal, want)| {
            (format!("{board} for {goal:?}"), one(board, goal), format!("!{want}"))
        }),
    );
    assert!(Puzzle::from_text(RATE, None, None).unwrap_err().needs_goal());
}

#[test]
fn a_name_in_an_open_goal_means_what_it_does_on_the_board() {
    let sixteen = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";
    let cases = [
        ("X O/O _", "? ?/? X", "X O/O _>? ?/? X"),
        ("1 2/0 3", "? ?/? x", "1 2/0 3>? ?/? 0"),
        ("1 2/0 3", "? ?/? 4", "1 2/0 3>? ?/? 0"),
        ("4 4/0 3", "? ?/? 4", "4 4/0 3>? ?/? 4"),
        ("A B/C ?", "A B/_ C", "A B/C _>A B/_ C"),
        ("1 1/2 ?", "2 1/1 0", "1 1/2 0>2 1/1 0"),
        (
            "1234/5678/9abc/de0f",
            "????/????/?abc/def0",
            &format!("{sixteen}>? ? ? ?/? ? ? ?/? 10 11 12/13 14 15 0"),
        ),
        ("AABB/1122/11_2", "AB1?/????/????", "A A B B/1 1 2 2/1 1 _ 2>A B 1 ?/? ? ? ?/? ? ? ?"),
        ("1234/ABCD/EFG_", "1234/ABCD/????", "1 2 3 4/A B C D/E F G _>1 2 3 4/A B C D/? ? ? ?"),
    ];
    expect(
        cases.map(|(board, goal, want)| {
            (format!("{board} for {goal}"), one(board, Some(goal)), want.to_owned())
        }),
    );
}

#[test]
fn a_mistyped_board_of_letters_gets_one_error_wherever_it_stands() {
    let rows = "RATE\nYOUR\nMIND\nPLA_\n";
    let cases = [
        (PAL, rows, "RATE\nYOUR\nMIND\nPLA \n"),
        (PAL, rows, "RATE\nYOUR\nMIND\nPLAX\n"),
        (PAL, rows, "RATE\nYOR\nMIND\nPLA_\n"),
        (PAL, "RATEYOURMINDPLA_", "RATEYOURMINDPL A"),
        (PAL, "RATEYOURMINDPLA_", "RATEYOURMINDPLA"),
        ("sky sky/sun _", "sky _\nsky sun\n", "sky sky\nsun sea\n"),
        ("AAB/BCC/DD_", "AABB_CCDD", "AABBCCDDD"),
    ];
    expect(cases.iter().flat_map(|&(goal, good, bad)| {
        (0..3).map(move |place| {
            let (mut boards, mut want) =
                ([good; 3], [one(good, Some(goal)), one(good, Some(goal)), one(good, Some(goal))]);
            (boards[place], want[place]) = (bad, "!".to_owned());
            let text = boards.join("\n");
            let mut got = items(reader(&text).goal(goal).unwrap());
            got.iter_mut().filter(|item| item.starts_with('!')).for_each(|error| error.truncate(1));
            (text, got.join(" & "), want.join(" & "))
        })
    }));
    let pairs = items(reader(&format!("RATE\nYOUR\nMIND\nPLA\n\n{rows}\n{rows}\n{rows}")).pairs(true));
    assert!(matches!(&pairs[..], [bad, good] if bad.starts_with('!') && !good.starts_with('!')), "{pairs:?}");
}

#[test]
fn whatever_is_read_from_damaged_text_is_read_back() {
    let pieces =
        ["", "?", "_", "0", "/", "\n", " ", ",", "[", "]", "\"", ":", "#", "é", "空", "x", "12", "\x1b"];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut read = 0;
    for _ in 0..20_000 {
        let (board, goal) = PUZZLES.choose(&mut rng).unwrap();
        let [board, goal] = [board, goal].map(|text| forms(text).choose(&mut rng).unwrap().clone());
        let mut text = format!("Start:\n{board}\nGoal:\n{goal}");
        for _ in 0..rng.random_range(1..3) {
            let at = text.floor_char_boundary(rng.random_range(0..text.len()));
            let end = text.ceil_char_boundary(at + rng.random_range(0..2));
            text.replace_range(at..end, pieces.choose(&mut rng).unwrap());
        }
        match Puzzle::from_text(&text, None, None) {
            Ok((puzzle, _)) => {
                let (board, goal) = (puzzle.board().to_string(), cells_of_goal(&puzzle).to_string());
                assert_eq!(one(&board, Some(&goal)), format!("{board}>{goal}"), "{text:?}");
                read += 1;
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text:?}"),
        }
    }
    assert!(read > 1000, "{read}");
}

#[test]
fn lists_hold_several_boards_of_letters() {
    let texts = [
        r#"["B A/A _", "B A/A _"]"#,
        r#"[[["B","A"],["A","_"]], [["B","A"],["A","_"]]]"#,
        "[\n  [[B, A], [A, _]],\n  [[B, A], [A, _]]\n]",
        r#"[{"board": "B A/A _"}, {"board": [["B","A"],["A","_"]], "goal": "A A/B _"}]"#,
    ];
    let read = |text| items(reader(text).goal("A A/B _").unwrap()).join(" & ");
    expect(texts.map(|text| (text.to_owned(), read(text), "B A/A _>A A/B _ & B A/A _>A A/B _".to_owned())));
    assert_eq!(
        one("THIS/IS_A/GOAL/TEST", Some("THIS/ISA_/GOAL/TEST")),
        "T H I S/I S _ A/G O A L/T E S T>T H I S/I S A _/G O A L/T E S T"
    );
}

#[test]
fn a_board_and_its_goal_share_their_numbers() {
    let (puzzle, warnings) = Puzzle::from_text("C A/B _", None, Some("A B/C _")).unwrap();
    let named = |text: &str| text.parse::<Board>().unwrap().with_names(["A", "B", "C"]).unwrap();
    assert_eq!((puzzle.board(), puzzle.goal()), (&named("3 1/2 0"), &Goal::Custom(named("1 2/3 0"))));
    assert_eq!((puzzle.has_own_goal(), warnings), (false, vec![]));

    let text = format!("Start: {PLAIN}\nGoal: {TOP_ROW}");
    let (own, _) = Puzzle::from_text(&text, None, None).unwrap();
    let top_row = Goal::TopRows(1).at(own.board().size()).unwrap();
    assert_eq!((own.goal(), own.has_own_goal()), (&top_row, true));
    let (same, warnings) = Puzzle::from_text(&text, None, Some("top-row")).unwrap();
    assert_eq!((same.goal(), warnings), (&Goal::TopRows(1), vec![]));
    assert!(Puzzle::from_text(&text, None, Some("fringe")).unwrap().1[0].overrules_goal());

    assert_eq!(read_goal(TOP_ROW, None), Ok(top_row));
    assert_eq!(one("1 2 3/4 0 5", Some("1 2 3 ? ? ?")), "1 2 3/4 0 5>1 2 3/? ? ?");
    assert_eq!(one(PLAIN, Some("? 2 3/4 5 6/7 8 0")), format!("{PLAIN}>1 2 3/4 5 6/7 8 0"));
}

#[test]
fn a_goals_name_needs_no_label() {
    for (name, cells) in
        [("top-row", TOP_ROW), ("top-rows:2", "1 2 3/4 5 6/? ? ?"), ("fringe", "1 2 3/4 ? ?/7 ? ?")]
    {
        for text in
            [format!("{name}\n{PLAIN}"), format!("# {name}\n{PLAIN}"), format!("3x3,{name},{PLAIN},12")]
        {
            assert_eq!(items(reader(&text)), [format!("{PLAIN}>{cells}")], "{text}");
        }
    }
}

#[test]
fn titles_stay_titles() {
    let titles = [
        "15-puzzle",
        "test_case",
        "Puzzle 1 - easy",
        "Is this solvable ?",
        "A B C",
        "east/west",
        "Test case",
        "My puzzle 1",
        "Korf set, first ten",
        "Puzzle 0",
    ];
    expect(titles.into_iter().flat_map(|title| {
        [PLAIN.to_owned(), PLAIN.replace('/', "\n")].map(|board| {
            let text = format!("{title}\n{board}\n{board}\n");
            let got = items(reader(&text).goal(TOP_ROW).unwrap()).join(" & ");
            (text, got, format!("{title}={PLAIN}>{TOP_ROW} & {PLAIN}>{TOP_ROW}"))
        })
    }));
}
