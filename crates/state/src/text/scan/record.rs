//! Fields that belong together, in any order: a row of a table, an object, or a line.
//!
//! The boards are in the fields whose keys say so, or else in any that holds tiles. The other fields apply
//! to each of them. One that is not understood, but might change the answer, gets a warning.

use super::fields::{Field, name_in};
use super::queue::{Kind, POSITIONS, Queue};
use super::{MAX_DEPTH, Settings, object};
use crate::text::error::{ParseError, quoted};
use crate::text::tiles::{MIN_TILES, bare, holds_tiles, spells_board};
use crate::text::vocabulary::{Role, mentions_blank, mentions_goal, mentions_positions, named_spec};
use crate::text::words::has_rows_of_words;

const UNKNOWN: &str = "is not read; if it gives the goal or the size, call it that";

/// A value that names an order, such as `column-major`, is this short. A longer one is a remark.
const MAX_ORDER: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Line,
    Table,
    Object,
}

pub(super) fn add(queue: &mut Queue, mut fields: Vec<Field>, origin: Origin) {
    let line = queue.line;
    fields.retain(|field| !field.is_bare(queue.settings));
    let boards = take_boards(&mut fields, queue.settings);
    // A column such as `puzzle` is the name if another holds the tiles.
    let name = fields.iter().find(|field| field.role == Role::Board && !field.value.starts_with('{'));
    let name_above = std::mem::replace(&mut queue.notes.name, name.map(|field| field.value.clone()));
    apply(queue, &fields);
    let has_own_name = queue.notes.name.is_some();
    queue.notes.name = queue.notes.name.take().or(name_above);
    if let Some(cause) = refusal(queue, &fields, &boards, origin) {
        return queue.push_fault(cause);
    }
    let notes = queue.notes.clone();
    for board in boards {
        queue.notes = notes.clone();
        if origin == Origin::Line {
            queue.add_label(&board);
        } else if origin == Origin::Object && !has_own_name {
            queue.notes.name = name_in(&board.key).or(queue.notes.name.take());
        }
        queue.line = line + board.lines_below;
        queue.push(Kind::Value(board.value));
    }
}

fn take_boards(fields: &mut Vec<Field>, settings: Settings) -> Vec<Field> {
    let choices: [fn(&Field, Settings) -> bool; 4] = [
        |field, settings| field.role.is_board() && field.holds_tiles(settings),
        // A long number is more likely a count than a bad board.
        |field, settings| {
            field.role == Role::Other
                && if field.value.parse::<f64>().is_ok() {
                    spells_board(&field.value)
                } else {
                    field.holds_tiles(settings)
                }
        },
        |field, _| field.role.is_board(),
        |field, _| matches!(field.role, Role::Id | Role::Note) && spells_board(&field.value),
    ];
    let choice = choices.into_iter().find(|is_board| fields.iter().any(|field| is_board(field, settings)));
    fields.extract_if(.., |field| choice.is_some_and(|is_board| is_board(field, settings))).collect()
}

/// Notes what fields that are no boards say, and returns whether any is understood.
pub(super) fn apply(queue: &mut Queue, fields: &[Field]) -> bool {
    // Keys such as `w` and `h` may mean other things, so they only shape flat lists.
    let letters = fields.iter().filter(|field| bare(&field.key).len() == 1).take(3);
    queue.read_words(
        &letters.map(|field| format!("{} {} ", field.key, field.value)).collect::<String>(),
        false,
    );
    // Of two fields that say the same, the first counts.
    fields.iter().rev().filter(|field| apply_one(queue, field)).count() > 0
}

fn apply_one(queue: &mut Queue, field: &Field) -> bool {
    let line = queue.line;
    let settings = queue.settings;
    let value = if field.role == Role::Id { field.value.trim() } else { bare(&field.value) };
    let key = bare(&field.key);
    let number = value.parse::<u64>().ok();
    let is_flag = || ["true", "false", "yes", "no"].iter().any(|flag| value.eq_ignore_ascii_case(flag));
    if key.is_empty() && matches!(field.role, Role::Id | Role::Note) {
        queue.warn_of_named_set(value);
    }
    let mut warn = |doubt: &str| queue.warnings.add(line, &format!("{} {doubt}", quoted(key)));
    match field.role {
        Role::Id => queue.notes.name = Some(value.to_owned()),
        // `moves` may be their number, beside a `solution` that spells them.
        Role::Moves if queue.settings.with_moves && (queue.notes.moves.is_none() || number.is_none()) => {
            queue.notes.moves = Some(value.to_owned());
        }
        role if role.is_size() && value.contains(char::is_numeric) => queue.set_size(field.shape()),
        role if role.is_size() => warn("holds no size, so it is not read"),
        Role::Goal if is_flag() || (number.is_some() && value.len() < MIN_TILES) => {
            warn("holds no goal, so it is not read");
        }
        Role::Goal => queue.notes.goal = Some(value.to_owned()),
        Role::PossibleGoal if queue.notes.goal.is_none() && field.holds_goal(settings) => {
            queue.notes.goal = Some(value.to_owned())
        }
        Role::PossibleGoal | Role::Note | Role::Moves => {}
        Role::Other if number.is_some_and(|number| number > 0) && mentions_blank(key) => {
            warn("is not read; the blank is 0, or else the one cell that is no tile");
        }
        Role::Other if value.len() <= MAX_ORDER && mentions_positions(value) => {
            queue.notes.fault = Some(ParseError::at(line, POSITIONS));
        }
        Role::Board if object::has_setting(value) => warn(UNKNOWN),
        Role::Other if is_goal_or_board(value, settings) || object::has_setting(value) => {
            warn(UNKNOWN);
        }
        // A side or a count, as in `n = 4`.
        _ => return key.len() == 1 && number.is_some(),
    }
    true
}

fn is_goal_or_board(value: &str, settings: Settings) -> bool {
    let has_words = || settings.goal_sets && has_rows_of_words(value);
    spells_board(value) || named_spec(value, settings.goal_sets).is_some() || has_words()
}

fn refusal(queue: &Queue, fields: &[Field], boards: &[Field], origin: Origin) -> Option<&'static str> {
    let is_positions = |field: &Field| {
        let matters = boards.is_empty() || mentions_goal(&field.key);
        field.role == Role::Positions && matters && holds_tiles(&field.value)
    };
    let is_other_goal = |field: &Field| {
        field.role == Role::Goal
            && queue.notes.goal.as_deref() != Some(bare(&field.value))
            && field.holds_goal(queue.settings)
    };
    let cause = if queue.settings.depth > MAX_DEPTH {
        "records are nested too deep"
    } else if fields.iter().any(is_positions) {
        POSITIONS
    } else if boards.is_empty() {
        if origin == Origin::Object { "the object holds no board" } else { "the row holds no board" }
    } else if boards.len() > 1 && origin != Origin::Object && !queue.settings.pairs {
        "the line holds more than one board; give each its own line, or head one column \"goal\""
    } else if fields.iter().any(is_other_goal) && !queue.settings.has_goal {
        "there are two goals"
    } else {
        return None;
    };
    Some(cause)
}
