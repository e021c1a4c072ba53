//! A goal, and the canonical frame in which the searches see it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use taquin_kernel::Catalogue;
use taquin_pdb::Partition;
use taquin_pdb::internal::{Frame, Symmetry, cells_of};
use taquin_pdb::non_additive::MAX_CELLS;
use taquin_state::{Board, Goal, GoalError, Move, Size, State, Tile};

use crate::colouring::Colouring;
use crate::error::SolveError;
use crate::geometry::Geometry;

/// Up to this many cells, a shortest solution is cheap enough to be the default.
pub(crate) const OPTIMAL_BY_DEFAULT: usize = 16;

pub(crate) struct GoalFrame {
    /// The goal, or one of the boards that meet it.
    pub board: Board,
    /// The goal cell by cell.
    pub cells: Goal,
    /// `None` if only one board meets the goal. Otherwise the frame is not turned.
    pub colouring: Option<Arc<Colouring>>,
    pub frame: Frame,
    geometry: OnceLock<Geometry>,
    tiles: OnceLock<Vec<u16>>,
    /// Making partitions for each board would slow a batch of easy ones.
    last_read: Mutex<Option<TablesRead>>,
}

struct TablesRead {
    catalogue: Arc<Catalogue>,
    views: usize,
    partitions: Arc<[Partition]>,
}

impl GoalFrame {
    pub fn new(goal: &Goal, size: Size) -> Result<Self, GoalError> {
        let cells = goal.at(size)?;
        let board = goal.board(size)?;
        let colouring = (!cells.is_one_board(size)).then(|| Arc::new(Colouring::new(&cells, &board)));
        Ok(GoalFrame {
            frame: if colouring.is_some() {
                Frame::turned(&board, Symmetry::IDENTITY)
            } else {
                Frame::new(&board)
            },
            board,
            cells,
            colouring,
            geometry: OnceLock::new(),
            tiles: OnceLock::new(),
            last_read: Mutex::default(),
        })
    }

    /// For a goal that has a size.
    pub fn of(goal: &Goal) -> Self {
        goal.size().and_then(|size| GoalFrame::new(goal, size).ok()).expect("a goal suits its own size")
    }

    /// Whether a shortest solution is cheap enough to be the default.
    pub fn proves_by_default(&self) -> bool {
        let cells = self.board.size().cells();
        let has_few_states = |colouring: &Colouring| cells <= MAX_CELLS && colouring.has_few_states();
        cells <= OPTIMAL_BY_DEFAULT || self.colouring.as_deref().is_some_and(has_few_states)
    }

    pub fn geometry(&self) -> &Geometry {
        self.geometry.get_or_init(|| Geometry::new(&self.frame, self.colouring.clone()))
    }

    /// The label or the colour in each cell of the frame.
    pub fn labels(&self, board: &Board) -> Vec<u16> {
        match &self.colouring {
            Some(colouring) => board.tiles().iter().map(|&tile| colouring.colour(tile)).collect(),
            None => self.frame.labels(board),
        }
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
        board.why_unsolvable(&self.cells).map_or(Ok(()), |reason| Err(reason.into()))
    }

    /// The parity of every solution's length in single-tile moves, unless the blank may end anywhere.
    pub fn parity(&self, board: &Board) -> Option<usize> {
        let home = self.board.blank();
        self.cells.counts(board.size(), home).then(|| board.size().distance(board.blank(), home) % 2)
    }

    pub fn is_reached(&self, board: &Board, moves: &[Move]) -> bool {
        board.after(moves).is_ok_and(|reached| self.cells.is_met_by(&reached))
    }

    /// The moves up to the first board that meets the goal, or all of them. They are legal.
    pub fn until_reached<'a>(&self, board: &Board, moves: &'a [Move]) -> &'a [Move] {
        let label = |tile: &Tile| self.colouring.as_ref().map_or(tile.number(), |goal| goal.colour(*tile));
        let wanted: Vec<Option<u16>> = match &self.colouring {
            Some(colouring) => colouring.wanted.clone(),
            None => self.board.tiles().iter().map(|tile| Some(tile.number())).collect(),
        };
        let is_wrong =
            |labels: &[u16], cell: usize| usize::from(wanted[cell].is_some_and(|it| it != labels[cell]));
        let mut labels: Vec<u16> = board.tiles().iter().map(label).collect();
        let mut wrong: usize = (0..labels.len()).map(|cell| is_wrong(&labels, cell)).sum();
        let mut blank = board.blank().index();
        let strides = Move::ALL.map(|step| step.offset().0 * board.size().cols() as isize + step.offset().1);
        for (length, &step) in moves.iter().enumerate() {
            if wrong == 0 {
                return &moves[..length];
            }
            let target = blank.wrapping_add_signed(strides[step as usize]);
            wrong -= is_wrong(&labels, blank) + is_wrong(&labels, target);
            labels.swap(blank, target);
            wrong += is_wrong(&labels, blank) + is_wrong(&labels, target);
            blank = target;
        }
        moves
    }

    /// Moves in the canonical frame, as they are on the original board.
    pub fn original_moves(&self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&step| self.frame.leave(step)).collect()
    }

    /// The inverse of [`original_moves`](Self::original_moves).
    pub fn canonical_moves(&self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&step| self.frame.enter(step)).collect()
    }

    /// The tile with each label.
    fn tiles(&self) -> &[u16] {
        self.tiles.get_or_init(|| {
            let mut tiles = vec![0; self.board.size().cells()];
            for &tile in self.board.tiles() {
                tiles[self.frame.label(tile).index()] = tile.number();
            }
            tiles
        })
    }

    /// The board that a state of labels, not of colours, stands for.
    pub fn original_board(&self, state: &impl State) -> Board {
        let (size, tiles) = (self.board.size(), self.tiles());
        let numbers = size.iter().map(|cell| tiles[usize::from(state.get(self.frame.cell(cell).index()))]);
        Board::new(size, numbers).expect("a state is a permutation").with_names_of(&self.board)
    }

    /// A view's groups, in this goal's tiles.
    pub fn partition(&self, catalogue: &Catalogue, view: usize) -> Partition {
        let group = |&members: &u64| {
            let mut tiles: Vec<Tile> =
                cells_of(members).map(|label| Tile::new(self.tiles()[label])).collect();
            tiles.sort_unstable();
            tiles
        };
        Partition::new(catalogue.groups(view).iter().map(group).collect()).expect("a view is a partition")
    }

    /// The partitions among a catalogue's first `views`, without their mirror images.
    pub fn tables_read(&self, catalogue: &Arc<Catalogue>, views: usize) -> Arc<[Partition]> {
        let mut last = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| !Arc::ptr_eq(&last.catalogue, catalogue) || last.views != views);
        let read = last.get_or_insert_with(|| {
            let given = catalogue.given_views().filter(|&view| view < views);
            let partitions = given.map(|view| self.partition(catalogue, view)).collect();
            TablesRead { catalogue: catalogue.clone(), views, partitions }
        });
        read.partitions.clone()
    }
}
