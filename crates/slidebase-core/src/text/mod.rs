//! Reading boards as people write them, in four stages:
//!
//! 1. `scan` drops comments and code, and cuts text into *phrases* at line ends and brackets.
//! 2. `lex` splits a phrase into rows of cells, which make a `draft`.
//! 3. `parser` decides which drafts are whole boards, rows of a grid, sizes or counts, and `title`
//!    which lines are prose.
//! 4. `tiles` checks a finished draft.

mod draft;
mod lex;
mod parser;
mod scan;
mod tiles;
mod title;

pub use parser::{Event, Parser};
pub use tiles::Tiles;
pub(crate) use tiles::misfit;
pub use title::is_title;

use crate::{InputError, Size, error::Cause};

/// Reads a text that holds exactly one board, and no title.
pub fn read_one(text: &str, size: Option<Size>) -> Result<Tiles, InputError> {
    let mut outcome = None;
    let mut emit = |event| {
        outcome = match (outcome, event) {
            (Some(Err(_)), _) | (_, Event::Title { .. }) => outcome,
            (_, Event::Fault { error, .. } | Event::Board { tiles: Err(error), .. }) => {
                Some(Err(error))
            }
            (Some(Ok(_)), Event::Board { .. }) => Some(Err(Cause::SeveralBoards.into())),
            (None, Event::Board { tiles, .. }) => Some(tiles),
        }
    };
    let mut parser = Parser::strict(size);
    for line in text.split("\r\n").flat_map(|line| line.split(is_line_end)) {
        parser.feed(line, &mut emit);
        parser.end_line(&mut emit);
    }
    parser.finish(&mut emit);
    outcome.unwrap_or(Err(Cause::NoBoard.into()))
}

/// Whether a character ends a line on some system.
pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The ASCII character that `c` stands for, if any, else `c` itself. Invisible ones give `None`.
pub fn plain_char(c: char) -> Option<char> {
    Some(match c {
        '\t' => c,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0)?,
        '、' | '､' => ',',
        '。' => '.',
        '【' | '〔' | '「' | '〈' | '⟨' => '[',
        '】' | '〕' | '」' | '〉' | '⟩' => ']',
        '‘' | '’' | '“' | '”' | '„' | '«' | '»' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '×' => 'x',
        '│' => '|',
        _ if c.is_whitespace() || c == '`' => ' ',
        _ => c,
    })
}

/// The line up to its `#` comment. A spreadsheet's error value, such as `#N/A`, is not a comment.
pub fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    match line.split_once(['#', '＃']) {
        Some((before, after)) if !ERRORS.iter().any(|error| after.starts_with(error)) => before,
        _ => line,
    }
}
