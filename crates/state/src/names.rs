//! Names for a board's tiles. Tiles with one name are alike.
//!
//! A name is a few letters or digits, so it needs no escaping in a terminal, a spreadsheet, JSON, SVG or
//! DOT, and holds nothing that parts tiles or moves.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::parse::quoted;
use crate::{Board, Size, Tile};

/// The most characters in a name.
const LONGEST_NAME: usize = 8;

/// Each list is indexed by the tile's number.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Names {
    names: Box<[Box<str>]>,
    kinds: Box<[u16]>,
    /// The first tile that another is alike to.
    alike: Option<Tile>,
    are_numbers: bool,
    width: usize,
}

/// Why some words cannot name a board's tiles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// Too few or too many names.
    #[error("a {size} board has {} tiles, but {found} names were given", size.cells() - 1)]
    #[non_exhaustive]
    WrongCount {
        /// The board's size.
        size: Size,
        /// How many names there were.
        found: usize,
    },
    /// A word is not a name.
    #[error(
        "{} cannot name a tile: a name is 1 to {LONGEST_NAME} letters or digits, and a number is not \
         padded with zeros",
        quoted(name)
    )]
    #[non_exhaustive]
    Malformed {
        /// The word.
        name: String,
    },
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

#[doc(hidden)]
pub fn check_name(word: &str) -> Result<(), NameError> {
    let is_visible = |c: char| c.is_alphanumeric() && c.width().is_some_and(|width| width > 0);
    let is_name = (1..=LONGEST_NAME).contains(&word.chars().count())
        && word.chars().all(is_visible)
        && !(word.len() > 1 && word.starts_with('0') && is_number(word));
    if is_name { Ok(()) } else { Err(NameError::Malformed { name: word.to_owned() }) }
}

impl Names {
    /// `None` if each tile's name is its number.
    fn new(tiles: Vec<Box<str>>) -> Option<Names> {
        if tiles.iter().zip(1..).all(|(name, number)| name.parse::<usize>() == Ok(number)) {
            return None;
        }
        let are_numbers = tiles.iter().all(|name| is_number(name));
        let is_zero_free = tiles.iter().all(|name| &**name != "0");
        let blank = Box::from(if are_numbers && is_zero_free { "0" } else { "_" });
        let names: Box<[Box<str>]> = std::iter::once(blank).chain(tiles).collect();
        let mut first = HashMap::new();
        let kinds = names.iter().enumerate().map(|(tile, name)| *first.entry(name).or_insert(tile as u16));
        let kinds: Box<[u16]> = kinds.collect();
        let alike = kinds.iter().zip(0..=u16::MAX).find(|&(&kind, tile)| kind != tile);
        let alike = alike.map(|(&kind, _)| Tile::new(kind));
        let width = names.iter().map(|name| name.width()).max().unwrap_or(1);
        Some(Names { names, kinds, alike, are_numbers, width })
    }

    pub fn kinds(&self) -> &[u16] {
        &self.kinds
    }

    /// For each name, the least number of a tile that has it.
    pub fn kinds_by_name(&self) -> HashMap<&str, u16> {
        self.names.iter().map(|name| &**name).zip(self.kinds.iter().copied()).skip(1).collect()
    }
}

/// A tile's name, or else its number. A width pads it on the left, and counts a terminal's columns.
pub(crate) fn name_of(names: Option<&Names>, tile: Tile) -> impl fmt::Display {
    fmt::from_fn(move |f| match names.and_then(|names| names.names.get(tile.index())) {
        None => fmt::Display::fmt(&tile, f),
        Some(name) => {
            let padding = f.width().unwrap_or(0).saturating_sub(name.width());
            write!(f, "{:padding$}{name}", "")
        }
    })
}

impl Board {
    /// This board with names for its tiles 1, 2, 3 and so on. Tiles with one name are alike to a
    /// [`Goal`](crate::Goal). A name is 1 to 8 letters or digits, and case matters.
    ///
    /// ```
    /// use taquin_state::Board;
    ///
    /// let board: Board = "3 1/2 0".parse()?;
    /// assert_eq!(board.with_names(["A", "A", "B"])?.to_string(), "B A/A _");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_names(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Board, NameError> {
        let names: Vec<Box<str>> = names.into_iter().map(|name| name.as_ref().into()).collect();
        if names.len() != self.size().cells() - 1 {
            return Err(NameError::WrongCount { size: self.size(), found: names.len() });
        }
        names.iter().try_for_each(|name| check_name(name))?;
        Ok(self.named(Names::new(names).map(Arc::new)))
    }

    /// This board with the names of `other`, or with none if that has none or is of another size.
    #[doc(hidden)]
    pub fn with_names_of(self, other: &Board) -> Board {
        let names = other.names().filter(|_| other.size() == self.size()).cloned();
        self.named(names)
    }

    /// A tile's name, or its number where the tiles have no names. The blank is `0`, or `_` beside
    /// letters or a tile named 0. A width, as in `{:3}`, pads it on the left.
    pub fn name(&self, tile: Tile) -> impl fmt::Display + '_ {
        name_of(self.names().map(Arc::as_ref), tile)
    }

    /// The first of the tiles that have this one's name.
    #[doc(hidden)]
    #[inline]
    pub fn kind(&self, tile: Tile) -> Tile {
        self.names().map_or(tile, |names| Tile::new(names.kinds[tile.index()]))
    }

    /// A tile that another is alike to.
    pub(crate) fn alike_tile(&self) -> Option<Tile> {
        self.names()?.alike
    }

    /// Whether the tiles are named 0, 1, 2 and so on.
    #[doc(hidden)]
    pub fn counts_from_zero(&self) -> bool {
        self.names()
            .is_some_and(|names| names.names[1..].iter().zip(0..).all(|(name, n)| name.parse() == Ok(n)))
    }

    /// This board with its tiles' numbers in place of their names.
    #[doc(hidden)]
    pub fn without_names(self) -> Board {
        self.named(None)
    }

    /// Whether the two boards are equal but for their names.
    #[doc(hidden)]
    pub fn has_tiles_of(&self, other: &Board) -> bool {
        self.size() == other.size() && self.tiles() == other.tiles()
    }

    /// Whether some tile's name is not its number.
    #[doc(hidden)]
    pub fn has_names(&self) -> bool {
        self.names().is_some()
    }

    /// Whether some tile's name is no number at all.
    #[doc(hidden)]
    pub fn has_letters(&self) -> bool {
        self.names().is_some_and(|names| !names.are_numbers)
    }

    /// The terminal columns of the widest name.
    #[doc(hidden)]
    pub fn name_width(&self) -> usize {
        self.names().map_or_else(|| (self.size().cells() - 1).ilog10() as usize + 1, |names| names.width)
    }
}
