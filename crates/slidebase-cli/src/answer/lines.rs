//! The line that each kind of answer prints as, in plain text or in JSON.

use std::{
    fmt::Display,
    io::{self, Write},
};

use slidebase::{AnyBoard, Hint, Notation, SearchStats, Solution, StagedSolution, record};

use crate::{
    json::{Text, write_json},
    report,
};

const UNSOLVABLE: &[u8] = b"unsolvable\n";

pub struct Lines {
    pub notation: Notation,
    /// The goal as JSON names it, if JSON is wanted.
    pub json_goal: Option<String>,
    pub out: Vec<u8>,
}

impl Lines {
    #[inline(always)]
    pub fn distance(&mut self, board: &dyn Display, distance: Option<u32>) -> io::Result<()> {
        match distance {
            // Nearly every distance has two digits, and `write!` would take longer than its look-up.
            Some(moves @ 10..100) if self.json_goal.is_none() => {
                self.out.write_all(&[b'0' + moves as u8 / 10, b'0' + moves as u8 % 10, b'\n'])
            }
            _ => self.any_distance(board, distance),
        }
    }

    fn any_distance(&mut self, board: &dyn Display, distance: Option<u32>) -> io::Result<()> {
        match &self.json_goal {
            Some(goal) => {
                write_json!(&mut self.out, "board": Text(board), "goal": goal, "distance": distance)
            }
            None => self.number(distance),
        }
    }

    #[inline(always)]
    pub fn path(&mut self, board: &impl AnyBoard, path: Option<&Solution>) -> io::Result<()> {
        match path {
            // The usual form is copied as bytes, for the same reason.
            Some(path) if self.json_goal.is_none() && self.notation == Notation::Blank => {
                path.append_letters(&mut self.out);
                self.out.write_all(b"\n")
            }
            _ => self.any_path(board, path),
        }
    }

    #[inline(never)]
    fn any_path(&mut self, board: &impl AnyBoard, path: Option<&Solution>) -> io::Result<()> {
        let moves = path.map(|path| Text(path.spell(*board, self.notation)));
        match (&self.json_goal, moves) {
            (Some(goal), moves) => write_json!(
                &mut self.out, "board": Text(board), "goal": goal,
                "distance": path.map(Solution::len), "moves": moves,
            ),
            (None, Some(Text(moves))) => writeln!(self.out, "{moves}"),
            (None, None) => self.out.write_all(UNSOLVABLE),
        }
    }

    /// A path or only its length. The work goes into JSON, and otherwise to standard error.
    pub fn answer_with_stats(
        &mut self,
        board: &impl AnyBoard,
        path: Option<&Solution>,
        shows_moves: bool,
        stats: &SearchStats,
    ) -> io::Result<()> {
        let Some(goal) = &self.json_goal else {
            report::stats(board, stats);
            return if shows_moves {
                self.path(board, path)
            } else {
                self.number(path.map(Solution::len))
            };
        };
        let moves = path.map(|path| Text(path.spell(*board, self.notation)));
        write_json!(
            &mut self.out, "board": Text(board), "goal": goal,
            "distance": path.map(Solution::len), "moves"?: shows_moves.then_some(&moves), ..stats,
        )
    }

    pub fn quick_path(&mut self, board: &impl AnyBoard, path: Option<&Solution>) -> io::Result<()> {
        if self.json_goal.is_some() {
            self.quick_json(board, path, true)
        } else {
            self.path(board, path)
        }
    }

    /// A quick path's length if it is proved shortest, and otherwise both bounds.
    pub fn bounds(&mut self, board: &impl AnyBoard, path: Option<&Solution>) -> io::Result<()> {
        if self.json_goal.is_some() {
            return self.quick_json(board, path, false);
        }
        match path {
            Some(path) if !path.is_shortest() => {
                writeln!(self.out, "{}..{}", path.at_least(), path.len())
            }
            _ => self.number(path.map(Solution::len)),
        }
    }

    fn quick_json(
        &mut self,
        board: &impl AnyBoard,
        path: Option<&Solution>,
        shows_moves: bool,
    ) -> io::Result<()> {
        let moves = path.map(|path| Text(path.spell(*board, self.notation)));
        write_json!(
            &mut self.out, "board": Text(board), "goal": self.json_goal,
            "length": path.map(Solution::len), "at_least": path.map(Solution::at_least),
            "shortest": path.map(Solution::is_shortest), "moves"?: shows_moves.then_some(&moves),
        )
    }

    pub fn stages(
        &mut self,
        board: &impl AnyBoard,
        staged: Option<&StagedSolution>,
    ) -> io::Result<()> {
        let staged =
            staged.map(|staged| record::StagedSolution::new(staged, *board, self.notation));
        match (&self.json_goal, staged) {
            (Some(goal), Some(staged)) => {
                write_json!(&mut self.out, "board": Text(board), "goal": goal, ..staged)
            }
            (Some(goal), None) => write_json!(
                &mut self.out, "board": Text(board), "goal": goal,
                "length": (), "at_least": (), "shortest": (), "moves": (), "stages": (),
            ),
            (None, Some(staged)) => {
                let moves = staged.stages.into_iter().map(|stage| stage.moves);
                self.list(&moves.filter(|moves| !moves.is_empty()).map(Text).collect::<Vec<_>>())
            }
            (None, None) => self.out.write_all(UNSOLVABLE),
        }
    }

    pub fn lower_bound_with_tables(
        &mut self,
        board: &dyn Display,
        at_least: Option<u32>,
        tables: &[String],
    ) -> io::Result<()> {
        write_json!(
            &mut self.out, "board": Text(board), "goal": self.json_goal,
            "at_least": at_least, "tables": tables,
        )
    }

    pub fn hint(&mut self, board: &impl AnyBoard, hint: Option<Hint>) -> io::Result<()> {
        // Hints come by the million, so their moves are not first made into the strings of a record.
        let moves = hint.iter().flat_map(Hint::moves);
        let spelt: Vec<_> = moves.map(|best| Text(best.spell(*board, self.notation))).collect();
        self.choices(board, hint.map(|hint| hint.distance()), "hints", &spelt)
    }

    pub fn paths(&mut self, board: &impl AnyBoard, paths: &[Solution]) -> io::Result<()> {
        let distance = paths.first().map(|path| path.len() as u32);
        let spelt: Vec<_> =
            paths.iter().map(|path| Text(path.spell(*board, self.notation))).collect();
        self.choices(board, distance, "paths", &spelt)
    }

    /// All the moves, or all the paths, that are best. `key` names them in JSON.
    fn choices(
        &mut self,
        board: &dyn Display,
        distance: Option<u32>,
        key: &str,
        choices: &[Text<impl Display>],
    ) -> io::Result<()> {
        match &self.json_goal {
            Some(goal) => write_json!(
                &mut self.out, "board": Text(board), "goal": goal, "distance": distance, key: choices,
            ),
            None if distance.is_some() => self.list(choices),
            None => self.out.write_all(UNSOLVABLE),
        }
    }

    pub fn count(
        &mut self,
        board: &dyn Display,
        count: u64,
        distance: Option<u32>,
    ) -> io::Result<()> {
        match &self.json_goal {
            Some(goal) => write_json!(
                &mut self.out, "board": Text(board), "goal": goal, "distance": distance, "count": count,
            ),
            None => writeln!(self.out, "{count}"),
        }
    }

    #[inline]
    pub fn solvable(&mut self, board: &dyn Display, is_solvable: bool) -> io::Result<()> {
        if self.json_goal.is_some() {
            return write_json!(&mut self.out, "board": Text(board), "solvable": is_solvable);
        }
        self.out.write_all(if is_solvable { b"solvable\n" } else { UNSOLVABLE })
    }

    pub fn rank(&mut self, board: &dyn Display, rank: u64) -> io::Result<()> {
        if self.json_goal.is_some() {
            return write_json!(&mut self.out, "board": Text(board), "rank": rank);
        }
        writeln!(self.out, "{rank}")
    }

    /// A number of moves, which an unsolvable board does not have.
    pub fn number(&mut self, moves: Option<impl Display>) -> io::Result<()> {
        match moves {
            Some(moves) => writeln!(self.out, "{moves}"),
            None => self.out.write_all(UNSOLVABLE),
        }
    }

    /// Several moves, or several paths, on one line.
    fn list(&mut self, items: &[Text<impl Display>]) -> io::Result<()> {
        let separator = match self.notation {
            Notation::Blank | Notation::Tile | Notation::Labels => " ",
            Notation::Boards => "; ",
            _ => ", ",
        };
        for (number, Text(item)) in items.iter().enumerate() {
            write!(self.out, "{}{item}", if number == 0 { "" } else { separator })?;
        }
        self.out.write_all(b"\n")
    }
}
