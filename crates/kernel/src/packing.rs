//! How a board is packed into 32-bit words for one view, and what a move does to them.
//!
//! The board is held as the view's tables see it, so the words say all about the view, and the lanes of
//! one vector may be in different views.
//!
//! | Words | Contents |
//! |---|---|
//! | planes | A bit for each cell. The label planes spell the tile's place among those of its part, and the part planes spell its part. The blank is all zeros |
//! | one for each part | The rank of its tiles' order, above it the number of its table, and in the top bit the parity of its distance |
//! | status | From the top: the slack, the orientation, the blank's cell, and for each part the entry that it will find after a move if its distance falls |

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use taquin_pdb::internal::FACTORIAL;
use taquin_state::{Move, Size};

use crate::catalogue::{Catalogue, ORIENTATIONS};
use crate::columns::{Cursor, Selection};
use crate::simd::{Backend, Vector};

const BLANK_SHIFT: u32 = 16;
const ORIENTATION_SHIFT: u32 = 21;
pub(crate) const SLACK_SHIFT: u32 = 23;
const PARITY_SHIFT: u32 = 31;

/// The greatest slack that a status holds.
pub const MAX_SLACK: usize = (1 << (31 - SLACK_SHIFT)) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packing {
    /// 2 on a board of at most 16 cells, or else 1.
    planes_per_word: usize,
    label_planes: usize,
    parts: usize,
    rank_bits: u32,
}

/// The packing for which the kernel is compiled.
pub(crate) trait Compiled: 'static {
    /// `None` if it is known only at run time, which makes the kernel slower.
    const PACKING: Option<Packing>;
}

/// Up to `PARTS` parts of up to eight tiles.
pub(crate) struct Fixed<const PLANES_PER_WORD: usize, const PARTS: usize>;
pub(crate) struct Any;

impl<const PLANES_PER_WORD: usize, const PARTS: usize> Compiled for Fixed<PLANES_PER_WORD, PARTS> {
    const PACKING: Option<Packing> =
        Some(Packing { planes_per_word: PLANES_PER_WORD, label_planes: 3, parts: PARTS, rank_bits: 16 });
}

impl Compiled for Any {
    const PACKING: Option<Packing> = None;
}

/// What a move does on a board of some size, as any view's tables see it.
pub(crate) struct Geometry {
    all_cells: u32,
    /// For each direction, how far the blank goes in reading order.
    strides: [u32; 4],
    /// For each direction, a byte for each cell that the tile passes in reading order: 1 if it goes
    /// forwards, and -1 if backwards.
    signs: [u32; 4],
}

impl Geometry {
    /// The size has at most five columns.
    pub fn new(size: Size) -> Self {
        let stride = |step: Move| (step.offset().0 * size.cols() as isize + step.offset().1) as u32;
        let signs = |step: Move| {
            let sign = |passed| if passed + 1 < size.cols() { -step.offset().0 as u8 } else { 0 };
            u32::from_le_bytes(std::array::from_fn(sign))
        };
        Geometry {
            all_cells: (1 << size.cells()) - 1,
            strides: Move::ALL.map(stride),
            signs: Move::ALL.map(signs),
        }
    }
}

/// The part that a move changed: what must be looked up.
#[derive(Clone, Copy)]
pub(crate) struct Moved<B> {
    pub part: Vector<B>,
    pub cells: Vector<B>,
    pub blank: Vector<B>,
    /// Its new word.
    pub word: Vector<B>,
    /// The entry if the distance fell.
    pub expected: Vector<B>,
}

impl Packing {
    /// For 24 parts: nine planes, the parts, the expected entries and the status.
    pub const MAX_WORDS: usize = 35;

    /// `None` if a part's word cannot hold both its rank and its table.
    pub fn new(catalogue: &Catalogue) -> Option<Self> {
        let tiles = catalogue.parts.iter().map(|part| part.labels.len()).max()?;
        let packing = Packing {
            planes_per_word: if catalogue.size.cells() <= 16 { 2 } else { 1 },
            label_planes: if tiles <= 8 { 3 } else { 4 },
            parts: catalogue.views.iter().map(|parts| parts.count_ones() as usize).max()?.max(2),
            rank_bits: FACTORIAL[tiles].next_power_of_two().ilog2().max(16),
        };
        (catalogue.patterns.len() <= 1 << (PARITY_SHIFT - packing.rank_bits)).then_some(packing)
    }

    /// Whether the board has at most 16 cells.
    #[inline(always)]
    pub fn is_small(self) -> bool {
        self.planes_per_word == 2
    }

    #[inline(always)]
    fn planes(self) -> usize {
        self.label_planes + self.parts.next_power_of_two().ilog2() as usize
    }

    #[inline(always)]
    fn part_word(self, part: usize) -> usize {
        self.planes().div_ceil(self.planes_per_word) + part
    }

    /// The word of the expected entries: the status, unless they are too many for it.
    #[inline(always)]
    fn expected_word(self) -> usize {
        self.part_word(self.parts)
    }

    #[inline(always)]
    pub fn status_word(self) -> usize {
        self.expected_word() + usize::from(self.parts > BLANK_SHIFT as usize)
    }

    #[inline(always)]
    pub fn words(self) -> usize {
        self.status_word() + 1
    }

    /// A board's words in one view. `cell_of` has each label's cell, and `distances` each part's.
    pub fn pack(
        self,
        catalogue: &Catalogue,
        view: usize,
        cell_of: &[u8],
        distances: &[u16],
        slack: usize,
    ) -> Vec<u32> {
        assert!(slack <= MAX_SLACK);
        let mut words = vec![0; self.words()];
        for (number, index) in catalogue.parts_of(view).enumerate() {
            let part = &catalogue.parts[index];
            let seen = |label: usize| usize::from(part.cells[usize::from(cell_of[label])]);
            for (place, &label) in part.labels.iter().enumerate() {
                let code = (number << self.label_planes | place) as u32;
                for plane in 0..self.planes() {
                    let bit = seen(label.into()) + 16 * (plane % self.planes_per_word);
                    words[plane / self.planes_per_word] |= (code >> plane & 1) << bit;
                }
            }
            let distance = u32::from(distances[index]);
            let rank = catalogue.placement(index, cell_of).rank() as u32;
            words[self.part_word(number)] =
                distance << PARITY_SHIFT | (part.table as u32) << self.rank_bits | rank;
            words[self.expected_word()] |= (distance.wrapping_sub(1) >> 1 & 1) << number;
            // An orientation changes every direction by the same exclusive or.
            let turn = ORIENTATIONS[part.orientation].step(Move::ALL[0]) as u32;
            words[self.status_word()] |= (slack as u32) << SLACK_SHIFT
                | turn << ORIENTATION_SHIFT
                | (seen(catalogue.home.index()) as u32) << BLANK_SHIFT;
        }
        words
    }

    /// Makes a move in one view, whose direction is in the lowest two bits. The child's words are written
    /// as if the distance fell. If the new word of the part that moves is `known`, the work on its rank is spared.
    ///
    /// # Safety
    /// Both cursors are at a view's first word.
    #[inline(always)]
    pub unsafe fn slide<B: Backend>(
        self,
        geometry: &Geometry,
        parents: Selection<B>,
        direction: Vector<B>,
        known: Option<Vector<B>>,
        children: Option<Cursor>,
    ) -> Moved<B> {
        let status = parents.load(self.status_word());
        let direction = direction ^ status >> ORIENTATION_SHIFT;
        let stride = direction.look_up_4(&geometry.strides);
        let to = status >> BLANK_SHIFT & 31;
        let from = (to + stride) & 31;
        let from_bit = from.power_of_two();
        let both_bits = from_bit | to.power_of_two();
        let first_passed = (from.min(to) + 1) & 31;

        let zero = status.splat(0);
        // The labels of the tile and of those that it passes, in bytes.
        let (mut tile, mut passed) = (zero, zero);
        let mut part = zero;
        // The tile's part before the move.
        let mut cells = !to.power_of_two() & geometry.all_cells;
        for word in 0..self.part_word(0) {
            let before = parents.load(word);
            let shifted = before >> first_passed;
            let mut planes = before;
            for plane in word * self.planes_per_word..((word + 1) * self.planes_per_word).min(self.planes()) {
                let offset = 16 * (plane % self.planes_per_word) as u32;
                let is_set = before.has(from_bit << offset);
                planes = planes ^ is_set & both_bits << offset;
                if plane < self.label_planes {
                    tile = tile | is_set & 0x0101_0101 << plane;
                    passed = passed | spread(shifted >> offset, plane);
                } else {
                    part = part | is_set & 1 << (plane - self.label_planes);
                    cells = cells & !(before >> offset ^ is_set);
                }
            }
            write(children, word, planes);
        }
        passed = passed | spread(!cells >> first_passed, 7);
        let digits = if self.label_planes == 3 { 2 } else { 4 };
        let change = tile.rank_change(passed, direction.look_up_4(&geometry.signs), digits);

        let mut moved = zero;
        for number in 0..self.parts {
            let is_moved = part.equals(number as u32);
            let before = parents.load(self.part_word(number));
            let after = known.unwrap_or(before + (change + (1 << PARITY_SHIFT)));
            write(children, self.part_word(number), is_moved.select(after, before));
            moved = if number == 0 { after } else { is_moved.select(after, moved) };
        }

        // After a fall from an odd distance, the next fall changes bit 1.
        let flip = (!moved >> PARITY_SHIFT) << part;
        let status = status + (stride << BLANK_SHIFT);
        let expected = if self.expected_word() == self.status_word() {
            status
        } else {
            write(children, self.status_word(), status);
            parents.load(self.expected_word())
        };
        write(children, self.expected_word(), expected ^ flip);
        Moved { part, cells: cells ^ both_bits, blank: from, word: moved, expected: expected >> part & 1 }
    }

    /// The rank and the table in a part's word.
    #[inline(always)]
    pub fn rank_and_table<B: Backend>(self, word: Vector<B>) -> (Vector<B>, Vector<B>) {
        (word & ((1 << self.rank_bits) - 1), (word & !(1 << PARITY_SHIFT)) >> self.rank_bits)
    }

    /// Corrects the words of the children whose distance rose, where `rose` is 1. Returns their status.
    ///
    /// # Safety
    /// The cursor is at a view's first word.
    #[inline(always)]
    pub unsafe fn correct<B: Backend>(self, children: Cursor, part: Vector<B>, rose: Vector<B>) -> Vector<B> {
        children.store(self.expected_word(), children.load(self.expected_word()) ^ rose << part);
        let status = children.load(self.status_word()) - (rose << SLACK_SHIFT);
        children.store(self.status_word(), status);
        status
    }
}

#[inline(always)]
unsafe fn write<B: Backend>(children: Option<Cursor>, word: usize, vector: Vector<B>) {
    if let Some(children) = children {
        children.store(word, vector);
    }
}

/// The lowest four bits, each as bit `place` of a byte.
#[inline(always)]
fn spread<B: Backend>(bits: Vector<B>, place: usize) -> Vector<B> {
    ((bits & 15) * (0x0020_4081 << place)) & 0x0101_0101 << place
}
