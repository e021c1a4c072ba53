//! Where each pattern's weight stands in the score table, and which patterns share a parameter.
//!
//! Patterns are made of displacements (from a tile to its home), so they mean the same on every size and
//! goal. Two patterns that a rotation or a reflection exchanges share their parameter.

use once_cell::race::OnceBox;

/// Rows down and columns to the right.
pub type Vector = (isize, isize);

/// The longest side that the line tables cover.
pub const MAX_SIDE: usize = 120;

/// A displacement cut off at two cells is one of 25 codes; one cut off at one cell, of 9 signs.
pub const NO_CODE: u8 = 25;
pub const NO_SIGN: u8 = 9;
pub const CODES: usize = 26;
pub const SIGNS: usize = 10;

/// The first four are the moves, in their order.
pub const NEIGHBOURS: [Vector; 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
/// The two moves at right angles to each.
pub const SIDEWAYS: [[usize; 2]; 4] = [[1, 2], [0, 3], [0, 3], [1, 2]];
/// The vertical and the horizontal move that make up each diagonal.
pub const QUADRANTS: [[usize; 2]; 4] = [[0, 1], [0, 2], [3, 1], [3, 2]];

/// How far from the blank's home cells are told apart.
pub const REACH: isize = 6;
const REGIONS: usize = (2 * REACH + 1).pow(2) as usize;
/// Displacements of up to this many cells have a parameter of their own.
pub const NEAR: isize = 5;

/// Codes of two tiles in neighbouring cells.
pub const PAIRS: usize = 0;
/// Codes of two tiles with neighbouring homes.
pub const HOME_PAIRS: usize = PAIRS + 8 * CODES * CODES;
/// The code of a tile next to the blank.
pub const BESIDE: usize = HOME_PAIRS + 4 * CODES * CODES;
/// Two tiles in one line, each at most one line from home: their order, and that of their homes.
pub const LINES: usize = BESIDE + 4 * CODES;
pub const LINE_BLOCK: usize = 8 * MAX_SIDE;
/// A code, and how near the edges its cell is; then the same for its home.
pub const EDGES: usize = LINES + 12 * LINE_BLOCK;
/// A sign, and where its cell lies from the blank's home; then the same for its home.
pub const REGION: usize = EDGES + 2 * 25 * CODES;
/// A displacement.
pub const DISPLACEMENTS: usize = REGION + 2 * REGIONS * SIGNS;
/// Sums over all displacements, of three powers of their length.
pub const POWERS: usize = DISPLACEMENTS + (2 * NEAR + 1).pow(2) as usize;
/// Signs of the three tiles that the blank may slide next. From here on, weights are the same on all sizes.
pub const CHOICES: usize = POWERS + 3;
/// Signs of three tiles that make a square with the blank.
pub const SQUARES: usize = CHOICES + 4 * SIGNS.pow(3);
/// Signs of a tile next to the blank, and of the three beyond it.
pub const BRANCHES: usize = SQUARES + 4 * SIGNS.pow(3);
pub const PATTERNS: usize = BRANCHES + 4 * SIGNS.pow(4);

/// Numbers a vector after cutting it off at `radius`.
pub fn encode((down, right): Vector, radius: isize) -> usize {
    let digit = |length: isize| length.clamp(-radius, radius) + radius;
    (digit(down) * (2 * radius + 1) + digit(right)) as usize
}

/// The number of a vector's image. The number after the last vector stands for "no tile".
fn turn_encoded(number: usize, radius: isize, symmetry: usize) -> usize {
    let (number, side) = (number as isize, 2 * radius + 1);
    let vector = (number / side - radius, number % side - radius);
    if number < side * side { encode(turn(vector, symmetry), radius) } else { number as usize }
}

fn turn((down, right): Vector, symmetry: usize) -> Vector {
    let flipped = |length: isize, bit: usize| if symmetry & bit == 0 { length } else { -length };
    let (down, right) = (flipped(down, 1), flipped(right, 2));
    if symmetry & 4 == 0 { (down, right) } else { (right, down) }
}

/// Where the weights for the partners of a tile begin. `across` is its displacement out of the line.
#[inline]
pub fn line_block(in_column: bool, across: isize, partner_is_after: bool) -> usize {
    let block = (usize::from(in_column) * 3 + (across + 1) as usize) * 2 + usize::from(partner_is_after);
    LINES + block * LINE_BLOCK + LINE_BLOCK / 2
}

/// The parameter of each pattern. Parameter 0 is always zero.
pub struct Features {
    pub parameter: Vec<u16>,
    /// The parameters below this one have a value for each class of sizes.
    pub by_class: usize,
    pub count: usize,
}

/// Made without a lock, which a child would wait on for ever if it were forked in the meantime.
pub fn features() -> &'static Features {
    static FEATURES: OnceBox<Features> = OnceBox::new();
    FEATURES.get_or_init(|| Box::new(tie_all()))
}

fn tie_all() -> Features {
    let mut features = Features { parameter: vec![0; PATTERNS], by_class: 0, count: 1 };
    let sum = |a: Vector, b: Vector| (a.0 + b.0, a.1 + b.1);
    let sideways = |step: usize| SIDEWAYS[step].map(|side| NEIGHBOURS[side]);
    let pairs = NEIGHBOURS.map(|neighbour| [(0, 0), neighbour]);
    features.tie_shapes(PAIRS, &pairs, 2, true);
    features.tie_shapes(HOME_PAIRS, &pairs[..4], 2, true);
    features.tie_shapes(BESIDE, &[0, 1, 2, 3].map(|step| [NEIGHBOURS[step]]), 2, false);
    features.tie_lines();
    for half in 0..2 {
        features.tie_placed(EDGES + half * 25 * CODES, 2, 2);
        features.tie_placed(REGION + half * REGIONS * SIGNS, REACH, 1);
    }
    for number in 0..POWERS - DISPLACEMENTS {
        features.tie((0..8).map(|symmetry| DISPLACEMENTS + turn_encoded(number, NEAR, symmetry)));
    }
    (POWERS..CHOICES).for_each(|pattern| features.tie([pattern]));
    features.by_class = features.count;

    let choices = [0, 1, 2, 3].map(|step| [NEIGHBOURS[step], sideways(step)[0], sideways(step)[1]]);
    features.tie_shapes(CHOICES, &choices, 1, false);
    let squares = QUADRANTS.map(|steps| steps.map(|step| NEIGHBOURS[step])).map(|[a, b]| [a, b, sum(a, b)]);
    features.tie_shapes(SQUARES, &squares, 1, false);
    let branches = choices.map(|[ahead, a, b]| [ahead, sum(ahead, ahead), sum(ahead, a), sum(ahead, b)]);
    features.tie_shapes(BRANCHES, &branches, 1, false);
    features
}

impl Features {
    /// Gives a new parameter to patterns that have none yet.
    fn tie(&mut self, patterns: impl IntoIterator<Item = usize>) {
        let mut patterns = patterns.into_iter().peekable();
        if patterns.peek().is_some_and(|&first| self.parameter[first] == 0) {
            patterns.for_each(|pattern| self.parameter[pattern] = self.count as u16);
            self.count += 1;
        }
    }

    /// A table for each shape, with a digit for each of its cells. Shapes that `float` are anywhere on the
    /// board and count only when full; the others lie round the blank.
    fn tie_shapes<const N: usize>(
        &mut self,
        start: usize,
        shapes: &[[Vector; N]],
        radius: isize,
        float: bool,
    ) {
        let base = (2 * radius as usize + 1).pow(2) + 1;
        let (size, place) = (base.pow(N as u32), |cell: usize| base.pow((N - 1 - cell) as u32));
        let anchored = |shape: [Vector; N]| {
            let origin = shape.into_iter().min().filter(|_| float).unwrap_or_default();
            shape.map(|cell| (cell.0 - origin.0, cell.1 - origin.1))
        };
        for (index, shape) in shapes.iter().enumerate() {
            // Each way to lay this shape on another: the symmetry, that one's table, and each digit's place.
            let mut ways = Vec::new();
            for (symmetry, other) in (0..8).flat_map(|symmetry| (0..shapes.len()).map(move |i| (symmetry, i)))
            {
                let (image, cells) =
                    (anchored(shape.map(|cell| turn(cell, symmetry))), anchored(shapes[other]));
                let places: Option<Vec<usize>> = image
                    .iter()
                    .map(|cell| cells.iter().position(|other| other == cell).map(place))
                    .collect();
                ways.extend(places.map(|places| (symmetry, start + other * size, places)));
            }
            for number in 0..size {
                if self.parameter[start + index * size + number] != 0 {
                    continue;
                }
                let digits: [usize; N] = std::array::from_fn(|cell| number / place(cell) % base);
                if !(float && digits.contains(&(base - 1))) {
                    self.tie(ways.iter().map(|(symmetry, table, places)| {
                        let turned = digits.map(|digit| turn_encoded(digit, radius, *symmetry));
                        table + turned.iter().zip(places).map(|(digit, place)| digit * place).sum::<usize>()
                    }));
                }
            }
        }
    }

    /// A table of a place and a displacement.
    fn tie_placed(&mut self, start: usize, place_radius: isize, radius: isize) {
        let base = (2 * radius as usize + 1).pow(2) + 1;
        for number in 0..(2 * place_radius as usize + 1).pow(2) * base {
            self.tie((0..8).map(|symmetry| {
                let place = turn_encoded(number / base, place_radius, symmetry);
                start + place * base + turn_encoded(number % base, radius, symmetry)
            }));
        }
    }

    /// `gap` leads along the line from the first tile's home to the second's; gaps beyond three are alike.
    fn tie_lines(&mut self) {
        for (first, second) in (-1..=1).flat_map(|first| (-1..=1).map(move |second| (first, second))) {
            // Two tiles cannot share a home: that entry stays zero, for a tile's meeting with itself.
            for class in (-3..=3).filter(|&class| class != 0 || first != second) {
                let mut patterns = Vec::new();
                for gap in (1 - MAX_SIDE as isize..MAX_SIDE as isize).filter(|&gap| gap.clamp(-3, 3) == class)
                {
                    for variant in 0..16 {
                        let [in_column, mirrored, reversed, exchanged] =
                            [1, 2, 4, 8].map(|bit| variant & bit != 0);
                        let (own, partner) = if exchanged { (second, first) } else { (first, second) };
                        let (own, partner) = if mirrored { (-own, -partner) } else { (own, partner) };
                        let after = reversed == exchanged;
                        let entry = 4 * if after { gap } else { -gap } + partner + 1;
                        patterns.push(line_block(in_column, own, after).wrapping_add_signed(entry));
                    }
                }
                self.tie(patterns);
            }
        }
    }
}
