//! A plain queue search over lists of tiles. It takes nothing from the library but the tiles.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use slidebase::{Board, Metric};

type Tiles = [u8; 16];

pub struct Reference {
    rows: usize,
    columns: usize,
    longest_slide: usize,
    distances: FxHashMap<Tiles, u32>,
}

fn tiles_of(board: Board) -> Tiles {
    let mut tiles = [u8::MAX; 16];
    tiles.iter_mut().zip(board.tiles()).for_each(|(slot, tile)| *slot = tile);
    tiles
}

impl Reference {
    pub fn new(goal: Board, metric: Metric) -> Self {
        let rows = goal.size().rows();
        let columns = goal.size().columns();
        let longest_slide = if metric == Metric::Stm { 1 } else { 8 };
        let mut reference = Self {
            rows,
            columns,
            longest_slide,
            distances: FxHashMap::from_iter([(tiles_of(goal), 0)]),
        };
        let mut queue = VecDeque::from([(tiles_of(goal), 0)]);
        while let Some((tiles, distance)) = queue.pop_front() {
            for (_, _, next) in reference.moves(tiles) {
                reference.distances.entry(next).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        reference
    }

    /// Each move's letter, length and result, in alphabetical order.
    fn moves(&self, start: Tiles) -> Vec<(char, usize, Tiles)> {
        let mut moves = Vec::with_capacity(8);
        for (letter, down, right) in [('d', 1, 0), ('l', 0, -1), ('r', 0, 1), ('u', -1, 0)] {
            let mut tiles = start;
            let mut blank = start.iter().position(|&tile| tile == 0).unwrap();
            for length in 1..=self.longest_slide {
                let row = (blank / self.columns).wrapping_add_signed(down);
                let column = (blank % self.columns).wrapping_add_signed(right);
                if row >= self.rows || column >= self.columns {
                    break;
                }
                tiles.swap(blank, row * self.columns + column);
                blank = row * self.columns + column;
                moves.push((letter, length, tiles));
            }
        }
        moves
    }

    fn best_moves(&self, tiles: Tiles) -> impl Iterator<Item = (String, Tiles)> {
        let distance = self.distances.get(&tiles).copied();
        let nearer = self
            .moves(tiles)
            .into_iter()
            .filter(move |(_, _, next)| distance.is_some_and(|d| self.distances[next] + 1 == d));
        nearer.map(|(letter, length, next)| (letter.to_string().repeat(length), next))
    }

    pub fn distance(&self, board: Board) -> Option<u32> {
        self.distances.get(&tiles_of(board)).copied()
    }

    pub fn hints(&self, board: Board) -> Vec<String> {
        self.best_moves(tiles_of(board)).map(|(letters, _)| letters).collect()
    }

    /// For each solvable board, the path that always takes the first best move.
    pub fn first_paths(&self) -> impl Fn(Board) -> Option<String> {
        let mut nearest_first: Vec<_> = self.distances.iter().collect();
        nearest_first.sort_unstable_by_key(|&(_, distance)| distance);
        let mut paths = FxHashMap::<Tiles, String>::default();
        for (&tiles, _) in nearest_first {
            let path = self
                .best_moves(tiles)
                .next()
                .map_or(String::new(), |(first, next)| first + &paths[&next]);
            paths.insert(tiles, path);
        }
        move |board| paths.get(&tiles_of(board)).cloned()
    }

    pub fn all_paths(&self, board: Board) -> Vec<String> {
        let mut paths = self.paths_from(tiles_of(board));
        paths.sort();
        paths
    }

    fn paths_from(&self, tiles: Tiles) -> Vec<String> {
        if self.distances.get(&tiles) == Some(&0) {
            return vec![String::new()];
        }
        let onward = |(first, next): (String, Tiles)| {
            self.paths_from(next).into_iter().map(move |rest| format!("{first}{rest}"))
        };
        self.best_moves(tiles).flat_map(onward).collect()
    }

    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; *self.distances.values().max().unwrap() as usize + 1];
        self.distances.values().for_each(|&distance| counts[distance as usize] += 1);
        counts
    }
}
