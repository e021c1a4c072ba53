//! A goal as it was written, and the numbers that it and a board give their tiles together.
//!
//! Tiles are numbered in the order of their names, so boards with the same tiles have the same goal, and
//! an ordinary board keeps its numbers.

use std::collections::{HashMap, HashSet};

use super::error::ParseError;
use super::words::{Word, Words, words_of};
use crate::names::is_number;
use crate::{Board, Goal, GoalError, GoalSet, Size};

const NEEDS_GOAL: &str = "a board of letters or repeated tiles needs a goal with the same tiles";

/// A board as it was written.
#[derive(Clone, Debug)]
pub(crate) enum Tiles {
    Board(Board),
    Words(Box<Words>),
}

impl Tiles {
    pub fn size(&self) -> Size {
        match self {
            Tiles::Board(board) => board.size(),
            Tiles::Words(words) => words.size,
        }
    }

    /// Whether it is an ordinary board but for one cell.
    pub fn is_slip(&self) -> bool {
        matches!(self, Tiles::Words(words) if words.slip().is_some())
    }

    /// The board, if it needs no goal to be one.
    pub fn into_board(self) -> Result<Board, ParseError> {
        let words = match self {
            Tiles::Board(board) if board.has_names() => {
                return Err(ParseError::new(NEEDS_GOAL).wanting_goal());
            }
            Tiles::Board(board) => return Ok(board),
            Tiles::Words(words) => words.into_board(),
        };
        if words.slip().is_some() || words.count(&Word::Any) > 0 {
            return Err(words.error);
        }
        let cause = if words.is_mostly_letters() {
            NEEDS_GOAL.to_owned()
        } else {
            format!("{}; {NEEDS_GOAL}", words.error.cause())
        };
        Err(ParseError::new(cause).on_line(words.error.line()).wanting_goal())
    }
}

/// A goal of any form, before a board gives it a size and its tiles.
#[derive(Clone, Debug, PartialEq)]
pub enum GoalSpec {
    /// An ordinary goal.
    One(Goal),
    /// `top-rows:K`, or `top-row` for one.
    TopRows(usize),
    /// `fringe`.
    Fringe,
    /// A board with letters, repeated numbers or `?`.
    Words(Box<Words>),
}

impl Default for GoalSpec {
    fn default() -> Self {
        GoalSpec::One(Goal::default())
    }
}

impl From<Tiles> for GoalSpec {
    fn from(tiles: Tiles) -> Self {
        match tiles {
            Tiles::Board(board) => GoalSpec::One(Goal::Custom(board)),
            Tiles::Words(words) => GoalSpec::Words(words),
        }
    }
}

impl GoalSpec {
    /// Its name, unless it was written as a board.
    pub fn name(&self) -> Option<String> {
        match self {
            GoalSpec::One(Goal::Custom(_)) | GoalSpec::Words(_) => None,
            GoalSpec::One(goal) => Some(goal.to_string()),
            GoalSpec::TopRows(1) => Some("top-row".to_owned()),
            GoalSpec::TopRows(rows) => Some(format!("top-rows:{rows}")),
            GoalSpec::Fringe => Some("fringe".to_owned()),
        }
    }

    /// Its size, if it was written as a board.
    pub fn size(&self) -> Option<Size> {
        match self {
            GoalSpec::One(Goal::Custom(board)) => Some(board.size()),
            GoalSpec::Words(words) => Some(words.size),
            _ => None,
        }
    }

    /// The goal without a board. The tiles that it leaves to `?` get the lowest numbers that are free.
    pub fn at_size(&self, size: Size) -> Result<GoalSet, ParseError> {
        self.check_size(size)?;
        match self {
            GoalSpec::One(goal) => goal.board(size).map(GoalSet::from).map_err(ParseError::new),
            GoalSpec::TopRows(rows) => GoalSet::top_rows(size, *rows).map_err(ParseError::new),
            GoalSpec::Fringe => Ok(GoalSet::fringe(size)),
            GoalSpec::Words(words) => {
                let cells = as_meant(words.cells.clone(), &[]);
                let names: Vec<&str> = cells.iter().filter_map(Word::name).collect();
                let used: HashSet<&str> = names.iter().copied().collect();
                let spare =
                    (1..).map(|number: usize| number.to_string()).filter(|name| !used.contains(&**name));
                let spare: Vec<String> = spare.take(size.cells() - 1 - names.len()).collect();
                let names = names.into_iter().chain(spare.iter().map(String::as_str));
                Ok(Numbering::new(size, names).goal_set(&cells))
            }
        }
    }

    /// The goal of a board that may have names. The board comes back with the goal's numbers.
    pub fn for_board(&self, board: Board) -> Result<(Board, GoalSet), ParseError> {
        self.bind(Tiles::Board(board))
    }

    pub(crate) fn check_size(&self, board: Size) -> Result<(), ParseError> {
        match self.size() {
            Some(goal) if goal != board => Err(ParseError::new(GoalError { goal, board })),
            _ => Ok(()),
        }
    }

    /// Puts the error that a mistyped ordinary goal has on this line.
    pub(crate) fn on_line(mut self, line: Option<u64>) -> Self {
        if let GoalSpec::Words(words) = &mut self {
            words.error = words.error.clone().on_line(line);
        }
        self
    }

    /// A board and this goal, with the same numbers and names.
    pub(crate) fn bind(&self, tiles: Tiles) -> Result<(Board, GoalSet), ParseError> {
        let size = tiles.size();
        let is_ordinary = matches!(&tiles, Tiles::Board(board) if !board.has_names());
        let goal = match self {
            GoalSpec::Words(words) if is_ordinary && words.slip().is_some_and(|cell| *cell != Word::Any) => {
                return Err(words.error.clone().in_goal());
            }
            GoalSpec::Words(words) => words.cells.clone(),
            GoalSpec::One(Goal::Custom(goal)) if goal.has_names() || !(is_ordinary || tiles.is_slip()) => {
                words_of(goal)
            }
            _ => return Ok((tiles.into_board()?, self.at_size(size)?)),
        };
        let cells = match tiles {
            Tiles::Board(board) => words_of(&board),
            Tiles::Words(words) => {
                let words = words.into_board();
                let is_asked_for =
                    |slip| goal.iter().filter(|&cell| cell == slip).count() == words.count(slip);
                let is_mistyped = goal.contains(&Word::Any) && !words.slip().is_none_or(is_asked_for);
                if is_mistyped || words.count(&Word::Any) > 0 {
                    return Err(words.error);
                }
                words.cells
            }
        };
        self.check_size(size)?;
        let goal = as_meant(goal, &cells);
        compare(&cells, &goal)?;
        let numbering = Numbering::new(size, cells.iter().filter_map(Word::name));
        Ok((numbering.board(&cells), numbering.goal_set(&goal)))
    }
}

/// Gives a name in a goal with `?` cells the meaning that it has on an ordinary board, unless the board has such
/// a tile. One `x`, or the number of cells, is then the blank, and letters up to `f` go on from 9.
fn as_meant(mut goal: Vec<Word>, board: &[Word]) -> Vec<Word> {
    if !goal.contains(&Word::Any) || board.iter().any(Word::has_letters) {
        return goal;
    }
    let (cells, has_hex) = (goal.len(), (11..=16).contains(&board.len()));
    let letters = goal.iter().filter(|cell| cell.has_letters()).count();
    let mut has_blank = goal.contains(&Word::Blank);
    let last = Word::Name(cells.to_string());
    let may_end_in_blank = !board.is_empty() && !board.contains(&last);
    for cell in &mut goal {
        let Some(name) = cell.name() else { continue };
        let is_x = letters == 1 && name.eq_ignore_ascii_case("x");
        if !has_blank && (is_x || (may_end_in_blank && *cell == last)) {
            (*cell, has_blank) = (Word::Blank, true);
        } else if let Ok(number @ 10..) = u8::from_str_radix(name, 16)
            && has_hex
            && name.len() == 1
        {
            *cell = Word::Name(number.to_string());
        }
    }
    goal
}

/// An error if the goal asks for a tile that the board lacks.
fn compare(board: &[Word], goal: &[Word]) -> Result<(), ParseError> {
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    for (side, cells) in [board, goal].into_iter().enumerate() {
        cells.iter().filter_map(Word::name).for_each(|name| counts.entry(name).or_default()[side] += 1);
    }
    let tally = |name: &str| {
        let [on_board, in_goal] = counts[name];
        format!("({on_board} on the board, {in_goal} in the goal)")
    };
    let Some(short) = goal.iter().filter_map(Word::name).find(|name| counts[name][0] < counts[name][1])
    else {
        return Ok(());
    };
    // With a `?`, no tile is too many.
    let over = board.iter().filter_map(Word::name).find(|name| counts[name][0] > counts[name][1]);
    let over = over.filter(|_| !goal.contains(&Word::Any));
    let over = over.map(|over| format!("tile {over} is over {}, and ", tally(over))).unwrap_or_default();
    Err(ParseError::new(format!(
        "the board's tiles are not the goal's: {over}tile {short} is short {}",
        tally(short)
    )))
}

/// The names of tiles 1, 2, 3 and so on.
struct Numbering<'a> {
    size: Size,
    names: Vec<&'a str>,
}

impl<'a> Numbering<'a> {
    fn new(size: Size, names: impl Iterator<Item = &'a str>) -> Self {
        let mut names: Vec<&str> = names.collect();
        names.sort_unstable_by_key(|name| Self::order(name));
        Numbering { size, names }
    }

    /// Numbers by their value, and then words.
    fn order(name: &str) -> (usize, &str) {
        (if is_number(name) { name.len() } else { usize::MAX }, name)
    }

    /// Alike tiles are numbered in reading order. The tiles left, and then the blank, fill the `?` cells.
    fn board(&self, cells: &[Word]) -> Board {
        let mut is_used = vec![false; cells.len()];
        let mut next: HashMap<&str, usize> = HashMap::new();
        let mut tiles = Vec::with_capacity(cells.len());
        for cell in cells {
            let tile = cell.name().map(|name| {
                let before = || self.names.partition_point(|other| Self::order(other) < Self::order(name));
                let last = next.entry(name).or_insert_with(before);
                *last += 1;
                is_used[*last] = true;
                *last
            });
            tiles.push(tile.or((*cell == Word::Blank).then_some(0)));
        }
        let mut spare = (1..cells.len()).filter(|&tile| !is_used[tile]);
        let tiles = tiles.into_iter().map(|tile| tile.or_else(|| spare.next()).unwrap_or(0) as u16);
        let board = Board::new(self.size, tiles).expect("the cells ask for no more tiles than there are");
        board.with_names(&self.names).expect("the names were checked as they were read")
    }

    fn goal_set(&self, cells: &[Word]) -> GoalSet {
        GoalSet::counting(self.board(cells), |cell| cells[cell.index()] != Word::Any)
    }
}
