//! What a label, a column's header or a key names. One list of words serves all three.

use crate::Goal;
use crate::text::error::{ParseError, quoted};
use crate::text::goal_spec::GoalSpec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// The numbers say where each tile is, or run down the columns.
    Positions,
    /// Something that does not bear on the answer.
    Note,
    Moves,
    Size,
    Rows,
    Cols,
    Goal,
    /// A board that is expected to have a goal.
    Start,
    /// The goal if a board follows, as after `end`, which may also head a time.
    PossibleGoal,
    Id,
    Board,
    /// Also stands for no label at all.
    #[default]
    Other,
}

impl Role {
    pub fn is_board(self) -> bool {
        matches!(self, Role::Board | Role::Start)
    }

    pub fn is_size(self) -> bool {
        matches!(self, Role::Size | Role::Rows | Role::Cols)
    }
}

/// `None` for a word that is not known, and `Other` for one that adds nothing.
fn meaning(word: &str) -> Option<Role> {
    Some(match word {
        "goal" | "goals" | "target" | "targets" | "ziel" | "objetivo" | "objectif" | "cible" | "цель"
        | "目标" => Role::Goal,
        "final" | "end" | "ending" | "finish" | "finished" | "solved" | "desired" | "destination"
        | "dest" | "dst" | "to" | "result" | "expected" | "output" | "objective" | "wanted" | "after"
        | "winning" => Role::PossibleGoal,
        "start" | "starts" | "starting" | "initial" | "init" | "begin" | "beginning" | "from" | "source"
        | "src" | "before" | "current" | "scrambled" | "shuffled" | "original" | "inicial" | "anfangs"
        | "初始" => Role::Start,
        "board" | "boards" | "tile" | "tiles" | "puzzle" | "puzzles" | "state" | "states" | "grid"
        | "matrix" | "config" | "configuration" | "layout" | "position" | "arrangement" | "scramble"
        | "cells" | "input" | "instance" | "problem" | "case" | "test" | "permutation" | "array" | "node"
        | "estado" | "zustand" | "état" | "状态" => Role::Board,
        "size" | "dimension" | "dimensions" | "dim" | "dims" | "shape" | "side" => Role::Size,
        "rows" | "nrow" | "nrows" | "height" | "high" | "tall" => Role::Rows,
        "cols" | "ncol" | "ncols" | "columns" | "width" | "wide" => Role::Cols,
        "id" | "name" | "index" | "idx" | "label" | "title" | "no" | "nr" | "number" | "num" => Role::Id,
        "moves" | "solution" | "path" | "solve" => Role::Moves,
        "length" | "optimal" | "cost" | "depth" | "distance" | "steps" | "bound" | "time" | "seconds"
        | "date" | "author" | "difficulty" | "note" | "notes" | "comment" | "status" | "reason"
        | "search" | "generated" | "expanded" | "stored" | "solvable" | "unsolvable" | "reachable"
        | "heuristic" | "heuristics" | "algorithm" | "tables" | "solutions" | "minimum" | "details"
        | "seed" | "sep" => Role::Note,
        "positions" | "locations" | "indices" | "indexes" | "inverse" => Role::Positions,
        "the" | "is" | "of" | "for" | "my" | "our" | "your" | "this" | "here" | "enter" | "each" | "let"
        | "const" | "var" | "val" | "mut" | "pub" | "static" | "self" | "define" | "wxh" => Role::Other,
        _ if word.len() == 1 => Role::Other,
        _ => return None,
    })
}

/// The words of `Goal state`, `goal_state`, `goalState` or `goalstate`, in lower case.
fn words(text: &str) -> Vec<String> {
    const LONGEST: usize = 24;
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.chars().take(1000) {
        if c.is_uppercase() && last.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        last = c;
    }
    let mut words = Vec::new();
    for word in spaced.replace("wx h", "wxh").split_whitespace() {
        let cuts = if meaning(word).is_none() && word.len() <= LONGEST { 3..word.len() - 1 } else { 0..0 };
        let mut halves = cuts.filter_map(|at| word.split_at_checked(at));
        match halves.find(|(first, second)| meaning(first).is_some() && meaning(second).is_some()) {
            Some((first, second)) => words.extend([first, second].map(str::to_owned)),
            None => words.push(word.to_owned()),
        }
    }
    words
}

/// Whether the text has words, and only known ones.
pub(crate) fn is_known(text: &str) -> bool {
    let words = words(text);
    words.iter().any(|word| word.len() > 1) && words.iter().all(|word| meaning(word).is_some())
}

/// The role that comes first in [`Role`] among those of the words, so that `goal state` is a goal and
/// `goal depth` a note.
pub(crate) fn role_of(label: &str) -> Role {
    let words = words(label);
    let roles: Vec<Role> = words.iter().filter_map(|word| meaning(word)).collect();
    let first = roles.iter().copied().min().unwrap_or(Role::Other);
    let has = |role| roles.contains(&role);
    let is_all_known = roles.len() == words.len();
    match first {
        Role::Goal if has(Role::Start) => Role::Other,
        // `goalArr` or `snail goal`, but not a sentence.
        Role::Goal if !is_all_known && words.len() <= 3 => Role::PossibleGoal,
        _ if !is_all_known || may_name_last_task(&words) => Role::Other,
        Role::PossibleGoal if has(Role::Board) && matches!(&*words[0], "final" | "desired") => Role::Goal,
        Role::Goal if has(Role::Id) => Role::PossibleGoal,
        Role::Size | Role::Rows | Role::Cols if has(Role::Goal) => Role::Other,
        Role::Rows if has(Role::Cols) => Role::Size,
        Role::Moves if has(Role::Id) => Role::Note,
        role => role,
    }
}

/// `Final puzzle` may be the last of several as well as a goal, unlike `Final state`.
fn may_name_last_task(words: &[String]) -> bool {
    let is_task = |word: &str| {
        matches!(word, "puzzle" | "scramble" | "input" | "instance" | "problem" | "case" | "test")
    };
    matches!(words, [first, second, ..] if first == "final" && is_task(second))
}

pub(crate) fn mentions_goal(prose: &str) -> bool {
    let words = words(prose);
    may_name_last_task(&words) || words.iter().any(|word| meaning(word) == Some(Role::Goal))
}

/// Whether a sentence says that the numbers are not tiles in reading order.
pub(crate) fn mentions_positions(prose: &str) -> bool {
    let is_place =
        |word: &str| word == "position" || word == "location" || meaning(word) == Some(Role::Positions);
    words(prose).windows(2).any(|pair| match (&*pair[0], &*pair[1]) {
        ("column", "major" | "wise") | ("by", "column" | "columns") | ("inverse", "permutation") => {
            !prose.to_lowercase().contains("rows by")
        }
        ("each", "tile") => words(prose).iter().any(|word| is_place(word) || word == "where"),
        ("tile", place) => meaning(place) == Some(Role::Positions),
        _ => false,
    })
}

/// The goal that has this name, in any case and with any joiner.
pub(crate) fn named_goal(text: &str) -> Option<Goal> {
    let name =
        Some(text.trim()).filter(|name| name.len() <= 16)?.to_ascii_lowercase().replace(['_', ' ', '-'], "");
    Goal::named().find(|goal| goal.to_string().replace('-', "") == name)
}

/// As [`named_goal`], and with `goal_sets` also `top-row`, `top-rows:K` and `fringe`.
pub(crate) fn named_spec(text: &str, goal_sets: bool) -> Option<GoalSpec> {
    let set = || {
        let name = text.trim().to_ascii_lowercase().replace(['_', ' ', '-', ':', '='], "");
        let rows = name.strip_prefix("toprows").or(name.strip_prefix("toprow"));
        match &*name {
            "fringe" => Some(GoalSpec::Fringe),
            "toprow" => Some(GoalSpec::TopRows(1)),
            _ if text.contains(":-") => None,
            _ => rows?.parse().ok().map(GoalSpec::TopRows),
        }
    };
    named_goal(text).map(GoalSpec::One).or_else(|| (goal_sets && text.len() < 32).then(set)?)
}

/// Whether the text is `top-row`, `top-rows:K` or `fringe`.
pub(crate) fn is_named_set(text: &str) -> bool {
    named_spec(text, true).is_some() && named_goal(text).is_none()
}

pub(crate) fn not_a_goal(text: &str, goal_sets: bool) -> ParseError {
    let mut names: Vec<String> = Goal::named().map(|goal| goal.to_string()).collect();
    names.extend(goal_sets.then(|| "top-row, top-rows:K, fringe".to_owned()));
    ParseError::new(format!("{} is not a goal: give {} or a board", quoted(text), names.join(", ")))
}

pub(crate) fn mentions_blank(label: &str) -> bool {
    words(label).iter().any(|word| word == "blank" || word == "empty")
}
