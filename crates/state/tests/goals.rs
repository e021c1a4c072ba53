//! Tiles with names, and goals that many boards meet.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_state::{Board, Cell, Goal, Metric, Move, Notation, Size};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn named(text: &str, names: &str) -> Board {
    board(text).with_names(names.split(' ')).unwrap()
}

fn permutations(cells: u16) -> Vec<Vec<u16>> {
    let insert = |shorter: Vec<u16>| {
        (0..=shorter.len()).map(move |at| [&shorter[..at], &[cells - 1], &shorter[at..]].concat())
    };
    if cells == 0 { vec![vec![]] } else { permutations(cells - 1).into_iter().flat_map(insert).collect() }
}

/// Every board that some moves lead to from one of `boards`.
fn closure(boards: Vec<Board>) -> HashSet<Board> {
    let mut seen: HashSet<Board> = boards.iter().cloned().collect();
    let mut queue = std::collections::VecDeque::from(boards);
    while let Some(board) = queue.pop_front() {
        let next = Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok());
        queue.extend(next.filter(|next| seen.insert(next.clone())));
    }
    seen
}

#[test]
fn solvability_agrees_with_breadth_first_search() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (cols, goals) in [(2, 300), (3, 300), (4, 24)] {
        let size = Size::new(2, cols).unwrap();
        let all: Vec<Board> = permutations(size.cells() as u16)
            .into_iter()
            .map(|tiles| Board::new(size, tiles).unwrap())
            .collect();
        let mut verdicts = HashSet::new();
        for round in 0..goals {
            let example = all[rng.random_range(0..all.len())].clone();
            let mut names: Vec<String> = (1..size.cells()).map(|tile| format!("T{tile}")).collect();
            if round % 4 == 3 {
                names[rng.random_range(1..size.cells() - 1)] = "T1".to_owned();
            }
            let mut cells: Vec<Cell> = size.iter().collect();
            cells.shuffle(&mut rng);
            // Half of the goals leave the blank and one tile free, where the distance decides.
            let free = if round % 2 == 0 {
                cells.sort_by_key(|&cell| cell != example.blank());
                2
            } else {
                rng.random_range(0..4)
            };
            let counted = &cells[free..];
            let goal =
                Goal::partial(example.clone().with_names(&names).unwrap(), |cell| counted.contains(&cell));
            let name =
                |board: &Board, cell: &Cell| names.get(board.tiles()[cell.index()].index().wrapping_sub(1));
            let meets = |board: &Board| counted.iter().all(|cell| name(board, cell) == name(&example, cell));
            let members: Vec<Board> = all.iter().filter(|board| meets(board)).cloned().collect();
            assert_eq!(goal.is_one_board(size), members.len() == 1, "{goal}");
            let solvable = closure(members);
            verdicts.insert((goal.is_one_board(size), free, solvable.len() == all.len()));
            for board in &all {
                assert_eq!(goal.is_met_by(board), meets(board), "{board} for {goal}");
                assert_eq!(board.can_reach(&goal), solvable.contains(board), "{board} for {goal}");
                assert_eq!(board.why_solvable(&goal).is_some(), solvable.contains(board));
                assert_eq!(board.why_unsolvable(&goal).is_none(), solvable.contains(board));
                if let Some(reason) = board.why_unsolvable(&goal) {
                    let mut tiles: Vec<u16> = board.tiles().iter().map(|tile| tile.number()).collect();
                    let [a, b] = reason.tiles_to_swap().map(|tile| board.positions()[tile.index()].index());
                    tiles.swap(a, b);
                    assert!(solvable.contains(&Board::new(size, tiles).unwrap()), "{board} for {goal}");
                }
            }
        }
        assert!(verdicts.contains(&(false, 2, true)) && verdicts.contains(&(false, 2, false)));
    }
}

#[test]
fn named_parts_are_those_of_the_blank_last_goal() {
    let size = Size::new(3, 4).unwrap();
    let whole = Goal::BlankLast.board(size).unwrap();
    assert_eq!(format!("{:#}", Goal::Fringe.at(size).unwrap()), " 1  2  3  4\n 5  ?  ?  ?\n 9  ?  ?  ?");
    assert_eq!(Goal::TopRows(3).at(size), Goal::BlankLast.at(size));
    assert_eq!(Goal::partial(whole.clone(), |cell| cell.index() > 0), Goal::from(&whole));
    assert!(whole == Goal::TopRows(3) && whole != Goal::TopRows(2) && whole != Goal::Snail);
    assert_eq!(
        Goal::TopRows(4).at(size).unwrap_err().to_string(),
        "top-rows:4 is out of range: on a 3x4 board the number of rows is 1 to 3"
    );
    assert!(Goal::TopRows(0).at(size).is_err());
    assert!(!board("1 2/3 0").can_reach(Goal::Fringe.at(size).unwrap()));
}

#[test]
fn names_are_shown_and_kept() {
    let start = named("1 2 3/0 4 5", "A 空 sky A B");
    assert_eq!(format!("{start:#}"), "  A  空 sky\n  _   A   B");
    assert_eq!(named("1 2/3 0", "1 1 2").to_string(), "1 1/2 0");
    assert_eq!(named("1 2/3 0", "0 1 2").to_string(), "0 1/2 _");
    assert_eq!(named("1 2/3 0", "1 2 3"), board("1 2/3 0"));
    assert_ne!(start, board("1 2 3/0 4 5"));
    let step = start.steps(&[Move::Right; 2], Metric::Multi).unwrap().next().unwrap();
    assert_eq!(step.to_string(), "Slide A and B left");
    assert_eq!(step.board().to_string(), "A 空 sky/A B _");
    for name in ["", "07", "_", "?", "=A1", "a b", "a,b", "<b>", "\x1b[0m", "\u{3164}", "ninechars"] {
        assert!(board("1 2/3 0").with_names(["A", "B", name]).is_err(), "{name:?}");
    }
    assert!(board("1 2/3 0").with_names(["A", "B"]).is_err());
}

#[test]
fn only_numbered_tiles_are_pointed_to_the_named_goals() {
    let reason = board("2 1/3 0").why_unsolvable(named("1 2/3 0", "A B C")).unwrap();
    assert!(reason.to_string().ends_with("swap tiles A and B to make it solvable"), "{reason}");
    assert_eq!(reason.reachable_goals(), []);
    assert_eq!(board("2 1/3 0").why_unsolvable(Goal::TopRows(1)).unwrap().reachable_goals(), []);
}

#[test]
fn a_name_means_the_tile_next_to_the_blank() {
    let start = named("0 1 2 3/4 5 6 7", "A B A C B D D");
    let read = |text| Notation::Numbers.read(text, &start);
    assert_eq!(read("A").unwrap(), [Move::Right]);
    assert_eq!(read("B").unwrap(), [Move::Right; 2]);
    let ambiguous = read("A B").unwrap_err().to_string();
    assert!(ambiguous.starts_with("move 2: more than one tile B is next to the blank"), "{ambiguous}");
    let ambiguous = read("C D").unwrap_err().to_string();
    assert!(ambiguous.starts_with("move 2: more than one tile D is in line with"), "{ambiguous}");
    assert_eq!(read("D").unwrap_err().to_string(), "move 1: tile D is not in the blank's row or column");
    assert_eq!(read("1").unwrap_err().to_string(), "move 1: \"1\" is not a tile of this board");
    assert_eq!(Notation::Numbers.write_counted(&[Move::Right; 2], &start).unwrap(), "B");
    assert_eq!(Notation::Numbers.write_counted(&[Move::Right; 3], &start).unwrap(), "A B A");
}
