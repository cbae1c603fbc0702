//! The fast path. Once the full reader has read a line as a board, any line that differs from it only in
//! the order of its tiles can be read without the full reader.

use rayon::prelude::*;
use slidebase::{Board, Size, Workers};
use slidebase_core::{
    limits::MAX_PACKED_CELLS,
    puzzle::{Alphabet, Tiles, raw},
};

use crate::item::{RUN_BOARDS, Run};

/// Any value above the largest tile.
const NO_TILE: u8 = 31;

pub struct Template {
    size: Size,
    alphabet: Alphabet,
    line: Vec<u8>,
    /// The tile that each character stands for.
    tiles: [u8; 256],
    layout: Layout,
}

enum Layout {
    /// Each tile is one character, at these places. `literal` is 0xff everywhere else.
    Fixed { places: [u8; MAX_PACKED_CELLS], literal: Vec<u8> },
    /// Some tiles have two digits. These are the texts before each tile, and after the last.
    Numbers { literals: Vec<Vec<u8>> },
}

impl Layout {
    /// Also notes in `tiles` what each character of the line stands for.
    fn fixed(line: &[u8], board: Board, tiles: &mut [u8; 256]) -> Option<Self> {
        let found: Vec<usize> = (0..line.len()).filter(|&at| is_tile(line[at])).collect();
        if found.len() != board.size().cells() {
            return None;
        }
        let mut places = [0; MAX_PACKED_CELLS];
        for (cell, tile) in board.tiles().enumerate() {
            places[cell] = u8::try_from(found[cell]).ok()?;
            tiles[usize::from(line[found[cell]])] = tile;
        }
        let literal = line.iter().map(|&byte| if is_tile(byte) { 0 } else { 0xff }).collect();
        Some(Self::Fixed { places, literal })
    }

    /// Also notes in `tiles` what each digit and each usual blank stands for.
    fn numbers(line: &[u8], size: Size, tiles: &mut [u8; 256]) -> Option<Self> {
        for digit in 0..10 {
            tiles[usize::from(b'0' + digit)] = digit;
        }
        for &blank in b"xX*_" {
            tiles[usize::from(blank)] = 0;
        }
        let mut literals = vec![Vec::new()];
        for run in line.chunk_by(|&a, &b| is_tile(a) == is_tile(b)) {
            if is_tile(run[0]) {
                literals.push(Vec::new());
            } else {
                literals.last_mut()?.extend(run);
            }
        }
        (literals.len() == size.cells() + 1).then_some(Self::Numbers { literals })
    }
}

fn is_tile(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"*_".contains(&byte)
}

impl Template {
    /// The template of a line that the full reader read as these tiles, if it is simple enough to have one.
    pub fn learn(line: &str, tiles: &Tiles) -> Option<Self> {
        let line = line.as_bytes();
        // Dashes and dots are blanks in some places and not in others, and a comment could hide tiles.
        let is_plain =
            line.iter().all(|&byte| is_tile(byte) || b" \t,;/|[](){}\"'".contains(&byte));
        if !is_plain || line.len() > usize::from(u8::MAX) {
            return None;
        }
        let grid = tiles.grid().ok()?;
        let board = Board::try_from(grid).ok()?;
        let size = board.size();
        let alphabet = raw::alphabet(&board.into());
        let mut tiles = [NO_TILE; 256];
        let layout = if alphabet == Alphabet::Numbers && size.cells() > 10 {
            Layout::numbers(line, size, &mut tiles)?
        } else {
            Layout::fixed(line, board, &mut tiles)?
        };
        let template = Self { size, alphabet, line: line.to_vec(), tiles, layout };
        (template.read(line) == Some(board)).then_some(template)
    }

    /// The board on a line without its ending, if the line fits the template.
    ///
    /// This is the kernel. It shifts each tile into the top of `cells`, four bits at a time, and sets
    /// its bit in `seen`. The tiles are a board if `seen` ends with just the low bits set, one for each cell.
    #[inline(always)]
    pub fn read(&self, line: &[u8]) -> Option<Board> {
        if line.len() != self.line.len() {
            return None;
        }
        let mut cells = 0_u64;
        let mut seen = 0_u32;
        let mut add = |tile: u8| {
            cells = cells >> 4 | u64::from(tile) << 60;
            seen |= 1 << (tile % 32);
        };
        match &self.layout {
            Layout::Fixed { places, literal } => {
                if differs(line, &self.line, literal) {
                    return None;
                }
                for &place in &places[..self.size.cells()] {
                    add(self.tiles[usize::from(*line.get(usize::from(place))?)]);
                }
            }
            Layout::Numbers { literals } => {
                let mut rest = line.strip_prefix(&literals[0][..])?;
                for literal in &literals[1..] {
                    let first = *rest.first()?;
                    let second = rest.get(1).map_or(NO_TILE, |byte| byte.wrapping_sub(b'0'));
                    let is_teen = (first == b'1') & (second < 10);
                    add(if is_teen { 10 + second } else { self.tiles[usize::from(first)] });
                    let (between, after) =
                        rest[1 + usize::from(is_teen)..].split_at_checked(literal.len())?;
                    rest = between.iter().eq(literal).then_some(after)?;
                }
            }
        }
        let count = self.size.cells();
        (seen == (1 << count) - 1)
            .then(|| raw::board(self.size, cells >> (64 - 4 * count), self.alphabet))
    }

    /// Reads lines from the start of `text` while they fit, and says how many bytes they took. It
    /// leaves the last to the full reader, since that one's goal may follow.
    pub fn read_lines(&self, text: &[u8], first_line: u64, workers: &Workers) -> (Vec<Run>, usize) {
        let ending: &[u8] = match text.get(self.line.len()..) {
            Some([b'\n', ..]) => b"\n",
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', _, ..]) => b"\r",
            _ => return (Vec::new(), 0),
        };
        if self.read(&text[..self.line.len()]).is_none() {
            return (Vec::new(), 0);
        }
        let line_bytes = self.line.len() + ending.len();
        let run_bytes = RUN_BOARDS * line_bytes;
        let read_run = |index: usize, text: &[u8]| Run {
            boards: self.read_while_lines_fit(text, ending),
            lines: vec![first_line + (index * RUN_BOARDS) as u64],
        };

        // The rest is read in parallel only if a whole run fits first, so that odd lines here and there
        // waste little.
        let mut runs = vec![read_run(0, &text[..run_bytes.min(text.len())])];
        if runs[0].boards.len() == RUN_BOARDS {
            let chunks = text.par_chunks(run_bytes).enumerate().skip(1);
            let read_rest = || Ok(chunks.map(|(index, text)| read_run(index, text)).collect());
            // With no threads to be had, the caller comes back for the rest, a run at a time.
            let rest: Vec<Run> = workers.run(read_rest).unwrap_or_default();
            runs.extend(rest);
        }
        if let Some(first_short) = runs.iter().position(|run| run.boards.len() < RUN_BOARDS) {
            runs.truncate(first_short + 1);
        }
        if let Some(last_run) = runs.iter_mut().rfind(|run| !run.boards.is_empty()) {
            last_run.boards.pop();
        }
        runs.retain(|run| !run.boards.is_empty());
        let boards: usize = runs.iter().map(|run| run.boards.len()).sum();
        (runs, boards * line_bytes)
    }

    fn read_while_lines_fit(&self, text: &[u8], ending: &[u8]) -> Vec<Board> {
        let line_bytes = self.line.len() + ending.len();
        let mut boards = Vec::with_capacity(text.len() / line_bytes);
        for line in text.chunks_exact(line_bytes) {
            let (line, end) = line.split_at(self.line.len());
            // An ending has one or two bytes, and this compares them without a call to `memcmp`.
            let has_ending = end.first() == ending.first() && end.last() == ending.last();
            match self.read(line) {
                Some(board) if has_ending => boards.push(board),
                _ => break,
            }
        }
        boards
    }
}

/// Whether two lines of one length differ anywhere under `mask`. It compares eight bytes at a time.
#[inline(always)]
fn differs(a: &[u8], b: &[u8], mask: &[u8]) -> bool {
    let word = |bytes: &[u8], at: usize| {
        bytes[at..].first_chunk().map_or(0, |&word| u64::from_ne_bytes(word))
    };
    match a.len().checked_sub(8) {
        Some(last) => {
            let difference = |at| (word(a, at) ^ word(b, at)) & word(mask, at);
            // The last word may overlap the one before.
            (0..a.len() / 8).fold(difference(last), |found, n| found | difference(8 * n)) != 0
        }
        None => a.iter().zip(b).zip(mask).any(|((a, b), mask)| (a ^ b) & mask != 0),
    }
}
