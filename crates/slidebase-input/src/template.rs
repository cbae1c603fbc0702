//! The fast path. Once the full reader has read a line as a board, any line that differs from it only in
//! the order of its tiles can be read without the full reader.

use rayon::prelude::*;
use slidebase::{Board, Size, internal::Workers};
use slidebase_core::{
    limits::MAX_PACKED_CELLS,
    puzzle::{Alphabet, raw},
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

impl Template {
    /// The template of a line that the full reader read as `board`, if it is simple enough to have one.
    pub fn learn(line: &str, board: Board) -> Option<Self> {
        let (size, alphabet, line) = (board.size(), raw::alphabet(&board.into()), line.as_bytes());
        if line.len() > usize::from(u8::MAX) {
            return None;
        }
        let is_tile = |byte: &u8| byte.is_ascii_alphanumeric() || b"*_".contains(byte);
        let mut tiles = [NO_TILE; 256];
        let layout = if alphabet == Alphabet::Numbers && size.cells() > 10 {
            (0..10).for_each(|digit| tiles[usize::from(b'0' + digit)] = digit);
            b"xX*_".iter().for_each(|&blank| tiles[usize::from(blank)] = 0);
            let mut literals = vec![Vec::new()];
            for run in line.chunk_by(|a, b| is_tile(a) == is_tile(b)) {
                if is_tile(&run[0]) {
                    literals.push(Vec::new())
                } else {
                    literals.last_mut()?.extend(run)
                }
            }
            (literals.len() == size.cells() + 1).then_some(Layout::Numbers { literals })?
        } else {
            let mut places = [0; MAX_PACKED_CELLS];
            let found = (0..=u8::MAX).zip(line).filter(|(_, byte)| is_tile(byte));
            if found.clone().count() != size.cells() {
                return None;
            }
            for ((place, (at, &byte)), tile) in places.iter_mut().zip(found).zip(board.tiles()) {
                (*place, tiles[usize::from(byte)]) = (at, tile);
            }
            Layout::Fixed {
                places,
                literal: line.iter().map(|byte| if is_tile(byte) { 0 } else { 0xff }).collect(),
            }
        };
        // Dashes and dots are blanks in some places and not in others, and a comment could hide tiles.
        let is_plain = line.iter().all(|byte| is_tile(byte) || b" \t,;/|[](){}\"'".contains(byte));
        let template = Self { size, alphabet, line: line.to_vec(), tiles, layout };
        (is_plain && template.read(line) == Some(board)).then_some(template)
    }

    /// The board on a line without its ending, if the line fits the template.
    #[inline(always)]
    pub fn read(&self, line: &[u8]) -> Option<Board> {
        if line.len() != self.line.len() {
            return None;
        }
        let (mut cells, mut seen) = (0_u64, 0_u32);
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
                    let (first, second) = (
                        *rest.first()?,
                        rest.get(1).map_or(NO_TILE, |byte| byte.wrapping_sub(b'0')),
                    );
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
        let stride = self.line.len() + ending.len();
        let read_run = |(index, text): (usize, &[u8])| {
            let mut boards = Vec::with_capacity(text.len() / stride);
            boards.extend(text.chunks_exact(stride).map_while(|line| {
                let (line, end) = line.split_at(self.line.len());
                self.read(line)
                    .filter(|_| end.first() == ending.first() && end.last() == ending.last())
            }));
            Run { boards, lines: vec![first_line + (index * RUN_BOARDS) as u64] }
        };

        // The rest is read in parallel only if a whole run fits first, so that odd lines here and there
        // waste little.
        let chunk = RUN_BOARDS * stride;
        let mut runs = vec![read_run((0, &text[..chunk.min(text.len())]))];
        if runs[0].boards.len() == RUN_BOARDS {
            let rest =
                || Ok(text.par_chunks(chunk).enumerate().skip(1).map(read_run).collect::<Vec<_>>());
            runs.extend(workers.run(rest).unwrap_or_default());
        }
        let short = runs.iter().position(|run| run.boards.len() < RUN_BOARDS);
        runs.truncate(short.map_or(runs.len(), |short| short + 1));
        runs.iter_mut().rev().find_map(|run| run.boards.pop());
        runs.retain(|run| !run.boards.is_empty());
        let boards: usize = runs.iter().map(|run| run.boards.len()).sum();
        (runs, boards * stride)
    }
}

/// Whether two lines of one length differ anywhere under `mask`.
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
