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
        let mut fault = None;
        for wanted in String::from_utf8_lossy(&expected).lines() {
            let found = self.line(!wanted.is_empty())?;
            fault = fault.or(match (found.as_deref().unwrap_or_default(), path) {
                (found, _) if found.split_whitespace().eq(wanted.split_whitespace()) => None,
                _ if found.is_none() => Some("the output ends before this case".to_owned()),
                (found, Some(path)) if matches!(format, Format::Hdu1043 | Format::Uva10181) => {
                    fault_of_path(format, case, found, path.len())
                }
                _ => Some(format!("expected {wanted:?}")),
            });
        }
        self.is_accepted &= fault.is_none();
        writeln!(out, "{}", fault.map_or("accepted".to_owned(), |fault| format!("wrong ({fault})")))
    }

    /// Writes a last line if the output goes on.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.line(true)?.is_some() {
            self.is_accepted = false;
            writeln!(out, "wrong (the output goes on after the last case)")?;
        }
        Ok(())
    }

    /// The next line. An empty one matters only as a solved board's path.
    fn line(&mut self, skips_empty: bool) -> io::Result<Option<String>> {
        loop {
            let mut line = Vec::new();
            let length = self.lines.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            if length == 0 || !skips_empty || !line.trim_ascii().is_empty() {
                return Ok(
                    (length > 0).then(|| String::from_utf8_lossy(line.trim_ascii()).into_owned())
                );
            }
        }
    }
}

/// What is wrong with a path, in a problem that takes others than the first shortest.
fn fault_of_path(format: Format, case: &Case, moves: &str, shortest: usize) -> Option<String> {
    let (letters, most) = if format == Format::Uva10181 {
        ("DLRU", UVA_MOVES.max(shortest))
    } else {
        ("dlru", usize::MAX)
    };
    let arrives =
        || Tablebase::new().for_goal(case.goal).arrives(case.start, moves, Notation::Blank);
    match moves {
        _ if !moves.chars().all(|c| letters.contains(c)) => {
            Some(format!("expected a path of the letters {letters}"))
        }
        _ if moves.len() > most => Some(format!("the path has more than {most} moves")),
        _ => (!arrives().unwrap_or(false)).then(|| "the path does not reach the goal".to_owned()),
    }
}
