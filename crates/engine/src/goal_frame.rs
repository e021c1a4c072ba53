//! A goal, and the canonical frame in which the searches see it.

use std::sync::OnceLock;

use taquin_state::internal::{Frame, State};
use taquin_state::{Board, Move};

use crate::error::SolveError;
use crate::geometry::Geometry;

pub(crate) struct GoalFrame {
    pub board: Board,
    pub frame: Frame,
    geometry: OnceLock<Geometry>,
    /// The tile with each label.
    tiles: OnceLock<Vec<u16>>,
}

impl GoalFrame {
    pub fn new(board: Board) -> Self {
        GoalFrame { frame: Frame::new(&board), board, geometry: OnceLock::new(), tiles: OnceLock::new() }
    }

    pub fn geometry(&self) -> &Geometry {
        self.geometry.get_or_init(|| Geometry::new(&self.frame))
    }

    pub fn check_size(&self, board: &Board) -> Result<(), SolveError> {
        if board.size() != self.board.size() {
            return Err(SolveError::WrongSize { board: board.size(), solver: self.board.size() });
        }
        Ok(())
    }

    /// Every search may assume that its board has passed this.
    pub fn check_solvable(&self, board: &Board) -> Result<(), SolveError> {
        self.check_size(board)?;
        board.why_unsolvable(&self.board).map_or(Ok(()), |reason| Err(reason.into()))
    }

    pub fn is_reached(&self, board: &Board, moves: &[Move]) -> bool {
        board.after(moves).is_ok_and(|reached| reached == self.board)
    }

    /// Moves in the canonical frame, as they are on the original board.
    pub fn original_moves(&self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&step| self.frame.leave(step)).collect()
    }

    /// The inverse of [`original_moves`](Self::original_moves).
    pub fn canonical_moves(&self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&step| self.frame.enter(step)).collect()
    }

    /// The board that a state of the canonical frame stands for.
    pub fn original_board(&self, state: &impl State) -> Board {
        let size = self.board.size();
        let tiles = self.tiles.get_or_init(|| {
            let mut tiles = vec![0; size.cells()];
            for &tile in self.board.tiles() {
                tiles[self.frame.label(tile).index()] = tile.number();
            }
            tiles
        });
        let numbers = size.iter().map(|cell| tiles[usize::from(state.get(self.frame.cell(cell).index()))]);
        Board::new(size, numbers).expect("a state is a permutation")
    }
}
