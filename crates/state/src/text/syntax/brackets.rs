//! Nested lists as rows: each innermost list is one entry, and the list round it ends the board.
//!
//! So a list of rows, a list of flat boards and a list of lists of rows all stream, on one line or many.

use super::entry::{Entry, may_be_title};
use super::label::Label;
use super::token::{Gap, Token, Value, count_numbers, count_words, is_real_word};
use crate::Size;
use crate::text::error::ParseError;
use crate::text::settings::MAX_DEPTH;
use crate::text::tiles::packed::looks_packed;
use crate::text::tiles::row::Row;
use crate::text::tiles::{MIN_TILES, cells_of, holds_tiles, is_plain_board};

/// The largest board, with room for an index and a length.
const MAX_ITEMS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 2;

struct List {
    bracket: char,
    line: u64,
    holds_lists: bool,
}

#[derive(Default)]
pub(crate) struct Brackets {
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
        let numbers: Vec<_> =
            tokens.iter().filter(|token| token.number().is_some()).map(Token::slot).collect();
        let is_board = tokens.iter().any(|token| token.gap == Gap::Slash || looks_packed(token, false))
            || (numbers.len() > 2 * MIN_TILES && self.carried.is_none() && is_plain_board(&numbers));
        !tokens.iter().any(Token::is_bracket)
            && if in_row { is_board } else { list.holds_lists && !numbers.is_empty() }
    }

    /// The error for a list that is still open.
    pub fn abandon(&mut self) -> Option<ParseError> {
        let list = std::mem::take(self).open.pop()?;
        Some(ParseError::at(list.line, format!("a {} is never closed", list.bracket)))
    }

    /// Takes note of an item that was read elsewhere.
    pub fn skip_object(&mut self) {
        self.row_depth = None;
        if let Some(list) = self.open.last_mut() {
            list.holds_lists = true;
        }
    }

    pub fn feed(&mut self, line: u64, mut tokens: Vec<Token>, queue: &mut Vec<Entry>) {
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
                self.open(bracket, line, queue)
            }
            Value::Close => self.close(queue),
            _ if self.items.len() >= MAX_ITEMS => Err("the list is longer than the largest board".to_owned()),
            _ => {
                self.items.push(token);
                Ok(())
            }
        });
        match outcome.and_then(|()| if self.is_open() { Ok(()) } else { self.drop_labels(line, queue) }) {
            Err(cause) => {
                *self = Brackets::default();
                queue.push(Entry::Fault(ParseError::at(line, cause)));
            }
            Ok(()) if self.is_open() => {}
            Ok(()) => {
                *self = Brackets::default();
                // `[1,2],[3,0]` lacks only its outer brackets.
                queue.extend((lists > 1).then_some(Entry::End));
            }
        }
    }

    fn open(&mut self, bracket: char, line: u64, queue: &mut Vec<Entry>) -> Result<(), String> {
        self.drop_labels(line, queue)?;
        if self.open.len() == MAX_DEPTH {
            return Err(format!("lists are nested more than {MAX_DEPTH} deep"));
        }
        if let Some(outer) = self.open.last_mut() {
            outer.holds_lists = true;
        }
        self.open.push(List { bracket, line, holds_lists: false });
        Ok(())
    }

    fn close(&mut self, queue: &mut Vec<Entry>) -> Result<(), String> {
        let &List { bracket, line, holds_lists } =
            self.open.last().ok_or("a bracket is closed but was never opened")?;
        if holds_lists {
            self.drop_labels(line, queue)?;
            queue.push(Entry::End);
        } else {
            self.row_depth = Some(self.open.len());
            let nested = self.open.len() > 1;
            match Entry::classify(Row::new(line, std::mem::take(&mut self.items))) {
                Entry::Text(row) if bracket == '(' => say(line, &row.tokens, queue),
                Entry::Empty if bracket == '(' => {}
                Entry::Row(row) | Entry::Text(row) => {
                    queue.push(Entry::Row(Row { nested, ..row }));
                }
                entry @ Entry::Whole(_) => queue.push(entry),
                _ => return Err("a list holds no tiles".to_owned()),
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Drops what stands beside lists, if that is only words or an index.
    fn drop_labels(&mut self, line: u64, queue: &mut Vec<Entry>) -> Result<(), String> {
        let items = std::mem::take(&mut self.items);
        let has_words = count_words(&items) > 0;
        if has_words {
            self.row_depth = None;
            say(line, &items, queue);
        }
        let is_unnamed = |item: &&Token| matches!(item.value, Value::Number { .. }) && item.gap != Gap::Label;
        let unnamed = items.iter().filter(is_unnamed).count();
        let allowed = match self.open.last() {
            Some(list) if list.bracket == '[' || !has_words => 0,
            Some(_) => 1,
            None => 2,
        };
        if unnamed > allowed { Err("tiles stand outside the brackets of a row".to_owned()) } else { Ok(()) }
    }
}

/// Passes on the words that bear on the answer, as `goal` in `solve(start=[...], goal=[...])`.
fn say(line: u64, tokens: &[Token], queue: &mut Vec<Entry>) {
    let labels = tokens.iter().filter_map(Token::word).filter_map(Label::of_word);
    queue.extend(labels.map(|label| Entry::Label(line, label)));
}

/// Whether the line's brackets are more than an aside in a title or beside a board, or a frame for each tile.
pub(crate) fn holds_lists(tokens: &[Token]) -> bool {
    if !tokens.iter().any(Token::is_bracket) {
        return false;
    }
    let mut depth = 0_isize;
    let mut inside = 0;
    let mut most_inside = 0;
    for token in tokens {
        match token.value {
            Value::Open(_) if depth == 0 => (depth, inside) = (1, 0),
            Value::Open(_) => (depth, inside) = (depth + 1, 2),
            Value::Close => depth -= 1,
            Value::Number { .. } | Value::Mark if depth > 0 => inside += 1,
            _ => {}
        }
        most_inside = most_inside.max(inside);
    }
    depth != 0 || !(may_be_title(tokens) || (most_inside <= 1 && count_numbers(tokens) > 1))
}

/// The tokens of a line that holds no lists. A frame round nothing is the blank.
pub(crate) fn without_brackets(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 1..tokens.len() {
        if matches!((&tokens[at - 1].value, &tokens[at].value), (Value::Open('['), Value::Close)) {
            tokens[at - 1].value = Value::Mark;
        }
    }
    tokens.retain(|token| !token.is_bracket());
    tokens
}

/// The text of a list with brackets for the quotes of each string that is a row or a board.
pub(crate) fn strings_as_lists(text: &str, quote: char) -> String {
    let mut changed = String::new();
    for (index, piece) in text.split(quote).enumerate() {
        let is_string = index % 2 == 1 && !piece.contains(['[', ']']);
        let string = piece.replace("\\n", "/").replace("\\/", "/");
        if is_string && (holds_tiles(&string) || (!is_real_word(&string) && cells_of(&string).len() > 1)) {
            changed.extend(["[", &string, "]"]);
        } else if index % 2 == 1 {
            changed += &format!("{quote}{piece}{quote}");
        } else {
            changed.push_str(piece);
        }
    }
    changed
}
