//! Tables against a slow builder that shares no code with them.

use std::collections::{HashMap, VecDeque};

use taquin_pdb::{Pattern, Table};
use taquin_state::{Cell, Move, Size};

/// Distances of `(tile cells, blank)`, where the blank moves for free unless it shifts a pattern tile.
fn slow_distances(size: Size, homes: &[Cell], blank: Cell) -> HashMap<(Vec<Cell>, Cell), usize> {
    let mut distances = HashMap::new();
    let mut queue = VecDeque::from([(homes.to_vec(), blank, 0)]);
    while let Some((cells, blank, distance)) = queue.pop_front() {
        if distances.contains_key(&(cells.clone(), blank)) {
            continue;
        }
        for next in Move::ALL.into_iter().filter_map(|step| size.neighbour(blank, step)) {
            let moved: Vec<Cell> =
                cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            if moved == cells {
                queue.push_front((moved, next, distance));
            } else {
                queue.push_back((moved, next, distance + 1));
            }
        }
        distances.insert((cells, blank), distance);
    }
    distances
}

#[test]
fn every_entry_matches_a_slow_builder() {
    let cases: [(usize, usize, &[u16], u16); 9] = [
        (2, 2, &[1, 2, 3], 0),
        (3, 3, &[8], 0),
        (3, 3, &[1, 3, 4, 5, 7], 0),
        (3, 3, &[0, 1, 2, 3, 5, 6], 4),
        (4, 2, &[1, 2, 3, 4, 5, 6, 7], 0),
        (2, 5, &[0, 4, 6, 7], 9),
        (4, 4, &[1, 4, 5], 0),
        (5, 5, &[7, 24], 12),
        (8, 8, &[63], 3),
    ];
    for (rows, cols, homes, blank) in cases {
        let (size, blank) = (Size::new(rows, cols).unwrap(), Cell::new(blank));
        let homes: Vec<Cell> = homes.iter().copied().map(Cell::new).collect();
        let table = Table::build(Pattern::new(size, homes.iter().copied(), blank).unwrap());
        for ((cells, blank), distance) in slow_distances(size, &homes, blank) {
            assert_eq!(table.distance(&cells, blank), Some(distance), "{size} {cells:?} {blank:?}");
        }
    }
}

#[test]
fn what_is_no_placement_has_no_distance() {
    let cells = |cells: &[u16]| cells.iter().copied().map(Cell::new).collect::<Vec<_>>();
    let table =
        Table::build(Pattern::new(Size::square(2).unwrap(), cells(&[1, 2, 3]), Cell::new(0)).unwrap());
    for given in [&[1, 2][..], &[1, 2, 2], &[1, 2, 0], &[1, 2, 64], &[2, 1, 3]] {
        assert_eq!(table.distance(&cells(given), Cell::new(0)), None, "{given:?}");
    }
}
