//! Goals that many boards meet, against a breadth-first search that knows only the tiles' names.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::error::BuildError;
use taquin_engine::tables::Store;
use taquin_engine::{
    Algorithm, Board, Cell, Game, Goal, HeuristicKind, Metric, Move, Options, Puzzle, Scrambler, Size,
    SolveError, Solver, TableChoice, TableSet,
};
use taquin_oracle::goal_board;

const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

/// A goal as the oracle sees it. Names are numbers, and 0 is the blank.
struct Case {
    size: Size,
    /// By the tile's number.
    names: Vec<u8>,
    wanted: Vec<Option<u8>>,
    set: Goal,
}

impl Case {
    /// A random goal with so many free cells, in which so many tiles take the name of another.
    fn random(size: Size, free: usize, repeats: usize, rng: &mut ChaCha8Rng) -> Self {
        let mut names: Vec<u8> = (0..size.cells() as u8).collect();
        for _ in 0..repeats {
            names[rng.random_range(1..size.cells())] = names[rng.random_range(1..size.cells())];
        }
        let board = shuffled(size, rng);
        let mut cells: Vec<Cell> = size.iter().collect();
        cells.shuffle(rng);
        cells.truncate(size.cells() - free);
        let name = |cell: Cell| cells.contains(&cell).then(|| names[board.tiles()[cell.index()].index()]);
        let wanted = size.iter().map(name).collect();
        let board = board.with_names(names[1..].iter().map(u8::to_string)).unwrap();
        Case { size, names, wanted, set: Goal::partial(board, |cell| cells.contains(&cell)) }
    }

    fn named(&self, board: &Board) -> Vec<u8> {
        board.tiles().iter().map(|tile| self.names[tile.index()]).collect()
    }

    fn is_met(&self, names: &[u8]) -> bool {
        names.iter().zip(&self.wanted).all(|(&name, wanted)| wanted.is_none_or(|wanted| wanted == name))
    }

    fn is_solved_by(&self, board: &Board, moves: &[Move]) -> bool {
        self.is_met(&self.named(&board.after(moves).unwrap()))
    }

    /// The least length, and how many solutions have it.
    fn shortest(&self, board: &Board, metric: Metric) -> Option<(usize, u64)> {
        let (rows, cols) = (self.size.rows() as isize, self.size.cols() as isize);
        let mut layer = HashMap::from([(self.named(board), 1u64)]);
        let mut seen: HashSet<Vec<u8>> = HashSet::new();
        for length in 0.. {
            let count = layer.iter().filter(|(names, _)| self.is_met(names)).map(|(_, ways)| ways).sum();
            if count > 0 || layer.is_empty() {
                return (count > 0).then_some((length, count));
            }
            seen.extend(layer.keys().cloned());
            for (names, ways) in std::mem::take(&mut layer) {
                let blank = names.iter().position(|&name| name == 0).unwrap() as isize;
                for (down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
                    let (mut next, mut row, mut col) = (names.clone(), blank / cols, blank % cols);
                    while (0..rows).contains(&(row + down)) && (0..cols).contains(&(col + right)) {
                        next.swap((row * cols + col) as usize, ((row + down) * cols + col + right) as usize);
                        (row, col) = (row + down, col + right);
                        if !seen.contains(&next) {
                            *layer.entry(next.clone()).or_default() += ways;
                        }
                        if metric == Metric::Single {
                            break;
                        }
                    }
                }
            }
        }
        unreachable!()
    }

    fn agrees(&self, solver: &Solver, board: &Board, metric: Metric) {
        let (options, about) =
            (Options::new().metric(metric), format!("{board} to {} in {metric:?}", self.set));
        let Some((length, count)) = self.shortest(board, metric) else {
            assert!(matches!(solver.solve_with(board, &options), Err(SolveError::Unsolvable(_))), "{about}");
            return;
        };
        let solution = solver.solve_with(board, &options.clone().optimal(true)).unwrap();
        assert_eq!((solution.len(), solution.is_optimal()), (length, true), "{about}");
        assert!(self.is_solved_by(board, solution.moves()), "{about}");
        let mut all = HashSet::new();
        let listed = solver.each_solution(board, &options, |moves| {
            assert!(self.is_solved_by(board, moves) && metric.length(moves) == length, "{about}");
            all.insert(moves.to_vec());
            ControlFlow::Continue(())
        });
        assert_eq!((listed.unwrap().count(), all.len() as u64), (count, count), "{about}");
    }

    fn solver(&self, tables: TableChoice) -> Solver {
        Solver::builder(self.size).goal(self.set.clone()).tables(tables).build().unwrap()
    }
}

fn shuffled(size: Size, rng: &mut ChaCha8Rng) -> Board {
    let mut numbers: Vec<u16> = (0..size.cells() as u16).collect();
    numbers.shuffle(rng);
    Board::new(size, numbers).unwrap()
}

fn walked(start: &Board, moves: usize, rng: &mut ChaCha8Rng) -> Board {
    let (mut board, mut last, mut left) = (start.clone(), None, moves);
    while left > 0 {
        let step = Move::ALL[rng.random_range(0..4)];
        if last != Some(step.opposite()) && board.slide(step).is_some() {
            (last, left) = (Some(step), left - 1);
        }
    }
    board
}

fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

fn solver_for(goal: &Goal) -> Solver {
    Solver::builder(goal.size().unwrap()).goal(goal.clone()).build().unwrap()
}

#[test]
fn verdicts_lengths_and_counts_agree_with_breadth_first_search_on_small_boards() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (size, goals) in
        [(size(2, 2), 90), (size(2, 3), 90), (size(3, 2), 30), (size(2, 4), 36), (size(3, 3), 18)]
    {
        for number in 0..goals {
            // Free cells, tiles alike, or both.
            let free = if number % 3 == 1 { 0 } else { rng.random_range(2..=size.cells()) };
            let repeats = if number % 3 == 0 { 0 } else { rng.random_range(1..size.cells()) };
            let case = Case::random(size, free, repeats, rng);
            let solver = case.solver(if number % 2 == 0 { TableChoice::Auto } else { TableChoice::Default });
            for metric in METRICS {
                case.agrees(&solver, &shuffled(size, rng), metric);
                case.agrees(&solver, &shuffled(size, rng), metric);
            }
        }
    }
}

#[test]
fn near_boards_of_larger_sizes_agree_too_whether_few_boards_meet_the_goal_or_many() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for size in [size(4, 4), size(3, 5), size(5, 5), size(6, 7), size(8, 8)] {
        for (free, repeats) in [(0, 1), (0, 4), (2, 0), (4, 0), (3, 2), (0, 12), (9, 0), (11, 5)] {
            let case = Case::random(size, free, repeats, rng);
            let solver = case.solver(TableChoice::Stored);
            case.agrees(&solver, &walked(&goal_board(&case.set), 11, rng), Metric::Single);
            case.agrees(&solver, &walked(&goal_board(&case.set), 4, rng), Metric::Multi);
        }
    }
}

#[test]
fn the_textbook_searches_and_heuristics_take_such_goals() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for (free, repeats) in [(3, 0), (0, 3), (4, 3), (5, 0), (2, 2)] {
        let case = Case::random(size(2, 4), free, repeats, rng);
        let (solver, board) = (case.solver(TableChoice::Auto), walked(&goal_board(&case.set), 14, rng));
        let (length, _) = case.shortest(&board, Metric::Single).unwrap();
        let mut exact =
            vec![Options::new().algorithm(Algorithm::Bfs), Options::new().algorithm(Algorithm::BfsTree)];
        for heuristic in [HeuristicKind::Misplaced, HeuristicKind::Manhattan, HeuristicKind::Pdb] {
            assert!(solver.estimate(&board, heuristic).unwrap() <= length);
            exact.extend(
                [Algorithm::Ida, Algorithm::AStar]
                    .map(|one| Options::new().algorithm(one).heuristic(heuristic)),
            );
        }
        for options in exact {
            let solution = solver.solve_with(&board, &options).unwrap();
            assert_eq!(
                (solution.len(), solution.is_optimal()),
                (length, true),
                "{options:?} to {}",
                case.set
            );
            assert!(case.is_solved_by(&board, solution.moves()));
        }
        for algorithm in [Algorithm::Greedy, Algorithm::Rows, Algorithm::Beam] {
            let options = Options::new().algorithm(algorithm).time_limit(Duration::from_millis(50));
            let solution = solver.solve_with(&board, &options).unwrap();
            assert!(case.is_solved_by(&board, solution.moves()) && solution.lower_bound() <= length);
        }
    }
}

#[test]
fn a_goal_with_few_members_is_as_far_as_the_nearest_of_them() {
    let plain = Solver::builder(size(4, 4)).tables(TableChoice::Small).build().unwrap();
    let names = "R A T E Y O U R M I N D P A L".split(' ');
    let goal = Goal::from(Goal::BlankLast.board(size(4, 4)).unwrap().with_names(names).unwrap());
    let (solver, mut scrambler) = (plain.for_goal(goal.clone()).unwrap(), Scrambler::new(&goal, 4));
    for board in (0..4).map(|_| scrambler.board()) {
        let members = [(1, 1, 2, 2), (1, 8, 2, 2), (1, 1, 2, 14), (1, 8, 2, 14)].map(|(a, b, c, d)| {
            let mut numbers: Vec<u16> = (1..16).chain([0]).collect();
            numbers.swap(a - 1, b - 1);
            numbers.swap(c - 1, d - 1);
            Board::new(board.size(), numbers).unwrap()
        });
        let reachable = members.into_iter().filter(|member| board.can_reach(member));
        let nearest =
            reachable.map(|member| plain.for_goal(member).unwrap().solve(&board).unwrap().len()).min();
        let solution = solver.solve(&board).unwrap();
        assert_eq!((Some(solution.len()), solution.is_optimal()), (nearest, true));
    }
}

#[test]
fn big_boards_get_a_solution_and_a_bound_that_an_exact_search_confirms() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let brief = Options::new().time_limit(Duration::from_millis(30));
    for size in [size(7, 7), size(2, 20), size(12, 5), size(15, 15)] {
        for (free, repeats) in [(2, 0), (0, 30), (size.cells() - 6, 0), (size.cells() / 2, 20)] {
            let case = Case::random(size, free, repeats, rng);
            let (solver, mut scrambler) = (case.solver(TableChoice::Stored), Scrambler::new(&case.set, 5));
            for metric in METRICS {
                let (far, near) = (scrambler.board(), walked(&goal_board(&case.set), 4, rng));
                let solution = solver.solve_with(&far, &brief.clone().metric(metric)).unwrap();
                assert!(
                    case.is_solved_by(&far, solution.moves()) && solution.lower_bound() <= solution.len()
                );
                let solution = solver.solve_with(&near, &brief.clone().metric(metric)).unwrap();
                let (length, _) = case.shortest(&near, metric).unwrap();
                assert!((solution.lower_bound()..=solution.len()).contains(&length));
            }
        }
    }
}

/// A board of `A`s, but for the blank and a `B`.
fn two_colours(side: usize, blank: usize, other: usize) -> String {
    let name = |cell| {
        if cell == blank {
            "_"
        } else if cell == other {
            "B"
        } else {
            "A"
        }
    };
    (0..side * side).map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_colour_that_fills_the_rest_of_a_big_board_is_not_carried_home() {
    let goal = two_colours(30, 899, 0);
    let (puzzle, _) = Puzzle::from_text(&two_colours(30, 464, 465), None, Some(&goal)).unwrap();
    let options = Options::new().algorithm(Algorithm::Rows);
    let solution = solver_for(puzzle.goal()).solve_with(puzzle.board(), &options).unwrap();
    assert!(puzzle.goal().is_met_by(&puzzle.board().after(solution.moves()).unwrap()));
    // Placing every tile takes thousands.
    assert!(solution.len() < 500, "{}", solution.len());

    let (puzzle, _) = Puzzle::from_text(&two_colours(30, 30, 0), None, Some(&goal)).unwrap();
    let solution = solver_for(puzzle.goal()).solve_with(puzzle.board(), &options).unwrap();
    assert_eq!((solution.len(), solution.is_optimal()), (57, true));
}

#[test]
fn an_easy_board_builds_no_table_although_no_colour_fits_a_tiny_one() {
    let goal = "ABCBC/CCBBA/CCCAC/BBAA_/CBAAC";
    let (puzzle, _) = Puzzle::from_text("ABCBC/CCBBA/CCAC_/BBCAA/CBAAC", None, Some(goal)).unwrap();
    let builder = Solver::builder(puzzle.board().size()).goal(puzzle.goal());
    let solver = builder.on_notice(|notice| panic!("{notice}")).build().unwrap();
    let solution = solver.solve_with(puzzle.board(), &Options::new().optimal(true)).unwrap();
    assert_eq!((solution.len(), solution.record().heuristic()), (5, Some(HeuristicKind::Manhattan)));
}

#[test]
fn stored_tables_give_the_same_lengths_and_damaged_ones_are_replaced() {
    let directory = tempfile::tempdir().unwrap();
    let goal = Goal::Fringe.at(size(4, 4)).unwrap();
    let builder = Solver::builder(goal.size().unwrap()).goal(goal.clone()).table_dir(directory.path());
    let (options, mut scrambler) = (Options::new(), Scrambler::new(&goal, 6));
    let boards: Vec<Board> = (0..5).map(|_| scrambler.board()).collect();
    let lengths =
        |solver: Solver| boards.iter().map(|board| solver.solve(board).unwrap().len()).collect::<Vec<_>>();
    let expected = lengths(solver_for(&goal));

    builder.clone().memory(12 << 20).build().unwrap().build_tables(TableSet::Default, &options).unwrap();
    let files = Store::new(directory.path()).list().unwrap();
    assert!(!files.is_empty() && files.iter().all(|file| file.verify().is_ok()));
    assert_eq!(lengths(builder.clone().tables(TableChoice::Stored).build().unwrap()), expected);

    let mut bytes = std::fs::read(files[0].path()).unwrap();
    bytes[100_000..].iter_mut().step_by(1000).for_each(|byte| *byte ^= 1);
    std::fs::write(files[0].path(), bytes).unwrap();
    assert_eq!(lengths(builder.clone().build().unwrap()), expected);

    let export = solver_for(&goal).export_tables(TableSet::Small, &options).unwrap();
    assert_eq!(lengths(builder.table_bytes(export).tables(TableChoice::Small).build().unwrap()), expected);
}

#[test]
fn a_table_of_format_version_1_opens_and_means_the_same() {
    let goal = Goal::TopRows(1).at(size(2, 3)).unwrap();
    let stored = include_bytes!("fixtures/v1/2x3-top-row.export");
    assert_eq!(solver_for(&goal).export_tables(TableSet::Default, &Options::new()).unwrap(), stored);
    let solver = Solver::builder(goal.size().unwrap()).goal(goal).table_bytes(stored).build().unwrap();
    assert_eq!(solver.estimate(&"0 1 2/4 5 3".parse().unwrap(), HeuristicKind::Pdb).unwrap(), 3);
}

#[test]
fn slices_hints_reviews_and_scrambles_know_the_goal() {
    let names = "R A T E Y O U R M I N D P A L".split(' ');
    let letters = Goal::from(Goal::BlankLast.board(size(4, 4)).unwrap().with_names(names).unwrap());
    for goal in [Goal::TopRows(1).at(size(4, 4)).unwrap(), Goal::Fringe.at(size(3, 4)).unwrap(), letters] {
        let (solver, options) = (solver_for(&goal), Options::new());
        let board = Scrambler::new(&goal, 7).board_at_distance(&solver, 17, &options).unwrap();

        let mut solve = solver.solve_in_slices(&board, &options).unwrap();
        while !solve.is_finished() {
            assert!(
                solve.best().lower_bound() <= 17
                    && goal.is_met_by(&board.after(solve.best().moves()).unwrap())
            );
            solve.run_nodes(500);
        }
        assert_eq!((solve.best().len(), solve.best().is_optimal()), (17, true));

        let mut game = Game::new(&solver, board.clone()).unwrap();
        let first = game.hint().unwrap().unwrap().step();
        game.slide(first);
        game.slide(first.opposite());
        while let Some(hint) = game.hint().unwrap() {
            assert!(!game.is_solved() && hint.is_proven());
            game.slide(hint.step());
        }
        assert!(game.is_solved() && goal.is_met_by(game.board()));

        let review = solver.review(&board, game.moves(), &options).unwrap();
        let mistakes: Vec<_> =
            review.mistakes().iter().map(|mistake| (mistake.number(), mistake.lost())).collect();
        assert_eq!((review.length(), review.optimal(), mistakes), (19, Some(17), vec![(2, 2)]));
        assert_eq!(solver.shorten(&board, game.moves(), &options).unwrap().len(), 17);
    }
}

#[test]
fn what_needs_one_goal_board_is_refused_with_that_reason() {
    let goal = Goal::Fringe.at(size(3, 3)).unwrap();
    let (solver, board) = (solver_for(&goal), Scrambler::new(&goal, 8).board());
    let partition =
        Solver::builder(goal.size().unwrap()).goal(goal).partitions(["4-4".parse().unwrap()]).build();
    assert!(matches!(partition, Err(BuildError::PartitionWithManyGoalBoards)));
    let refusals = [
        solver.solve_with(&board, &Options::new().checkpoint("unused")).unwrap_err().to_string(),
        solver.solve_with(&board, &Options::new().heuristic(HeuristicKind::Walking)).unwrap_err().to_string(),
        solver.estimate(&board, HeuristicKind::Conflict).unwrap_err().to_string(),
        solver.partition_values(&board).unwrap_err().to_string(),
        solver.split_search(&board, &Options::new()).unwrap_err().to_string(),
        solver.census(&Options::new()).unwrap_err().to_string(),
    ];
    for refusal in refusals {
        assert!(refusal.contains("needs a goal that only one board meets"), "{refusal}");
    }
}
