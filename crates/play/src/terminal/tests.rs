//! The session and its frames, with a made-up clock and no terminal.

use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use taquin_engine::{Board, Game, Goal, Move, Puzzle, Scrambler, Size, Solver};

use super::controls::Action;
use super::draw::draw;
use super::session::{Session, Watch};

fn session(board: Board) -> Session {
    Session::new(Game::new(&Solver::builder(board.size()).build().unwrap(), board).unwrap())
}

fn random(rows: usize, cols: usize) -> Board {
    Scrambler::new(Goal::BlankLast.board(Size::new(rows, cols).unwrap()).unwrap(), 1).board()
}

fn frame(session: &mut Session, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| draw(frame, session)).unwrap();
    terminal.backend().to_string()
}

fn arrow(direction: Move) -> Action {
    Action::Arrow { direction, line: false }
}

#[test]
fn every_window_shows_the_board_or_says_that_it_is_too_small() {
    for (rows, cols) in [(2, 2), (4, 4), (2, 256), (256, 256)] {
        let mut session = session(random(rows, cols));
        for (width, height) in (1..30).flat_map(|width| (0..12).map(move |height| (width, height))) {
            let text = frame(&mut session, width, height);
            if width >= 16 && height >= 1 {
                assert_eq!(text.contains("too small"), height < 6, "{text}");
                assert_eq!(text.contains("Moves"), height >= 6, "{text}");
            }
            session.act(Action::Scroll { direction: Move::Down, page: true }, Instant::now());
            session.act(Action::ToggleHelp, Instant::now());
            frame(&mut session, width, height);
            session.act(Action::Dismiss, Instant::now());
        }
    }
}

#[test]
fn the_clock_runs_from_the_first_move_to_the_goal() {
    let (mut session, start) = (session("1 2 3/4 5 6/0 7 8".parse().unwrap()), Instant::now());
    let at = |seconds| start + Duration::from_secs(seconds);
    session.tick(at(0));
    session.act(arrow(Move::Up), at(5)); // no tile is below the blank
    session.act(arrow(Move::Left), at(10));
    session.act(arrow(Move::Left), at(75));
    session.act(arrow(Move::Right), at(80));
    session.tick(at(500));
    let text = frame(&mut session, 80, 24);
    assert!(text.contains("Time 1:05") && text.contains("Solved in 2 moves"), "{text}");
    session.act(Action::Restart, at(501));
    session.tick(at(600));
    assert_eq!((session.clock, session.game.board()), (Duration::ZERO, session.game.start()));
}

#[test]
fn watching_keeps_its_speed_and_a_move_ends_it() {
    let (mut session, start) = (session("8 6 7/2 5 4/3 0 1".parse().unwrap()), Instant::now());
    session.game.hint().unwrap();
    session.act(Action::ToggleWatch, start);
    session.act(Action::Faster, start);
    for frame in 0..=100 {
        session.tick(start + Duration::from_millis(20 * frame));
    }
    assert!(matches!(session.watch, Some(Watch::Playing { .. })));
    assert_eq!(session.game.moves().len(), 16);
    session.act(Action::Undo, start + Duration::from_secs(2));
    session.tick(start + Duration::from_secs(3));
    assert_eq!(session.game.moves().len(), 15);
}

#[test]
fn a_dealt_board_that_cannot_be_played_leaves_the_game_alone() {
    let mut session = session(random(3, 3));
    session.deal = Some(Box::new(|| random(2, 2)));
    session.act(Action::NewBoard, Instant::now());
    assert_eq!(session.game.board(), &random(3, 3));
    assert!(frame(&mut session, 80, 24).contains("the board is 2x2, but the solver is for 3x3"));
}

#[test]
fn names_keep_their_columns_and_any_board_of_the_goal_wins() {
    let (puzzle, _) = Puzzle::from_text("sky 空 _/sea A sky", None, Some("sky ? sky/? ? ?")).unwrap();
    let solver = Solver::builder(puzzle.board().size()).goal(puzzle.goal()).build().unwrap();
    let mut session = Session::new(Game::new(&solver, puzzle.board().clone()).unwrap());
    let text = frame(&mut session, 60, 7);
    assert!(text.contains("│  sky    空        │") && text.contains("│  sea     A   sky  │"), "{text}");
    session.act(Action::ToggleGoal, Instant::now());
    assert_eq!(frame(&mut session, 60, 7).split("g goes back").next().unwrap().matches('?').count(), 4);
    session.act(Action::Dismiss, Instant::now());
    session.act(arrow(Move::Up), Instant::now());
    assert!(frame(&mut session, 60, 7).contains("Solved in 1 move"));
}
