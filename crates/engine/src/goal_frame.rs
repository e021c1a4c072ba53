//! A goal, and the canonical frame in which the searches see it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use taquin_kernel::Catalogue;
use taquin_pdb::Partition;
use taquin_pdb::internal::cells_of;
use taquin_state::internal::{Frame, State};
use taquin_state::{Board, Move, Tile};

use crate::error::SolveError;
use crate::geometry::Geometry;

pub(crate) struct GoalFrame {
    pub board: Board,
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
    pub fn new(board: Board) -> Self {
        GoalFrame {
            frame: Frame::new(&board),
            board,
            geometry: OnceLock::new(),
            tiles: OnceLock::new(),
            last_read: Mutex::default(),
        }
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

    /// The board that a state of the canonical frame stands for.
    pub fn original_board(&self, state: &impl State) -> Board {
        let (size, tiles) = (self.board.size(), self.tiles());
        let numbers = size.iter().map(|cell| tiles[usize::from(state.get(self.frame.cell(cell).index()))]);
        Board::new(size, numbers).expect("a state is a permutation")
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
            let given = catalogue.given_views().iter().filter(|&&view| view < views);
            let partitions = given.map(|&view| self.partition(catalogue, view)).collect();
            TablesRead { catalogue: catalogue.clone(), views, partitions }
        });
        read.partitions.clone()
    }
}
