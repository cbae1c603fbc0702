//! The table of `--summary`.

use std::io::{self, Write};

use slidebase::{Summary, record::SizeSummary};

const HEADINGS: [&str; 8] =
    ["size", "answers", "solved", "length", "at least", "at most", "excess", "no excess"];

pub fn text(summary: &Summary, json: bool) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    if !json {
        write_row(&mut out, &HEADINGS.map(str::to_owned))?;
    }
    for size in summary.by_size() {
        if json {
            serde_json::to_writer(&mut out, &size)?;
            writeln!(out)?;
        } else {
            write_row(&mut out, &cells(size))?;
        }
    }
    Ok(out)
}

fn cells(size: SizeSummary) -> [String; HEADINGS.len()] {
    let mean = |mean: Option<f64>| mean.map_or("-".to_owned(), |mean| format!("{mean:.1}"));
    let mean_excess = size.mean_length.zip(size.mean_at_most).map(|(length, best)| length - best);
    [
        size.size,
        size.answers.to_string(),
        size.solved.to_string(),
        mean(size.mean_length),
        mean(size.mean_at_least),
        mean(size.mean_at_most),
        mean(mean_excess),
        size.excess.get(&0).unwrap_or(&0).to_string(),
    ]
}

fn write_row(out: &mut Vec<u8>, [size, figures @ ..]: &[String; HEADINGS.len()]) -> io::Result<()> {
    write!(out, "{size:5}")?;
    figures.iter().try_for_each(|figure| write!(out, " {figure:>9}"))?;
    writeln!(out)
}
