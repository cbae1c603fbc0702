//! Every question, put to puzzles of every kind, against a plain search. Each bound must hold, and no
//! question may refuse what another answers.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    time::Duration,
};

use fastrand::Rng;
use slidebase::{
    Effort, Error, Grid, Metric, Notation, Reply, Solution, TableFile, Tablebase, Verdict,
};
use slidebase_core::puzzle::Puzzle;
use slidebase_gen::Plan;

use crate::{
    METRICS, effort, in_memory, patterns::pattern_bytes, picture::Picture, size, table_file,
    with_ticking_clock,
};

/// What a breadth-first search from a board finds.
#[derive(Clone, Default)]
struct Truth {
    distance: usize,
    /// One shortest path.
    path: String,
    paths: u64,
    first_moves: BTreeSet<String>,
}

impl Truth {
    fn of(picture: &Picture, metric: Metric, start: &[u8]) -> Option<Self> {
        let mut seen = HashSet::new();
        let mut layer = BTreeMap::from([(start.to_vec(), Self { paths: 1, ..Self::default() })]);
        while !layer.is_empty() {
            let arrivals = layer.iter().filter(|(tiles, _)| picture.is_met_by(tiles));
            if let Some(truth) = arrivals.map(|(_, truth)| truth.clone()).reduce(Self::merged) {
                return Some(truth);
            }
            seen.extend(layer.keys().cloned());
            let mut next_layer = BTreeMap::<_, Self>::new();
            for (tiles, truth) in &layer {
                for (letters, next) in picture.moves(tiles, metric) {
                    if seen.contains(&next) {
                        continue;
                    }
                    let longer = truth.followed_by(letters);
                    let known = next_layer.remove(&next);
                    next_layer.insert(next, known.into_iter().fold(longer, Self::merged));
                }
            }
            layer = next_layer;
        }
        None
    }

    fn followed_by(&self, letters: String) -> Self {
        let mut longer = self.clone();
        longer.path += &letters;
        longer.distance += 1;
        if self.distance == 0 {
            longer.first_moves.insert(letters);
        }
        longer
    }

    fn merged(mut self, other: Self) -> Self {
        self.paths += other.paths;
        self.first_moves.extend(other.first_moves);
        self
    }
}

/// A solvable board, under one set of settings.
struct Trial<'a> {
    picture: &'a Picture,
    tablebase: &'a Tablebase,
    has_timeout: bool,
    board: Grid,
    truth: &'a Truth,
}

impl Trial<'_> {
    /// Asks everything, and says whether a limit cut the search for a path short.
    fn ask_everything(&self) -> bool {
        let Self { tablebase, board, truth, .. } = *self;
        assert!(tablebase.bound(board).unwrap().unwrap() as usize <= truth.distance);
        for number in [1, 2] {
            self.assert_holds(&tablebase.quick(effort(number)).solve(board).unwrap().unwrap());
        }
        if self.picture.has_a_home_for_each_tile() {
            let staged = tablebase.quick(Effort::LEAST).solve_in_stages(board);
            self.assert_holds(&staged.unwrap().unwrap().path);
        }
        let mut game = tablebase.game(board).unwrap().unwrap();
        self.assert_holds(&game.plan());
        game.think(effort(2)).unwrap();
        self.assert_holds(&game.plan());
        self.ask_for_verdicts();
        self.ask_about_all_paths();

        if let Some(distance) = self.unless_limited(tablebase.distance(board)) {
            assert_eq!(distance, Some(truth.distance as u32));
        }
        let Some(path) = self.unless_limited(tablebase.solve(board)).flatten() else { return true };
        self.assert_holds(&path);
        assert!(path.is_shortest());
        false
    }

    fn ask_for_verdicts(&self) {
        let distance = self.truth.distance as u64;
        let grader = self.tablebase.grader(Notation::Blank).find_distance(true);
        for (answer, is_right) in [(&self.truth.path[..], true), ("unsolvable", false)] {
            for grader in [grader.clone(), grader.clone().quick(Effort::LEAST)] {
                let grade = grader.grade(self.board, Reply::Answer(answer)).unwrap();
                assert_eq!(grade.passes, is_right);
                assert!((grade.at_least.unwrap()..=grade.at_most.unwrap()).contains(&distance));
                let is_proved = is_right && grade.distance().is_some();
                assert_eq!(grade.verdict == Verdict::Optimal, is_proved);
            }
        }
    }

    fn ask_about_all_paths(&self) {
        let Self { tablebase, board, truth, .. } = *self;
        let hint = tablebase.hint(board);
        if matches!(hint, Err(Error::Unsupported { .. })) {
            return assert!(!self.has_proofs());
        }
        if let Some(hint) = self.unless_cut(hint).flatten() {
            let moves: BTreeSet<_> = hint.moves().map(|best| best.to_string()).collect();
            assert_eq!((hint.distance() as usize, &moves), (truth.distance, &truth.first_moves));
        }
        if let Some(paths) = self.unless_cut(tablebase.all_solutions(board)) {
            assert_eq!(paths.len() as u64, truth.paths);
            paths.iter().for_each(|path| self.assert_holds(path));
        }
    }

    /// The manual's limit on exact searches.
    fn has_proofs(&self) -> bool {
        let is_plain = self.tablebase.metric() == Metric::Stm && self.picture.is_one_board();
        self.board.size().cells() <= 16 || is_plain
    }

    /// The answer to a question that one proved path settles.
    fn unless_limited<T>(&self, outcome: Result<T, Error>) -> Option<T> {
        if let Err(error) = &outcome {
            assert!(!error.best_path().expect("a limit").is_shortest(), "{error}");
        }
        self.unless_cut(outcome)
    }

    fn unless_cut<T>(&self, outcome: Result<T, Error>) -> Option<T> {
        match outcome {
            Ok(answer) => return Some(answer),
            Err(Error::TimedOut { best, .. }) if self.has_timeout => self.assert_holds(&best),
            Err(Error::TooHard { best, .. }) if !self.has_proofs() => {
                self.assert_holds(&best);
                let quick = self.tablebase.quick(Effort::default()).solve(self.board);
                assert!(!quick.unwrap().unwrap().is_shortest());
            }
            Err(error) => panic!("{error}"),
        }
        None
    }

    #[track_caller]
    fn assert_holds(&self, path: &Solution) {
        self.picture.assert_solves(&self.board, path);
        assert!((path.at_least()..=path.len()).contains(&self.truth.distance), "{path:?}");
    }
}

/// Tries some boards with each table and each timeout, and counts the searches that were cut short.
fn try_boards(
    picture: &Picture,
    metric: Metric,
    tables: &[Option<TableFile>],
    boards: &[Vec<u8>],
) -> usize {
    let truths: Vec<_> = boards.iter().map(|tiles| Truth::of(picture, metric, tiles)).collect();
    let options = with_ticking_clock(in_memory().compact(metric == Metric::Stm));
    let mut cut_short = 0;
    for (number, table) in tables.iter().enumerate() {
        for timeout in [None, Some(Duration::ZERO), Some(Duration::from_millis(12))] {
            let request = picture.request(options.clone(), metric).table(table.clone());
            let tablebase = &request.timeout(timeout).open().unwrap();
            for (tiles, truth) in boards.iter().zip(&truths) {
                let board = picture.board(tablebase, tiles);
                // The test's output is shown only if it fails.
                println!("{board} to {} in {metric}, table {number}, {timeout:?}", picture.text);
                let Some(truth) = truth else {
                    assert_unsolvable(tablebase, board);
                    continue;
                };
                let has_timeout = timeout.is_some();
                let trial = Trial { picture, tablebase, has_timeout, board, truth };
                cut_short += usize::from(trial.ask_everything());
            }
        }
    }
    cut_short
}

fn assert_unsolvable(tablebase: &Tablebase, board: Grid) {
    assert_eq!(tablebase.bound(board).unwrap(), None);
    assert_eq!(tablebase.distance(board).unwrap(), None);
    assert_eq!(tablebase.solve(board).unwrap(), None);
    assert_eq!(tablebase.hint(board).unwrap(), None);
    assert_eq!(tablebase.count_solutions(board).unwrap(), 0);
    assert_eq!(tablebase.quick(Effort::LEAST).solve(board).unwrap(), None);
    assert_eq!(tablebase.check(board, "unsolvable", Notation::Blank).unwrap(), Verdict::Optimal);
}

/// No table, the goal's own, and weaker ones that only guide a search.
fn tables_for(picture: &Picture, metric: Metric, random: &mut Rng) -> Vec<Option<TableFile>> {
    let tablebase = picture.tablebase(metric);
    let mut own = Vec::new();
    tablebase.build_into(&mut own).unwrap();
    let mut files = vec![own];
    // In one the blank shares a class, and so may end in several cells.
    for merges_blank in [false, true] {
        files.push(table_of_merged_classes(picture, metric, merges_blank, random));
    }
    if picture.is_one_board() && metric == Metric::Stm && picture.size.cells() == 8 {
        let goal = tablebase.goal().unwrap();
        files.push(pattern_bytes(goal, "11 22 13 33"));
    }
    files.into_iter().map(|bytes| Some(table_file(bytes))).chain([None]).collect()
}

/// A table in which some of a picture's classes are one.
fn table_of_merged_classes(
    picture: &Picture,
    metric: Metric,
    merges_blank: bool,
    random: &mut Rng,
) -> Vec<u8> {
    let puzzle = Puzzle::new(&picture.text.parse().unwrap(), picture.size, metric).unwrap();
    let classes = puzzle.classes();
    let blank_class = classes.cells()[puzzle.example().blank()];
    let merged: Vec<_> = (0..picture.size.cells()).map(|_| random.u8(..3)).collect();
    let key_of = |cell: usize| match classes.cells()[cell] {
        class if class == blank_class && !merges_blank => u8::MAX,
        class => merged[usize::from(class) % merged.len()],
    };
    let looser = Puzzle::with_keys(*puzzle.example(), metric, key_of);
    let mut bytes = Vec::new();
    Plan::classes(&puzzle, looser.classes()).write(&mut bytes, &|_| true).unwrap();
    bytes
}

fn pictures(text: &str, random: &mut Rng) -> Vec<Picture> {
    let mut pictures = Vec::from(Picture::odd_ones(size(text), random));
    pictures.push(Picture::odd_board(size(text), random));
    pictures
}

#[test]
fn any_board_of_a_small_puzzle_with_any_table_and_any_timeout() {
    let mut random = Rng::with_seed(1);
    let mut cut_short = 0;
    for (text, count) in [("2x2", 4), ("2x3", 6), ("3x2", 6), ("4x2", 2)] {
        for picture in pictures(text, &mut random) {
            for metric in METRICS {
                let mut boards = vec![picture.tiles.clone(); count];
                boards.iter_mut().for_each(|tiles| random.shuffle(tiles));
                let tables = tables_for(&picture, metric, &mut random);
                cut_short += try_boards(&picture, metric, &tables, &boards);
            }
        }
    }
    assert!(cut_short > 20, "{cut_short}");
}

#[test]
fn a_near_board_of_a_large_puzzle_with_any_timeout() {
    let mut random = Rng::with_seed(2);
    for text in ["2x9", "8x7"] {
        for picture in pictures(text, &mut random) {
            for (metric, moves) in [(Metric::Stm, 12), (Metric::Mtm, 3)] {
                let mut tiles = picture.tablebase(metric).goal().unwrap().tiles().to_vec();
                for _ in 0..moves {
                    (_, tiles) = random.choice(picture.moves(&tiles, metric)).unwrap();
                }
                try_boards(&picture, metric, &[None], &[tiles]);
            }
        }
    }
}
