//! The constructive solver: it finishes one outer line of the unsolved rectangle at a time.
//!
//! Outside the rectangle every tile is at home, and the blank's home is inside. A line is taken only
//! while the rectangle is three or more deep, so the blank can always walk round the tile it carries.
//! The last 2x2 cells are a cycle, and parity puts the goal on it. Each move costs constant time.

mod arrangement;

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;
use taquin_state::{Board, Move};

pub(crate) use self::arrangement::{Arrangement, push_reduced, reduced};
use crate::area::{Area, Point};
use crate::colouring::Colouring;
use crate::goal_frame::GoalFrame;
use crate::members;
use crate::stage::{Cells, Target};

/// A solution of any solvable board. It may pass through the goal, if many boards meet that.
pub(crate) fn solve(goal: &GoalFrame, board: &Board) -> Vec<Move> {
    let Some(colouring) = &goal.colouring else {
        return Builder::new(Arrangement::new(board, &goal.board)).finish();
    };
    let colouring = colouring.without_implied_colour();
    Builder::new(Arrangement::new(board, &members::nearby(&colouring, board))).counting(&colouring).finish()
}

/// A solution under construction.
#[derive(Clone)]
pub(crate) struct Builder {
    pub arrangement: Arrangement,
    pub unsolved: Area,
    pub moves: Vec<Move>,
    locked: Vec<bool>,
    /// Where only some cells count, which. Lines of those are then finished first.
    counted: Vec<bool>,
}

/// An outer line of the unsolved rectangle.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    start: Point,
    along: Move,
    inward: Move,
    pub length: i16,
}

impl Line {
    pub fn cell(self, index: i16) -> Point {
        self.start.ahead(self.along, index)
    }

    /// How far along the line a point of the rectangle lies, and how far inward.
    pub fn locate(self, point: Point) -> (i16, i16) {
        let (rows, cols) = ((point.row - self.start.row).abs(), (point.col - self.start.col).abs());
        if self.inward.is_vertical() { (cols, rows) } else { (rows, cols) }
    }
}

impl Builder {
    /// `arrangement` must be solvable.
    pub fn new(arrangement: Arrangement) -> Self {
        let area = arrangement.area();
        Builder {
            arrangement,
            unsolved: area,
            moves: Vec::new(),
            locked: vec![false; area.cells()],
            counted: Vec::new(),
        }
    }

    /// For a member of a goal that many boards meet: only the cells that the goal asks a tile for count.
    pub fn counting(self, goal: &Colouring) -> Self {
        let asks_for_tile =
            |wanted: &Option<u16>| wanted.is_some_and(|colour| goal.group_of(colour).is_some());
        Builder { counted: goal.wanted.iter().map(asks_for_tile).collect(), ..self }
    }

    /// Finishes the cells that count, and takes the blank home.
    pub fn finish(mut self) -> Vec<Move> {
        self.finish_all();
        self.moves
    }

    fn finish_all(&mut self) {
        while self.peel() {}
        if self.has_cells_left() {
            let tiles: Vec<Point> = self.unsolved.points().collect();
            self.arrange(self.unsolved, &tiles);
        }
        self.walk_to(self.arrangement.blank_home());
    }

    /// A way through a stage, from a board on which those before it are finished.
    pub fn through(target: Target, arrangement: Arrangement) -> Vec<Move> {
        let mut builder = Builder::new(arrangement);
        builder.finish_stage(target);
        builder.moves
    }

    /// Finishes a stage, once those before it are.
    pub fn finish_stage(&mut self, target: Target) {
        self.unsolved = target.area;
        let [down, right] = target.inward();
        let row =
            Line { start: target.corner, along: right, inward: down, length: target.area.cols() as i16 };
        let column = |from| {
            let length = target.area.rows() as i16 - from;
            Line { start: target.point(from, 0), along: down, inward: right, length }
        };
        match target.cells {
            Cells::Tiles { end, .. } if end < row.length => self.fill(row, end),
            Cells::Row | Cells::Tiles { .. } => self.peel_line(row),
            Cells::Column => self.peel_line(column(0)),
            Cells::Fringe => {
                self.peel_line(row);
                self.peel_line(column(1));
            }
            Cells::All => self.finish_all(),
        }
    }

    #[inline]
    pub fn counts(&self, point: Point) -> bool {
        self.counted.get(self.arrangement.area().index(point)) != Some(&false)
    }

    /// Whether a cell of the unsolved rectangle counts.
    pub fn has_cells_left(&self) -> bool {
        self.unsolved.points().any(|point| self.counts(point))
    }

    /// Finishes one line, unless only 2x2 cells are left, or none that count.
    pub fn peel(&mut self) -> bool {
        let has_line = self.unsolved.cells() > 4 && self.has_cells_left();
        if has_line {
            self.peel_line(self.next_line(usize::MAX));
        }
        has_line
    }

    /// The tiles at the start of the line that are at home.
    pub fn placed(&self, line: Line) -> i16 {
        let is_home = |home| self.arrangement.tile(home) == home;
        (0..line.length).find(|&index| !is_home(line.cell(index))).unwrap_or(line.length)
    }

    /// Places the first tiles of the line, which are not among its last two.
    pub fn fill(&mut self, line: Line, count: i16) {
        for home in (0..count).map(|index| line.cell(index)) {
            self.carry(home, home, Area::spanning(home, home));
            self.lock(home, true);
        }
    }

    pub fn peel_line(&mut self, line: Line) {
        self.fill(line, line.length - 2);
        self.finish_line(line);
        match line.inward {
            Move::Down | Move::Right => self.unsolved.first = self.unsolved.first.step(line.inward),
            Move::Up | Move::Left => self.unsolved.last = self.unsolved.last.step(line.inward),
        }
    }

    pub fn play(&mut self, step: Move) {
        self.arrangement.slide(step);
        push_reduced(&mut self.moves, step);
    }

    /// Before the first, any will do.
    pub fn last_move(&self) -> Move {
        self.moves.last().copied().unwrap_or(Move::Up)
    }

    /// Takes the blank to a point by a shortest way, whatever that does to the tiles.
    pub fn walk_to(&mut self, target: Point) {
        while let Some(step) = towards(self.arrangement.blank(), target).max_by_key(|&step| self.gain(step)) {
            self.play(step);
        }
    }

    /// A short side, unless more of a long side counts. While both sides exceed `square` it is a row, which starts
    /// where the last one ended.
    pub fn next_line(&self, square: usize) -> Line {
        let (rows, cols) = (self.unsolved.rows(), self.unsolved.cols());
        if rows.min(cols) > square && self.counted.is_empty() {
            return self.side(true, square / 2);
        }
        let (short, long) = (self.side(rows >= cols, square / 2), self.side(rows < cols, square / 2));
        let counted = |line: Line| (0..line.length).filter(|&index| self.counts(line.cell(index))).count();
        let may_be_long = !self.counted.is_empty() && rows.min(cols) >= 3;
        if may_be_long && counted(long) * rows.min(cols) > counted(short) * rows.max(cols) {
            long
        } else {
            short
        }
    }

    /// The outer row or column that is farther from the blank's home, or nearer the blank if both are farther than
    /// `far`. It starts at the end nearer the blank.
    fn side(&self, is_row: bool, far: usize) -> Line {
        let Area { first, last } = self.unsolved;
        let gaps = |point: Point| match is_row {
            true => (point.row - first.row, last.row - point.row),
            false => (point.col - first.col, last.col - point.col),
        };
        let (home, blank) = (gaps(self.arrangement.blank_home()), gaps(self.arrangement.blank()));
        let is_first = if home.0.min(home.1) as usize > far { blank.0 < blank.1 } else { home.0 > home.1 };
        let (start, inward) = match (is_row, is_first) {
            (true, true) => (first, Move::Down),
            (true, false) => (Point { row: last.row, ..first }, Move::Up),
            (false, true) => (first, Move::Right),
            (false, false) => (Point { col: last.col, ..first }, Move::Left),
        };
        let (along, length) =
            if is_row { (Move::Right, self.unsolved.cols()) } else { (Move::Down, self.unsolved.rows()) };
        let line = Line { start, along, inward, length: length as i16 };
        let end = line.cell(line.length - 1);
        if self.arrangement.blank().distance(end) < self.arrangement.blank().distance(start) {
            Line { start: end, along: along.opposite(), ..line }
        } else {
            line
        }
    }

    /// The last two tiles of a line go in together, by a search of the 3x2 cells at its end.
    fn finish_line(&mut self, line: Line) {
        let pair @ [inner, corner] = [line.cell(line.length - 2), line.cell(line.length - 1)];
        if pair.iter().all(|&tile| self.arrangement.place(tile) == tile) {
            return;
        }
        let window = Area::spanning(inner, corner.ahead(line.inward, 2));
        if !pair.iter().all(|&tile| window.contains(self.arrangement.place(tile))) {
            self.carry(inner, corner, Area::spanning(corner, corner));
            self.lock(corner, true);
            self.carry(corner, corner.step(line.inward), window);
            self.lock(corner, false);
        }
        // If the two tiles wall off the window, the blank must push through them: search more cells.
        let mut window = window;
        let doorstep = inner.ahead(line.inward, 2);
        while self.arrangement.blank().distance(doorstep) > 3 && !window.contains(self.arrangement.blank()) {
            self.approach(doorstep, doorstep);
        }
        for point in [self.arrangement.blank(), self.arrangement.place(inner), self.arrangement.place(corner)]
        {
            window = window.with(point);
        }
        self.arrange(window, &pair);
    }

    /// Takes up to four tiles home in the fewest moves that keep the blank in `window`.
    fn arrange(&mut self, window: Area, tiles: &[Point]) {
        let mut start = (self.arrangement.blank(), [Point { row: -1, col: -1 }; 4]);
        for (place, &tile) in start.1.iter_mut().zip(tiles) {
            *place = self.arrangement.place(tile);
        }
        let slide = |(blank, places): (Point, [Point; 4]), step| {
            let next = blank.step(step);
            let swapped = |place| {
                if place == next {
                    blank
                } else if place == blank {
                    next
                } else {
                    place
                }
            };
            (window.contains(next) && self.is_open(next)).then(|| (next, places.map(swapped)))
        };
        for step in shortest_path(start, slide, |(_, places)| places.starts_with(tiles)) {
            self.play(step);
        }
    }

    /// Moves a tile towards `target` until it is within `enough`.
    fn carry(&mut self, tile: Point, target: Point, enough: Area) {
        loop {
            let place = self.arrangement.place(tile);
            if enough.contains(place) {
                return;
            }
            // Turning costs three moves and going straight five; on a tie, keep both ways open for later.
            let gap =
                |step: Move| if step.is_vertical() { place.row - target.row } else { place.col - target.col };
            let step = towards(place, target)
                .filter(|&step| self.is_open(place.step(step)))
                .min_by_key(|&step| {
                    (detour(self.arrangement.blank(), place.step(step), place), -gap(step).abs())
                })
                .expect("locked cells lie behind the target, so one way towards it is open");
            while self.arrangement.blank() != place.step(step) {
                self.approach(place.step(step), place);
            }
            self.play(step.opposite());
        }
    }

    /// Takes the blank nearer to `target` without crossing `avoid`, which is on or next to it.
    fn approach(&mut self, target: Point, avoid: Point) {
        let blank = self.arrangement.blank();
        let left = detour(blank, target, avoid);
        let passable = |point| point != avoid && self.is_open(point);
        let nearer = |point| detour(point, target, avoid) < left;
        let direct =
            Move::ALL.into_iter().filter(|&step| nearer(blank.step(step)) && passable(blank.step(step)));
        // Of equal routes, take the one that does most for the tiles pushed aside.
        match direct.max_by_key(|&step| self.gain(step)) {
            Some(step) => self.play(step),
            None => {
                let walk = |point: Point, step| Some(point.step(step)).filter(|&next| passable(next));
                shortest_path(blank, walk, nearer).into_iter().for_each(|step| self.play(step));
            }
        }
    }

    /// How far the tile that `step` would slide has yet to go in that direction.
    fn gain(&self, step: Move) -> i16 {
        let place = self.arrangement.blank().step(step);
        let (home, (down, right)) = (self.arrangement.tile(place), step.offset());
        (place.row - home.row) * down as i16 + (place.col - home.col) * right as i16
    }

    fn is_open(&self, point: Point) -> bool {
        self.unsolved.contains(point) && !self.locked[self.arrangement.area().index(point)]
    }

    fn lock(&mut self, point: Point, locked: bool) {
        self.locked[self.arrangement.area().index(point)] = locked;
    }
}

fn towards(from: Point, to: Point) -> impl Iterator<Item = Move> {
    Move::ALL.into_iter().filter(move |&step| from.step(step).distance(to) < from.distance(to))
}

/// The length of a walk on an open board that must not cross `avoid`.
#[inline]
fn detour(from: Point, to: Point, avoid: Point) -> i32 {
    let direct = from.distance(to);
    let blocked = (from.row == to.row || from.col == to.col)
        && avoid != to
        && from.distance(avoid) + avoid.distance(to) == direct;
    direct + 2 * i32::from(blocked)
}

/// Breadth-first search, for the few cells round a corner.
fn shortest_path<S: Copy + Eq + Hash>(
    start: S,
    next: impl Fn(S, Move) -> Option<S>,
    is_goal: impl Fn(S) -> bool,
) -> Vec<Move> {
    let mut reached_by = HashMap::with_capacity_and_hasher(128, ahash::RandomState::with_seeds(0, 1, 2, 3));
    reached_by.insert(start, None);
    let mut queue = VecDeque::from([start]);
    let mut state = loop {
        let state = queue.pop_front().expect("the module's invariant keeps the goal within reach");
        if is_goal(state) {
            break state;
        }
        for (step, child) in Move::ALL.into_iter().filter_map(|step| Some((step, next(state, step)?))) {
            reached_by.entry(child).or_insert_with(|| {
                queue.push_back(child);
                Some((state, step))
            });
        }
    };
    let mut path = Vec::new();
    while let Some((parent, step)) = reached_by[&state] {
        path.push(step);
        state = parent;
    }
    path.reverse();
    path
}
