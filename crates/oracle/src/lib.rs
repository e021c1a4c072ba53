//! Breadth-first search from a goal, for the tests. It shares no code with the engine, and moves tiles
//! by its own arithmetic.

use std::collections::HashMap;

use taquin_state::{Board, Goal, Metric};

/// The board of a solver's goal.
pub fn goal_board(goal: &Goal) -> Board {
    goal.board(goal.size().expect("the goal has cells")).expect("a goal suits its own size")
}

/// The boards around a goal, in whole layers.
pub struct Oracle {
    /// The boards at each distance.
    pub layers: Vec<Vec<Board>>,
    /// Each board's distance, and its number of shortest solutions.
    pub known: HashMap<Board, (usize, u64)>,
}

impl Oracle {
    /// Adds layers until it has `at_least` boards, or all.
    pub fn new(goal: &Board, metric: Metric, at_least: usize) -> Self {
        Self::until(goal, metric, |oracle| oracle.known.len() >= at_least)
    }

    fn until(goal: &Board, metric: Metric, is_enough: impl Fn(&Oracle) -> bool) -> Self {
        let mut oracle =
            Oracle { layers: vec![vec![goal.clone()]], known: HashMap::from([(goal.clone(), (0, 1))]) };
        while !is_enough(&oracle) {
            let distance = oracle.layers.len();
            let mut layer = Vec::new();
            for board in &oracle.layers[distance - 1] {
                let ways = oracle.known[board].1;
                for next in neighbours(board, metric) {
                    let entry = oracle.known.entry(next).or_insert_with_key(|next| {
                        layer.push(next.clone());
                        (distance, 0)
                    });
                    if entry.0 == distance {
                        entry.1 += ways;
                    }
                }
            }
            if layer.is_empty() {
                break;
            }
            oracle.layers.push(layer);
        }
        oracle
    }

    /// About `count` boards from each layer.
    pub fn sample(&self, count: usize) -> impl Iterator<Item = &Board> {
        self.layers.iter().flat_map(move |layer| layer.iter().step_by(layer.len().div_ceil(count)))
    }

    fn into_distances(self) -> impl Iterator<Item = (Board, usize)> {
        let layers = self.layers.into_iter().enumerate();
        layers.flat_map(|(distance, layer)| layer.into_iter().map(move |board| (board, distance)))
    }
}

/// Every board within `radius` single-tile moves of the goal, nearest first, with its distance.
pub fn ball(goal: &Board, radius: usize) -> Vec<(Board, usize)> {
    Oracle::until(goal, Metric::Single, |oracle| oracle.layers.len() > radius).into_distances().collect()
}

/// Every board that reaches the goal, with its distance in single-tile moves.
pub fn distances(goal: &Board) -> HashMap<Board, usize> {
    Oracle::new(goal, Metric::Single, usize::MAX).into_distances().collect()
}

/// The fewest single-tile moves from a board to a goal that it can reach, by searching from both.
pub fn distance(board: &Board, goal: &Board) -> usize {
    let meeting = |radius: usize| {
        let around_goal: HashMap<_, _> = ball(goal, radius).into_iter().collect();
        ball(board, radius).iter().filter_map(|(middle, there)| Some(there + around_goal.get(middle)?)).min()
    };
    (0..).find_map(meeting).expect("the range has no end")
}

/// Every board that is one move away, with the blank going up, left, right and down.
pub fn neighbours(board: &Board, metric: Metric) -> Vec<Board> {
    let (rows, cols) = (board.size().rows(), board.size().cols());
    let start: Vec<u16> = board.tiles().iter().map(|tile| tile.number()).collect();
    let blank = start.iter().position(|&tile| tile == 0).expect("a board has a blank");
    let (row, col) = (blank / cols, blank % cols);
    let mut found = Vec::new();
    for (stride, room) in
        [(-(cols as isize), row), (-1, col), (1, cols - 1 - col), (cols as isize, rows - 1 - row)]
    {
        let (mut tiles, mut at) = (start.clone(), blank);
        for _ in 0..if metric == Metric::Multi { room } else { room.min(1) } {
            let next = at.wrapping_add_signed(stride);
            tiles.swap(at, next);
            at = next;
            found
                .push(Board::new(board.size(), tiles.iter().copied()).expect("exchanges keep a permutation"));
        }
    }
    found
}
