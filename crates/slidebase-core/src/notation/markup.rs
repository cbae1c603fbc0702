//! Takes the marks of Markdown and LaTeX off an answer.

use alloc::string::String;

use crate::text::plain;

/// The commands of LaTeX that only change how their argument looks.
const STYLES: [&str; 18] = [
    "boxed",
    "fbox",
    "mbox",
    "text",
    "textbf",
    "textit",
    "textrm",
    "texttt",
    "mathbf",
    "mathit",
    "mathrm",
    "mathsf",
    "mathtt",
    "displaystyle",
    "left",
    "right",
    "quad",
    "qquad",
];
const ARROWS: [(&str, char); 5] =
    [("downarrow", '↓'), ("leftarrow", '←'), ("rightarrow", '→'), ("to", '→'), ("uparrow", '↑')];

/// Plain text, without the fences of a block of code and the commands of LaTeX. Signs of emphasis are
/// left, since `*` and `_` may be blanks.
pub fn bare(answer: &str) -> String {
    let mut text = String::with_capacity(answer.len());
    for line in answer.split_inclusive('\n') {
        if !is_fence(line) {
            push_without_latex(&mut text, &plain(line));
        }
    }
    text
}

/// Whether a line opens a block of code, and names its language.
fn is_fence(line: &str) -> bool {
    const LANGUAGES: [&str; 6] = ["text", "txt", "plaintext", "json", "python", "latex"];
    line.trim().strip_prefix("```").is_some_and(|rest| LANGUAGES.contains(&rest))
}

fn push_without_latex(text: &mut String, line: &str) {
    let mut parts = line.split('\\');
    text.push_str(parts.next().unwrap_or_default());
    for part in parts {
        let (command, rest) =
            part.split_at(part.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(part.len()));
        if let Some(&(_, arrow)) =
            ARROWS.iter().find(|(name, _)| command.eq_ignore_ascii_case(name))
        {
            text.push(arrow);
        } else if command.is_empty() || STYLES.contains(&command) {
            text.push(' ');
        } else {
            // The backslash keeps a command such as `\ddd` from being read as moves.
            text.push('\\');
            text.push_str(command);
        }
        text.push_str(rest);
    }
}

/// Whether an answer is these words, whatever their case and the marks or the full stop around them.
pub fn says(answer: &str, words: &str) -> bool {
    let [answer, words] = [answer, words].map(|text| Some(unmarked(text)?.to_lowercase()));
    answer.is_some() && answer == words
}

/// A short answer without the marks or the full stop around it.
pub fn unmarked(answer: &str) -> Option<String> {
    const LONGEST_CLAIM: usize = 1024;
    let is_mark = |c: char| c.is_whitespace() || ".\"*_${}[]".contains(c);
    (answer.trim().len() <= LONGEST_CLAIM).then(|| bare(answer).trim_matches(is_mark).into())
}
