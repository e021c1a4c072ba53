//! Labels in free text: `Goal:`, `start = ...`, `Size 2x8`, or several on one line.

use super::token::{bare, is_quote};
use super::vocabulary::{Role, is_known, named_goal, role_of};
use crate::Goal;
use crate::text::error::{ParseError, quoted};
use crate::text::tiles::shape::{Shape, find_size, only_size};
use crate::text::tiles::{cells_of, holds_tiles, spells_board};

/// What some words say about the board that follows.
#[derive(Debug)]
pub(crate) enum Label {
    Start,
    Goal,
    /// It is a goal only if the board before it was labelled as a start.
    PossibleGoal,
    /// The same, for a title that speaks of a goal: if it is not taken for one, that needs a warning.
    UnclearGoal(String),
    /// The goal itself, in place of a board.
    NamedGoal(Result<Goal, ParseError>),
    Size(Result<Shape, ParseError>),
    Name(Option<String>),
    Positions,
}

impl Label {
    /// What a word that stands beside a board says, if that bears on the answer.
    pub fn of_word(word: &str) -> Option<Label> {
        if !word.contains(|c: char| c.is_alphabetic() || c == '×') {
            return None;
        } else if let Some(goal) = named_goal(word) {
            return Some(Label::NamedGoal(Ok(goal)));
        } else if let Some(size) = only_size(word) {
            return Some(Label::Size(Ok(size.into())));
        }
        match role_of(word) {
            Role::Goal => Some(Label::Goal),
            Role::PossibleGoal => Some(Label::PossibleGoal),
            Role::Start => Some(Label::Start),
            Role::Positions => Some(Label::Positions),
            _ => None,
        }
    }
}

pub(crate) fn unread_goal(text: &str) -> String {
    format!("{} is not read as a goal; for that, write \"Goal:\" and then the goal", quoted(text))
}

pub(crate) fn unread_blank(label: &str) -> String {
    format!("{} is not read; the blank is 0, or else the one cell that is no tile", quoted(bare(label)))
}

/// A label and the text after it.
#[derive(Clone, Copy)]
pub(crate) struct Labelled<'a> {
    pub label: &'a str,
    pub role: Role,
    pub value: &'a str,
    /// Whether `:` or `=` stands between them.
    pub is_separated: bool,
}

impl Labelled<'_> {
    /// Whether nothing but ornament follows the label.
    pub fn is_bare(&self) -> bool {
        !self.value.contains(|c: char| c.is_alphanumeric() || "[({".contains(c))
    }
}

/// The label as a board's name, unless any board might have it.
pub(crate) fn name_in(label: &str) -> Option<String> {
    // A type in a declaration.
    if label.contains(['[', '<']) && !label.trim().starts_with('[') || label.contains(';') {
        return None;
    }
    let label = label.trim_matches(|c: char| !c.is_alphanumeric() && !"#()".contains(c));
    let rest = find_size(label).map_or_else(|| label.to_owned(), |(_, rest)| rest);
    let is_name = rest.contains(|c: char| c.is_ascii_digit()) || role_of(&rest) == Role::Other;
    (is_name && rest.contains(char::is_alphanumeric)).then(|| label.to_owned())
}

/// The labels of a line, each with its value. Tiles before the first come under an empty label.
pub(crate) fn split(line: &str) -> Vec<Labelled<'_>> {
    let mut fields: Vec<Labelled> = Vec::new();
    let mut value_start = 0;
    let mut searched = 0;
    for (at, separator) in separators(line) {
        let before = &line[searched..at];
        searched = at + separator.len();
        let is_first = fields.is_empty() && before.len() == at && !holds_tiles(before);
        let Some(label) = (if is_first { Some(before) } else { last_label(before) }) else { continue };
        if !label.contains(char::is_alphanumeric)
            || (fields.is_empty() && !is_first && label.trim().len() == 1)
        {
            continue;
        }
        let value = &line[value_start..at - label.len()];
        match fields.last_mut() {
            Some(last) => last.value = value,
            None if is_first => {}
            None => fields.push(Labelled { label: "", role: Role::Board, value, is_separated: true }),
        }
        value_start = searched;
        let label = if separator == ":" { label } else { declared_name(label) };
        fields.push(Labelled { label, role: role_of(label), value: &line[searched..], is_separated: true });
    }
    if fields.is_empty() {
        fields.extend(leading_words(line));
    }
    fields
}

/// Each `:`, `=` or `<-`, or the `)` of `1)`, that is outside quotes and brackets, and its place.
fn separators(line: &str) -> Vec<(usize, &'static str)> {
    let mut found = Vec::new();
    let mut depth = 0_usize;
    let mut quote = None;
    let mut next = 0;
    let mut last = ' ';
    for (at, c) in line.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&quote| quote != c),
            '"' | '\'' if !last.is_alphanumeric() && line[at + 1..].contains(c) => quote = Some(c),
            '[' | '(' | '{' => depth += 1,
            ')' if depth == 0 && at < 8 && line[..at].parse::<u32>().is_ok() => found.push((at, ")")),
            ']' | ')' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= next => {
                let mut signs = ["::", "://", ":=", "=>", "<-", ":", "：", "="].into_iter();
                if let Some(sign) = signs.find(|sign| line[at..].starts_with(sign)) {
                    next = at + sign.len();
                    found.extend((!matches!(sign, "::" | "://")).then_some((at, sign)));
                }
            }
            _ => {}
        }
        last = c;
    }
    found
}

/// The label at the end of some text that starts with a value: its last word, and the known words before.
fn last_label(text: &str) -> Option<&str> {
    let mut start = start_of_last_word(text);
    let word = text[start..].trim_start_matches(is_quote);
    if word.starts_with(|c: char| c.is_ascii_digit()) || holds_tiles(word) {
        return None;
    }
    for _ in 0..4 {
        let earlier = start_of_last_word(&text[..start]);
        let word = &text[earlier..start];
        if !word.trim_end().chars().all(char::is_alphabetic) || !is_known(word) {
            break;
        }
        start = earlier;
    }
    Some(&text[start..])
}

/// Brackets do not end a word, whatever they hold.
fn start_of_last_word(text: &str) -> usize {
    let mut depth = 0;
    let ends_word = |c: char| {
        depth += i32::from("])>".contains(c)) - i32::from("[(<".contains(c));
        depth <= 0 && (c.is_whitespace() || matches!(c, ',' | ';'))
    };
    text.trim_end().len() - text.trim_end().rsplit(ends_word).next().map_or(0, str::len)
}

/// `tiles` in `static final int[] tiles`, but all of `final state`.
fn declared_name(label: &str) -> &str {
    if is_known(label) { label } else { &label[start_of_last_word(label)..] }
}

/// Known words at the start of a line, as in `Goal state`, `Puzzle 3` or `rows 2`.
fn leading_words(line: &str) -> Option<Labelled<'_>> {
    let role = role_of(line);
    let unnumbered = find_size(line).map_or_else(|| line.to_owned(), |(_, rest)| rest);
    let is_heading =
        matches!(role, Role::Goal | Role::PossibleGoal | Role::Start | Role::Board | Role::Positions);
    let is_closed = line.matches(['[', '(', '{']).count() == line.matches([']', ')', '}']).count();
    let tiles =
        cells_of(&unnumbered).iter().filter(|cell| cell.number().is_some_and(|number| number > 0)).count();
    if is_heading && is_known(line) && is_closed && tiles < 2 && !holds_tiles(line) {
        return Some(Labelled { label: line, role, value: "", is_separated: false });
    }
    let is_plain = |word: &&str| !word.contains(|c: char| c.is_numeric() || "[({".contains(c));
    let words = line.split_inclusive([' ', '\t', ',', ';']).take(8);
    let known = words.take_while(|word| is_plain(word) && (is_known(word) || bare(word).is_empty()));
    let (label, value) = line.split_at(known.map(str::len).sum());
    let role = role_of(label);
    // A dash may be the blank instead.
    let after_dash =
        value.strip_prefix(['-', '–', '—']).filter(|rest| rest.starts_with(' ') && spells_board(rest));
    let after_dash = after_dash.filter(|rest| !spells_board(value) || rest.contains('0'));
    let value = value.strip_prefix("->").or(value.strip_prefix('→')).or(after_dash).unwrap_or(value);
    (!matches!(role, Role::Board | Role::Other)).then_some(Labelled {
        label,
        role,
        value,
        is_separated: false,
    })
}
