//! `taquin scramble`.

mod common;

use common::taquin;

#[test]
fn a_seed_fixes_the_boards_and_its_absence_does_not() {
    let deal =
        |more: &[&str]| taquin(&[&["scramble", "--size", "4x5", "--count", "3"], more].concat()).run().stdout;
    assert_eq!(deal(&["--seed", "1"]).lines().count(), 3);
    assert_eq!(deal(&["--seed", "1"]), deal(&["--seed", "1"]));
    assert_ne!(deal(&["--seed", "1"]), deal(&["--seed", "2"]));
    assert_ne!(deal(&[]), deal(&[]));
}

#[test]
fn json_gives_the_seed_that_was_drawn() {
    let dealt = taquin(&["scramble", "--size", "5", "--format", "json"]).run().json().remove(0);
    let again = taquin(&["scramble", "--size", "5", "--seed", &dealt["seed"].to_string()]).run();
    assert_eq!(dealt["board"], again.stdout.trim_end());
}

#[test]
fn boards_at_a_distance_solve_in_that_many_moves() {
    let goal = "1 2 3/4 0 5/6 7 8";
    let boards =
        taquin(&["scramble", "--goal", goal, "--distance", "17", "--count", "5", "--seed", "1"]).run().stdout;
    let solved = taquin(&["solve", "--goal", goal, "--format", "json"]).stdin(boards).run().json();
    assert_eq!(solved.iter().map(|answer| answer["length"].as_u64()).collect::<Vec<_>>(), [Some(17); 5]);
}

#[test]
fn a_distance_out_of_reach_is_explained() {
    let cases: [(&[&str], i32, &str); 4] = [
        (&["--size", "3", "--distance", "32"], 2, "none needs more than 31"),
        (&["--size", "4", "--distance", "81"], 2, "none needs more than 80"),
        (&["--size", "4", "--distance", "80", "--time-limit", "0"], 3, "a longer --time-limit"),
        (&["--goal", "snail"], 2, "give --size"),
    ];
    for (args, code, message) in cases {
        let run = taquin(&[&["scramble"], args].concat()).run();
        assert!(run.code == code && run.stdout.is_empty() && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn a_range_of_distances_gives_each_board_its_own() {
    let dealt =
        taquin(&["scramble", "-s", "4", "-d", "20-30", "-n", "10", "--seed", "1", "-f", "json"]).run();
    let solved = taquin(&["solve", "-f", "json"]).stdin(&dealt.stdout).run().json();
    let distances: Vec<_> = dealt.json().iter().map(|row| row["distance"].as_u64().unwrap()).collect();
    assert_eq!(solved.iter().map(|row| row["length"].as_u64().unwrap()).collect::<Vec<_>>(), distances);
    assert!(
        distances.iter().all(|distance| (20..=30).contains(distance)) && distances[1..] != distances[..9]
    );
    let backwards = taquin(&["scramble", "-s", "4", "-d", "30-20"]).run();
    assert!(backwards.code == 2 && backwards.stderr.contains("rising range"), "{backwards:?}");
}
