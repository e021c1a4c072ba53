//! Looking into stored tables, against a slow builder that shares no code with the real one.

use std::collections::{BTreeSet, HashMap, VecDeque};

use taquin_engine::error::BuildError;
use taquin_engine::tables::{Store, StoredTable};
use taquin_engine::{Board, ErrorKind, Goal, Options, Scrambler, Size, Solver, TableSet, Tile};
use taquin_pdb::Table;
use tempfile::TempDir;

/// A board with only some tiles, and 0 in every cell that the blank can reach without moving them.
type Entry = Vec<Option<u16>>;

fn neighbours(size: Size, cell: usize) -> impl Iterator<Item = usize> {
    let (rows, cols) = (size.rows(), size.cols());
    (0..rows * cols).filter(move |&other| {
        (cell / cols).abs_diff(other / cols) + (cell % cols).abs_diff(other % cols) == 1
    })
}

fn flooded(size: Size, mut entry: Entry, blank: usize) -> Entry {
    entry.iter_mut().for_each(|cell| *cell = cell.filter(|&tile| tile != 0));
    let mut open = vec![blank];
    while let Some(cell) = open.pop() {
        entry[cell] = Some(0);
        open.extend(neighbours(size, cell).filter(|&next| entry[next].is_none()));
    }
    entry
}

fn entry_of(board: &Board, tiles: &[Tile]) -> Entry {
    let cells = board.tiles().iter().map(|tile| tiles.contains(tile).then_some(tile.number()));
    flooded(board.size(), cells.collect(), board.blank().index())
}

fn slow_table(goal: &Board, tiles: &[Tile]) -> HashMap<Entry, u8> {
    let (size, start) = (goal.size(), entry_of(goal, tiles));
    let (mut distances, mut queue) = (HashMap::from([(start.clone(), 0)]), VecDeque::from([start]));
    while let Some(entry) = queue.pop_front() {
        for to in (0..size.cells()).filter(|&cell| entry[cell] == Some(0)) {
            for from in neighbours(size, to).filter(|&cell| entry[cell] != Some(0)) {
                let mut next = entry.clone();
                next.swap(from, to);
                let next = flooded(size, next, from);
                if !distances.contains_key(&next) {
                    distances.insert(next.clone(), distances[&entry] + 1);
                    queue.push_back(next);
                }
            }
        }
    }
    distances
}

fn stored(goal: &Board, partition: &str) -> (Solver, Vec<StoredTable>, TempDir) {
    let directory = TempDir::new().unwrap();
    let builder = Solver::builder(goal.size()).goal(goal.clone()).table_dir(directory.path());
    let solver = builder.partitions([partition.parse().unwrap()]).build().unwrap();
    solver.build_tables(TableSet::Small, &Options::new()).unwrap();
    let files = Store::new(directory.path()).list().unwrap();
    let files = files.iter().filter(|file| file.pattern().is_some());
    let tables = files.map(|file| StoredTable::open(file.path()).unwrap().for_goal(goal).unwrap()).collect();
    (solver, tables, directory)
}

#[test]
fn histograms_distances_and_placements_are_those_of_a_slow_builder() {
    for (goal, partition) in [
        ("1 2/3 0", "1 2 3"),
        ("1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6 7 8"),
        ("1 2 3/8 0 4/7 6 5", "1 3 5/2 4/6 7 8"),
        ("5 1 0 7/2 3 4 6", "1 2 3 4 5/6 7"),
        ("0 1 2 3/4 5 6 7/8 9 10 11", "1 4 5/2 3 6 7/8 9 10 11"),
    ] {
        let goal: Board = goal.parse().unwrap();
        let (solver, tables, _directory) = stored(&goal, partition);
        let groups = tables.iter().flat_map(|table| table.other_groups().into_iter().chain([table.tiles()]));
        let groups: BTreeSet<Vec<Tile>> = groups.collect();
        let given: taquin_engine::tables::Partition = partition.parse().unwrap();
        assert!(given.groups().all(|group| groups.contains(group)), "{goal}: {groups:?}");

        for table in tables {
            let expected = slow_table(&goal, &table.tiles());
            let mut counts = vec![0; usize::from(*expected.values().max().unwrap()) + 1];
            expected.values().for_each(|&distance| counts[usize::from(distance)] += 1);
            let histogram = solver.table_histogram(&table, &Options::new()).unwrap();
            assert_eq!((histogram.counts(), histogram.entries()), (&counts[..], expected.len() as u64));
            let sum: f64 = expected.values().map(|&distance| f64::from(distance)).sum();
            assert_eq!(histogram.mean(), sum / expected.len() as f64);
            for group in table.other_groups() {
                assert_eq!(slow_table(&goal, &group).len(), expected.len());
            }

            let distances = solver.table_distances(&table, &Options::new()).unwrap();
            assert_eq!(distances.len() as u64, table.index_count());
            assert_eq!(table.placement(table.index_count()), None);
            let entry_at = |index| -> Entry {
                table.placement(index).unwrap().into_iter().map(|cell| cell.map(Tile::number)).collect()
            };
            for (index, &distance) in (0..).zip(&distances) {
                assert_eq!(
                    distance,
                    expected.get(&entry_at(index)).copied().unwrap_or(StoredTable::UNREACHABLE)
                );
            }
            let mut scrambler = Scrambler::new(&goal, 1);
            for board in (0..50).map(|_| scrambler.board()) {
                assert_eq!(entry_at(table.index(&board).unwrap()), entry_of(&board, &table.tiles()));
            }
        }
    }
}

#[test]
fn a_table_of_all_eight_tiles_has_the_published_counts() {
    // OEIS A089473.
    const COUNTS: [u64; 32] = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
        16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    let (solver, tables, _directory) = stored(&"1 2 3/4 5 6/7 8 0".parse().unwrap(), "1 2 3 4 5 6 7 8");
    assert_eq!(solver.table_histogram(&tables[0], &Options::new()).unwrap().counts(), COUNTS);
    assert!(tables[0].for_goal(&Goal::Snail.board(tables[0].goal().size()).unwrap()).is_none());
}

#[test]
fn tables_of_both_format_versions_give_one_histogram() {
    let solver = Solver::builder(Size::square(2).unwrap()).build().unwrap();
    let [old, new] = ["v1", "v2"].map(|version| {
        let path = format!("{}/tests/fixtures/{version}/3x3-1e-0.taquin", env!("CARGO_MANIFEST_DIR"));
        let table = StoredTable::open(path).unwrap();
        let histogram = solver.table_histogram(&table, &Options::new()).unwrap();
        assert_eq!(histogram.entries(), slow_table(table.goal(), &table.tiles()).len() as u64);
        histogram
    });
    assert_eq!(old, new);
}

#[test]
fn a_file_with_sound_checksums_and_wrong_entries_has_no_histogram() {
    let (solver, tables, directory) = stored(&"1 2 3/4 5 6/7 8 0".parse().unwrap(), "1 2 3 4 5 6 7 8");
    let store = Store::new(directory.path());
    let pattern = store.list().unwrap()[0].pattern().unwrap();
    let bytes = taquin_pdb::internal::Reader::open(tables[0].path()).unwrap().payload_bytes();
    let zeros = taquin_pdb::internal::Buffer::zeroed(bytes).unwrap();
    store.save(&Table::from_payload(pattern, zeros).unwrap()).unwrap();
    assert_eq!(solver.table_histogram(&tables[0], &Options::new()).unwrap_err().kind(), ErrorKind::Damaged);

    let cramped = Solver::builder(pattern.size()).memory(10_000).build().unwrap();
    assert!(matches!(cramped.table_distances(&tables[0], &Options::new()), Err(BuildError::TooLarge { .. })));
}
