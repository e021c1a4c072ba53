//! What the caller says about the input.

use super::error::{OTHER_GOAL, OTHER_SIZE, ParseError, Warnings};
use super::tiles::shape::Shape;
use crate::{Goal, Size};

/// How deep lists, and objects, may be nested.
pub(crate) const MAX_DEPTH: usize = 8;

#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub size: Option<Size>,
    /// Whether the caller gives the goal, so that a bad one in the input does no harm.
    pub has_goal: bool,
    /// Whether each board is followed by its goal.
    pub pairs: bool,
    /// Whether each board is followed by moves.
    pub with_moves: bool,
    /// Whether the text is one cell of a record, and so holds no table.
    pub is_cell: bool,
    /// How many records the text lies in.
    pub depth: usize,
}

impl Settings {
    /// What is left of a size in the input, given that the caller's wins.
    pub fn overrule_size(
        &self,
        line: u64,
        shape: Result<Shape, ParseError>,
        warnings: &mut Warnings,
    ) -> Result<Shape, ParseError> {
        let Some(size) = self.size else { return shape };
        if !shape.is_ok_and(|shape| shape.admits(size)) {
            warnings.add(line, OTHER_SIZE);
        }
        Ok(Shape::default())
    }

    /// A goal in the input, or nothing if it is bad and the caller's wins.
    pub fn overrule_goal(
        &self,
        line: u64,
        goal: Result<Goal, ParseError>,
        warnings: &mut Warnings,
    ) -> Option<Result<Goal, ParseError>> {
        if self.has_goal && goal.is_err() {
            warnings.add(line, OTHER_GOAL);
            return None;
        }
        Some(goal)
    }
}
