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

pub(crate) mod anytime;
mod beam;
mod constructive;
mod context;
pub(crate) mod ida_pdb;
pub(crate) mod multi_tile;
pub(crate) mod textbook;
mod upper_bound;

use taquin_state::{Board, Metric};

pub(crate) use self::context::{Context, Visit};
pub(crate) use self::upper_bound::{constructive_solution, with_solution};
use crate::error::SolveError;
use crate::solution::Solution;

/// A search, with settings that suit it and the solver.
#[derive(Clone)]
pub(crate) enum Method {
    IdaPdb(ida_pdb::Settings),
    Textbook(textbook::Settings, Option<textbook::ExpansionCallback>),
    MultiTile,
    Anytime(anytime::Settings),
}

impl Method {
    pub fn metric(&self) -> Metric {
        match self {
            Method::IdaPdb(_) | Method::Textbook(..) => Metric::Single,
            Method::MultiTile => Metric::Multi,
            Method::Anytime(settings) => settings.metric,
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
        }
    }
}
