//! A file of solves: each line is a board and then its moves, or only moves.

use slidebase::{Notation, Slip};
use slidebase_core::limits::MAX_SIDE;

use crate::{
    item::{Answer, Problem},
    record::{FullRow, Record},
    settings::{Settings, SolveLines},
    source::{NeedMore, Skipped, Source},
    splitter::Splitter,
    written::Written,
};

/// What may stand between two tiles, or between a board and its moves, beside spaces.
const SEPARATORS: [char; 4] = [',', ';', ':', '|'];

pub struct SolveSplitter<'a> {
    settings: &'a Settings,
    solves: &'a SolveLines,
    /// The bytes so far of a line over the limit that is being skipped.
    skipped: Option<usize>,
}

impl Splitter for SolveSplitter<'_> {
    fn split(&mut self, source: &mut Source) -> Result<Vec<Record>, NeedMore> {
        let number = source.line();
        if let Some(skipped) = &mut self.skipped {
            if let Skipped::TooMuch = source.skip_line(skipped)? {
                return Ok(vec![Record::Fault { line: number, problem: Problem::EndlessRow }]);
            }
            self.skipped = None;
            return Ok(Vec::new());
        }
        let line = source.next_line()?;
        if line.bytes == 0 {
            return Ok(vec![Record::End]);
        }
        if line.is_cut {
            self.skipped = Some(0);
            return Ok(vec![record(number, Problem::LongLine.into(), "")]);
        }
        let text = line.text.trim();
        // `#` may also start a board's label.
        let is_comment = text.starts_with('#') && !text.contains('/');
        let mut records = Vec::new();
        if !text.is_empty() && !is_comment {
            let (board, moves) = self.board_and_moves(text);
            records.push(record(number, board, moves));
        }
        source.consume(line.bytes);
        Ok(records)
    }
}

impl<'a> SolveSplitter<'a> {
    pub fn new(settings: &'a Settings, solves: &'a SolveLines) -> Self {
        Self { settings, solves, skipped: None }
    }

    fn board_and_moves<'t>(&self, text: &'t str) -> (Written, &'t str) {
        let Some((board, end)) = self.board_at_start(text) else {
            let moves = self.without_remark(text);
            return (self.board_solved_by(moves), moves);
        };
        let rest = self.without_remark(&text[end..]).trim_start();
        let moves = rest.strip_prefix(SEPARATORS).unwrap_or(rest).trim();
        // Its moves may be on the next line, which would pass for a second solve.
        let is_unsolved = |board| self.solves.tablebase.is_solved(board).is_ok_and(|is| !is);
        if moves.is_empty() && board.alone().is_ok_and(is_unsolved) {
            return (Problem::NoMoves.into(), moves);
        }
        (board, moves)
    }

    /// Some moves, without a remark such as `# my best` after them.
    fn without_remark<'t>(&self, moves: &'t str) -> &'t str {
        // There a `#` may be in a label, or be a direction.
        let may_be_move = matches!(self.solves.notation, Notation::Boards | Notation::Letters(_));
        moves.split_once('#').filter(|_| !may_be_move).map_or(moves, |(moves, _)| moves)
    }

    fn board_solved_by(&self, moves: &str) -> Written {
        let SolveLines { tablebase, notation } = self.solves;
        let error = match tablebase.board_solved_by(moves, *notation) {
            Ok(board) => return self.read(&board.to_string()),
            Err(error) => error,
        };
        let solves_a_board = |&other: &Notation| tablebase.board_solved_by(moves, other).is_ok();
        let slip = notation.reversed().filter(solves_a_board).map(Slip::Notation);
        Problem::NoSolve { cause: error.to_string(), remedy: error.remedy(), slip }.into()
    }

    /// The board that a line starts with, if it starts with one, and where that ends.
    fn board_at_start(&self, text: &str) -> Option<(Written, usize)> {
        let read_to = |end: usize| (self.read(&text[..end]), end);
        if let Some(last_mark) = text.rfind('/') {
            // Moves may look like tiles, so the last row has as many words as the one before.
            let row_before = text[..last_mark].rsplit('/').next().unwrap_or_default();
            let ends: Vec<_> = word_ends(text, last_mark + 1).take(MAX_SIDE).collect();
            let likeliest = ends[..ends.len().min(word_ends(row_before, 0).count())].last();
            let likeliest = likeliest.copied().unwrap_or(text.len());
            let mut readings = [likeliest].into_iter().chain(ends).map(read_to);
            let whole = readings
                .find(|(board, _)| board.cells().is_some() && board.row_of_assumed_blank.is_none());
            return whole.or_else(|| Some(read_to(likeliest)));
        }
        if let Some(last_brackets) = text.rfind("]]") {
            return Some(read_to(last_brackets + "]]".len()));
        }
        // The user's own letters may be digits, which one word of could pass for a board.
        let may_be_flat = !matches!(self.solves.notation, Notation::Letters(_));
        let first_word = word_ends(text, 0).next().filter(|_| may_be_flat);
        first_word.map(read_to).filter(|(board, _)| board.tiles.is_ok())
    }

    fn read(&self, text: &str) -> Written {
        Written::read(text, self.settings.expected)
    }
}

/// Where each word of a text ends, from some byte on.
fn word_ends(text: &str, from: usize) -> impl Iterator<Item = usize> {
    let is_gap = |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol);
    let gaps = text[from..].match_indices(is_gap).map(move |(at, _)| from + at);
    let follows_a_word = move |&end: &usize| text[from..end].ends_with(|symbol| !is_gap(symbol));
    gaps.chain([text.len()]).filter(follows_a_word)
}

fn record(line: u64, start: Written, moves: &str) -> Record {
    let answer = Some(Ok(Answer::Text(moves.trim().to_owned())));
    Record::row(FullRow { line, start, goal: None, answer, id: None })
}
