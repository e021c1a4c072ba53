//! Moves as people write them down, and what to do about a board that no moves solve.

use taquin_state::{Board, Goal, Move, Notation, Size};

fn board() -> Board {
    "0 1 2/3 4 5/6 7 8".parse().unwrap()
}

fn read(notation: Notation, text: &str) -> String {
    let moves = notation.read(text, &board());
    moves.map_or_else(|error| error.to_string(), |moves| Notation::Blank.write(&moves, &board()).unwrap())
}

#[test]
fn arrows_may_stand_between_moves_and_their_number_above() {
    let letters = [
        "R -> R -> D",
        "right->right->down",
        "R → R → D",
        "R=>R=>D",
        "R-R-D",
        "('R', 'R', 'D')",
        "3\nRIGHT\nRIGHT\nDOWN\n",
        "2\r\nR2 D",
        "3 moves\nRRD",
        "Minimum number of moves = 3\nR R D",
        "Moves: 3\nSolution: RRD",
        "moves: R2 D\n",
        "path_to_goal: ['Right', 'Right', 'Down']",
        "Solution moves = RRD",
        "\"moves\": \"RRD\"",
        "Optimal 3\nRRD",
    ];
    for text in letters {
        assert_eq!(read(Notation::Blank, text), "RRD", "{text}");
    }
    for text in ["1 -> 2 -> 5", "3\n1 2 5", "3 moves:\n1\n2\n5", "3\n1\n2\n5\n", "1\n2\n5\n", "1\n2 5"] {
        assert_eq!(read(Notation::Numbers, text), "RRD", "{text}");
    }
    assert_eq!(read(Notation::Blank, "0\n"), "");
    assert_eq!(read(Notation::Blank, "4\nRRD"), "the first line says 4 moves, but there are 3");
    assert!(read(Notation::Blank, "→ →").ends_with("a move is U, D, L or R"));
    assert!(read(Notation::Numbers, "-1 2").contains("is not a tile"));
}

#[test]
fn an_illegal_move_is_located_unless_the_text_is_no_moves() {
    let error = Notation::Tile.read("U L5", &board()).unwrap_err();
    assert_eq!(error.illegal_move(), Some(3));
    assert_eq!(error.to_string(), "move 4 (L) would take the blank off the board at 3 1 2/4 5 0/6 7 8");
    assert_eq!(Notation::Blank.read("U Q", &board()).unwrap_err().illegal_move(), None);
}

#[test]
fn limits_are_stated() {
    let wide = Goal::BlankFirst.board(Size::new(2, 256).unwrap()).unwrap();
    let error = Notation::Blank.read(&"R255L255".repeat(600_000), &wide).unwrap_err();
    assert_eq!(error.to_string(), format!("there are more than {} moves", Notation::MAX_MOVES));
}

#[test]
fn the_two_tiles_to_swap_make_every_small_board_solvable() {
    let size = Size::new(2, 3).unwrap();
    let digits = |code: u32| (0..6).map(move |place| (code / 6_u32.pow(place) % 6) as u16);
    let boards: Vec<Board> =
        (0..6_u32.pow(6)).filter_map(|code| Board::new(size, digits(code)).ok()).collect();
    for goal in Goal::named().map(|goal| goal.board(size).unwrap()) {
        let mut unsolvable = 0;
        for (board, reason) in boards.iter().filter_map(|board| Some((board, board.why_unsolvable(&goal)?))) {
            let mut tiles: Vec<u16> = board.tiles().iter().map(|tile| tile.number()).collect();
            let [first, second] = reason.tiles_to_swap().map(|tile| board.positions()[tile.index()].index());
            tiles.swap(first, second);
            assert!(tiles[first] * tiles[second] > 0 && Board::new(size, tiles).unwrap().can_reach(&goal));
            unsolvable += 1;
        }
        assert_eq!(unsolvable, 360);
    }
}

#[test]
fn moves_in_each_notation() {
    let board: Board = "0 1 2/3 4 5/6 7 8".parse().unwrap();
    let moves = Notation::Blank.read("RRDDL", &board).unwrap();
    let forms = [
        (Notation::Blank, "RRDDL", "R2D2L"),
        (Notation::Tile, "LLUUR", "L2U2R"),
        (Notation::Numbers, "1 2 5 8 7", "2 8 7"),
    ];
    for (notation, plain, counted) in forms {
        assert_eq!(notation.write(&moves, &board).unwrap(), plain);
        assert_eq!(notation.write_counted(&moves, &board).unwrap(), counted);
        assert_eq!(notation.read(plain, &board).unwrap(), moves);
        assert_eq!(notation.read(counted, &board).unwrap(), moves);
        assert_eq!(notation.read(" ", &board).unwrap(), []);
    }
    for text in ["r r d d l", "r2, D2, l1", "RIGHT\nRIGHT\nDOWN\nDOWN\nLEFT\n"] {
        assert_eq!(Notation::Blank.read(text, &board).unwrap(), moves, "{text}");
    }
    let message = |notation: Notation, text| notation.read(text, &board).unwrap_err().to_string();
    assert_eq!(
        message(Notation::Blank, "RéD"),
        "character 2 of the moves, at \"éD\": a move is U, D, L or R"
    );
    assert!(message(Notation::Blank, "R99999999999999999999").ends_with("a count is 1 to 255"));
    assert!(message(Notation::Blank, "1 2").contains("numbers notation"));
    assert_eq!(message(Notation::Numbers, "1 8"), "move 2: tile 8 is not in the blank's row or column");
    assert_eq!(message(Notation::Numbers, "0"), "move 1: \"0\" is not a tile of a 3x3 board");
    let off_the_board = [Move::Right, Move::Up];
    assert_eq!(Notation::Numbers.write(&off_the_board, &board).unwrap_err().index(), 1);
}
