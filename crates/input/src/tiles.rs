//! A record's cells as a board and its goal, whether they are numbers or names.
//!
//! Tiles are numbered in the order of their names, so boards with the same tiles have the same goal, and an
//! ordinary board keeps its numbers.

use std::borrow::Cow;

use taquin_state::internal::{Remedy, check_name, counted, quoted};
use taquin_state::{Board, BoardError, Goal, ParseError, Size};

use crate::cell::{Cell, blank_of_ordinary};
use crate::expected::Expected;
use crate::goal::WrittenGoal;
use crate::grid::Grid;

const IS_OPEN: &str = "a board has no ? cells: only a goal may leave cells open";
const NEEDS_GOAL: &str = "a board of letters or repeated tiles needs a goal with the same tiles";

/// The size that a grid shows, or that a flat list is given.
pub fn size_of(grid: &Grid, expected: &Expected) -> Result<Size, ParseError> {
    let cells = grid.cells.len();
    let stated = expected.stated;
    match expected.size_of(grid) {
        Some(size) if stated.allows(size) => Ok(size),
        Some(size) => Err(ParseError::new(format!("the board is {size}, but the size given is {stated}"))),
        None if cells > Size::MAX_SIDE.pow(2) => Err(ParseError::new(format!(
            "{cells} tiles are more than the largest board holds ({})",
            Size::MAX_SIDE.pow(2)
        ))),
        None if cells < 4 => Err(not_a_tile(grid).unwrap_or_else(|| {
            ParseError::new("a board needs at least 2 rows of 2; write one as 1 2 3/4 5 6/7 0 8")
        })),
        None if stated.is_stated() => Err(ParseError::new(format!(
            "{} do not make a board of the size given, {stated}",
            counted(cells, "tile")
        ))),
        None if grid.cells.iter().any(Cell::is_blank) => {
            Err(ParseError::new(format!("{cells} tiles do not make a square board")).wanting(Remedy::Size))
        }
        None => Err(ParseError::new(format!(
            "{cells} tiles do not make a square board, and the blank (0) is missing"
        ))),
    }
}

/// A board and its goal, with the same numbers and names.
pub fn puzzle(grid: &Grid, size: Size, goal: &WrittenGoal) -> Result<(Board, Goal), ParseError> {
    let ordinary = ordinary(&grid.cells, size);
    let wanted = match goal {
        WrittenGoal::Cells(goal) => &goal.grid,
        WrittenGoal::Named(goal) => {
            let board = ordinary.ok_or_else(|| why_not_ordinary(grid, size))?;
            let example = goal.board(size).map_err(ParseError::new)?;
            let goal =
                if board.has_names() { goal.with_board(example.with_names_of(&board)) } else { goal.clone() };
            return Ok((board, goal));
        }
    };
    if wanted.size.unwrap_or(size) != size || wanted.cells.len() != size.cells() {
        let own = wanted.size.map_or_else(
            || format!("a list of {}", counted(wanted.cells.len(), "cell")),
            |size| size.to_string(),
        );
        return Err(ParseError::new(format!("the goal is {own}, but the board is {size}")));
    }
    let is_open = wanted.cells.contains(&Cell::Any);
    let ordinary_goal = if is_open { None } else { self::ordinary(&wanted.cells, size) };
    match (ordinary, ordinary_goal) {
        (Some(board), Some(goal)) if board.has_names() == goal.has_names() => {
            return Ok((board, goal.into()));
        }
        (None, Some(_)) if slip(&grid.cells).is_some() => return Err(why_not_ordinary(grid, size)),
        (Some(board), None) if !is_open && !board.has_names() && slip(&wanted.cells).is_some() => {
            return Err(why_not_ordinary(wanted, size).in_goal());
        }
        _ => {}
    }

    let tiles = with_blank(grid)?;
    let asked =
        if is_open { open_goal(wanted, &tiles) } else { with_blank(wanted) }.map_err(ParseError::in_goal)?;
    let count = |cells: &[Cell], tile: &Cell| cells.iter().filter(|&cell| cell == tile).count();
    if is_open && slip(&tiles).is_some_and(|tile| count(&asked, tile) != count(&tiles, tile)) {
        return Err(why_not_ordinary(grid, size));
    }
    let names = sorted_names(&tiles);
    compare(&names, &sorted_names(&asked), is_open)?;
    Ok((numbered(&tiles, size, &names), goal_of(&asked, size, &names)))
}

/// A goal without a board. The tiles that it leaves to `?` get the lowest numbers that it does not use.
pub fn goal_alone(grid: &Grid, size: Size) -> Result<Goal, ParseError> {
    let is_open = grid.cells.contains(&Cell::Any);
    let asked = if is_open { open_goal(grid, &[]) } else { with_blank(grid) }?;
    let used = sorted_names(&asked);
    let spare = (1..).map(Cell::Number).filter(|tile| used.binary_search(&tile).is_err());
    let spare: Vec<Cell> = spare.take(size.cells() - 1 - used.len()).collect();
    let mut names: Vec<&Cell> = used.iter().copied().chain(&spare).collect();
    names.sort_unstable();
    Ok(goal_of(&asked, size, &names))
}

/// The board whose tiles are 1 to n-1, or are named 0 to n-2.
fn ordinary(cells: &[Cell], size: Size) -> Option<Board> {
    let blank = blank_of_ordinary(cells)?;
    let shift = u32::from(cells[blank] != Cell::Number(0) && cells.contains(&Cell::Number(0)));
    let number = |(place, cell): (usize, &Cell)| {
        if place == blank { 0 } else { (cell.number().unwrap_or(0) + shift) as u16 }
    };
    let board = Board::new(size, cells.iter().enumerate().map(number)).ok()?;
    Some(if shift == 0 { board } else { counting_from_zero(board) })
}

pub fn counting_from_zero(board: Board) -> Board {
    let names = (0..board.size().cells() - 1).map(|name| name.to_string());
    board.with_names(names).expect("numbers are names")
}

/// The one cell that keeps the cells from being an ordinary board. It is taken for a slip in typing.
fn slip(cells: &[Cell]) -> Option<&Cell> {
    let mut seen = vec![false; cells.len()];
    let mut is_first = |cell: &Cell| {
        let number = if *cell == Cell::Sign { Some(0) } else { cell.number() };
        number
            .and_then(|number| seen.get_mut(number as usize))
            .is_some_and(|seen| !std::mem::replace(seen, true))
    };
    let mut odd = cells.iter().filter(|cell| !is_first(cell));
    odd.next().filter(|_| odd.next().is_none() && blank_of_ordinary(cells).is_none())
}

fn not_a_tile(grid: &Grid) -> Option<ParseError> {
    let place = grid.cells.iter().position(|cell| cell.word().is_some() && !cell.says_blank())?;
    Some(
        grid.place(
            ParseError::new(format!("{} is not a tile", quoted(&grid.cells[place].to_string()))),
            place,
        ),
    )
}

fn why_not_ordinary(grid: &Grid, size: Size) -> ParseError {
    let cells = &grid.cells;
    if let Some(place) = cells.iter().position(|cell| *cell == Cell::Any) {
        return grid.place(ParseError::new(IS_OPEN), place);
    } else if cells.iter().filter_map(Cell::word).count() * 2 >= cells.len() - 1 {
        return ParseError::new(NEEDS_GOAL).wanting(Remedy::Goal);
    }
    let error = not_a_tile(grid).unwrap_or_else(|| {
        let numbers = cells.iter().map(|cell| cell.number().unwrap_or(0));
        if let Some(place) = numbers.clone().position(|number| number > u16::MAX.into()) {
            return grid.place(
                ParseError::new(format!("tile {} is too large for a {size} board", cells[place])),
                place,
            );
        }
        match Board::new(size, numbers.map(|number| number as u16)) {
            Err(error @ (BoardError::Repeated { cell, .. } | BoardError::OutOfRange { cell, .. })) => {
                grid.place(ParseError::new(error), cell.index())
            }
            _ => ParseError::new("the tiles are not a board"),
        }
    });
    if slip(cells).is_some() || cells.iter().filter(|cell| cell.is_blank()).count() != 1 {
        return error;
    }
    let whole = ParseError::new(format!("{}; {NEEDS_GOAL}", error.cause())).wanting(Remedy::Goal);
    error.line().into_iter().fold(whole, ParseError::at)
}

/// The cells with the blank as a sign, and with sound names.
fn with_blank(grid: &Grid) -> Result<Cow<'_, [Cell]>, ParseError> {
    let cells = &grid.cells;
    let only = |is_blank: &dyn Fn(&Cell) -> bool| {
        let mut places = (0..cells.len()).filter(|&place| is_blank(&cells[place]));
        places.next().filter(|_| places.next().is_none())
    };
    let blanks = cells.iter().filter(|cell| cell.is_blank()).count();
    let is_numbers = cells.iter().filter_map(Cell::word).nth(1).is_none();
    let blank = blank_of_ordinary(cells).or_else(|| match blanks {
        0 => only(&|cell| *cell == Cell::Any)
            .or_else(|| only(&|cell| cell.says_blank() && (is_numbers || cell.to_string().len() > 1))),
        _ => only(&Cell::is_blank),
    });
    let blank = blank.ok_or_else(|| match blanks {
        0 => ParseError::new("there is no blank: write it as _ or 0"),
        _ => too_many_blanks(blanks),
    })?;
    let mut cells = cells.clone();
    cells[blank] = Cell::Sign;
    if let Some(place) = cells.iter().position(|cell| *cell == Cell::Any) {
        return Err(grid.place(ParseError::new(IS_OPEN), place));
    }
    check_names(&cells, grid)?;
    Ok(cells.into())
}

fn too_many_blanks(blanks: usize) -> ParseError {
    ParseError::new(format!(
        "{blanks} cells are blank, but only one may be; a goal leaves a cell open with ?"
    ))
}

fn check_names(cells: &[Cell], grid: &Grid) -> Result<(), ParseError> {
    let is_unusual =
        |cell: &Cell| cell.word().is_some() || cell.number().is_some_and(|number| number > u16::MAX.into());
    let mut names = cells.iter().enumerate().filter(|(_, cell)| is_unusual(cell));
    names.try_for_each(|(place, name)| {
        check_name(&name.to_string()).map_err(|error| grid.place(ParseError::new(error), place))
    })
}

/// A goal with `?` cells. A name means what it does on an ordinary board, unless the board has such a tile: `0`, `x`
/// or the number of cells is the blank, and `a` to `f` go on from 9.
fn open_goal<'a>(grid: &'a Grid, board: &[Cell]) -> Result<Cow<'a, [Cell]>, ParseError> {
    let names = sorted_names(board);
    let has_letters = names.iter().any(|name| name.word().is_some());
    let is_only_word = grid.cells.iter().filter_map(Cell::word).nth(1).is_none();
    let has_sign = grid.cells.contains(&Cell::Sign);
    let as_meant = |cell: &Cell| match cell {
        _ if names.binary_search(&cell).is_ok() => cell.clone(),
        Cell::Number(0) if !(has_sign && board.is_empty()) => Cell::Sign,
        _ if has_letters => cell.clone(),
        Cell::Number(number) if *number as usize == board.len() && *number > 0 && !has_sign => Cell::Sign,
        Cell::Word(_) if cell.says_blank() && is_only_word && !has_sign => Cell::Sign,
        Cell::Word(word) if word.len() == 1 && (11..=16).contains(&board.len()) => {
            u32::from_str_radix(word, 16).map_or_else(|_| cell.clone(), Cell::Number)
        }
        _ => cell.clone(),
    };
    let cells: Vec<Cell> = grid.cells.iter().map(as_meant).collect();
    match cells.iter().filter(|&cell| *cell == Cell::Sign).count() {
        0 | 1 => check_names(&cells, grid).map(|()| cells.into()),
        blanks => Err(too_many_blanks(blanks)),
    }
}

/// The names of tiles 1, 2, 3 and so on.
fn sorted_names(cells: &[Cell]) -> Vec<&Cell> {
    let mut names: Vec<&Cell> = cells.iter().filter(|cell| !matches!(cell, Cell::Sign | Cell::Any)).collect();
    names.sort_unstable();
    names
}

/// An error if the goal asks for a tile that the board lacks.
fn compare(board: &[&Cell], goal: &[&Cell], is_open: bool) -> Result<(), ParseError> {
    let count = |names: &[&Cell], tile: &Cell| {
        names.partition_point(|&name| name <= tile) - names.partition_point(|&name| name < tile)
    };
    let Some(short) = goal.iter().find(|tile| count(board, tile) < count(goal, tile)) else { return Ok(()) };
    let tally =
        |tile: &Cell| format!("({} on the board, {} in the goal)", count(board, tile), count(goal, tile));
    // With a `?`, no tile is too many.
    let over = board.iter().find(|tile| !is_open && count(board, tile) > count(goal, tile));
    let over = over.map(|over| format!("tile {over} is over {}, and ", tally(over))).unwrap_or_default();
    Err(ParseError::new(format!(
        "the board's tiles are not the goal's: {over}tile {short} is short {}",
        tally(short)
    )))
}

/// Alike tiles are numbered in reading order. The tiles that are left, and then the blank, fill the `?` cells.
fn numbered(cells: &[Cell], size: Size, names: &[&Cell]) -> Board {
    let mut is_used = vec![false; cells.len()];
    let mut taken = vec![0; names.len()];
    let mut number = |cell: &Cell| match cell {
        Cell::Any => None,
        Cell::Sign => Some(0),
        name => {
            let first = names.partition_point(|&other| other < name);
            taken[first] += 1;
            is_used[first + taken[first]] = true;
            Some(first + taken[first])
        }
    };
    let tiles: Vec<Option<usize>> = cells.iter().map(&mut number).collect();
    let mut spare = (1..cells.len()).filter(|&tile| !is_used[tile]);
    let tiles = tiles.into_iter().map(|tile| tile.or_else(|| spare.next()).unwrap_or(0) as u16);
    let board = Board::new(size, tiles).expect("the cells ask for no more tiles than there are");
    if names.iter().zip(1..).all(|(name, number)| name.number() == Some(number)) {
        return board;
    }
    board.with_names(names.iter().map(ToString::to_string)).expect("the names were checked")
}

fn goal_of(cells: &[Cell], size: Size, names: &[&Cell]) -> Goal {
    Goal::partial(numbered(cells, size, names), |cell| cells[cell.index()] != Cell::Any)
}
