//! Goals with alike tiles, against a plain search over whole boards.

use std::collections::HashSet;

use rustc_hash::FxHashMap;
use slidebase::{
    Goal, Grid, Metric, Notation, Options, Request, Scramble, Size, TableDir, TableFile, Tablebase,
    Verdict, Wanted,
};
use slidebase_core::puzzle::{Classes, Puzzle};
use slidebase_gen::Plan;

use crate::{end_of, every_board, grid, in_memory, shuffled, size};

type Tiles = Vec<u8>;

/// The distance of every board that can reach one that `meets`.
struct Reference {
    size: Size,
    reach: usize,
    distances: FxHashMap<Tiles, u32>,
}

impl Reference {
    fn new(size: Size, metric: Metric, goals: impl Iterator<Item = Tiles>) -> Self {
        let reach = if metric == Metric::Stm { 1 } else { 8 };
        let mut reference = Self { size, reach, distances: goals.map(|goal| (goal, 0)).collect() };
        let mut layer: Vec<_> = reference.distances.keys().cloned().collect();
        for distance in 1.. {
            layer = layer
                .iter()
                .flat_map(|tiles| reference.moves(tiles))
                .map(|(_, next)| next)
                .collect();
            layer.retain(|next| {
                !reference.distances.contains_key(next)
                    && reference.distances.insert(next.clone(), distance).is_none()
            });
            if layer.is_empty() {
                break;
            }
        }
        reference
    }

    fn moves(&self, start: &Tiles) -> Vec<(String, Tiles)> {
        let width = self.size.columns();
        let mut moves = Vec::new();
        for (letter, down, right) in [("d", 1, 0), ("l", 0, -1), ("r", 0, 1), ("u", -1, 0)] {
            let mut tiles = start.clone();
            let mut blank = start.iter().position(|&tile| tile == 0).unwrap();
            for length in 1..=self.reach {
                let row = (blank / width).wrapping_add_signed(down);
                let column = (blank % width).wrapping_add_signed(right);
                if row >= self.size.rows() || column >= width {
                    break;
                }
                tiles.swap(blank, row * width + column);
                blank = row * width + column;
                moves.push((letter.repeat(length), tiles.clone()));
            }
        }
        moves
    }

    fn best(&self, tiles: &Tiles) -> Vec<(String, Tiles)> {
        self.moves(tiles)
            .into_iter()
            .filter(|(_, next)| self.distances[next] + 1 == self.distances[tiles])
            .collect()
    }

    fn first_path(&self, tiles: &Tiles) -> String {
        self.best(tiles)
            .first()
            .map_or(String::new(), |(letters, next)| format!("{letters}{}", self.first_path(next)))
    }

    fn count(&self, tiles: &Tiles) -> u64 {
        self.best(tiles).iter().map(|(_, next)| self.count(next)).sum::<u64>().max(1)
    }
}

/// A goal, and a drawing of it. A board meets it if each cell holds a tile whose own cell is drawn the
/// same; with identical tiles, if it reads the same.
const GOALS: [(&str, &str, &str); 14] = [
    ("2x4", "1 2 3 4/? ? ? ?", "1234????"),
    ("2x4", "1 2 3 4/5 6 ? ?", "123456??"),
    ("2x3", "1 2 3/? 5 ?", "123?5?"),
    ("3x2", "1 ?/? 4/? 0", "1??4?0"),
    ("2x2", "1 1/2 0", ""),
    ("2x4", "1 1 2 0/1 2 2 7", ""),
    ("4x2", "rows", "aabbccd0"),
    ("2x4", "columns", "abcdabc0"),
    ("2x4", "fringe", "aaaaabb0"),
    ("4x2", "split-fringe", "aabcbdb0"),
    ("4x2", "square-fringe", "aabbccc0"),
    ("2x4", "split-square-fringe", "abccabd0"),
    ("2x4", "diagonals", "abcdbcd0"),
    ("2x3", "checkerboard", "ababa0"),
];

/// Every board of a goal, and the plain search for it.
fn puzzle(tablebase: &Tablebase, drawing: &str) -> (Vec<Grid>, Reference) {
    let goal = tablebase.goal().unwrap();
    let drawing = drawing.as_bytes();
    let spelt = |order: slidebase::Board| {
        order.tiles().map(|at| goal.tiles()[usize::from(at)].to_string() + " ").collect::<String>()
    };
    let boards: HashSet<_> =
        every_board(goal.size()).map(|order| tablebase.read(&spelt(order)).unwrap()).collect();
    let drawn = |tile: u8| drawing[(usize::from(tile) + drawing.len() - 1) % drawing.len()];
    let meets = |board: &&Grid| {
        if drawing.is_empty() {
            **board == goal
        } else {
            board.tiles().iter().map(|&tile| drawn(tile)).eq(drawing.iter().copied())
        }
    };
    let reference = Reference::new(
        goal.size(),
        tablebase.metric(),
        boards.iter().filter(meets).map(|board| board.tiles().to_vec()),
    );
    let mut boards: Vec<_> = boards.into_iter().collect();
    boards.sort_by(|a, b| a.tiles().cmp(b.tiles()));
    (boards, reference)
}

fn agrees(tablebase: &Tablebase, boards: &[Grid], reference: &Reference) {
    let paths = tablebase.solutions(boards).unwrap();
    for (at, (board, path)) in boards.iter().zip(paths).enumerate() {
        let tiles = &board.tiles().to_vec();
        let distance = reference.distances.get(tiles).copied();
        assert_eq!(
            (tablebase.distance(*board).unwrap(), tablebase.is_solvable(*board).unwrap()),
            (distance, distance.is_some()),
            "{board}"
        );
        assert_eq!(path.as_ref().map(|path| path.len() as u32), distance, "{board}");
        // An unsolvable board has no path, as was just checked.
        let Some(path) = path else { continue };
        assert_eq!(reference.distances[&end_of(board, &path)], 0, "{board}");
        assert!(
            tablebase.metric() == Metric::Mtm || path.to_string() == reference.first_path(tiles),
            "{board}"
        );
        if at % 7 == 0 {
            let hints: Vec<_> = tablebase
                .hint(*board)
                .unwrap()
                .unwrap()
                .moves()
                .map(|best| best.to_string())
                .collect();
            assert_eq!(
                hints,
                reference.best(tiles).into_iter().map(|(letters, _)| letters).collect::<Vec<_>>(),
                "{board}"
            );
            assert_eq!(
                tablebase.count_solutions(*board).unwrap(),
                reference.count(tiles),
                "{board}"
            );
            assert_eq!(
                tablebase.check(*board, &path.to_string(), Notation::Blank).unwrap(),
                Verdict::Optimal
            );
        }
    }
}

fn request(options: Options, text: &str, goal: &str, metric: Metric) -> Request {
    Request::new(options).size(size(text)).goal(goal.parse::<Goal>().unwrap()).metric(metric)
}

/// A table for a goal that stores these classes, in which some of the goal's are merged.
pub fn class_table(text: &str, goal: &str, merged: &str, metric: Metric) -> TableFile {
    let puzzle = Puzzle::new(&goal.parse().unwrap(), size(text), metric).unwrap();
    let plan = Plan::classes(&puzzle, Classes::parse(size(text), merged).unwrap());
    let mut bytes = Vec::new();
    plan.write(&mut bytes, &|_| true).unwrap();
    TableFile::from_bytes(bytes, &Options::new()).unwrap()
}

#[test]
fn every_kind_of_goal_agrees_with_a_plain_search_in_both_metrics() {
    for ((text, goal, drawing), metric) in
        GOALS.into_iter().flat_map(|case| [(case, Metric::Stm), (case, Metric::Mtm)])
    {
        let tablebase = request(in_memory(), text, goal, metric).open().unwrap();
        let (boards, reference) = puzzle(&tablebase, drawing);
        agrees(
            &tablebase,
            &boards.iter().copied().step_by(1 + boards.len() / 300).collect::<Vec<_>>(),
            &reference,
        );

        let census = tablebase.census().unwrap();
        let radius = *reference.distances.values().max().unwrap();
        assert_eq!(census.counts.len() as u32, radius + 1, "{goal}");
        assert_eq!(census.hardest.len(), census.counts[radius as usize] as usize);
        assert!(census.hardest.iter().all(|board| reference.distances[board.tiles()] == radius));
        let at_two = reference.distances.values().filter(|&&distance| distance == 2).count() as u64;
        let at_two_moves =
            Scramble { distance: Some(2..=2), distinct: true, ..Scramble::default() };
        let distinct = |count| tablebase.scramble(&Scramble { count, ..at_two_moves.clone() });
        assert!(
            distinct(at_two).unwrap().all(|board| reference.distances[board.unwrap().tiles()] == 2)
        );
        assert!(distinct(at_two + 1).is_err());
    }
}

#[test]
fn a_table_of_merged_classes_guides_a_search_to_the_same_answers() {
    let cases = [
        ("2x4", "1 2 3 4/5 6 7 0", "12345670", "1122113x"),
        ("2x4", GOALS[0].1, GOALS[0].2, "112xxxxx"),
        ("2x4", GOALS[5].1, "", "111x1112"),
    ];
    for ((text, goal, drawing, merged), metric) in
        cases.into_iter().flat_map(|case| [(case, Metric::Stm), (case, Metric::Mtm)])
    {
        let table = class_table(text, goal, merged, metric);
        table.verify().unwrap();
        let tablebase = Request::default().table(table).open().unwrap();
        assert_eq!(tablebase.goal_text(size(text)).unwrap(), goal);
        let (boards, reference) = puzzle(&tablebase, drawing);
        agrees(
            &tablebase,
            &boards.iter().copied().step_by(1 + boards.len() / 100).collect::<Vec<_>>(),
            &reference,
        );
    }
}

#[test]
fn multi_tile_paths_on_the_15_puzzle_do_not_depend_on_the_frame() {
    let tablebase = request(in_memory(), "4x4", "standard", Metric::Mtm).open().unwrap();
    let turned = |board: &Grid| {
        Grid::new(board.size(), &board.tiles().iter().rev().copied().collect::<Vec<_>>()).unwrap()
    };
    let other = tablebase.for_goal(turned(&tablebase.goal().unwrap()));
    for board in shuffled(&tablebase, 3) {
        let path = tablebase.solve(board).unwrap().unwrap();
        assert_eq!(end_of(&board, &path), tablebase.goal().unwrap().tiles());
        assert_eq!(other.distance(turned(&board)).unwrap(), Some(path.len() as u32));
        assert!((20..=43).contains(&path.len()) && path.is_shortest());
    }
}

#[test]
fn a_near_board_waits_for_no_large_table_and_gets_the_tables_answers() {
    for metric in [Metric::Stm, Metric::Mtm] {
        let unbuilt =
            request(in_memory().build_missing(false), "4x4", "fringe", metric).open().unwrap();
        let built = request(in_memory(), "4x4", "fringe", metric).open().unwrap();
        for board in built.shuffles(Wanted::Distance(5..=7), 1).unwrap().take(200) {
            let board = board.unwrap();
            assert_eq!(unbuilt.solve(board).unwrap(), built.solve(board).unwrap(), "{board}");
            assert_eq!(unbuilt.hint(board).unwrap(), built.hint(board).unwrap(), "{board}");
        }
    }
    let one_move = grid("1 2 3/4 5 6/7 8 9/10 11 12/13 0 14");
    for goal in ["rows", "standard"] {
        for metric in [Metric::Stm, Metric::Mtm] {
            let unbuilt = request(in_memory().build_missing(false), "5x3", goal, metric);
            assert_eq!(unbuilt.open().unwrap().distance(one_move).unwrap(), Some(1));
        }
    }
}

#[test]
fn a_table_of_classes_is_stored_mended_and_stays_readable() {
    let directory = tempfile::tempdir().unwrap();
    let open = || {
        request(Options::new().directory(directory.path()), "2x4", "fringe", Metric::Stm)
            .open()
            .unwrap()
    };
    let board = grid("7 6 5 4/3 2 1 0");
    let golden = include_bytes!("../golden/v2-classes.slide");
    let distance = open().distance(board).unwrap();
    let stored = TableDir::new(directory.path()).list().unwrap().remove(0);
    assert!(stored.path().ends_with("2x4-1111122x-stm-classes.slide"));
    assert!(std::fs::read(stored.path()).unwrap() == golden);

    std::fs::write(stored.path(), [&golden[..700], &[99], &golden[701..]].concat()).unwrap();
    assert_eq!(open().distance(board).unwrap(), distance);
    TableFile::open(stored.path(), &Options::new()).unwrap().verify().unwrap();
    assert!(Options::new().open_bytes(golden.to_vec()).is_err());
}

#[test]
fn what_cannot_be_served_is_refused_with_its_cause() {
    let identical =
        Request::new(in_memory()).goal("1 1 2/1 2 0".parse::<Goal>().unwrap()).open().unwrap();
    let other = identical.read("1 2 2/1 2 0").unwrap();
    assert_eq!(
        identical.solve(other).unwrap_err().to_string(),
        "the board has 2 of tile 1, but the goal has 3"
    );
    assert!(Tablebase::new().solve(other).unwrap_err().to_string().contains("identical tiles"));
    assert!(
        identical
            .check(identical.read("1 0 1/1 2 2").unwrap(), "1", Notation::Labels)
            .unwrap_err()
            .to_string()
            .contains("two sides")
    );
    assert!(identical.shuffles(Wanted::Unsolvable, 1).is_err());
    assert!("1 1 ?/? ? 0".parse::<Goal>().unwrap_err().to_string().contains("repeated"));
}
