//! Many grades in a few numbers.

use std::collections::BTreeMap;

use super::Grade;
use crate::{Size, record::SizeSummary};

/// Adds up grades by the size of their boards.
///
/// ```
/// use slidebase::{Grid, Notation, Reply, Summary, Tablebase};
///
/// let grader = Tablebase::new().grader(Notation::Blank).for_summary(true);
/// let board: Grid = "123456078".parse()?;
/// let mut summary = Summary::default();
/// for moves in ["rr", "rudr", "r"] {
///     summary.add(board.size(), &grader.grade(board, Reply::Answer(moves))?);
/// }
/// let sizes = summary.by_size();
/// assert_eq!((sizes[0].answers, sizes[0].solved, sizes[0].mean_length), (3, 2, Some(3.0)));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// By the number of cells, and then of rows.
    sums: BTreeMap<(usize, usize), Sums>,
}

#[derive(Clone, Debug, Default)]
struct Sums {
    answers: u64,
    // The rest are of the answers that reach the goal.
    length: u64,
    at_least: u64,
    at_most: u64,
    excess: BTreeMap<u64, u64>,
}

impl Summary {
    /// Counts the grade of an answer for a board of this size.
    pub fn add(&mut self, size: Size, grade: &Grade) {
        let sums = self.sums.entry((size.cells(), size.rows())).or_default();
        sums.answers += 1;
        if let Grade {
            length: Some(length), at_least: Some(at_least), at_most: Some(at_most), ..
        } = *grade
            && grade.verdict.is_accepted()
        {
            sums.length += length;
            sums.at_least += at_least;
            sums.at_most += at_most;
            *sums.excess.entry(length - at_most).or_default() += 1;
        }
    }

    /// The figures of each size, from the smallest.
    pub fn by_size(&self) -> Vec<SizeSummary> {
        let figures = |(&(cells, rows), sums): (&(usize, usize), &Sums)| {
            let solved = sums.excess.values().sum();
            let mean = |sum: u64| (solved > 0).then(|| sum as f64 / solved as f64);
            SizeSummary {
                size: format!("{rows}x{}", cells / rows),
                answers: sums.answers,
                solved,
                mean_length: mean(sums.length),
                mean_at_least: mean(sums.at_least),
                mean_at_most: mean(sums.at_most),
                excess: sums.excess.clone(),
            }
        };
        self.sums.iter().map(figures).collect()
    }
}
