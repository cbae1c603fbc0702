//! Counts the verdicts of a file.

use slidebase::Grade;

/// In the order that they are printed.
const VERDICTS: [&str; 5] = ["optimal", "solves", "illegal", "unsolved", "unreadable"];

#[derive(Default)]
pub struct Tally {
    counts: [u64; VERDICTS.len()],
    pub has_rejection: bool,
}

impl Tally {
    pub fn add(&mut self, grade: Grade) {
        if let Some(at) = VERDICTS.iter().position(|&name| name == grade.verdict.name()) {
            self.counts[at] += 1;
        }
        self.has_rejection |= !grade.passes;
    }

    /// Such as `2 optimal, 0 solves, 1 illegal, 0 unsolved, 0 unreadable, 0 error`.
    pub fn summary(&self, errors: u64) -> String {
        let mut summary = String::new();
        for (count, name) in self.counts.iter().zip(VERDICTS) {
            summary += &format!("{count} {name}, ");
        }
        summary + &format!("{errors} error")
    }
}
