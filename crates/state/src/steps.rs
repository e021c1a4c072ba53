//! Moves as steps that a person can follow.

use std::fmt;

use crate::{Board, IllegalMove, Metric, Move, Tile};

/// One slide of a tile, or of a line of tiles. It displays in words, such as "Slide 12 down".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    tiles: Vec<Tile>,
    direction: Move,
    board: Board,
}

impl Step {
    /// The tiles that slide, from the one next to the blank to the one that is pushed.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The way that the tiles go: "up", "down", "left" or "right".
    pub fn direction(&self) -> &'static str {
        self.direction.word()
    }

    /// The board after it.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &tile) in self.tiles.iter().enumerate() {
            let before = match index {
                0 => "Slide ",
                _ if index + 1 == self.tiles.len() => " and ",
                _ => ", ",
            };
            write!(f, "{before}{}", self.board.name(tile))?;
        }
        write!(f, " {}", self.direction())
    }
}

impl Board {
    /// The steps that `moves` make from this board: one for each move that `metric` counts.
    ///
    /// ```
    /// use taquin_state::{Board, Metric, Move};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let steps: Vec<_> = board.steps(&[Move::Right, Move::Right], Metric::Multi)?.collect();
    /// assert_eq!(steps[0].to_string(), "Slide 7 and 8 left");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps<'a>(
        &self,
        moves: &'a [Move],
        metric: Metric,
    ) -> Result<impl Iterator<Item = Step> + use<'a>, IllegalMove> {
        self.after(moves)?;
        let mut board = self.clone();
        Ok(metric.split(moves).map(move |slide| {
            let tiles = slide.iter().filter_map(|&step| board.slide(step)).collect();
            Step { tiles, direction: slide[0].opposite(), board: board.clone() }
        }))
    }
}
