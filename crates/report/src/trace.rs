//! A board that a textbook search expands.

use serde::Serialize;
use taquin_engine::search::Expansion;
use taquin_engine::{Board, Notation};

use crate::{Spelling, Written};

#[derive(Serialize)]
pub struct Expanded<'a> {
    pub expansion: u64,
    pub board: String,
    pub moves: Written<'a>,
    pub g: usize,
    pub h: usize,
    pub f: usize,
    pub frontier: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<usize>,
}

impl<'a> Expanded<'a> {
    pub fn new(start: &'a Board, node: &'a Expansion, notation: Notation) -> Self {
        Expanded {
            expansion: node.number(),
            board: node.board().to_string(),
            moves: Spelling::plain(notation).write(start, node.moves()),
            g: node.g(),
            h: node.h(),
            f: node.f(),
            frontier: node.frontier(),
            bound: node.bound(),
        }
    }
}
