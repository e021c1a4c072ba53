//! Stored tables: sound ones are used, and no other is ever trusted.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin_engine::error::{BuildError, FileError};
use taquin_engine::internal::Begun;
use taquin_engine::tables::{Notice, Store};
use taquin_engine::{
    Board, Goal, Metric, Options, Scrambler, Size, Solver, SolverBuilder, StopReason, TableSet,
};
use taquin_pdb::internal::{Claim, Subject};
use taquin_pdb::{Pattern, Table};
use taquin_state::Cell;

/// 53 moves, the most that a 3x4 board needs.
const BOARD: &str = "4 3 2 1/8 7 6 9/0 11 10 5";
/// The same table in each format version, the latest last.
const FIXTURES: [&str; 2] = ["v1/3x3-1e-0.taquin", "v2/3x3-1e-0.taquin"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn builder() -> SolverBuilder {
    Solver::builder("3x4".parse().unwrap()).threads(1)
}

fn prepared() -> (tempfile::TempDir, Vec<PathBuf>) {
    let directory = tempfile::tempdir().unwrap();
    builder()
        .table_dir(directory.path())
        .build()
        .unwrap()
        .build_tables(TableSet::Default, &Options::new())
        .unwrap();
    let files =
        Store::new(directory.path()).list().unwrap().iter().map(|file| file.path().to_owned()).collect();
    (directory, files)
}

fn with_notices(builder: SolverBuilder) -> (Solver, Arc<Mutex<Vec<Notice>>>) {
    let notices = Arc::new(Mutex::new(Vec::new()));
    let noted = notices.clone();
    (builder.on_notice(move |notice| noted.lock().unwrap().push(notice.clone())).build().unwrap(), notices)
}

fn assert_solves(solver: &Solver) {
    let board: Board = BOARD.parse().unwrap();
    let solution = solver.solve(&board).unwrap();
    assert_eq!((solution.len(), solution.is_optimal()), (53, true));
    assert_eq!(&board.after(solution.moves()).unwrap(), solver.goal());
}

#[test]
fn a_damaged_file_is_named_avoided_and_replaced() {
    let (directory, files) = prepared();
    let (victim, sound) = (&files[0], fs::read(&files[0]).unwrap());
    let flipped = |places: &mut dyn Iterator<Item = usize>| {
        let mut bytes = sound.clone();
        places.for_each(|place| bytes[place] ^= 0x10);
        bytes
    };
    let damages = [
        Vec::new(),
        sound[..60].to_vec(),
        sound[..sound.len() - 1].to_vec(),
        [&sound[..], b"more"].concat(),
        b"somebody else's file".to_vec(),
        fs::read(&files[1]).unwrap(),
        flipped(&mut [11].into_iter()),
        flipped(&mut [26].into_iter()),
        flipped(&mut [130].into_iter()),
        flipped(&mut (1000..sound.len()).step_by(1000)),
    ];
    for (index, damage) in damages.iter().enumerate() {
        fs::write(victim, damage).unwrap();
        let listed = Store::new(directory.path()).list().unwrap();
        assert_eq!(listed.iter().filter(|file| file.verify().is_err()).count(), 1, "damage {index}");

        let (solver, notices) = with_notices(builder().table_dir(directory.path()));
        assert_solves(&solver);
        let names_it = |notice: &&Notice| matches!(notice, Notice::Unusable { path, .. } if path == victim);
        assert_eq!(notices.lock().unwrap().iter().filter(names_it).count(), 1, "damage {index}");

        builder()
            .table_dir(directory.path())
            .build()
            .unwrap()
            .build_tables(TableSet::Default, &Options::new())
            .unwrap();
        assert!(fs::read(victim).unwrap() == sound, "damage {index}");
    }
}

#[test]
fn a_file_that_is_cut_while_in_use_does_no_harm() {
    let (directory, files) = prepared();
    let (solver, notices) = with_notices(builder().table_dir(directory.path()));
    assert_eq!(solver.solve(&"1 2 3 4/5 6 7 8/9 10 0 11".parse().unwrap()).unwrap().len(), 1);
    files.iter().for_each(|file| fs::File::options().write(true).open(file).unwrap().set_len(200).unwrap());
    assert_solves(&solver);
    assert!(notices.lock().unwrap().iter().any(|notice| matches!(notice, Notice::Unusable { .. })));
}

#[test]
fn every_flipped_bit_and_every_cut_is_caught() {
    for sound in FIXTURES.map(|name| fs::read(fixture(name)).unwrap()) {
        for place in 0..sound.len() {
            let mut bytes = sound.clone();
            bytes[place] ^= 1 << (place % 8);
            assert!(Table::from_bytes(&bytes).is_err(), "byte {place}");
            assert!(Table::from_bytes(&sound[..place]).is_err(), "length {place}");
        }
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_alone() {
    let (directory, files) = prepared();
    let mut newer = fs::read(&files[0]).unwrap();
    newer[8] += 1;
    fs::write(&files[0], &newer).unwrap();
    let solver = builder().table_dir(directory.path()).build().unwrap();
    assert_solves(&solver);
    solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    assert!(fs::read(&files[0]).unwrap() == newer);
    assert!(matches!(Table::from_bytes(&newer), Err(FileError::Newer(3))));
}

#[test]
fn a_directory_that_cannot_be_written_gives_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (solver, notices) = with_notices(builder().table_dir(file.path().join("tables")));
    solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    assert!(notices.lock().unwrap().iter().any(|notice| matches!(notice, Notice::NotSaved { .. })));
    assert!(solver.memory_used() > 0);
    assert_solves(&solver);
}

#[test]
fn builders_that_race_leave_only_whole_files() {
    let directory = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            let solver = builder().table_dir(directory.path()).build().unwrap();
            scope.spawn(move || solver.build_tables(TableSet::Default, &Options::new()).unwrap());
        }
    });
    let files = Store::new(directory.path()).list().unwrap();
    assert!(files.iter().all(|file| file.verify().is_ok()));
    assert_eq!(
        (files.len(), fs::read_dir(directory.path()).unwrap().count()),
        (prepared().1.len(), files.len())
    );
}

#[test]
fn tables_load_from_bytes() {
    let (directory, files) = prepared();
    let supplied = files.iter().fold(builder(), |builder, file| builder.table_bytes(fs::read(file).unwrap()));
    let nodes = |solver: Solver| solver.solve(&BOARD.parse().unwrap()).unwrap().statistics().generated();
    let from_disk = nodes(builder().table_dir(directory.path()).build().unwrap());
    assert_eq!(nodes(supplied.build().unwrap()), from_disk);
    assert!(nodes(builder().build().unwrap()) > from_disk);

    for unusable in [b"junk".to_vec(), fs::read(fixture("v1/3x3-1e-0.taquin")).unwrap()] {
        assert!(matches!(
            builder().table_bytes(unusable).build(),
            Err(BuildError::TableBytes { index: 0, .. })
        ));
    }
}

#[test]
fn bad_partitions_are_refused_before_any_work() {
    let refusal = |text: &str| match text.parse() {
        Ok(partition) => Solver::builder(Size::square(4).unwrap())
            .memory(1 << 30)
            .partitions([partition])
            .build()
            .unwrap_err()
            .to_string(),
        Err(error) => format!("{error}"),
    };
    assert_eq!(refusal("1 2 3/3 4"), "tile 3 is in the partition twice; groups must not overlap");
    assert_eq!(refusal("1 2/16"), "the partition names tile 16, but a 4x4 board has only tiles 1 to 15");
    assert_eq!(refusal("0 1"), "the partition names the blank (0), which every table follows already");
    assert_eq!(refusal("1//2"), "group 2 of the partition: a pattern needs 1 to 12 tiles, not 0");
    assert_eq!(refusal("1 two"), "\"two\" in the partition is not a tile number");
    assert_eq!(
        refusal("1 2 3 4 5 6 7 8 9"),
        "these tables need about 2.9 GiB of memory, but the limit is 1.0 GiB"
    );
}

#[test]
fn tables_of_every_format_version_open_and_mean_the_same() {
    let pattern = Pattern::new(Size::square(3).unwrap(), [1, 2, 3, 4].map(Cell::new), Cell::new(0)).unwrap();
    let built = Table::build(pattern);
    for path in FIXTURES.map(fixture) {
        let store = Store::new(path.parent().unwrap());
        assert!(store.list().unwrap()[0].verify().is_ok());
        for stored in [Table::from_bytes(&fs::read(&path).unwrap()).unwrap(), store.load(pattern).unwrap()] {
            assert_eq!(stored.pattern(), pattern);
            for number in 0..9u16.pow(5) {
                let [blank, cells @ ..] =
                    [0, 1, 2, 3, 4].map(|digit| Cell::new(number / 9u16.pow(digit) % 9));
                assert_eq!(stored.distance(&cells, blank), built.distance(&cells, blank));
            }
        }
    }
}

#[test]
fn a_search_that_is_begun_leaves_all_building_and_waiting_to_its_second_part() {
    let solver = builder().build().unwrap();
    let (board, options) = (BOARD.parse().unwrap(), Options::new());
    let Ok(Begun::Unfinished(rest)) = solver.begin(&board, &options) else { panic!("solved without tables") };
    assert_eq!(solver.memory_used(), 0);
    assert_eq!(rest().len(), 53);
    let easy = "1 2 3 4/5 6 7 8/0 9 10 11".parse().unwrap();
    assert!(matches!(solver.begin(&easy, &options), Ok(Begun::Solved(solution)) if solution.len() == 3));
}

#[test]
fn a_solver_converts_an_older_table_once_and_never_a_damaged_one() {
    let [old, latest] = FIXTURES.map(|name| fs::read(fixture(name)).unwrap());
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("3x3-1e-0.taquin");
    let solver_on = |contents: &[u8]| {
        fs::write(&path, contents).unwrap();
        let builder = Solver::builder(Size::square(3).unwrap()).goal(Goal::BlankFirst);
        with_notices(builder.partitions(["1 2 3 4/5 6/7 8".parse().unwrap()]).table_dir(directory.path()))
    };
    let solve =
        |solver: &Solver| assert_eq!(solver.solve(&"0 3 8/4 1 7/2 6 5".parse().unwrap()).unwrap().len(), 20);

    let (solver, notices) = solver_on(&old);
    solve(&solver);
    assert!(notices.lock().unwrap().is_empty() && fs::read(&path).unwrap() == latest);

    let (solver, notices) = solver_on(&old);
    solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    assert!(!format!("{notices:?}").contains("3x3-1e-0") && fs::read(&path).unwrap() == latest);

    let mut damaged = old.clone();
    damaged[old.len() - 9] ^= 1;
    let (solver, notices) = solver_on(&damaged);
    solve(&solver);
    assert!(matches!(&notices.lock().unwrap()[..], [Notice::Unusable { path: named, .. }] if *named == path));
}

#[test]
fn a_table_that_is_being_built_elsewhere_is_awaited_and_then_read() {
    let (finished, files) = prepared();
    let directory = tempfile::tempdir().unwrap();
    let store = Store::new(directory.path());
    let claim = |file: &taquin_engine::tables::StoredFile| match store
        .claim(&Subject::Table(file.pattern().unwrap()))
    {
        Claim::Granted(lock) => lock,
        _ => panic!("nobody else is building"),
    };
    let stored = Store::new(finished.path()).list().unwrap();
    let locks: Vec<_> = stored.iter().filter(|file| file.pattern().is_some()).map(claim).collect();

    let (solver, notices) = with_notices(builder().table_dir(directory.path()));
    let impatient =
        solver.build_tables(TableSet::Default, &Options::new().time_limit(Duration::from_millis(30)));
    assert!(matches!(impatient, Err(BuildError::Stopped(StopReason::TimeLimit))));
    notices.lock().unwrap().clear();

    std::thread::scope(|scope| {
        scope.spawn(|| solver.build_tables(TableSet::Default, &Options::new()).unwrap());
        while notices.lock().unwrap().is_empty() {
            std::thread::yield_now();
        }
        for file in &files {
            fs::copy(file, directory.path().join(file.file_name().unwrap())).unwrap();
        }
        drop(locks);
    });
    assert_solves(&solver);
    assert!(matches!(&notices.lock().unwrap()[..], [Notice::Waiting { .. }]));
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), files.len());
}

#[test]
fn a_run_removes_the_files_that_it_has_outgrown() {
    let directory = tempfile::tempdir().unwrap();
    let store = Store::new(directory.path());
    let sizes = || {
        let files = store.list().unwrap();
        let mut sizes: Vec<_> =
            files.iter().filter_map(|file| Some(file.pattern()?.homes().count())).collect();
        sizes.sort();
        sizes
    };
    let solver = Solver::builder("4x4".parse().unwrap()).memory(450 << 20).table_dir(directory.path());
    let solver = solver.build().unwrap();
    let (mut boards, mut stages) = (Scrambler::new(solver.goal(), 1), vec![sizes()]);
    for board in std::iter::repeat_with(|| boards.board()).take(100_000) {
        solver.solve(&board).unwrap();
        stages.push(sizes());
        stages.dedup();
        if sizes().contains(&8) {
            break;
        }
    }
    assert_eq!(stages, [&[][..], &[1, 7, 7], &[7, 8]]);
}

#[test]
fn building_leaves_no_damaged_file_of_its_size() {
    let (directory, files) = prepared();
    let [unused, other_size] = ["4x3-6-0.taquin", "3x3-6-0.taquin"].map(|name| directory.path().join(name));
    for path in [&unused, &other_size] {
        fs::write(path, &fs::read(&files[0]).unwrap()[..500]).unwrap();
    }
    let (solver, notices) = with_notices(builder().table_dir(directory.path()));
    solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    assert!(matches!(&notices.lock().unwrap()[..], [Notice::Unusable { path, .. }] if *path == unused));
    assert_eq!((unused.exists(), other_size.exists()), (false, true));
}

#[test]
fn a_table_that_passes_its_checksums_but_holds_nonsense_is_replaced() {
    let board: Board = BOARD.parse().unwrap();
    for metric in [Metric::Single, Metric::Multi] {
        let directory = tempfile::tempdir().unwrap();
        let (store, options) = (Store::new(directory.path()), Options::new().metric(metric));
        let sound = builder().table_dir(directory.path()).build().unwrap();
        sound.build_tables(TableSet::Default, &options).unwrap();
        let length = sound.solve_with(&board, &options).unwrap().len();
        for file in store.list().unwrap() {
            let subject =
                file.pattern().map_or_else(|| Subject::Named(file.description().unwrap()), Subject::Table);
            store.save_payload(&subject, &vec![0; store.open(&subject).unwrap().payload_bytes()]).unwrap();
        }
        let (solver, notices) = with_notices(builder().table_dir(directory.path()));
        // Stored multi-tile tables are read only once the work repays that.
        for _ in 0..100 {
            assert_eq!(solver.solve_with(&board, &options).unwrap().len(), length);
        }
        assert!(
            notices.lock().unwrap().iter().any(|notice| matches!(notice, Notice::Unusable { .. })),
            "{metric:?}"
        );
    }
}

#[test]
fn goals_of_one_class_share_their_tables_and_all_goals_one_limit() {
    let size: Size = "3x4".parse().unwrap();
    let solver = builder().memory(8 << 20).build().unwrap();
    solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    let used = solver.memory_used();
    let other = solver.for_goal(Goal::BlankFirst.board(size).unwrap()).unwrap();
    assert_eq!(other.solve(&"1 2 3 0/4 5 6 7/8 9 10 11".parse().unwrap()).unwrap().len(), 3);
    assert_eq!(other.memory_used(), used);
    for size in ["4x4", "3x5", "2x7", "2x8"] {
        let other = solver.for_goal(Goal::Snail.board(size.parse().unwrap()).unwrap()).unwrap();
        other.build_tables(TableSet::Default, &Options::new()).unwrap();
        assert!((1..=8 << 20).contains(&solver.memory_used()));
    }
    assert_solves(&solver);
}
