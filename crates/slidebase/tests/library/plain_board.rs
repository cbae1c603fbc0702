//! A board and its moves by the tests' own rules. It takes nothing from the library but the tiles.

use fastrand::Rng;
use slidebase::{Grid, Metric, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainBoard {
    columns: usize,
    pub tiles: Vec<u8>,
}

impl PlainBoard {
    pub fn of(grid: &Grid) -> Self {
        Self { columns: grid.size().columns(), tiles: grid.tiles().to_vec() }
    }

    /// Any order of the tiles, with the blank anywhere.
    pub fn random(size: Size, rng: &mut Rng) -> Self {
        let mut tiles: Vec<u8> = (0..=u8::MAX).take(size.cells()).collect();
        rng.shuffle(&mut tiles);
        Self { columns: size.columns(), tiles }
    }

    pub fn grid(&self) -> Grid {
        let size = Size::new(self.tiles.len() / self.columns, self.columns).unwrap();
        Grid::new(size, &self.tiles).unwrap()
    }

    /// The board after one step of the blank, unless that leaves it.
    fn step(&self, letter: char) -> Option<Self> {
        let blank = self.tiles.iter().position(|&tile| tile == 0).unwrap();
        let column = blank % self.columns;
        let from = match letter {
            'd' if blank + self.columns < self.tiles.len() => blank + self.columns,
            'u' if blank >= self.columns => blank - self.columns,
            'l' if column > 0 => blank - 1,
            'r' if column + 1 < self.columns => blank + 1,
            _ => return None,
        };
        let mut after = self.clone();
        after.tiles.swap(blank, from);
        Some(after)
    }

    #[track_caller]
    pub fn after(&self, letters: &str) -> Self {
        let end = letters.chars().try_fold(self.clone(), |board, letter| board.step(letter));
        end.unwrap_or_else(|| panic!("{letters} leaves {self:?}"))
    }

    /// Random legal steps, some of which undo each other.
    pub fn wander(&self, steps: usize, rng: &mut Rng) -> String {
        let mut board = self.clone();
        let mut letters = String::new();
        while letters.len() < steps {
            let letter = rng.choice(['d', 'l', 'r', 'u']).unwrap();
            if let Some(next) = board.step(letter) {
                board = next;
                letters.push(letter);
            }
        }
        letters
    }
}

/// The letters of each move.
pub fn split_moves(letters: &str, metric: Metric) -> Vec<String> {
    let mut moves: Vec<String> = Vec::new();
    for letter in letters.chars() {
        match moves.last_mut() {
            Some(last) if metric == Metric::Mtm && last.ends_with(letter) => last.push(letter),
            _ => moves.push(letter.to_string()),
        }
    }
    moves
}
