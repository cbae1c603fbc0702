//! What single characters stand for.

use alloc::string::String;

/// A text with each character that stands for an ASCII one replaced by it, and without invisible ones.
/// All quotes are `"`, and all line ends `\n`.
pub fn plain(text: &str) -> String {
    text.chars().filter_map(plain_char).collect()
}

fn plain_char(c: char) -> Option<char> {
    Some(match c {
        '\'' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' | '＇' => '"',
        // A byte of another encoding between tiles is that encoding's non-breaking space.
        '`' | '｀' | char::REPLACEMENT_CHARACTER => ' ',
        '\t' | ' '..='~' => c,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}' => return None,
        // The full-width forms of ASCII.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0)?,
        '、' | '､' => ',',
        '。' => '.',
        '【' | '〔' | '「' | '〈' | '⟨' => '[',
        '】' | '〕' | '」' | '〉' | '⟩' => ']',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '×' => 'x',
        '│' | '┃' | '║' | '┆' | '┊' => '|',
        // The rest of the characters that draw boxes.
        '\u{2500}'..='\u{257f}' => ' ',
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];

/// Whether a text closes each bracket that it opens.
pub fn is_balanced(text: &str) -> bool {
    text.matches(OPENING).count() <= text.matches(CLOSING).count()
}

/// The runs of letters and digits in a text.
pub fn alphanumeric_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a character may stand between the items of a list, and means nothing there.
pub fn is_filler(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | ',' | ';' | '"' | '&')
}

/// Whether a comment starts here: at `#`, or at a `//` that stands apart. A spreadsheet's error
/// value, such as `#N/A`, is none.
pub fn starts_comment(line: &str, at: usize) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    let (before, here) = line.split_at(at);
    if let Some(after) = here.strip_prefix('#') {
        return !ERRORS.iter().any(|error| after.starts_with(error));
    }
    here.starts_with("//") && before.chars().next_back().is_none_or(|c| " \t,;}])".contains(c))
}

/// The line up to its comment.
pub fn without_comment(line: &str) -> &str {
    let start = line.match_indices(['#', '/']).find(|&(at, _)| starts_comment(line, at));
    start.map_or(line, |(at, _)| &line[..at])
}
