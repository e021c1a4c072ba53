//! Nested lists as rows: each innermost list is one entry, and the list round it ends the board.
//!
//! So a list of rows, a list of flat boards and a list of lists of rows all stream, on one line or many.

use std::collections::VecDeque;

use super::ParseError;
use super::entry::Entry;
use super::flat::MIN_TILES;
use super::packed::looks_packed;
use super::row::{Row, is_permutation};
use super::token::{Gap, Token, Value, count_numbers, count_words};
use crate::Size;

const MAX_DEPTH: usize = 8;
/// The largest board, with room for an index and a length.
const MAX_ITEMS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 2;

struct List {
    bracket: char,
    line: u64,
    holds_lists: bool,
}

#[derive(Default)]
pub(super) struct Brackets {
    open: Vec<List>,
    /// The tokens since the last bracket.
    items: Vec<Token>,
    /// How deep the last row lay.
    row_depth: Option<usize>,
    /// The separator that ended the previous line.
    carried: Option<Gap>,
}

impl Brackets {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a line cannot continue the open list, and so starts the next board.
    pub fn is_broken_by(&self, tokens: &[Token]) -> bool {
        let Some(list) = self.open.last().filter(|list| list.bracket != '{') else { return false };
        let opened = tokens.iter().take_while(|token| matches!(token.value, Value::Open(_))).count();
        let in_row = !list.holds_lists && count_numbers(&self.items) > 0;
        if opened > 0 {
            let is_too_deep = self.row_depth.is_some_and(|depth| self.open.len() + opened > depth);
            return in_row || (is_too_deep && list.holds_lists && self.carried.is_none());
        }
        let numbers: Vec<u32> = tokens.iter().filter_map(Token::number).collect();
        let is_board = tokens.iter().any(|token| token.gap == Gap::Slash || looks_packed(token, false))
            || (numbers.len() > 2 * MIN_TILES && self.carried.is_none() && is_permutation(&numbers));
        !tokens.iter().any(Token::is_bracket)
            && if in_row { is_board } else { list.holds_lists && !numbers.is_empty() }
    }

    /// Reports a list that is still open, and says whether there was one.
    pub fn abandon(&mut self, queue: &mut VecDeque<Entry>) -> bool {
        let Some(list) = std::mem::take(self).open.pop() else { return false };
        queue.push_back(Entry::Fault(ParseError::at(
            list.line,
            format!("a {} is never closed", list.bracket),
        )));
        true
    }

    pub fn feed(&mut self, line: u64, mut tokens: Vec<Token>, queue: &mut VecDeque<Entry>) {
        // Indents and the commas that end lines are not empty cells.
        tokens.drain(..tokens.iter().take_while(|token| token.is_empty()).count());
        let trailing = tokens.pop_if(|token| token.is_empty()).map(|token| token.gap);
        if let Some(first) = tokens.first_mut() {
            first.gap = std::mem::replace(&mut self.carried, trailing).unwrap_or(Gap::Space);
        }
        let mut lists = 0;
        let outcome = tokens.into_iter().try_for_each(|token| match token.value {
            Value::Open(bracket) => {
                lists += usize::from(!self.is_open());
                self.open(bracket, line)
            }
            Value::Close => self.close(queue),
            _ if self.items.len() >= MAX_ITEMS => Err("the list is longer than the largest board".to_owned()),
            _ => {
                self.items.push(token);
                Ok(())
            }
        });
        match outcome.and_then(|()| if self.is_open() { Ok(()) } else { self.drop_labels() }) {
            Err(cause) => {
                *self = Brackets::default();
                queue.push_back(Entry::Fault(ParseError::at(line, cause)));
            }
            Ok(()) if self.is_open() => {}
            Ok(()) => {
                *self = Brackets::default();
                // `[1,2],[3,0]` lacks only its outer brackets.
                queue.extend((lists > 1).then_some(Entry::End));
            }
        }
    }

    fn open(&mut self, bracket: char, line: u64) -> Result<(), String> {
        self.drop_labels()?;
        if self.open.len() == MAX_DEPTH {
            return Err(format!("lists are nested more than {MAX_DEPTH} deep"));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.holds_lists = true;
        }
        self.open.push(List { bracket, line, holds_lists: false });
        Ok(())
    }

    fn close(&mut self, queue: &mut VecDeque<Entry>) -> Result<(), String> {
        let &List { bracket, line, holds_lists } =
            self.open.last().ok_or("a bracket is closed but was never opened")?;
        if holds_lists {
            self.drop_labels()?;
            queue.push_back(Entry::End);
        } else {
            self.row_depth = Some(self.open.len());
            let nested = self.open.len() > 1;
            match Entry::classify(line, &std::mem::take(&mut self.items)) {
                Entry::Text(_) | Entry::Size(..) | Entry::Empty if bracket == '(' => {}
                Entry::Row(row) | Entry::Text(row) => {
                    queue.push_back(Entry::Row(Row { nested, ..row }));
                }
                entry @ Entry::Whole(_) => queue.push_back(entry),
                _ => return Err("a list holds no tiles".to_owned()),
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Drops what stands beside lists, if that is only a name, an index or the other fields of an object.
    fn drop_labels(&mut self) -> Result<(), String> {
        let items = std::mem::take(&mut self.items);
        let has_words = count_words(&items) > 0;
        if has_words {
            self.row_depth = None;
        }
        let unnamed = items.iter().filter(|item| item.number().is_some() && item.gap != Gap::Label).count();
        let allowed = match self.open.last() {
            Some(list) if list.bracket == '[' || !has_words => 0,
            Some(_) => 1,
            None => 2,
        };
        if unnamed > allowed { Err("tiles stand outside the brackets of a row".to_owned()) } else { Ok(()) }
    }
}
