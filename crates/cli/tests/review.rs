//! `taquin review`, as a user runs it.

mod common;

use common::taquin;
use serde_json::json;

const BOARD: &str = "1 2 3/4 5 6/0 7 8";

#[test]
fn text_names_each_mistake_and_the_best_moves() {
    let run = taquin(&["review", BOARD, "RUDR"]).run();
    let expected = "board: 1 2 3/4 5 6/0 7 8\ngoal: blank-last\n4 moves, 2 more than the optimal 2\n\
                    move 2: U lost 2 at 1 2 3/4 5 6/7 0 8; best was R\noptimal: RR\n";
    assert_eq!((run.code, run.stdout.as_str()), (0, expected));
    assert!(taquin(&["review", BOARD, "R", "R"]).run().stdout.ends_with("2 moves, which is optimal\n"));
}

#[test]
fn slides_are_counted_and_written_as_speed_solvers_do() {
    let run = taquin(&["review", BOARD, "LDUL", "--moves", "tile", "--metric", "multi"]).run();
    let expected = "board: 1 2 3/4 5 6/0 7 8\ngoal: blank-last\n4 moves, 3 more than the optimal 1\n\
                    move 1: L lost 1 at 1 2 3/4 5 6/0 7 8; best was L2\n\
                    move 2: D lost 2 at 1 2 3/4 5 6/7 0 8; best was L\noptimal: L2\n";
    assert_eq!((run.code, run.stdout.as_str()), (0, expected));
}

#[test]
fn a_file_gets_one_answer_for_each_solve_whatever_its_form() {
    let input = "\u{feff}# Monday\r\n1 2 3/4 5 6/0 7 8 RUDR\r\n\n1 2/0 3: r l r # 2x2\n\"1,2,3,4,5,6,0,7,8\",R2\n\
                 {\"board\":\"1 2/0 3\",\"moves\":\"R\"}\n1 2/0 3\n1 2/0 3 D\n2 1/0 3 R\n1 2/0 3 RZ\n";
    let run = taquin(&["review", "--format", "json"]).stdin(input).run();
    let answers = run.json();
    let statuses: Vec<_> = answers.iter().map(|answer| answer["status"].as_str().unwrap()).collect();
    assert_eq!(statuses[..4], ["reviewed"; 4]);
    assert_eq!(statuses[4..], ["invalid", "wrong", "unsolvable", "invalid"]);
    let summary = |index: usize| json!(["length", "optimal", "mistakes"].map(|key| &answers[index][key]));
    assert_eq!(
        [summary(0), summary(1), summary(2)],
        [json!([4, 2, [2]]), json!([1, 1, []]), json!([2, 2, []])]
    );
    assert_eq!(
        answers[0]["details"],
        json!([{"move": 2, "board": "1 2 3/4 5 6/7 0 8", "distance": 1, "played": "U", "lost": 2, "best": ["R"]}])
    );
    assert_eq!(answers[1]["ignored"], 2);
    assert!(answers[4]["reason"].as_str().unwrap().starts_with("line 7: no moves"));
    assert_eq!(run.code, 2);
}

#[test]
fn moves_in_another_notation_get_a_hint() {
    for (moves, code, flag) in [("L2", 1, "--moves tile"), ("7 8", 2, "--moves numbers")] {
        let run = taquin(&["review", BOARD, moves]).run();
        assert!(run.code == code && run.stdout.contains(flag), "{run:?}");
    }
}

#[test]
fn a_review_out_of_reach_says_so_and_offers_a_shorter_solution() {
    // Where a proof is expected, the limit that prevented it is an exit code.
    for (size, code) in [("7", 0), ("4", 3)] {
        let board = taquin(&["scramble", "--size", size, "--seed", "1"]).run().stdout;
        let solved = taquin(&["solve", board.trim(), "--algorithm", "rows", "--format", "json"]).run().json();
        let moves = solved[0]["moves"].as_str().unwrap();
        let back = ["UD", "DU", "LR", "RL"].iter().find(|pair| moves.starts_with(&pair[..1])).unwrap();
        let moves = format!("{back}{moves}");
        let run = taquin(&["review", board.trim(), &moves, "--time-limit", "0", "--format", "json"]).run();
        let answer = &run.json()[0];
        assert_eq!(
            (run.code, &answer["status"], &answer["optimal"]),
            (code, &json!("shortened"), &json!(null))
        );
        let shortened = answer["solution"].as_str().unwrap();
        assert!(shortened.len() < moves.len());
        assert_eq!(taquin(&["check", board.trim(), "--solution", shortened]).run().code, 0);
    }
}

#[test]
fn empty_input_is_an_error() {
    let run = taquin(&["review"]).run();
    assert!(run.code == 2 && run.stderr.contains("no solve in standard input"), "{run:?}");
}
