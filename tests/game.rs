//! The game as a library type, against distances found by breadth-first search.

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_engine::{
    Algorithm, Board, CancelToken, Cell, Game, Goal, Metric, Move, Options, Scrambler, Size, SolveError,
    Solver, Tile,
};
use taquin_oracle::{distances, goal_board};

fn solver(rows: usize, cols: usize, goal: Goal) -> Solver {
    Solver::builder(Size::new(rows, cols).unwrap()).goal(goal).build().unwrap()
}

fn game(text: &str) -> Game {
    let board: Board = text.parse().unwrap();
    Game::new(&Solver::builder(board.size()).build().unwrap(), board).unwrap()
}

fn random_game(solver: &Solver, seed: u64) -> Game {
    Game::new(solver, Scrambler::new(solver.goal(), seed).board()).unwrap()
}

fn act_at_random(game: &mut Game, random: &mut ChaCha8Rng) {
    let cells = game.board().size().cells() as u16;
    match random.random_range(0..8) {
        0 => _ = game.undo(),
        1 => _ = game.redo(),
        2 => _ = game.slide_cell(Cell::new(random.random_range(0..cells))),
        3 | 4 => _ = game.slide(Move::ALL[random.random_range(0..4)]),
        _ => _ = game.known_hint().map(|hint| game.slide(hint.step())),
    }
}

fn assert_consistent(game: &Game) {
    assert_eq!(&game.start().after(game.moves()).unwrap(), game.board());
    assert_eq!(game.is_solved(), game.board() == game.goal());
    if let Some(left) = game.moves_left() {
        let plan: Vec<Move> = game.planned_moves().collect();
        assert_eq!((plan.len(), &game.board().after(&plan).unwrap()), (left, &goal_board(game.goal())));
        assert_eq!(game.known_hint().is_none(), game.is_solved());
    }
}

/// Options under which any search that is not already finished fails.
fn cancelled() -> Options {
    let token = CancelToken::new();
    token.cancel();
    Options::new().cancel_token(token)
}

#[test]
fn a_line_slides_and_is_undone_as_one() {
    let mut game = game("4 1 3/7 2 6/0 5 8");
    assert_eq!(game.slide_tile(Tile::new(8)), 2);
    assert_eq!(game.slide(Move::Up), Some(Tile::new(6)));
    assert_eq!(game.board().to_string(), "4 1 3/7 2 0/5 8 6");
    assert!(game.undo() && game.undo() && !game.undo());
    assert_eq!(game.board(), game.start());
    assert!(game.redo() && game.can_redo());
    assert_eq!(game.moves(), [Move::Right, Move::Right]);
    game.slide(Move::Left);
    assert!(!game.can_redo() && !game.redo());
    game.restart();
    assert!(game.board() == game.start() && !game.can_undo() && game.can_redo());
}

#[test]
fn the_longest_line_is_one_slide() {
    let solver = solver(2, 256, Goal::BlankLast);
    let mut game = Game::new(&solver, goal_board(solver.goal())).unwrap();
    assert_eq!(game.slide_cell(Cell::new(256)), 255);
    assert_eq!((game.moves_left(), game.is_proven()), (Some(255), true));
    assert!(game.undo() && game.is_solved());
}

#[test]
fn impossible_slides_change_nothing() {
    let mut game = game("4 1 3/7 2 6/0 5 8");
    game.slide(Move::Up);
    game.undo();
    assert_eq!(game.slide(Move::Left), None);
    for number in [0, 2, 9, u16::MAX] {
        assert_eq!(game.slide_tile(Tile::new(number)), 0);
    }
    assert_eq!(game.slide_cell(Cell::new(9)), 0); // below the blank, were there a fourth row
    assert!(game.board() == game.start() && game.can_redo());
}

#[test]
fn boards_that_cannot_be_played_are_refused() {
    let solver = solver(2, 2, Goal::BlankLast);
    let refusal = |text: &str| Game::new(&solver, text.parse().unwrap()).unwrap_err();
    assert!(matches!(refusal("2 1/3 0"), SolveError::Unsolvable(_)));
    assert!(matches!(refusal("1 2 3/4 5 0"), SolveError::WrongSize { .. }));
}

/// A clone that has asked for a hint.
fn searched(game: &Game, options: &Options) -> Game {
    let mut clone = game.clone();
    clone.hint_with(options).unwrap();
    clone
}

#[test]
fn what_a_game_claims_is_true_whatever_is_played_and_however_late_plans_come() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for solver in [solver(2, 2, Goal::BlankLast), solver(3, 2, Goal::Snail), solver(2, 4, Goal::BlankFirst)] {
        let distances = distances(&goal_board(solver.goal()));
        for seed in 0..20 {
            let (mut game, mut late) = (random_game(&solver, seed), Vec::new());
            for _ in 0..200 {
                act_at_random(&mut game, &mut random);
                let before = game.moves_left();
                match random.random_range(0..20) {
                    0 => late.push(searched(&game, &Options::new())),
                    1 => late.push(searched(&game, &Options::new().algorithm(Algorithm::Rows))),
                    2 | 3 if !late.is_empty() => _ = game.adopt(&late[random.random_range(0..late.len())]),
                    4 => {
                        let hint = game.hint().unwrap();
                        assert_eq!(hint.map_or(0, |hint| hint.moves_left()), distances[game.board()]);
                        assert!(game.is_proven());
                    }
                    _ => {}
                }
                assert_consistent(&game);
                assert!(before.is_none() || game.moves_left() <= before);
                assert!(game.lower_bound() <= distances[game.board()]);
                assert!(!game.is_proven() || game.moves_left() == Some(distances[game.board()]));
            }
        }
    }
}

#[test]
fn following_and_undoing_need_no_second_search() {
    let mut game = game("8 6 7/2 5 4/3 0 1");
    assert_eq!((game.moves_left(), game.known_hint(), game.needs_search()), (None, None, true));
    game.hint().unwrap();
    for left in (1..=31).rev() {
        let hint = game.hint_with(&cancelled()).unwrap().unwrap();
        assert_eq!((hint.moves_left(), hint.is_proven()), (left, true));
        assert_eq!(game.board().tiles()[hint.cell().index()], hint.tile());
        for step in Move::ALL {
            if game.slide(step).is_some() {
                game.undo();
            }
            assert!(!game.needs_search());
        }
        assert_eq!(game.slide(hint.step()), Some(hint.tile()));
    }
    assert_eq!(game.hint().unwrap(), None);
    game.restart();
    assert_eq!((game.moves_left(), game.is_proven()), (Some(31), true));
}

#[test]
fn hints_end_at_the_goal_on_big_boards() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let hurried = Options::new().time_limit(Duration::from_millis(5));
    for solver in [solver(5, 5, Goal::Snail), solver(2, 12, Goal::BlankFirst), solver(12, 9, Goal::BlankLast)]
    {
        let mut game = random_game(&solver, 3);
        for _ in 0..20 {
            game.hint_with(&hurried).unwrap();
            assert!(!game.needs_search());
            (0..5).for_each(|_| act_at_random(&mut game, &mut random));
            assert_consistent(&game);
        }
        let mut left = game.hint_with(&hurried).unwrap().unwrap().moves_left();
        while let Some(hint) = game.known_hint() {
            assert!(hint.moves_left() <= left && !game.needs_search());
            left = hint.moves_left() - 1;
            game.slide(hint.step());
            // Hurried searches disagree, and must not lead the player round in circles.
            if left.is_multiple_of(50) {
                let mut replayed = Game::new(&solver, game.start().clone()).unwrap();
                game.moves().iter().for_each(|&step| _ = replayed.slide(step));
                game.adopt(&searched(&replayed, &hurried));
            }
        }
        assert_eq!(game.board(), solver.goal());
    }
}

#[test]
fn a_search_that_is_stopped_or_cancelled_still_gives_a_hint() {
    for options in [cancelled(), Options::new().time_limit(Duration::ZERO)] {
        let mut game = game("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
        let hint = game.hint_with(&options.algorithm(Algorithm::Bfs)).unwrap().unwrap();
        assert!(hint.moves_left() >= 52 && !hint.is_proven() && game.lower_bound() <= 52);
        assert_consistent(&game);
    }
}

#[test]
fn hints_count_single_tiles_in_either_metric() {
    let hint = game("4 1 3/7 2 6/0 5 8").hint_with(&Options::new().metric(Metric::Multi)).unwrap().unwrap();
    assert_eq!((hint.moves_left(), hint.is_proven()), (6, true));
}

#[test]
fn plans_of_other_games_are_ignored() {
    let plan = searched(&game("4 1 3/7 2 6/0 5 8"), &Options::new());
    let other_goal = Game::new(&solver(3, 3, Goal::BlankFirst), plan.board().clone()).unwrap();
    for mut other in [game("8 6 7/2 5 4/3 0 1"), game("1 2/0 3"), other_goal] {
        assert!(!other.adopt(&plan));
        assert_eq!(other.moves_left(), None);
    }
}
