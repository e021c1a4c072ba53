//! What a label, a column's header or a key names. One list of words serves all three.

use taquin_state::Goal;

use crate::grid::holds_tiles;

/// Of a label's words, the one whose role comes first here counts: `goal state` is a goal, `goal depth` a note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The numbers say where each tile is.
    Positions,
    /// Something that does not bear on the answer.
    Note,
    /// A note, unless it is a board, which is then as `End`.
    Outcome,
    /// A rule that taquin lacks, such as tiles that may not move.
    Rule,
    Moves,
    Size,
    Rows,
    Cols,
    Goal,
    Start,
    /// A goal, but only of a board that has a label: `end` or `solved` may be a name or a verdict too.
    End,
    Id,
    Board,
    /// A word that adds nothing, or a label that is not known.
    #[default]
    Other,
}

impl Role {
    pub fn is_board(self) -> bool {
        matches!(self, Role::Board | Role::Start)
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Role::Goal | Role::End)
    }

    pub fn is_size(self) -> bool {
        matches!(self, Role::Size | Role::Rows | Role::Cols)
    }
}

/// They name a start only among known words, so not in `Current record`.
const WEAK_STARTS: [&str; 3] = ["current", "source", "before"];

pub fn meaning(word: &str) -> Option<Role> {
    Some(match word {
        "board" | "boards" | "tile" | "tiles" | "puzzle" | "puzzles" | "state" | "grid" | "scramble"
        | "input" | "configuration" | "position" | "matrix" | "cells" => Role::Board,
        "start" | "starting" | "initial" | "init" | "from" | "inicial" | "src" => Role::Start,
        _ if WEAK_STARTS.contains(&word) => Role::Start,
        "goal" | "target" => Role::Goal,
        "final" | "end" | "solved" | "to" | "desired" | "expected" | "finish" | "destination" | "dest"
        | "dst" | "after" | "winning" => Role::End,
        "size" | "dimension" | "dimensions" | "dim" | "dims" | "shape" => Role::Size,
        "rows" | "nrows" | "height" => Role::Rows,
        "cols" | "ncols" | "columns" | "width" | "w" => Role::Cols,
        "id" | "name" | "index" | "title" | "no" | "number" => Role::Id,
        "moves" | "move" | "solution" | "path" => Role::Moves,
        "length" | "optimal" | "cost" | "depth" | "distance" | "steps" | "nodes" | "time" | "seconds"
        | "date" | "author" | "difficulty" | "note" | "notes" | "comment" | "explanation" | "seed"
        | "sep" => Role::Note,
        "answer" | "output" | "result" => Role::Outcome,
        // What taquin prints.
        "status" | "reason" | "search" | "bound" | "count" | "stopped" | "invalid" | "solvable"
        | "unsolvable" | "reachable" | "heuristics" | "tables" | "partition" | "mirror" | "minimum"
        | "wrong" | "works" => Role::Note,
        "positions" | "locations" => Role::Positions,
        "fixed" | "locked" | "frozen" | "blocked" | "walls" | "obstacles" | "blank" => Role::Rule,
        "the" | "of" | "my" | "x" | "by" | "and" | "image" | "possible" | "enter" | "define" | "num"
        | "n" => Role::Other,
        // Taken for a name, a goal in another language would be solved as a board.
        _ if ["ziel", "objetivo", "objectif", "cible", "цель", "目标"]
            .iter()
            .any(|goal| word.starts_with(goal)) =>
        {
            Role::Goal
        }
        _ => return None,
    })
}

/// The words of `Goal state`, `goal_state`, `goalState` or `goalstate`, in lower case. Long text is cut.
pub fn words(text: &str) -> Vec<String> {
    const LONGEST: usize = 1000;
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in text.chars().take(LONGEST) {
        if c.is_alphabetic() {
            if !last.is_alphabetic() || (c.is_uppercase() && last.is_lowercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(c.to_lowercase()));
        }
        last = c;
    }
    let halves = |word: String| {
        let mut cuts = (3..word.len().min(12)).filter_map(|at| word.split_at_checked(at));
        match cuts.find(|(first, second)| meaning(first).is_some() && meaning(second).is_some()) {
            Some((first, second)) if meaning(&word).is_none() => vec![first.to_owned(), second.to_owned()],
            _ => vec![word],
        }
    };
    words.into_iter().flat_map(halves).collect()
}

/// The role of a label. One with unknown words is a name, unless it speaks of a goal, a start or a rule.
pub fn role_of(label: &str) -> Role {
    let (role, is_known) = read(label);
    let is_numbered = label.contains(|c: char| c.is_ascii_digit());
    match role {
        Role::Start if !is_known && words(label).iter().any(|word| WEAK_STARTS.contains(&&**word)) => {
            Role::Other
        }
        Role::Goal | Role::Start | Role::Positions | Role::Rule => role,
        Role::Board | Role::End | Role::Id if is_numbered => Role::Other,
        Role::End if words(label).last().is_some_and(|word| word == "final") => role,
        _ if is_known => role,
        _ => Role::Other,
    }
}

/// The role of a line without a colon: every word must be known.
pub fn role_alone(text: &str) -> Role {
    if read(text).1 { role_of(text) } else { Role::Other }
}

/// The first role among the words, and whether all are known.
fn read(label: &str) -> (Role, bool) {
    let words = words(label);
    let roles: Vec<Role> = words.iter().filter_map(|word| meaning(word)).collect();
    let is_known = roles.len() == words.len();
    let has = |role| roles.contains(&role);
    let role = match roles.iter().copied().min().unwrap_or_default() {
        Role::Goal if has(Role::Start) => Role::Other,
        // `Final puzzle` may be the last of several.
        Role::End
            if is_known
                && words[0] == "final"
                && has(Role::Board)
                && !label.to_ascii_lowercase().contains("puzzle") =>
        {
            Role::Goal
        }
        // `number of moves`, and `no solution`.
        Role::Moves if has(Role::Id) => Role::Note,
        Role::Moves | Role::Size | Role::Rows | Role::Cols if !is_known && has(Role::Goal) => Role::Goal,
        role => role,
    };
    (role, is_known)
}

/// Whether the value is a yes or a no.
pub fn is_verdict(value: &str) -> bool {
    ["yes", "no", "true", "false", "y", "n", "allowed"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

/// What a title or a comment may say that bears on the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The numbers are not the tiles in reading order.
    Positions,
    /// Some tile may not move.
    Rule,
    /// It seems to say what the goal is.
    Goal,
    /// It may, as `20 moves from the goal` or `blank in the centre`.
    WordGoal,
}

pub fn topic_of(prose: &str) -> Option<Topic> {
    let mut words = words(prose);
    words.retain(|word| meaning(word) != Some(Role::Other));
    let has_pair = |first: &str, seconds: &[&str]| {
        words.windows(2).any(|pair| pair[0] == first && seconds.contains(&&*pair[1]))
    };
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&&**word));
    let has_goal = has(&["goal", "target"]);
    let places_blank = has(&["blank"]) && has(&["top", "upper", "centre", "center", "middle"]);
    if has_pair("column", &["major", "wise", "column"])
        || has_pair("down", &["columns"])
        || has_pair("are", &["positions"])
        || has_pair("tile", &["positions", "locations"])
        || (has_pair("each", &["tile"]) && has(&["position", "positions", "location", "where"]))
    {
        Some(Topic::Positions)
    } else if has(&["tile", "tiles"]) && (has(&["fixed", "locked"]) || has_pair("cannot", &["move"])) {
        Some(Topic::Rule)
    } else if has(&["snail", "spiral"])
        || has_pair("blank", &["first"])
        || words.first().is_some_and(|word| meaning(word) == Some(Role::Goal))
        || prose.split([',', ';', '\t']).any(|header| role_alone(header) == Role::Goal)
        || (has_goal && has(&["blank", "empty", "zero", "order", "is", "top", "fringe"]))
        || (has(&["solved"]) && places_blank)
        || ((has_goal || has_pair("solve", &["to", "into"])) && holds_tiles(prose))
    {
        Some(Topic::Goal)
    } else {
        (has_goal || places_blank).then_some(Topic::WordGoal)
    }
}

/// The goal that a value names, also in quotes or before the word `goal`.
pub fn named_goal(text: &str) -> Option<Goal> {
    let name = text.trim_matches(|c: char| c.is_whitespace() || "\"'`()[]*=.,;".contains(c));
    Goal::from_name(name.strip_suffix(" goal").unwrap_or(name))
}
