//! A traced search's tree, in Graphviz's DOT.

use std::fmt;

use taquin_engine::search::Expansion;
use taquin_engine::{Board, Move};

/// The boards that a search expanded, each under its parent, with the solution in bold. It displays as DOT.
///
/// Each iteration of IDA* has a tree of its own.
#[derive(Clone, Debug)]
pub struct SearchTree {
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    board: Board,
    moves: Vec<Move>,
    g: usize,
    caption: String,
    parent: Option<usize>,
    is_on_solution: bool,
}

/// A search expanded more boards than [`SearchTree::MAX_EXPANSIONS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search expands more than {} boards, which are too many to draw", SearchTree::MAX_EXPANSIONS)]
#[non_exhaustive]
pub struct TreeTooLarge;

impl SearchTree {
    /// Nobody can read a larger drawing.
    pub const MAX_EXPANSIONS: usize = 1000;

    /// The tree of the expansions that [`Options::on_expansion`](taquin_engine::Options::on_expansion) was given
    /// in a search from `start`, and of the solution if it found one.
    pub fn new(
        start: &Board,
        expansions: &[Expansion],
        solution: Option<&[Move]>,
    ) -> Result<Self, TreeTooLarge> {
        if expansions.len() > Self::MAX_EXPANSIONS {
            return Err(TreeTooLarge);
        }
        let mut tree = SearchTree { nodes: Vec::new() };
        for node in expansions {
            let mut caption = format!("#{}\\ng={} h={} f={}", node.number(), node.g(), node.h(), node.f());
            if let Some(bound) = node.bound().filter(|_| node.g() == 0) {
                caption += &format!("\\nbound {bound}");
            }
            tree.add(node.board().clone(), node.moves(), node.g(), caption);
        }
        if let Some((moves, Ok(goal))) = solution.map(|moves| (moves, start.after(moves))) {
            tree.add(goal, moves, moves.len(), format!("goal\\ng={}", moves.len()));
            let mut next = Some(tree.nodes.len() - 1);
            while let Some(index) = next {
                tree.nodes[index].is_on_solution = true;
                next = tree.nodes[index].parent;
            }
        }
        Ok(tree)
    }

    fn add(&mut self, board: Board, moves: &[Move], g: usize, caption: String) {
        // A board may have been expanded by several paths, and a path may have been shortened since.
        let parent = moves.split_last().and_then(|(last, before)| {
            let previous = board.after(&[last.opposite()]).ok()?;
            let candidates = self.nodes.iter().enumerate().filter(|(_, node)| node.board == previous);
            candidates.max_by_key(|(_, node)| (node.g + 1 == g, node.moves == before)).map(|(index, _)| index)
        });
        self.nodes.push(Node { board, moves: moves.to_vec(), g, caption, parent, is_on_solution: false });
    }
}

impl fmt::Display for SearchTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph search {{\n  node [shape=box, fontname=monospace];")?;
        for (number, node) in (1..).zip(&self.nodes) {
            let rows = format!("{:#}", node.board).replace('\n', "\\n");
            let bold = if node.is_on_solution { ", color=\"#2a6fb0\", penwidth=3" } else { "" };
            writeln!(f, "  {number} [label=\"{rows}\\n\\n{}\"{bold}];", node.caption)?;
            if let Some((parent, step)) = node.parent.zip(node.moves.last()) {
                writeln!(f, "  {} -> {number} [label=\" {step}\"{bold}];", parent + 1)?;
            }
        }
        writeln!(f, "}}")
    }
}
