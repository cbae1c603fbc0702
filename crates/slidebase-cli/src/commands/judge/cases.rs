//! Reads a contest's input as `scanf` would: words, whatever the white space between them.

use anyhow::{Context, Result, bail, ensure};
use slidebase::Board;

use super::format::Format;

/// Longer than any count or board.
const LONGEST_WORD: usize = 32;

/// Old judge files end in it.
const CTRL_Z: u8 = 0x1a;

/// One question. Its goal is one of at most nine, so that solvers can be shared.
pub struct Case {
    pub number: u64,
    pub start: Board,
    pub goal: Board,
}

pub struct Cases {
    format: Format,
    /// The goal or, where each case has its own, just a board of the right size.
    goal: Board,
    /// The number of cases, once it has been read.
    stated: Option<u64>,
    found: u64,
    line: u64,
    word: Vec<u8>,
    tiles: Vec<u8>,
    /// The first board of a pair.
    start: Option<Board>,
}

impl Cases {
    pub fn new(format: Format) -> Result<Self> {
        Ok(Self {
            format,
            goal: format.goal()?,
            stated: None,
            found: 0,
            line: 1,
            word: Vec::new(),
            tiles: Vec::new(),
            start: None,
        })
    }

    pub fn feed(&mut self, bytes: &[u8], cases: &mut Vec<Case>) -> Result<()> {
        for &byte in bytes {
            let line = self.line;
            if !matches!(byte, b' ' | b'\t'..=b'\r' | CTRL_Z) {
                let has_room = self.word.len() < LONGEST_WORD;
                ensure!(has_room, "line {line}: this word is too long for a board or a count");
                self.word.push(byte);
            } else if !self.word.is_empty() {
                self.take_word(cases).with_context(|| format!("line {line}"))?;
                self.word.clear();
            }
            self.line += u64::from(byte == b'\n');
        }
        Ok(())
    }

    pub fn finish(&mut self, cases: &mut Vec<Case>) -> Result<()> {
        self.feed(b" ", cases)?;
        ensure!(
            self.tiles.is_empty() && self.start.is_none(),
            "the input ends in the middle of case {}",
            self.found + 1
        );
        match self.stated {
            Some(stated) if stated != self.found => {
                bail!("the input says there are {stated} cases, but there are {}", self.found)
            }
            None if self.format.has_count() => {
                bail!("the input is empty, but should start with the number of cases")
            }
            _ => Ok(()),
        }
    }

    fn take_word(&mut self, cases: &mut Vec<Case>) -> Result<()> {
        let word = String::from_utf8_lossy(&self.word);
        if self.format.has_count() && self.stated.is_none() {
            let Ok(count) = word.parse() else {
                bail!("expected the number of cases, found {word:?}");
            };
            self.stated = Some(count);
            return Ok(());
        }
        if self.stated == Some(self.found) {
            bail!("the input says there are {} cases, but there are more", self.found);
        }

        let size = self.goal.size();
        let is_one_tile = self.format == Format::Uva10181;
        if is_one_tile {
            let Ok(tile) = word.parse() else { bail!("{word:?} is not a tile") };
            self.tiles.push(tile);
        } else {
            for c in word.chars() {
                let Some(tile) = self.format.tile(c) else {
                    bail!("{c:?} is not a tile of this problem");
                };
                self.tiles.push(tile);
            }
        }
        // A board may come in tiles or rows, but a longer word is a whole one.
        let is_part_of_board = is_one_tile || word.len() <= size.columns();
        if is_part_of_board && self.tiles.len() < size.cells() {
            return Ok(());
        }
        let board = Board::new(size, &self.tiles)?;
        self.tiles.clear();
        self.take_board(board, cases)
    }

    fn take_board(&mut self, board: Board, cases: &mut Vec<Case>) -> Result<()> {
        let number = self.found + 1;
        if !self.format.has_pairs() {
            cases.push(Case { number, start: board, goal: self.goal });
        } else if let Some(start) = self.start.take() {
            cases.push(Case {
                number,
                start: renamed(start, board)?,
                goal: renamed(board, board)?,
            });
        } else {
            self.start = Some(board);
            return Ok(());
        }
        self.found = number;
        Ok(())
    }
}

/// The board with its tiles numbered in the order that `goal` has them, which changes no path.
fn renamed(board: Board, goal: Board) -> Result<Board> {
    let mut names = [0; 9];
    for (name, tile) in (1..).zip(goal.tiles().filter(|&tile| tile != 0)) {
        names[usize::from(tile)] = name;
    }
    let mut tiles = [0; 9];
    for (slot, tile) in tiles.iter_mut().zip(board.tiles()) {
        *slot = names[usize::from(tile)];
    }
    Ok(Board::new(board.size(), &tiles[..board.size().cells()])?)
}
