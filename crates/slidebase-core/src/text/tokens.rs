//! Cuts a piece of text into words, and the separators between them.

use super::{
    chars::{is_line_end, plain, plain_char, without_comment},
    symbol::is_cell,
};

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    /// `column` is where it starts on its line, counted in characters.
    Word { text: &'a str, column: usize },
    /// Something other than a space between two words.
    Separator(char),
}

/// Which characters separate rows, and which separate tiles, in one piece.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    row_ends: &'static str,
    /// A single dash is an empty cell, but several between tiles separate them.
    dashes_separate_tiles: bool,
}

impl Syntax {
    /// The syntax of a text. `candidates` are the characters that may end a row, from the weakest.
    /// One does so only if something weaker separates tiles: `;` does in `1 2;3 0`, but not in `1;2;3;0`.
    pub fn of(text: &str, candidates: &'static str) -> Self {
        let mut syntax = Self { row_ends: "", dashes_separate_tiles: false };
        let mut dashes = 0;
        for word in syntax.words(text) {
            let inside = plain(word).filter(|&c| c == '-').count();
            if inside > 0 && plain(word).count() > 1 && !is_cell(word) {
                dashes += inside;
            }
        }
        syntax.dashes_separate_tiles = dashes > 1;

        for weakest in 0..candidates.len() {
            let choice = Self { row_ends: &candidates[weakest..], ..syntax };
            if choice.has_row_of_several_words(text) {
                return choice;
            }
        }
        syntax
    }

    pub fn ends_row(self, separator: char) -> bool {
        self.row_ends.contains(separator)
    }

    pub fn tokens(self, text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
        // Only an array that runs over several lines still has its comments.
        let has_comments = text.contains(is_line_end);
        text.split(is_line_end).enumerate().flat_map(move |(index, line)| {
            let line_break = (index > 0).then_some(Token::Separator('\n'));
            let rest = if has_comments { without_comment(line) } else { line };
            line_break.into_iter().chain(LineTokens { syntax: self, rest, column: 0 })
        })
    }

    pub fn words(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        self.tokens(text).filter_map(|token| match token {
            Token::Word { text, .. } => Some(text),
            Token::Separator(_) => None,
        })
    }

    fn has_row_of_several_words(self, text: &str) -> bool {
        let mut row_has_word = false;
        for token in self.tokens(text) {
            match token {
                Token::Word { .. } if row_has_word => return true,
                Token::Word { .. } => row_has_word = true,
                Token::Separator(separator) if self.ends_row(separator) => row_has_word = false,
                Token::Separator(_) => {}
            }
        }
        false
    }

    /// The space or the separator that a character counts as, or `None` if it is part of a word.
    fn separator(self, c: char) -> Option<char> {
        match plain_char(c)? {
            ' ' | '"' | '[' | '(' | '{' => Some(' '),
            ']' | ')' | '}' => Some('/'),
            separator @ (',' | '\t' | ';' | '|' | '/' | '\n') => Some(separator),
            '-' if self.dashes_separate_tiles => Some(','),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct LineTokens<'a> {
    syntax: Syntax,
    rest: &'a str,
    column: usize,
}

impl<'a> Iterator for LineTokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let first = self.rest.chars().next()?;
            if let Some(separator) = self.syntax.separator(first) {
                self.rest = &self.rest[first.len_utf8()..];
                self.column += 1;
                if separator != ' ' {
                    return Some(Token::Separator(separator));
                }
                continue;
            }
            let end = self.rest.find(|c| self.syntax.separator(c).is_some());
            let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            let column = self.column;
            self.rest = rest;
            self.column += plain(text).count();
            let is_visible = self.column > column;
            if is_visible {
                return Some(Token::Word { text: without_bold(text), column });
            }
        }
    }
}

/// A word without the `**` on both sides that make it bold in Markdown.
fn without_bold(word: &str) -> &str {
    let inside = word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inside.filter(|inside| !inside.is_empty()).unwrap_or(word)
}
