//! The searches. Each takes a [`Context`] and a solvable board, and may use those listed before it.
//!
//! | Module | Search |
//! |---|---|
//! | `constructive` | one row or column at a time: a long solution at once |
//! | `beam` | beam search with a learned score |
//! | `upper_bound` | ever wider beams, for the searches that prove |
//! | `textbook` | A*, IDA*, greedy, breadth-first and hill climbing, with any heuristic |
//! | `ida_pdb` | IDA* on additive pattern databases, on every thread |
//! | `multi_tile` | IDA* in the multi-tile metric |
//! | `anytime` | the best answer within a time limit, from the others |
//! | `goal_set` | the others, for a goal that many boards meet |

pub(crate) mod anytime;
mod beam;
mod constructive;
mod context;
pub(crate) mod goal_set;
pub(crate) mod ida_pdb;
pub(crate) mod multi_tile;
pub(crate) mod textbook;
mod upper_bound;

use taquin_state::{Board, Metric, Move};

pub(crate) use self::context::{Context, Visit};
pub(crate) use self::upper_bound::{constructive_solution, with_solution};
use crate::error::SolveError;
use crate::heuristics::multi_tile_bound;
use crate::solution::Solution;

/// A search, with settings that suit it and the solver.
#[derive(Clone)]
pub(crate) enum Method {
    IdaPdb(ida_pdb::Settings),
    Textbook(textbook::Settings, Option<textbook::ExpansionCallback>),
    MultiTile,
    Anytime(anytime::Settings),
    GoalSet(goal_set::Settings),
}

impl Method {
    pub fn metric(&self) -> Metric {
        match self {
            Method::IdaPdb(_) | Method::Textbook(..) => Metric::Single,
            Method::MultiTile => Metric::Multi,
            Method::Anytime(settings) => settings.metric,
            Method::GoalSet(settings) => settings.metric,
        }
    }

    pub fn solve(&self, context: &Context, board: &Board) -> Result<Solution, SolveError> {
        match self {
            Method::IdaPdb(settings) => ida_pdb::solve(context, board, settings),
            Method::Textbook(settings, trace) => {
                Ok(textbook::solve(context, board, settings, trace.as_ref())?)
            }
            Method::MultiTile => Ok(multi_tile::solve(context, board)?),
            Method::Anytime(settings) => Ok(anytime::solve(context, board, settings)),
            Method::GoalSet(settings) => Ok(goal_set::solve(context, board, settings)?),
        }
    }
}

/// No solution is shorter than this in the multi-tile metric.
pub(crate) fn least_slides(context: &Context, board: &Board) -> usize {
    match context.goal.colouring {
        Some(_) => goal_set::table_free_bound(context, board, Metric::Multi),
        None => multi_tile_bound(board, &context.goal.board),
    }
}

/// Shortens moves that solve the board.
pub(crate) fn shorten(context: &Context, board: &Board, moves: &[Move]) -> Solution {
    if context.goal.colouring.is_none() {
        return anytime::shorten(context, board, moves);
    }
    // The way to the board at which they end is shortened, and its bound says nothing of the others.
    let moves = context.goal.until_reached(board, moves.to_vec());
    let end = board.after(&moves).expect("the moves solve the board");
    let end = Board::new(end.size(), end.tiles().iter().map(|tile| tile.number())).expect("it is a board");
    let short = anytime::shorten(&context.towards(end), board, &moves);
    let lower_bound = goal_set::table_free_bound(context, board, Metric::Single);
    Solution { moves: context.goal.until_reached(board, short.moves), lower_bound, ..short }
}
