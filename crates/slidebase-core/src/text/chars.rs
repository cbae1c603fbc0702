//! What single characters stand for.

/// Whether a character ends a line on some system.
pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The ASCII character that `c` stands for, if any, else `c` itself. Invisible ones give `None`.
pub fn plain_char(c: char) -> Option<char> {
    Some(match c {
        '\'' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' | '＇' => '"',
        // A byte of another encoding between tiles is that encoding's non-breaking space.
        '`' | '｀' | char::REPLACEMENT_CHARACTER => ' ',
        '\t' | ' '..='~' => c,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}' => return None,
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
        _ if is_line_end(c) => '\n',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// The plain characters of a text.
pub(super) fn plain(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter_map(plain_char)
}

/// A test for the characters that stand for one of `set`.
pub(super) fn any_of(set: &str) -> impl Fn(char) -> bool + Copy {
    move |c| plain_char(c).is_some_and(|c| set.contains(c))
}

/// The runs of letters and digits in a text.
pub(super) fn alphanumeric_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a character may stand between the items of a list, and means nothing there.
pub(super) fn is_filler(c: char) -> bool {
    plain_char(c).is_none_or(|c| " \t\n,;\"&".contains(c))
}

/// Whether a character is a quotation mark of any kind.
pub(super) fn is_quote(c: char) -> bool {
    plain_char(c) == Some('"')
}

/// Whether a comment starts here: at `#`, or at a `//` that stands apart. A spreadsheet's error
/// value, such as `#N/A`, is none.
pub(super) fn starts_comment(line: &str, at: usize) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    let (before, here) = line.split_at(at);
    if let Some(after) = here.strip_prefix(['#', '＃']) {
        return !ERRORS.iter().any(|error| after.starts_with(error));
    }
    here.starts_with("//") && before.chars().next_back().is_none_or(any_of(" \t\n,;}])"))
}

/// The line up to its comment.
pub fn without_comment(line: &str) -> &str {
    for (at, _) in line.match_indices(['#', '＃', '/']) {
        if starts_comment(line, at) {
            return &line[..at];
        }
    }
    line
}
