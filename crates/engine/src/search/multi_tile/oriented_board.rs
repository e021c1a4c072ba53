//! A board as the search sees it, for one direction of the last slide.
//!
//! A solution ends with a slide along the goal's row or along its column. The board is turned so that
//! this line is a row in the upper half, and so a table only ever needs a row vertex as its target.
//! Exchanging left and right keeps that row, so each table is read twice: for the board and for its
//! mirror image. These readings are the *views*.

use std::sync::Arc;

use taquin_pdb::internal::Symmetry;
use taquin_pdb::multi_tile::{LineAutomaton, Lines, MAX_LINE, MultiTileTable, Section, Turn, string};
use taquin_state::{Board, Cell, Move};

use crate::tables::{OrientedTables, TABLES_PER_ORIENTATION};

/// The tables read at each vertex.
pub(super) const TABLES: usize = TABLES_PER_ORIENTATION;
/// View `2t` reads table `t` for the board, and view `2t + 1` for its mirror image.
pub(super) const VIEWS: usize = 2 * TABLES;

/// How to turn the goal so that the last slide is along a row in the upper half.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orientation {
    symmetry: Symmetry,
    pub lines: Lines,
    pub home_row: usize,
    home_col: usize,
}

impl Orientation {
    /// For a last slide along the goal's row, and along its column.
    pub fn both(goal: &Board) -> [Orientation; 2] {
        let size = goal.size();
        let (row, col) = size.row_col(goal.blank());
        [false, true].map(|transpose| {
            let symmetry =
                Symmetry { flip_rows: 2 * row >= size.rows(), flip_cols: 2 * col >= size.cols(), transpose };
            let turned = symmetry.size(size);
            let (home_row, home_col) = turned.row_col(symmetry.cell(size, goal.blank()));
            Orientation {
                symmetry,
                lines: Lines { rows: turned.rows(), cols: turned.cols() },
                home_row,
                home_col,
            }
        })
    }

    /// The turned board, with each tile named after its home in the turned goal.
    fn labels(&self, board: &Board, goal: &Board) -> Vec<usize> {
        let (homes, mut labels) = (goal.positions(), vec![0; board.tiles().len()]);
        let image = |cell: Cell| self.symmetry.cell(board.size(), cell).index();
        for (cell, tile) in board.size().iter().zip(board.tiles()) {
            labels[image(cell)] = image(homes[tile.index()]);
        }
        labels
    }
}

/// A step into a line, for the board and for its mirror image.
#[derive(Clone, Copy, Default)]
pub(super) struct Transition {
    pub turns: [Turn; 2],
    pub sections: [Section; VIEWS],
}

/// One of the two vertices that hold the board.
pub(super) struct Start {
    pub line: usize,
    pub strings: [u64; VIEWS],
    pub addresses: [u32; VIEWS],
    pub distances: [u8; VIEWS],
}

pub(super) struct OrientedBoard<'a> {
    pub orientation: Orientation,
    pub tables: &'a [Arc<MultiTileTable>; TABLES],
    pub automaton: &'a LineAutomaton,
    /// By line, and by the cell in it.
    pub steps: Box<[[Transition; MAX_LINE]; 16]>,
    /// A field of the mirror image as the board sees it: in a column the same, in a row reversed.
    pub mirrored_fields: [[u8; 256]; 2],
    /// The board's row vertex and its column vertex.
    starts: [Start; 2],
    labels: Vec<usize>,
}

impl<'a> OrientedBoard<'a> {
    /// `None` if a table is corrupt.
    pub fn new(
        orientation: Orientation,
        oriented: &'a OrientedTables,
        board: &Board,
        goal: &Board,
    ) -> Option<Self> {
        let OrientedTables { tables, automaton } = oriented;
        let lines = orientation.lines;
        let seen = |view: usize, line: usize| if view % 2 == 1 { lines.mirrored(line) } else { line };
        let sections: Vec<[Section; VIEWS]> = (0..lines.count())
            .map(|line| std::array::from_fn(|view| tables[view / 2].abstraction.section(seen(view, line))))
            .collect();
        let mut steps = Box::new([[Transition::default(); MAX_LINE]; 16]);
        for line in 0..lines.count() {
            for (step, next) in steps[line].iter_mut().zip(lines.crossing(line)) {
                let turns = [0, 1].map(|view| lines.turn(seen(view, line), seen(view, next)));
                *step = Transition { turns, sections: sections[next] };
            }
        }

        let labels = orientation.labels(board, goal);
        let home = orientation.home_row * lines.cols + orientation.home_col;
        let coloured: [u64; VIEWS] = std::array::from_fn(|view| {
            let image = |cell: usize| {
                cell - cell % lines.cols + lines.place(seen(view, lines.column(cell % lines.cols)))
            };
            let homes =
                (0..labels.len()).map(|cell| image(labels[image(cell)])).filter(|&cell| cell != image(home));
            string(
                homes
                    .map(|cell| tables[view / 2].abstraction.colours[cell - usize::from(cell > image(home))]),
            )
        });
        let start = |line: usize, strings: [u64; VIEWS]| {
            let mut start = Start { line, strings, addresses: [0; VIEWS], distances: [0; VIEWS] };
            for (view, string) in strings.into_iter().enumerate() {
                start.addresses[view] = sections[line][view].address(tables[view / 2].ranking.rank(string));
                start.distances[view] = tables[view / 2].distance(seen(view, line), string)?;
            }
            Some(start)
        };
        let blank = orientation.symmetry.cell(board.size(), board.blank()).index();
        let (row, col) = (blank / lines.cols, blank % lines.cols);
        let turned = std::array::from_fn(|view| steps[row][col].turns[view % 2].apply(coloured[view]));
        let starts = [start(row, coloured)?, start(lines.column(col), turned)?];
        let reversed = |field: usize| (field as u8).reverse_bits() >> (8 - lines.cols);
        let mirrored_fields = [std::array::from_fn(|field| field as u8), std::array::from_fn(reversed)];
        Some(OrientedBoard { orientation, tables, automaton, steps, mirrored_fields, starts, labels })
    }

    /// Where a solution of `length` moves begins: its slides alternate, and the last is along a row.
    pub fn start(&self, length: usize) -> &Start {
        &self.starts[1 - length % 2]
    }

    /// No solution that ends this way is shorter.
    pub fn lower_bound(&self) -> usize {
        let furthest = |start: &Start| start.distances.into_iter().fold(0, u8::max);
        1 + usize::from(furthest(&self.starts[0]).min(furthest(&self.starts[1])))
    }

    /// Whether the two are the same puzzle, as they are for a board that is its own mirror image.
    pub fn repeats(&self, other: &OrientedBoard) -> bool {
        let shape =
            |orientation: &Orientation| (orientation.lines, orientation.home_row, orientation.home_col);
        shape(&self.orientation) == shape(&other.orientation) && self.labels == other.labels
    }

    /// The moves, on the original board, of the path through these lines and then home.
    pub fn moves(&self, path: &[usize]) -> Vec<Move> {
        let Orientation { symmetry, lines, home_col, .. } = self.orientation;
        let mut blank = [self.starts[0].line, lines.place(self.starts[1].line)];
        let mut moves = Vec::new();
        for &line in path[1..].iter().chain(&[lines.column(home_col)]) {
            let (from, ways) = if lines.is_row(line) {
                (&mut blank[0], [Move::Up, Move::Down])
            } else {
                (&mut blank[1], [Move::Left, Move::Right])
            };
            let to = lines.place(line);
            let step = symmetry.inverse().step(ways[usize::from(to > *from)]);
            moves.extend(std::iter::repeat_n(step, to.abs_diff(*from)));
            *from = to;
        }
        moves
    }
}
