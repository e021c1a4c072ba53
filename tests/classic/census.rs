use taquin_engine::{CancelToken, StopReason};

use super::*;

#[test]
fn the_3x3_counts_are_the_published_ones() {
    // Reinefeld, "Complete solution of the eight-puzzle" (1993).
    let published = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
        16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(solver("3", Goal::BlankLast).census(&Options::new()).unwrap(), published);
}

#[test]
fn every_home_of_the_blank_agrees_with_the_oracle() {
    let goals = [
        "2 1/0 3",
        "1 0 2/3 5 4",
        "1 2/3 4/0 5",
        "1 2/3 4/5 0/7 6",
        "1 2 3/8 0 4/7 6 5",
        "1 2 3/0 8 4/7 6 5",
    ];
    for goal in goals.map(board) {
        let boards = ball(&goal, usize::MAX);
        let counts: Vec<u64> = boards.chunk_by(|a, b| a.1 == b.1).map(|level| level.len() as u64).collect();
        assert_eq!(
            solver(&goal.size().to_string(), goal.clone()).census(&Options::new()).unwrap(),
            counts,
            "{goal}"
        );
    }
}

#[test]
fn ten_cells_give_half_of_all_permutations() {
    let counts = solver("2x5", Goal::BlankLast).census(&Options::new()).unwrap();
    assert_eq!((counts.iter().sum::<u64>(), counts.len() - 1), (1_814_400, 55));
}

#[test]
fn it_keeps_to_its_limits() {
    let error = solver("2x7", Goal::BlankLast).census(&Options::new()).unwrap_err();
    assert!(error.to_string().ends_with("at most 12 cells, and 2x7 has 14"), "{error}");

    let small = Solver::builder("3x4".parse().unwrap()).memory(1 << 20).build().unwrap();
    assert!(matches!(small.census(&Options::new()), Err(SolveError::CutShort(StopReason::MemoryLimit))));

    let token = CancelToken::new();
    token.cancel();
    let cancelled = solver("3", Goal::BlankLast).census(&Options::new().cancel_token(token));
    assert!(matches!(cancelled, Err(SolveError::CutShort(StopReason::Cancelled))));
}
