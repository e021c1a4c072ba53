//! The caller's choice of tables, and exports.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use taquin_engine::error::BuildError;
use taquin_engine::tables::{Notice, Store};
use taquin_engine::{
    Board, ErrorKind, Goal, HeuristicKind, Metric, Options, Size, Solver, SolverBuilder, TableChoice,
    TableSet,
};
use taquin_oracle::goal_board;

/// Korf's first board, which needs 57 moves.
const KORF_1: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

fn builder(size: &str) -> SolverBuilder {
    Solver::builder(size.parse().unwrap()).goal(Goal::BlankFirst).threads(1)
}

fn export(builder: SolverBuilder, set: TableSet) -> Vec<u8> {
    builder.build().unwrap().export_tables(set, &Options::new()).unwrap()
}

fn length_and_nodes(builder: SolverBuilder, board: &str) -> (usize, u64) {
    let solution = builder.build().unwrap().solve(&board.parse().unwrap()).unwrap();
    (solution.len(), solution.statistics().generated())
}

#[test]
fn a_named_set_gives_the_same_nodes_whatever_is_stored() {
    let (directory, board) = (tempfile::tempdir().unwrap(), "11 10 9 8/7 6 5 4/3 1 2 0");
    let with = |choice| builder("3x4").table_dir(directory.path()).tables(choice);
    let choices = [TableChoice::Small, TableChoice::Default, TableChoice::Strong];
    let cold = choices.map(|choice| length_and_nodes(with(choice), board));
    with(TableChoice::Auto).build().unwrap().build_tables(TableSet::Strong, &Options::new()).unwrap();
    assert_eq!(choices.map(|choice| length_and_nodes(with(choice), board)), cold);
}

#[test]
fn stored_uses_what_is_there_and_builds_no_more() {
    let (directory, builds) = (tempfile::tempdir().unwrap(), Arc::new(AtomicUsize::new(0)));
    let counter = builds.clone();
    let stored =
        builder("4").table_dir(directory.path()).tables(TableChoice::Stored).on_notice(move |notice| {
            counter.fetch_add(usize::from(matches!(notice, Notice::Building { .. })), Relaxed);
        });
    let (solver, board): (_, Board) = (stored.clone().build().unwrap(), KORF_1.parse().unwrap());
    let bare = solver.solve(&board).unwrap().statistics().generated();
    assert!(solver.memory_used() < 200_000 && Store::new(directory.path()).list().unwrap().is_empty());

    builder("4")
        .table_dir(directory.path())
        .build()
        .unwrap()
        .build_tables(TableSet::Small, &Options::new())
        .unwrap();
    let solver = stored.build().unwrap();
    let solution = solver.solve(&board).unwrap();
    assert!(solution.len() == 57 && solution.statistics().generated() < bare);
    assert!((2_500_000..4_000_000).contains(&solver.memory_used()));
    assert_eq!(builds.load(Relaxed), 0);
}

#[test]
fn tables_that_are_named_and_cannot_be_had_are_refused() {
    let (cramped, board) = (
        builder("4").tables(TableChoice::Default).memory(64 << 20).build().unwrap(),
        KORF_1.parse().unwrap(),
    );
    let refusal = cramped.solve(&board).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::Invalid && refusal.to_string().contains("the limit is 64.0 MiB"),
        "{refusal}"
    );
    assert_eq!(cramped.estimate(&board, HeuristicKind::Manhattan).unwrap(), 41);
    let partition = "1 2 3 4 5 6 7".parse().unwrap();
    let not_stored = builder("4").partitions([partition]).tables(TableChoice::Stored).build();
    assert!(matches!(not_stored, Err(BuildError::NotStored)));
    assert!(builder("9").tables(TableChoice::Strong).build().is_ok());
}

#[test]
fn small_sets_keep_to_their_sizes() {
    for (size, most) in
        [("3", 4_000_000), ("4", 4_000_000), ("2x8", 4_000_000), ("3x5", 4_000_000), ("5", 32_000_000)]
    {
        assert!(export(builder(size), TableSet::Small).len() <= most, "{size}");
    }
}

#[test]
fn an_export_is_searched_where_it_lies_at_any_address() {
    let bytes = export(builder("4"), TableSet::Small);
    let expected = length_and_nodes(builder("4").tables(TableChoice::Small), KORF_1);
    for offset in 0..4 {
        let shifted: &'static [u8] = &[&vec![0; offset], &bytes[..]].concat().leak()[offset..];
        // A copy would not fit in this memory.
        let solver =
            builder("4").table_bytes(shifted).tables(TableChoice::Small).memory(2 << 20).build().unwrap();
        assert_eq!(solver.solve(&KORF_1.parse().unwrap()).unwrap().len(), 57);
        assert_eq!(
            length_and_nodes(builder("4").table_bytes(shifted).tables(TableChoice::Small), KORF_1),
            expected
        );
    }
}

#[test]
fn an_export_is_the_same_from_files_and_from_the_builder_and_serves_its_class() {
    let directory = tempfile::tempdir().unwrap();
    let stored = builder("3x4").table_dir(directory.path());
    stored.clone().build().unwrap().build_tables(TableSet::Default, &Options::new()).unwrap();
    let bytes = export(stored, TableSet::Default);
    assert!(bytes == export(builder("3x4"), TableSet::Default));
    assert!(builder("3x4").table_bytes(bytes.clone()).memory(600 << 10).build().is_ok());
    assert!(builder("4x3").goal(Goal::BlankLast).table_bytes(bytes).build().is_ok());

    let multi = Options::new().metric(Metric::Multi);
    let bytes = builder("3").build().unwrap().export_tables(TableSet::Small, &multi).unwrap();
    let solver = builder("3").table_bytes(bytes).tables(TableChoice::Small).build().unwrap();
    assert_eq!(solver.solve_with(&"1 2 5/3 4 8/6 7 0".parse().unwrap(), &multi).unwrap().len(), 2);
}

#[test]
fn an_export_that_is_damaged_or_for_another_class_is_refused() {
    let bytes = export(builder("3"), TableSet::Small);
    let mut altered = bytes.clone();
    altered[bytes.len() / 2] ^= 1;
    for (builder, bytes, cause) in [
        (builder("3"), altered, "fails its checksum"),
        (builder("3"), bytes[..bytes.len() - 1].to_vec(), "bytes instead of"),
        (builder("4"), bytes.clone(), "do not use"),
        (builder("3").goal(Goal::Snail), bytes, "do not use"),
    ] {
        let error = builder.table_bytes(bytes).build().unwrap_err();
        assert!(error.kind() == ErrorKind::Damaged && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_export_of_format_version_1_opens() {
    let stored = include_bytes!("fixtures/v1/2x3.export");
    let directory = tempfile::tempdir().unwrap();
    let files = taquin_engine::tables::Store::new(directory.path()).import(stored.to_vec()).unwrap();
    assert!(files.len() >= 2 && files.iter().all(|file| file.verify().is_ok()));
    let solver = Solver::builder(Size::new(2, 3).unwrap())
        .table_bytes(stored)
        .tables(TableChoice::Stored)
        .build()
        .unwrap();
    for (board, distance) in taquin_oracle::distances(&goal_board(solver.goal())) {
        assert_eq!(solver.solve(&board).unwrap().len(), distance);
    }
}
