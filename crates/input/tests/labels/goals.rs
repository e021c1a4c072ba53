//! Which goal each board gets.

use super::*;

#[test]
fn a_labelled_goal_is_obeyed() {
    all_give(
        &["$A>$G"],
        &[
            "Start:\n$|A\n\nGoal:\n$|G",
            "Goal:\n$|G\nStart:\n$|A",
            "Initial state\n$|A\n\nFinal state\n$|G",
            "Initial puzzle\n$|A\n\nFinal puzzle\n$|G",
            "INITIAL CONFIGURATION:\n\n$|A\n\n\nTARGET CONFIGURATION:\n\n$|G\n",
            "$|A\n\nGoal\n$|G",
            "$A\ngoal: $G",
            "Goal: $G\n$A",
            "From: $A\nTo: $G",
            "Start -> $A\nGoal - $G",
            "Puzzle:\n$|A\nSolution:\n$|G",
            "puzzle,solution\n$A,$G",
            "start $_A\nend $_G",
            "Start: $A  Goal: $G",
            "Start: $A; goal state: $G",
            "$A goal=$G",
            "start,$,A\ngoal,$,G",
            "$A\tstart\n$G\tgoal",
            "Start: 1 2 3\n4 0 6\n7 5 8\nGoal: 1 2 3\n8 0 4\n7 6 5",
            "Enter the initial state:\n$|A\nEnter the goal state:\n$|G",
            "=== Start ===\n$|A\n=== Goal ===\n$|G",
            "[start]\n$|A\n[goal]\n$|G",
            "**Start**\n$|A\n**Goal**\n$|G",
            "# start\n$|A\n# goal\n$|G",
            "// initial\n$|A\n// final\n$|G",
            "# goal: $G\n$A",
            "$A # start\n$G # goal",
            "Start (3x3):\n$|A\nGoal (3x3):\n$|G",
            "Start:\n3\n$|A\nGoal:\n3\n$|G",
            "3\nStart:\n$|A\nGoal:\n$|G",
            "Start,,\n1,2,3\n4,,6\n7,5,8\n,,\n\"Goal:\",,\n1,2,3\n8,,4\n7,6,5",
            "start: 123406758\ngoal: 123804765",
            "start = $[A\ngoal = $[G",
            "start = $[A, goal = $[G",
            "start = $[A\n# goal = $[B\ngoal = $[G",
            "initial_state = ($,A)\nGOAL_STATE = ($,G)",
            "const startState = [$,A];\nconst goalState = [$,G];",
            "let start: [u8; 9] = [$,A];\nlet goal: [u8; 9] = [$,G];",
            "start: list[int] = [$,A]\ngoal: list[int] = [$,G]",
            "static final int[] tiles = {$,A};\nstatic final int[] goalArr = {$,G};",
            "start <- c($,A)\ngoal <- c($,G)",
            "std::vector<int> start{$,A};\nstd::vector<int> goal{$,G};",
            "start = [\n [1, 2, 3],\n [4, 0, 6],\n [7, 5, 8],\n]\ngoal = [\n [1, 2, 3],\n [8, 0, 4],\n [7, 6, 5],\n]",
            "start:\n  - [1, 2, 3]\n  - [4, 0, 6]\n  - [7, 5, 8]\ngoal:\n  - [1, 2, 3]\n  - [8, 0, 4]\n  - [7, 6, 5]",
            "start = \"$A\"\ngoal = \"$G\"",
        ],
    );
    all_give(
        &["$A>blank-first"],
        &[
            "Goal: blank-first\n$A",
            "$A\nGoal:\nBlank first",
            "goal = \"blank_first\"\nboard = $[A",
            "# the goal is blank-first\n$A",
            "$A # goal: blank-first",
            "blank-first\t$_A\t20",
            "blank-first $A",
            "(\"blank-first\", $[A)",
        ],
    );
}

#[test]
fn each_goal_goes_to_its_boards() {
    expect(&[
        ("Goal: $G\n$A\n$B\nGoal: snail\n$A", &["$A>$G", "$B>$G", "$A>snail"]),
        ("$A\nGoal: $G\n$B\nGoal: snail", &["$A>$G", "$B>snail"]),
        (
            "Puzzle 1\nStart:\n$|A\nGoal:\n$|G\n\nPuzzle 2\nStart:\n$|B\nGoal:\n$|A",
            &["Puzzle 1=$A>$G", "Puzzle 2=$B>$A"],
        ),
        ("Case 1\nGoal: $G\nStart: $A\nCase 2\nGoal: $A\nStart: $B", &["Case 1=$A>$G", "Case 2=$B>$A"]),
        ("Startzustand:\n$|A\nZielzustand:\n$|G", &["Startzustand=$A>$G"]),
        ("2\nStart: $A\nGoal: $G\nStart: $B\nGoal: $G", &["$A>$G", "$B>$G"]),
        ("$B\n\nStart: $A\nGoal: $G", &["$B", "$A>$G"]),
        ("Start: $A\nGoal: $G\nStart: $B", &["$A>$G", "!line 3: this board has no goal"]),
        ("$A\n$B\nGoal: $G", &["$A", "$B", "!line 3: this goal comes too late"]),
        ("Goal: $G", &["!line 1: this goal has no board"]),
        ("Goal: $G\nGoal: $B\n$A", &["!line 1: this goal has no board", "$A>$B"]),
        ("$A\nGoal:", &["!line 2: no goal follows this label"]),
        ("Goal: spiral\n$A\n$B", &["!line 1: \"spiral\" is not a goal", "!line 1: \"spiral\" is not a goal"]),
        (
            "$A\nGoal: 1 2 3/4 5 5/7 8 0\n$B\nGoal: $G",
            &["!line 2: in the goal, tile 5 appears twice", "$B>$G"],
        ),
        ("Start: 1 1/2 0\nGoal: 1 2/3 0\nStart: $B\nGoal: $G", &["!line 1: tile 1 appears twice", "$B>$G"]),
        ("$A\nGoal: 1 2/3 0", &["!line 1: the goal is 2x2, but the board is 3x3"]),
        ("1 2 3/4 0 5\nGoal: 1 2 3 4 5 0", &["1 2 3/4 0 5>1 2 3/4 5 0"]),
        ("Boards that reach the usual goal\n\n$A\n$B", &["$A", "$B", "?line 1: \"Boards that reach"]),
        ("# These all have the goal that is called blank-first\n$A", &["!line 1: \"These all have"]),
        ("Start:\n$|A\nSoll\n$|G", &["!line 6: this follows a start", "!line 6: this follows a start"]),
        ("# Start: $B\n# Goal: $G\n$A", &["$A"]),
        ("# Goal:\n# 1 2\n# 3 0\n# Start:\n# 1 0\n# 3 2\n$A", &["!line 1: this goal may be commented out"]),
        ("# goal: spiral\n$A", &["!line 1: \"spiral\" is not a goal"]),
        ("# goal: 1 1/2 0\n1 2/3 0", &["!line 1: in the goal, tile 1"]),
        ("$A # solved\n$B\n# end", &["$A", "$B"]),
    ]);
}

#[test]
fn pairs_are_a_start_and_its_goal() {
    expect_with(
        |reader| reader.pairs(true),
        &[
            ("$|A\n\n$|G\n\n$|B\n$|A", &["$A>$G", "$B>$A"]),
            ("2\n$A\n$G\n$B\n$G", &["$A>$G", "$B>$G"]),
            ("$A\t$G\nx1,$B,$G", &["$A>$G", "x1=$B>$G"]),
            ("[$[A, $[G]", &["$A>$G"]),
            ("Start: $A\nGoal: $G", &["$A>$G"]),
            ("1 2 3/4 0 5\n1 2 3 4 5 0", &["1 2 3/4 0 5>1 2 3/4 5 0"]),
            ("1 1/2 0\n1 2/3 0\n$A\n$G", &["!line 1: tile 1", "$A>$G"]),
            ("$A\n$G\n$B", &["$A>$G", "!line 3: the boards come in pairs"]),
        ],
    );
}

#[test]
fn the_caller_overrules_the_input_with_one_warning() {
    expect_with(
        |reader| reader.goal("snail").unwrap(),
        &[
            (
                "board,goal\n$A,$B\n$B,blank-first",
                &["$A>snail", "$B>snail", "?line 2: the input has another goal"],
            ),
            ("$A\nGoal: $G", &["$A>snail"]),
            ("Goal: to win\n$A", &["$A>snail", "?line 2: the input has another goal"]),
            ("board,goal\n$A,fame", &["$A>snail", "?line 2: the input has another goal"]),
        ],
    );
    let square = "9 1 3 5/6 13 15 7/10 11 0 2/4 12 14 8";
    expect_with(
        |reader| reader.size(Size::square(4).ok()),
        &[
            ("Size: 2x8\n$_W\n$_W", &[square, square, "?line 2: the input has another size"]),
            ("size,tiles\n2x8,$_W", &[square, "?line 2: the input has another size"]),
            ("Size: 4x4\n$_W", &[square]),
            ("Size: 2x8\n$W", &["!line 2: the board is 2x8, but the size given is 4x4", "?line 2"]),
        ],
    );
}

#[test]
fn a_large_board_keeps_its_goal() {
    let board = Goal::Snail.board(Size::square(100).unwrap()).unwrap();
    let list = format!("[[{}]]", board.to_string().replace(' ', ",").replace('/', "],["));
    for text in [
        format!("board\tgoal\n{list}\t{list}"),
        format!("board,goal\n\"{list}\",\"{list}\""),
        format!("start = {list}, goal = {list}"),
        format!("{{\"start\": {list}, \"goal\": {list}}}"),
    ] {
        assert!(read(BoardReader::new(text.as_bytes())) == [format!("{board}>{board}")], "{}", &text[..20]);
    }
}

#[test]
fn a_word_that_may_name_a_board_gives_a_goal_beside_a_board_that_needs_one() {
    all_give(
        &["$A>$G"],
        &[
            "Solved state:\n$|G\nPuzzle:\n$|A",
            "Expected: $G\nInput: $A",
            "Puzzle: 123/406/758\nSolution: 123/804/765",
            "Start - np.array($[A)\nEnd - np.array($[G)",
        ],
    );
    expect(&[
        ("end: $A\np2: $B", &["!line 1: this may be a goal or a board to solve"]),
        ("Puzzle: $A\nSolved: yes\nEnd: 12:30\nPuzzle: $B", &["$A", "$B"]),
    ]);
}

#[test]
fn one_puzzle_or_goal_is_read_from_a_string() {
    let text = expand("Start: $A\nGoal: $G");
    let (puzzle, _) = Puzzle::from_text(&text, None, None).unwrap();
    assert_eq!(format!("{}>{}", puzzle.board(), puzzle.goal()), expand("$A>$G"));
    for text in
        [text, expand("Goal:\n$|G"), expand("goal = $[G"), expand("$|G"), expand("$[G"), expand("3\n$_G")]
    {
        assert_eq!(read_goal(&text, None).unwrap().to_string(), expand("$G"), "{text}");
    }
    assert_eq!(read_goal("# mine\nGoal: snail\n", None), Ok(Goal::Snail));
    assert_eq!(read_goal("1 2 3 4 5 0", "3x2".parse().ok()).unwrap().to_string(), "1 2/3 4/5 0");
    assert!(read_goal("spiral", None).unwrap_err().to_string().starts_with("\"spiral\" is not a goal: give"));
    let message = |text: &str| Puzzle::from_text(text, None, None).unwrap_err().to_string();
    assert_eq!(message(""), "there is no board");
    assert_eq!(message("Goal: 1 2/3 0"), "there is a goal, but no board to start from");
    assert_eq!(message("1 1/2 0"), "tile 1 appears twice, and tile 3 is missing");
    assert_eq!(message("1 2/3 0\n1 2/3 0"), "line 2: there is more than one board");
}

#[test]
fn the_final_one_of_some_tasks_is_no_goal() {
    for title in ["Final test", "Final case 3"] {
        let text = format!("Test 1\n1 2 3\n4 5 6\n7 0 8\n{title}\n8 6 7\n2 5 4\n3 0 1\n");
        let mut reader = BoardReader::new(text.as_bytes());
        let puzzles: Vec<_> = std::iter::from_fn(|| reader.next_puzzle()).map(Result::unwrap).collect();
        assert!(puzzles.len() == 2 && puzzles.iter().all(|puzzle| !puzzle.has_own_goal()), "{title}");
    }
}

#[test]
fn a_goal_is_found_behind_other_labels_and_under_other_words() {
    all_give(
        &["$A>snail"],
        &["# size: 3x3, goal: snail\n$A", "# by=Zoë goal=snail\n$A", "length: 12, goal: snail\n$A"],
    );
    all_give(&["$A>snail"], &["$A (goal: snail)", "solve($[A, goal=\"snail\")"]);
    all_give(
        &["$A>$G"],
        &[
            r#"{"input": $[A, "output": $[G}"#,
            r#"{"before": $[A, "after": $[G}"#,
            "Input:\n$|A\nExpected output:\n$|G",
            "src = $[A\ndst = $[G",
            "Current state:\n$|A\n\nWinning state:\n$|G",
            "Estado inicial:\n$|A\nEstado final:\n$|G",
            "**Start:**\n$|A\n**Goal:**\n$|G",
            "Start,1,2,3\n,4,0,6\n,7,5,8\nGoal,1,2,3\n,8,0,4\n,7,6,5",
            "Puzzle(start=$[A, goal=$[G)",
        ],
    );
    expect(&[
        ("id: 1, goal: snail\n$A", &["1=$A>snail"]),
        ("Input: board = $[A\nOutput: 2", &["$A"]),
        ("from $A to $G", &["!line 1: the line holds two boards"]),
        ("Puzzle 1:\n$|A\nSolution 1:\n$|G", &["!line 5: this may be a goal or a board to solve"]),
        (
            "{\"goal\": \"snail\"}\n{\"board\": \"$A\"}",
            &["!line 1: the object", "!line 1: this goal has no board"],
        ),
    ]);
}

#[test]
fn a_goal_or_a_rule_in_words_is_never_passed_over() {
    for words in [
        "# solved when the blank is top left",
        "# solve to $_G",
        "Note: the goal is blank-first",
        "Tile 7 is fixed",
        "# tile 7 cannot move",
        "# the numbers are the positions of the tiles",
        "# numbers run down the columns",
        "# listed column by column",
    ] {
        expect(&[(&format!("{words}\n$A"), &["!line 1: "])]);
    }
    expect(&[("# blank at top left\n$A", &["$A", "?line 1: "])]);
}
