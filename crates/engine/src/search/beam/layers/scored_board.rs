//! A board kept as displacements, and the patterns that make up its score.
//!
//! The score is a sum of table entries: some for each tile, some for each pair of tiles that meet, and
//! some for the blank's surroundings. A move changes only those of the tile that slides and of the blank.
//! Rows of the array are twice as long as the longest side, with spare ones above and below. So no pattern
//! leaves it, the difference of two cells names one displacement, and all offsets are constants.

use taquin_state::{Board, Move, Size};

use super::features::{
    BESIDE, BRANCHES, CHOICES, CODES, HOME_PAIRS, MAX_SIDE, NEIGHBOURS, NO_CODE, NO_SIGN, PAIRS, PATTERNS,
    QUADRANTS, SIDEWAYS, SIGNS, SQUARES, Vector, encode, line_block,
};

const STRIDE: usize = 2 * MAX_SIDE + 1;
const SPARE_ROWS: usize = 3;
/// The cells within two steps of the middle one. Taking a window costs one bounds check for all of them.
type Window<T> = [T; 2 * MIDDLE + 1];
const MIDDLE: usize = 2 * STRIDE;

#[inline(always)]
fn window<T>(cells: &[T], middle: usize) -> &Window<T> {
    cells[middle - MIDDLE..].first_chunk().expect("spare rows surround the board")
}

#[inline(always)]
pub const fn offset((down, right): Vector) -> isize {
    down * STRIDE as isize + right
}

pub const fn cell((row, col): Vector) -> usize {
    offset((row + SPARE_ROWS as isize, col)) as usize
}

#[inline(always)]
const fn beside(cell: usize, neighbour: usize) -> usize {
    const OFFSETS: [isize; 8] = {
        let [a, b, c, d, e, f, g, h] = NEIGHBOURS;
        [offset(a), offset(b), offset(c), offset(d), offset(e), offset(f), offset(g), offset(h)]
    };
    cell.wrapping_add_signed(OFFSETS[neighbour])
}

/// The entry for a code in a cell, or for a code with that cell as its home.
#[inline(always)]
pub fn place_entry(cell: usize, is_home: bool, code: usize) -> usize {
    PATTERNS + (2 * cell + usize::from(is_home)) * CODES + code
}

/// A tile's displacement, in each form that a pattern reads.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Piece {
    /// From its cell to its home.
    offset: i16,
    /// In its row and in its column: four times the way along it, plus 0 to 2 for the way across, or 3 if far.
    keys: [i16; 2],
    code: u8,
    sign: u8,
}

const EMPTY: Piece = Piece { offset: 0, keys: [3; 2], code: NO_CODE, sign: NO_SIGN };

impl Piece {
    fn new(displacement @ (down, right): Vector) -> Piece {
        let key =
            |along: isize, across: isize| (4 * along + if across.abs() > 1 { 3 } else { across + 1 }) as i16;
        let [code, sign] = [2, 1].map(|radius| encode(displacement, radius) as u8);
        Piece { offset: offset(displacement) as i16, keys: [key(right, down), key(down, right)], code, sign }
    }

    #[inline(always)]
    fn home(self, cell: usize) -> usize {
        cell.wrapping_add_signed(self.offset.into())
    }
}

/// What the score table depends on, besides the phase.
#[derive(Clone, Copy)]
pub struct ScoreIndex {
    pub size: Size,
    pub blank_home: Vector,
    /// The length of the array of cells.
    length: usize,
    /// The entry of a tile at home, amid those of the other displacements.
    at_home: usize,
}

impl ScoreIndex {
    pub fn new(goal: &Board) -> Self {
        let (row, col) = goal.size().row_col(goal.blank());
        Self::sized(goal.size(), (row as isize, col as isize))
    }

    pub fn sized(size: Size, blank_home: Vector) -> Self {
        let length = (size.rows() + 2 * SPARE_ROWS) * STRIDE;
        let at_home = place_entry(length, false, 0) + length;
        ScoreIndex { size, blank_home, length, at_home }
    }

    pub fn points(&self) -> impl Iterator<Item = Vector> + use<> {
        let (rows, cols) = (self.size.rows() as isize, self.size.cols() as isize);
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn displacements(&self) -> impl Iterator<Item = Vector> + use<> {
        let (rows, cols) = (self.size.rows() as isize, self.size.cols() as isize);
        (1 - rows..rows).flat_map(move |down| (1 - cols..cols).map(move |right| (down, right)))
    }

    #[inline(always)]
    pub fn displacement_entry(&self, offset: isize) -> usize {
        self.at_home.wrapping_add_signed(offset)
    }

    pub fn entries(&self) -> usize {
        self.at_home + self.length
    }

    /// The memory of a position.
    pub fn position_bytes(&self) -> usize {
        self.length * (3 * size_of::<Piece>() + 1)
    }
}

/// What one move does.
pub struct Effect {
    /// The change of the tiles' share of the score.
    pub tiles: i16,
    /// The blank's share afterwards.
    pub blank: i16,
}

#[derive(Clone)]
pub struct ScoredBoard {
    score_index: ScoreIndex,
    cells: Box<[Piece]>,
    /// The code of the tile with each home.
    homes: Box<[u8]>,
    /// The piece for each offset.
    pieces: Box<[Piece]>,
    blank: usize,
}

impl ScoredBoard {
    pub fn new(board: &Board, goal: &Board) -> Self {
        let score_index @ ScoreIndex { length, .. } = ScoreIndex::new(goal);
        let all: Vec<usize> = score_index.points().map(cell).collect();
        let (mut cells, mut homes) = (vec![EMPTY; length], vec![NO_CODE; length]);
        let mut pieces = vec![EMPTY; 2 * length];
        for displacement in score_index.displacements() {
            pieces[length.wrapping_add_signed(offset(displacement))] = Piece::new(displacement);
        }
        let goals = goal.positions();
        for (&cell, tile) in all.iter().zip(board.tiles()).filter(|(_, tile)| !tile.is_blank()) {
            let home = all[goals[tile.index()].index()];
            cells[cell] = pieces[length + home - cell];
            homes[home] = cells[cell].code;
        }
        let blank = all[board.blank().index()];
        ScoredBoard { score_index, cells: cells.into(), homes: homes.into(), pieces: pieces.into(), blank }
    }

    pub fn manhattan(&self) -> u32 {
        let keys = self.score_index.points().flat_map(|point| self.cells[cell(point)].keys);
        keys.map(|key| u32::from((key >> 2).unsigned_abs())).sum()
    }

    /// The piece that `step` would slide, as it would be afterwards.
    #[inline(always)]
    fn slid(&self, step: Move) -> Piece {
        let piece = self.cells[beside(self.blank, step as usize)];
        self.pieces[piece.home(beside(self.score_index.length, step as usize))]
    }

    /// The moves that are legal, and those that take a tile nearer home; a bit for each.
    #[inline(always)]
    pub fn choices(&self) -> (u32, u32) {
        let (around, mut legal, mut forward) = (window(&self.cells, self.blank), 0, 0);
        for step in 0..4 {
            let (piece, (down, right)) = (around[beside(MIDDLE, step)], NEIGHBOURS[step]);
            legal |= u32::from(piece.code != NO_CODE) << step;
            forward |=
                u32::from(isize::from(piece.keys[usize::from(down != 0)] >> 2) * (down + right) < 0) << step;
        }
        (legal, forward)
    }

    /// The home of the tile that `step` would slide, its cell, and the cell it would reach.
    #[inline(always)]
    pub fn mover(&self, step: Move) -> [usize; 3] {
        let from = beside(self.blank, step as usize);
        [self.cells[from].home(from), from, self.blank]
    }

    #[inline(always)]
    pub fn slide(&mut self, step: Move) {
        let (piece, [home, from, to]) = (self.slid(step), self.mover(step));
        (self.cells[to], self.cells[from], self.homes[home], self.blank) = (piece, EMPTY, piece.code, from);
    }

    /// Scores a legal move without playing it. Entries wrap round; their differences are small.
    #[inline(never)]
    pub fn effect<const STEP: usize>(&mut self, table: &[i16]) -> Effect {
        // True of every table; knowing it, the compiler drops most bounds checks below.
        assert!(table.len() > 1 << 17);
        let (step, from) = (Move::ALL[STEP], beside(self.blank, STEP));
        let (before, after) = (self.cells[from], self.slid(step));
        let (mut lost, mut gained, mut blank) = (0i16, 0i16, 0i16);
        let mut lose = |entry: usize| lost = lost.wrapping_add(table[entry]);
        let mut gain = |entry: usize| gained = gained.wrapping_add(table[entry]);
        // The order within the line that the tile slides along stays as it is.
        let in_column = !step.is_vertical();
        self.tile_entries(from, before, &mut lose);
        self.line_entries(from, before, in_column, &mut lose);
        self.cells[from] = EMPTY;
        self.tile_entries(self.blank, after, &mut gain);
        self.line_entries(self.blank, after, in_column, &mut gain);
        self.blank_entries(from, step, &mut |entry| blank = blank.wrapping_add(table[entry]));
        self.cells[from] = before;
        Effect { tiles: gained.wrapping_sub(lost), blank }
    }

    /// The entries of this board's score that involve the blank, which came by `last`, or a tile in `cells`.
    #[allow(dead_code, reason = "for the tests, and the program that fits the weights")]
    pub fn entries(&mut self, last: Move, cells: &[usize], visit: &mut impl FnMut(usize)) {
        let back = beside(self.blank, last.opposite() as usize);
        let piece = std::mem::replace(&mut self.cells[back], EMPTY);
        self.blank_entries(self.blank, last, visit);
        self.cells[back] = piece;
        // Lifting the tiles off one by one meets each pair once.
        let cells = cells.iter().copied().filter(|&cell| cell != self.blank);
        let tiles: Vec<(usize, Piece)> = cells.map(|cell| (cell, self.cells[cell])).collect();
        for &(cell, piece) in &tiles {
            (self.cells[cell], self.homes[piece.home(cell)]) = (EMPTY, NO_CODE);
            self.tile_entries(cell, piece, visit);
            self.line_entries(cell, piece, false, visit);
            self.line_entries(cell, piece, true, visit);
        }
        for (cell, piece) in tiles {
            (self.cells[cell], self.homes[piece.home(cell)]) = (piece, piece.code);
        }
    }

    #[inline(always)]
    fn tile_entries(&self, cell: usize, piece: Piece, visit: &mut impl FnMut(usize)) {
        let (code, home) = (usize::from(piece.code), piece.home(cell));
        visit(self.score_index.displacement_entry(piece.offset.into()));
        visit(place_entry(cell, false, code));
        visit(place_entry(home, true, code));
        let (cells, homes) = (window(&self.cells, cell), window(&self.homes, home));
        for neighbour in 0..8 {
            let other = cells[beside(MIDDLE, neighbour)].code;
            visit(PAIRS + (neighbour * CODES + code) * CODES + usize::from(other));
        }
        for neighbour in 0..4 {
            let other = homes[beside(MIDDLE, neighbour)];
            visit(HOME_PAIRS + (neighbour * CODES + code) * CODES + usize::from(other));
        }
    }

    #[inline(always)]
    fn line_entries(&self, cell: usize, piece: Piece, in_column: bool, visit: &mut impl FnMut(usize)) {
        let key = isize::from(piece.keys[usize::from(in_column)]);
        if key & 3 == 3 {
            return;
        }
        let (row, col, size) = (cell / STRIDE, cell % STRIDE, self.score_index.size);
        let own = if in_column { row - SPARE_ROWS } else { col };
        let block =
            |after| line_block(in_column, (key & 3) - 1, after).wrapping_add_signed(-(key & !3)) - 4 * own;
        let (before, after) = (block(false), block(true));
        let mut meet = |index: usize, other: i16| {
            let block = if index > own { after } else { before };
            visit(usize::from(((block + 4 * index) as u16).wrapping_add_signed(other)));
        };
        if in_column {
            let rows = &self.cells.as_chunks::<STRIDE>().0[SPARE_ROWS..][..size.rows()];
            rows.iter().enumerate().for_each(|(index, row)| meet(index, row[col].keys[1]));
        } else {
            let row = &self.cells[cell - col..][..size.cols()];
            row.iter().enumerate().for_each(|(index, piece)| meet(index, piece.keys[0]));
        }
    }

    /// The cell that the blank came from must be empty, because the search never steps back.
    #[inline(always)]
    fn blank_entries(&self, blank: usize, last: Move, visit: &mut impl FnMut(usize)) {
        let cells = window(&self.cells, blank);
        let sign = |cell: usize, neighbour: usize| usize::from(cells[beside(cell, neighbour)].sign & 15);
        let number = |table, a, b, c| ((table * SIGNS + a) * SIGNS + b) * SIGNS + c;
        let (ahead, [left, right]) = (last as usize, SIDEWAYS[last as usize]);
        visit(place_entry(blank, false, NO_CODE.into()));
        visit(CHOICES + number(ahead, sign(MIDDLE, ahead), sign(MIDDLE, left), sign(MIDDLE, right)));
        for (quadrant, &[a, b]) in QUADRANTS.iter().enumerate() {
            visit(SQUARES + number(quadrant, sign(MIDDLE, a), sign(MIDDLE, b), sign(MIDDLE, 4 + quadrant)));
        }
        for step in [ahead, left, right] {
            let (next, [a, b]) = (beside(MIDDLE, step), SIDEWAYS[step]);
            visit(BESIDE + step * CODES + usize::from(cells[next].code));
            visit(
                BRANCHES
                    + number(
                        step * SIGNS + sign(MIDDLE, step),
                        sign(next, step),
                        sign(next, a),
                        sign(next, b),
                    ),
            );
        }
    }
}
