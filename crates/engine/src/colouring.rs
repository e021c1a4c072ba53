//! A goal that many boards meet, as the searches see it.
//!
//! Tiles that are alike have one *colour*, and so do all that no cell asks for. A colour is the label of one of its
//! tiles. Boards that differ only within colours are then one state.

use taquin_state::{Board, Cell, Goal, Size, State, Tile};

/// Up to this many boards that meet a goal, a search towards each beats one search on weaker tables.
const FEW_MEMBERS: f64 = 1024.0;
/// Up to this many states, that one search is quick whatever the goal.
const FEW_STATES: f64 = 2e10;
/// The same above 16 cells, where solutions are longer.
const FEW_STATES_ON_BIG_BOARDS: f64 = 5e9;

/// Tiles that are alike, and that some cell asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub colour: u16,
    /// The cells that ask for one, in reading order.
    pub homes: Vec<usize>,
    pub tiles: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Colouring {
    pub size: Size,
    /// In the order of their first homes. The blank is in none.
    pub groups: Vec<Group>,
    /// The cell that asks for the blank, if any.
    pub blank_home: Option<usize>,
    /// For each cell, the colour that it asks for.
    pub wanted: Vec<Option<u16>>,
    /// By the tile's number.
    colours: Vec<u16>,
    /// For each colour, its place among the groups.
    group_of: Vec<Option<u16>>,
}

impl Colouring {
    /// `board` meets the goal.
    pub fn new(goal: &Goal, board: &Board) -> Self {
        let size = board.size();
        let tiles = board.tiles();
        let blank = board.blank();
        let (mut groups, mut group_of) = (Vec::<Group>::new(), vec![None; size.cells()]);
        let kind = |tile: Tile| board.kind(tile).index();
        let mut of_kind = vec![None; size.cells()];
        for cell in size.iter().filter(|&cell| goal.counts(size, cell) && cell != blank).map(Cell::index) {
            let group = *of_kind[kind(tiles[cell])].get_or_insert_with(|| {
                group_of[cell] = Some(groups.len() as u16);
                groups.push(Group { colour: cell as u16, homes: Vec::new(), tiles: 0 });
                groups.len() - 1
            });
            groups[group].homes.push(cell);
        }
        let (mut colours, mut unwanted) = (vec![blank.index() as u16; size.cells()], None);
        for (cell, &tile) in tiles.iter().enumerate().filter(|(_, tile)| !tile.is_blank()) {
            colours[tile.index()] = match of_kind[kind(tile)] {
                Some(group) => {
                    groups[group].tiles += 1;
                    groups[group].colour
                }
                None => *unwanted.get_or_insert(cell as u16),
            };
        }
        let wanted = |(cell, tile): (Cell, &Tile)| goal.counts(size, cell).then(|| colours[tile.index()]);
        let wanted = size.iter().zip(tiles).map(wanted).collect();
        Colouring {
            size,
            groups,
            blank_home: goal.counts(size, blank).then(|| blank.index()),
            wanted,
            colours,
            group_of,
        }
    }

    /// The same goal with fewer cells to mind: where every cell counts, the commonest colour is right once all
    /// else is. A lower bound would lose by this, but a search that carries tiles home gains.
    pub fn without_implied_colour(&self) -> Self {
        let mut goal = self.clone();
        let commonest = (0..self.groups.len()).max_by_key(|&group| self.groups[group].tiles);
        if let Some(commonest) = commonest.filter(|_| self.wanted.iter().all(Option::is_some)) {
            let implied = goal.groups.remove(commonest);
            implied.homes.iter().for_each(|&home| goal.wanted[home] = None);
            goal.group_of[usize::from(implied.colour)] = None;
            for (index, group) in goal.groups.iter().enumerate() {
                goal.group_of[usize::from(group.colour)] = Some(index as u16);
            }
        }
        goal
    }

    #[inline]
    pub fn colour(&self, tile: Tile) -> u16 {
        self.colours[tile.index()]
    }

    /// The place of a colour's group, unless no cell asks for it or it is the blank's.
    #[inline]
    pub fn group_of(&self, colour: u16) -> Option<usize> {
        self.group_of[usize::from(colour)].map(usize::from)
    }

    #[inline]
    pub fn is_met(&self, state: &impl State) -> bool {
        let is_home = |group: &Group| group.homes.iter().all(|&cell| state.get(cell) == group.colour);
        self.groups.iter().all(is_home)
            && self.blank_home.is_none_or(|cell| state.get(cell) == self.colours[0])
    }

    /// The cells that ask for a tile.
    pub fn homes(&self) -> usize {
        self.groups.iter().map(|group| group.homes.len()).sum()
    }

    /// The natural logarithm of the number of ways to colour the board.
    fn log_states(&self) -> f64 {
        let wanted: usize = self.groups.iter().map(|group| group.tiles).sum();
        let alike: f64 = self.groups.iter().map(|group| log_factorial(group.tiles)).sum();
        log_factorial(self.size.cells()) - alike - log_factorial(self.size.cells() - 1 - wanted)
    }

    /// Whether one search over colours proves a random board in well under a second.
    pub fn has_few_states(&self) -> bool {
        self.log_states() <= if self.size.cells() <= 16 { FEW_STATES } else { FEW_STATES_ON_BIG_BOARDS }.ln()
    }

    /// Whether a proof had better search towards each board that meets the goal.
    pub fn suits_members(&self) -> bool {
        let choices =
            |group: &Group| log_factorial(group.tiles) - log_factorial(group.tiles - group.homes.len());
        let free = self.wanted.iter().filter(|wanted| wanted.is_none()).count();
        let log_members = self.groups.iter().map(choices).sum::<f64>() + log_factorial(free);
        !self.has_few_states() && log_members <= FEW_MEMBERS.ln() + 1e-6
    }
}

fn log_factorial(n: usize) -> f64 {
    (2..=n).map(|factor| (factor as f64).ln()).sum()
}
