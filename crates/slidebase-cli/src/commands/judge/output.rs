//! Judges a contestant's output by each problem's own rules.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
};

use anyhow::{Context, Result};
use slidebase::{Notation, Solution, Tablebase};

use super::{cases::Case, format::Format};

/// Bytes of a line that are read. HDU 1043 takes a path of any length, but none so long is meant.
const LONGEST_LINE: u64 = 1 << 20;
/// UVa 10181 takes any path of up to this many moves.
const UVA_MOVES: usize = 50;

/// A contestant's output.
pub struct Output {
    lines: Box<dyn BufRead>,
    pub is_accepted: bool,
}

impl Output {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self {
            lines: Box::new(BufReader::new(slidebase_input::decoded(file)?)),
            is_accepted: true,
        })
    }

    /// Writes the verdict for the next case, whose first shortest path this is.
    pub fn judge(
        &mut self,
        format: Format,
        case: &Case,
        path: Option<&Solution>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut expected = Vec::new();
        format.answer(case.number, path, &mut expected)?;
        let mut first_fault = None;
        for wanted in String::from_utf8_lossy(&expected).lines() {
            // An empty line matters only as a solved board's path.
            let found = if wanted.is_empty() { self.line()? } else { self.filled_line()? };
            if first_fault.is_none() {
                first_fault = fault_of_line(format, case, path, wanted, found.as_deref());
            }
        }
        let Some(fault) = first_fault else { return writeln!(out, "accepted") };
        self.is_accepted = false;
        writeln!(out, "wrong ({fault})")
    }

    /// Writes a last line if the output goes on.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.filled_line()?.is_some() {
            self.is_accepted = false;
            writeln!(out, "wrong (the output goes on after the last case)")?;
        }
        Ok(())
    }

    /// The next line, without space at its ends.
    fn line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        let length = self.lines.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        Ok((length > 0).then(|| String::from_utf8_lossy(line.trim_ascii()).into_owned()))
    }

    /// The next line that is not empty.
    fn filled_line(&mut self) -> io::Result<Option<String>> {
        while let Some(line) = self.line()? {
            if !line.is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

/// What is wrong with a line of the output, which is `None` after its end.
fn fault_of_line(
    format: Format,
    case: &Case,
    path: Option<&Solution>,
    wanted: &str,
    found: Option<&str>,
) -> Option<String> {
    if found.unwrap_or_default().split_whitespace().eq(wanted.split_whitespace()) {
        return None;
    }
    let Some(found) = found else { return Some("the output ends before this case".to_owned()) };
    let takes_other_paths = matches!(format, Format::Hdu1043 | Format::Uva10181);
    match path {
        Some(path) if takes_other_paths => fault_of_path(format, case, found, path.len()),
        _ => Some(format!("expected {wanted:?}")),
    }
}

/// What is wrong with a path, in a problem that takes others than the first shortest.
fn fault_of_path(format: Format, case: &Case, moves: &str, shortest: usize) -> Option<String> {
    let is_uva = format == Format::Uva10181;
    let letters = if is_uva { "DLRU" } else { "dlru" };
    if !moves.chars().all(|c| letters.contains(c)) {
        return Some(format!("expected a path of the letters {letters}"));
    }
    let most = UVA_MOVES.max(shortest);
    if is_uva && moves.len() > most {
        return Some(format!("the path has more than {most} moves"));
    }
    let arrives = Tablebase::new().for_goal(case.goal).arrives(case.start, moves, Notation::Blank);
    if arrives.unwrap_or(false) {
        return None;
    }
    Some("the path does not reach the goal".to_owned())
}
