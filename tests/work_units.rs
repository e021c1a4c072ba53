//! Searches that are split into units, or stopped and resumed.

use std::fs;
use std::path::Path;
use std::time::Duration;

use taquin_engine::{Board, CancelToken, Goal, Options, SolveError, Solver, Status, WorkResult, WorkUnit};

/// 62 moves (Korf's board 15, turned to the blank-last goal), and millions of nodes with these small tables.
const BOARD: &str = "0 6 13 9/14 2 11 10/1 7 8 15/4 12 5 3";
const FOURS: &str = "1 2 5 6/3 4 7 8/9 10 13 14/11 12 15";

fn solver(partition: &str) -> Solver {
    Solver::builder("4".parse().unwrap()).partitions([partition.parse().unwrap()]).threads(2).build().unwrap()
}

fn board() -> Board {
    BOARD.parse().unwrap()
}

#[test]
fn units_may_be_reordered_repeated_lost_cut_short_and_run_on_other_tables() {
    let (here, there) = (solver(FOURS), solver("1 2 3 4 5/6 7 8 9 10"));
    let mut search = here.split_search(&board(), &Options::new()).unwrap();
    let (mut turn, mut earlier) = (0, None);
    while search.solution().is_none() {
        for unit in search.split(5).unwrap().into_iter().rev() {
            turn += 1;
            if turn % 7 == 0 {
                search.recall(&unit);
                continue;
            }
            let options = if turn % 3 == 0 {
                Options::new().time_limit(Duration::from_millis(1))
            } else {
                Options::new()
            };
            let sent = WorkUnit::from_bytes(&unit.to_bytes()).unwrap();
            let result = [&here, &there][turn % 2].run_unit(&sent, &options).unwrap();
            // A solution ends its pass, and with it the wait for the other units.
            let is_awaited = search.merge(WorkResult::from_bytes(&result.to_bytes()).unwrap()).unwrap();
            assert!(is_awaited || search.progress().upper_bound() == Some(62));
            assert!(!search.merge(result.clone()).unwrap());
            earlier.get_or_insert(result);
            assert!(search.progress().lower_bound() <= 62);
        }
    }
    let solution = search.solution().unwrap();
    assert!(turn >= 5);
    assert_eq!((solution.len(), solution.is_optimal()), (62, true));
    assert_eq!(&board().after(solution.moves()).unwrap(), here.goal());
    assert!(!here.split_search(&board(), &Options::new()).unwrap().merge(earlier.unwrap()).unwrap());
}

#[test]
fn a_unit_that_is_altered_or_for_another_goal_is_refused() {
    let unit = solver(FOURS).split_search(&board(), &Options::new()).unwrap().split(2).unwrap().remove(0);
    let altered = String::from_utf8(unit.to_bytes()).unwrap().replace("\"bound\":", "\"bound\":1");
    let refusal = WorkUnit::from_bytes(altered.as_bytes()).unwrap_err().to_string();
    assert_eq!(refusal, "cannot use the work unit: it is damaged: it fails its checksum");
    assert!(WorkResult::from_bytes(&unit.to_bytes()).is_err());
    let other = Solver::builder(board().size()).goal(Goal::Snail).build().unwrap();
    assert!(matches!(other.run_unit(&unit, &Options::new()), Err(SolveError::Unsupported(_))));
}

#[test]
fn checkpoints_and_units_open_whatever_the_tiles_are_called() {
    let (directory, solver) = (tempfile::tempdir().unwrap(), solver(FOURS));
    let options = Options::new().checkpoint(directory.path().join("search"));
    let namings: [fn(u32) -> String; 3] =
        [|n| n.to_string(), |n| (10 * n + 10).to_string(), |n| char::from(b'A' + n as u8).to_string()];
    for name in namings {
        let named = |board: Board| board.with_names((0..15).map(name)).unwrap();
        let board = named("1 2 3 4/5 6 7 8/10 13 0 12/9 14 11 15".parse().unwrap());
        let solver = solver.for_goal(named(Goal::BlankLast.board(board.size()).unwrap())).unwrap();
        let length = solver.solve(&board).unwrap().len();
        for _ in 0..2 {
            assert_eq!(solver.solve_with(&board, &options).unwrap().len(), length);
        }
        let mut search = solver.split_search(&named(self::board()), &Options::new()).unwrap();
        let sent = WorkUnit::from_bytes(&search.split(2).unwrap()[0].to_bytes()).unwrap();
        assert!(search.merge(solver.run_unit(&sent, &Options::new()).unwrap()).unwrap());
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_gets_there() {
    let (directory, solver) = (tempfile::tempdir().unwrap(), solver(FOURS));
    let options = Options::new().checkpoint(directory.path().join("search"));
    let (mut stops, mut bound, mut generated) = (0, 0, 0);
    let solution = loop {
        match solver.solve_with(&board(), &options.clone().time_limit(Duration::from_millis(20 + 5 * stops)))
        {
            Ok(stopped) if stopped.status() == Status::Stopped => {
                assert!(stopped.lower_bound() >= bound && stopped.statistics().generated() >= generated);
                (stops, bound, generated) =
                    (stops + 1, stopped.lower_bound(), stopped.statistics().generated());
            }
            other => break other.unwrap(),
        }
    };
    assert!(stops > 0);
    assert_eq!(solution.len(), 62);
    let again = solver.solve_with(&board(), &options).unwrap();
    assert_eq!(
        (again.moves(), again.statistics().generated()),
        (solution.moves(), solution.statistics().generated())
    );
}

#[test]
fn a_split_search_ends_with_the_answer_that_its_limit_leaves() {
    let mut search =
        solver(FOURS).split_search(&board(), &Options::new().time_limit(Duration::ZERO)).unwrap();
    assert!(search.split(0).is_err() && search.solution().is_none());
    assert_eq!(search.split(4).unwrap(), []);
    let answer = search.solution().unwrap();
    assert_eq!(answer.status(), Status::Stopped);
    assert_eq!(&board().after(answer.moves()).unwrap(), solver(FOURS).goal());
}

#[test]
fn a_checkpoint_that_does_not_belong_is_refused_and_left_alone() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("search");
    let token = CancelToken::new();
    token.cancel();
    let options = Options::new().checkpoint(&path).cancel_token(token);
    assert_eq!(solver(FOURS).solve_with(&board(), &options).unwrap().status(), Status::Stopped);
    let sound = fs::read_to_string(&path).unwrap();
    let refusal = |solver: Solver, board: Board, contents: &str| {
        fs::write(&path, contents).unwrap();
        let Err(SolveError::Checkpoint { cause, .. }) = solver.solve_with(&board, &options) else {
            panic!("not refused")
        };
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        cause
    };
    let other_board = board().after(&[taquin_engine::Move::Down]).unwrap();
    assert_eq!(refusal(solver(FOURS), other_board, &sound), format!("it is for another board, {BOARD}"));
    assert!(refusal(solver("1 2 3"), board(), &sound).starts_with("it was made with other tables"));
    assert_eq!(
        refusal(solver(FOURS), board(), &sound[..sound.len() / 2]),
        "it is damaged: it fails its checksum"
    );
    assert_eq!(refusal(solver(FOURS), board(), "my notes"), "it is not a taquin checkpoint");
    let newer = sound.replace("checkpoint 1", "checkpoint 2");
    assert_eq!(refusal(solver(FOURS), board(), &newer), "it has format version 2, from a newer taquin");
}

#[test]
fn a_checkpoint_of_format_version_1_resumes() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("search");
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/search.checkpoint"), &path)
        .unwrap();
    let options = Options::new().checkpoint(path);
    let at_once = solver(FOURS).solve_with(&board(), &options.clone().time_limit(Duration::ZERO));
    assert!(matches!(at_once, Ok(stopped) if stopped.lower_bound() == 60));
    assert_eq!(solver(FOURS).solve_with(&board(), &options).unwrap().len(), 62);
}

#[test]
fn a_unit_and_a_result_of_format_version_1_open() {
    let unit = WorkUnit::from_bytes(include_bytes!("fixtures/v1/search.unit")).unwrap();
    let stored = WorkResult::from_bytes(include_bytes!("fixtures/v1/search.result")).unwrap();
    assert_eq!(stored.generated(), 3_596_606);
    assert!(unit.to_bytes().starts_with(b"taquin-unit 2 "));
    assert_eq!(WorkUnit::from_bytes(&unit.to_bytes()).unwrap(), unit);
    for result in [stored, solver(FOURS).run_unit(&unit, &Options::new()).unwrap()] {
        let text = String::from_utf8(result.to_bytes()).unwrap();
        assert!(text.contains(r#"{"unit":6311365953658727749,"solution":null,"rest":[],"#), "{text}");
    }
}

#[test]
fn a_checkpoint_with_an_upper_bound_resumes_its_last_pass() {
    let board: Board = "3 14 15 13/9 4 8 2/12 11 1 10/5 0 6 7".parse().unwrap();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("search");
    fs::write(&path, include_bytes!("fixtures/v1/skipping.checkpoint")).unwrap();
    let options = Options::new().checkpoint(path);
    // Tables of the solver's own choice may take over, and hand back.
    let unpartitioned = Solver::builder(board.size()).build().unwrap();
    let at_once = unpartitioned.solve_with(&board, &options.clone().time_limit(Duration::ZERO));
    let stopped = at_once.unwrap();
    assert_eq!((stopped.lower_bound(), stopped.len()), (56, 60));
    let solution = solver(FOURS).solve_with(&board, &options).unwrap();
    assert_eq!((solution.moves(), solution.is_optimal()), (stopped.moves(), true));
}

#[test]
fn a_unit_of_format_version_2_opens() {
    let stored = include_bytes!("fixtures/v2/search.unit");
    let unit = WorkUnit::from_bytes(stored).unwrap();
    assert_eq!(unit.to_bytes(), stored);
    let result = solver(FOURS).run_unit(&unit, &Options::new()).unwrap();
    let text = String::from_utf8(result.to_bytes()).unwrap();
    assert!(result.generated() > 0 && text.contains(r#""solution":null,"rest":[],"#), "{text}");
}

#[cfg(unix)]
#[test]
fn a_checkpoint_behind_a_symbolic_link_stays_there() {
    let directory = tempfile::tempdir().unwrap();
    let (link, target) = (directory.path().join("link"), directory.path().join("elsewhere/search"));
    fs::create_dir(target.parent().unwrap()).unwrap();
    std::os::unix::fs::symlink("elsewhere/search", &link).unwrap();
    let options = Options::new().checkpoint(&link).time_limit(Duration::ZERO);
    // The first run finds the link dangling, and the second finds a file behind it.
    for _ in 0..2 {
        assert_eq!(solver(FOURS).solve_with(&board(), &options).unwrap().status(), Status::Stopped);
        assert!(link.is_symlink() && fs::read(&target).unwrap().starts_with(b"taquin-checkpoint"));
    }
}
