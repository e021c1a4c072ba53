//! The slides played and undone. The lengths of the played slides add up to the number of moves.

use taquin_state::Move;

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    moves: Vec<Move>,
    /// The tiles in each slide: at most 255, one less than the longest side.
    lengths: Vec<u8>,
    undone: Vec<(Move, u8)>,
}

impl History {
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn record(&mut self, step: Move, count: usize) {
        self.undone.clear();
        self.push(step, count as u8);
    }

    pub fn undo(&mut self) -> Option<(Move, usize)> {
        let (count, step) = (self.lengths.pop()?, *self.moves.last()?);
        self.moves.truncate(self.moves.len() - usize::from(count));
        self.undone.push((step, count));
        Some((step, count.into()))
    }

    pub fn redo(&mut self) -> Option<(Move, usize)> {
        let (step, count) = self.undone.pop()?;
        self.push(step, count);
        Some((step, count.into()))
    }

    fn push(&mut self, step: Move, count: u8) {
        self.moves.extend(std::iter::repeat_n(step, count.into()));
        self.lengths.push(count);
    }
}
