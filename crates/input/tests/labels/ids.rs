//! Names, notes and moves beside a board.

use super::*;

#[test]
fn a_name_or_an_index_is_the_id() {
    expect(&[
        ("12  $_A  20\n13  $_B  8", &["12=$A", "13=$B"]),
        ("12  $A\n13) $B", &["12=$A", "13=$B"]),
        ("Case 1: $_A\nCase 2: $_B", &["Case 1=$A", "Case 2=$B"]),
        ("easy\n$A\nhard\n$B", &["easy=$A", "hard=$B"]),
        ("Puzzle #1\n$|A\n\nPuzzle #2\n$|B", &["Puzzle #1=$A", "Puzzle #2=$B"]),
        ("Name: Zoë's\nAuthor: Zoë\n$|A\nLength: 2", &["Zoë's=$A"]),
        ("My boards\n\n$A\n$B", &["$A", "$B"]),
        ("easy = $[A\nboard = $[B", &["easy=$A", "$B"]),
        ("Row 1: 1 2 3\nRow 2: 4 0 6\nRow 3: 7 5 8", &["$A"]),
        ("easy $A\nvery hard $_B", &["easy=$A", "very hard=$B"]),
        (
            "Korf #1,$A\nKorf #2: $B\nKorf #3 $_A\nC# one\t$B",
            &["Korf #1=$A", "Korf #2=$B", "Korf #3=$A", "C# one=$B"],
        ),
        ("#1,$A\n#2: $B\n#3 $_A", &["#1=$A", "#2=$B", "#3=$A"]),
        ("#$A\n# $B\n#8 1 2/3 4 5/6 7 0\n// $A\n$B # was $A", &["$B"]),
        ("Korf #1,1 1/2 0\n$A", &["!line 1: tile 1 appears twice", "$A"]),
        ("1/5/2024 12:30,$A,http://example.org/a#b", &["1/5/2024 12:30=$A"]),
        ("7\t3x3\tblank-first\t$_A\t20", &["7=$A>blank-first"]),
        ("a;1 2 3; 4 0 6; 7 5 8\n1 2 3; 4 0 6; 7 5 8,done", &["a=$A", "$A"]),
        ("7 3x3 blank-first $_A 20", &["7=$A>blank-first"]),
    ]);
    let text = "name,board\nfirst,1 1/2 0";
    let Some(Err(ReadError::Invalid(error))) = BoardReader::new(text.as_bytes()).next_puzzle() else {
        panic!()
    };
    assert_eq!((error.id(), error.line()), (Some("first"), Some(2)));
}

#[test]
fn no_board_is_lost_to_its_punctuation_or_its_name() {
    expect(&[
        ("[[1 2]\n [_ 3]\n [4 5]]", &["1 2/0 3/4 5"]),
        ("1 2 3\n4 = 6\n7 5 8", &["$A"]),
        ("1)\t\n$|A", &["1)=$A"]),
        ("Bob's $_A", &["Bob's=$A"]),
        ("p1 - $[A\nLevel 2 = $B", &["p1=$A", "Level 2=$B"]),
        (r#"data = {"easy": "$A", "hard": "$B"}"#, &["easy=$A", "hard=$B"]),
        ("name,board\na[,1 1/3 2\nb[,$A", &["!line 2: tile 1 appears twice", "b[=$A"]),
        (r#"[$[A, "oops", $[B]"#, &["$A", "!line 1: \"oops\" is not a tile", "$B"]),
    ]);
}

#[test]
fn moves_stand_beside_their_board() {
    expect_with(
        |reader| reader.with_moves(true),
        &[
            ("board moves\n$A DR\n$_B: 7 4", &["$A+DR", "$B+7 4"]),
            ("run1,$A,D -> R\nrun2\t$B\tU2", &["run1=$A+D -> R", "run2=$B+U2"]),
            ("Date,Scramble,Moves,Solution,Goal\n1/5/2024,$A,2,DR,$G", &["$A>$G+DR"]),
            ("Goal: $G\n$A DR\nboard: $B, moves: UU", &["$A>$G+DR", "$B>$G+UU"]),
            (r#"{"id": 1, "board": $[A, "moves": ["D", "R"]}"#, &[r#"1=$A+["D", "R"]"#]),
            ("$A", &["$A"]),
            ("Board: $A\nMoves: DR\nBoard: $B\nMoves: UU", &["$A+DR", "$B+UU"]),
        ],
    );
}

#[test]
fn a_board_under_the_label_of_a_note_is_still_a_board() {
    for name in ["Unsolvable", "Depth 5", "31 moves", "Seed 42", "Optimal"] {
        expect(&[(&format!("Easy: $A\n{name}: $B"), &["Easy=$A", &format!("{name}=$B")])]);
    }
    expect(&[
        (r#"{"easy": $[A, "unsolvable": $[B, "depth10": "$A"}"#, &["easy=$A", "unsolvable=$B", "depth10=$A"]),
        ("note: hard :(\n$A\n$B", &["$A", "$B"]),
        ("time: 12 (\n$|A\n\n$|B", &["$A", "$B"]),
        ("Puzzle: 1\n$|A\nPuzzle: 2\n$|B", &["1=$A", "2=$B"]),
        ("Source: Korf 1985\n$A", &["$A"]),
        (r#"{"rows": $[A}"#, &["$A"]),
    ]);
}

#[test]
fn what_stands_under_a_board_does_not_slip_to_the_next() {
    expect(&[
        ("$A\n# goal: snail\n\n$B\n# goal: blank-first\n", &["$A>snail", "$B>blank-first"]),
        ("$A\n# goal: snail\n$B", &["$A", "$B>snail"]),
        ("# $B\n# goal: snail\n$A", &["!line 2: this goal may be commented out"]),
        ("# goal: snail\n# $B\n$A", &["$A>snail"]),
        ("board: $A\nname: a\n\nboard: $B\nname: b", &["a=$A", "b=$B"]),
        ("Start: $A\nName: a\nGoal: snail\n\nStart: $B\nName: b\nGoal: $G", &["a=$A>snail", "b=$B>$G"]),
        ("$A\nname: a\n\n$B", &["$A", "$B"]),
    ]);
    let refusal = "!line 1: these moves have no board above them";
    expect_with(
        |reader| reader.with_moves(true),
        &[("moves: R\nboard: $A\n\nmoves: D\nboard: $B", &[refusal; 2])],
    );
}

#[test]
fn words_round_a_board_do_not_cost_its_answer_or_its_name() {
    expect(&[
        ("Input: board = $[A\nOutput: 1\nExplanation: Swap the 0 and the 5 in one move.", &["$A"]),
        ("board: $A\nhello there", &["$A", "!line 2: \"hello there\" is not a board"]),
        ("board: $A\nnote: length=20, target=20", &["$A"]),
        ("Puzzle 1\n\n$|A\n\nPuzzle 2\n\n$|B", &["Puzzle 1=$A", "Puzzle 2=$B"]),
        ("id: 1\n\n$A\nid: 2\n\n$B", &["1=$A", "2=$B"]),
        ("p = Puzzle(start=[$,A], goal=[$,G])", &["$A>$G"]),
        ("puzzle = EightPuzzle(($,A), goal=($,G))", &["$A>$G"]),
        ("# lengths 20 22 24\n# goal: snail\n$A", &["$A>snail"]),
    ]);
}
