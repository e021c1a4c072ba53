//! Reflections of a board, and the canonical frame that lets goals share tables.

use taquin_state::{Board, Cell, Move, Size, Tile};

/// A rigid motion of a board: the flips first, then the transposition.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    pub flip_rows: bool,
    pub flip_cols: bool,
    pub transpose: bool,
}

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry { flip_rows: false, flip_cols: false, transpose: false };

    /// All eight, the identity first. Those that transpose change a rectangle's size.
    pub fn all() -> impl Iterator<Item = Symmetry> + Clone {
        (0..8).map(|bits| Symmetry {
            flip_rows: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// The symmetries that map `size` onto itself and leave `cell` where it is.
    pub fn keeping(size: Size, cell: Cell) -> impl Iterator<Item = Symmetry> + Clone {
        Self::all().filter(move |symmetry| symmetry.size(size) == size && symmetry.cell(size, cell) == cell)
    }

    pub fn inverse(self) -> Symmetry {
        if self.transpose {
            Symmetry { flip_rows: self.flip_cols, flip_cols: self.flip_rows, ..self }
        } else {
            self
        }
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// The image of a cell of a board of `size`.
    #[inline]
    pub fn cell(self, size: Size, cell: Cell) -> Cell {
        let (row, col) = size.row_col(cell);
        let row = if self.flip_rows { size.rows() - 1 - row } else { row };
        let col = if self.flip_cols { size.cols() - 1 - col } else { col };
        Cell::new(if self.transpose { col * size.rows() + row } else { row * size.cols() + col } as u16)
    }

    /// The image of a move.
    #[inline]
    pub fn step(self, step: Move) -> Move {
        let flipped = if step.is_vertical() { self.flip_rows } else { self.flip_cols };
        let step = if flipped { step.opposite() } else { step };
        Move::ALL[step as usize ^ usize::from(self.transpose)]
    }
}

/// A goal's canonical form: the board turned so that it has no more columns than rows and the
/// blank's home comes as early as possible, with each tile named after its home cell.
///
/// Goals with the same canonical size and home form a class, and share their tables.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Frame {
    original: Size,
    symmetry: Symmetry,
    homes: Vec<Cell>,
}

impl Frame {
    pub fn new(goal: &Board) -> Self {
        let original = goal.size();
        let symmetry = Symmetry::all()
            .min_by_key(|symmetry| (symmetry.size(original).cols(), symmetry.cell(original, goal.blank())))
            .unwrap_or_default();
        Frame::turned(goal, symmetry)
    }

    /// A frame that need not be the canonical one.
    pub fn turned(goal: &Board, symmetry: Symmetry) -> Self {
        let original = goal.size();
        let homes = goal.positions().into_iter().map(|cell| symmetry.cell(original, cell)).collect();
        Frame { original, symmetry, homes }
    }

    /// The canonical size.
    pub fn size(&self) -> Size {
        self.symmetry.size(self.original)
    }

    /// The blank's canonical home, which is also its label.
    pub fn home(&self) -> Cell {
        self.homes[0]
    }

    /// A tile's label: its canonical home.
    #[inline]
    pub fn label(&self, tile: Tile) -> Cell {
        self.homes[tile.index()]
    }

    /// The canonical image of a cell of the original board.
    #[inline]
    pub fn cell(&self, cell: Cell) -> Cell {
        self.symmetry.cell(self.original, cell)
    }

    /// The label in each canonical cell. The goal gives `0, 1, 2, ...`.
    pub fn labels(&self, board: &Board) -> Vec<u16> {
        let mut labels = vec![0; self.homes.len()];
        for (cell, &tile) in self.original.iter().zip(board.tiles()) {
            labels[self.cell(cell).index()] = self.label(tile).index() as u16;
        }
        labels
    }

    /// A move on the original board, as seen in the frame.
    #[inline]
    pub fn enter(&self, step: Move) -> Move {
        self.symmetry.step(step)
    }

    /// A move in the frame, as seen on the original board.
    #[inline]
    pub fn leave(&self, step: Move) -> Move {
        self.symmetry.inverse().step(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use taquin_state::Goal;

    #[test]
    fn cells_and_moves_transform_together() {
        let size = Size::new(3, 4).unwrap();
        for symmetry in Symmetry::all() {
            for (cell, step) in size.iter().flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
                let image = symmetry.cell(size, cell);
                assert_eq!(
                    size.neighbour(cell, step).map(|next| symmetry.cell(size, next)),
                    symmetry.size(size).neighbour(image, symmetry.step(step))
                );
                assert_eq!(symmetry.inverse().cell(symmetry.size(size), image), cell);
            }
        }
    }

    #[test]
    fn corner_goals_share_a_frame() {
        for goal in [Goal::BlankLast, Goal::BlankFirst] {
            let goal = goal.board(Size::new(2, 3).unwrap()).unwrap();
            let frame = Frame::new(&goal);
            assert_eq!((frame.size(), frame.home()), (Size::new(3, 2).unwrap(), Cell::new(0)));
            assert_eq!(frame.labels(&goal), [0, 1, 2, 3, 4, 5]);
        }
    }
}
