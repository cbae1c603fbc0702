//! What a solver can be asked about a whole array.

use std::num::NonZero;

use slidebase::{AnyBoard, Board, Effort, Error, Grid, Notation, Size, Tablebase};

use crate::{answers::Solution, interrupt::Interrupt, rows::Question};

pub struct Asked<'a, K> {
    pub tablebase: &'a Tablebase,
    pub threads: Option<NonZero<usize>>,
    pub kind: K,
}

pub trait Kind: Sync {
    type Answer: Send;

    fn ask<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        boards: &[B],
        answers: &mut Vec<Self::Answer>,
    ) -> Result<(), Error>;
}

impl<K: Kind> Question for Asked<'_, K> {
    type Answer = K::Answer;

    fn threads(&self) -> Option<NonZero<usize>> {
        self.threads
    }

    fn packs(&self) -> bool {
        self.tablebase.goal().is_ok_and(|goal| Board::try_from(goal).is_ok())
    }

    fn read(&self, text: &str, _: Option<Size>) -> Result<Grid, Error> {
        self.tablebase.read(text)
    }

    fn ask<B: AnyBoard>(
        &self,
        boards: &[B],
        answers: &mut Vec<K::Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Error> {
        self.kind.ask(&self.tablebase.stop_when(interrupt.watcher()), boards, answers)
    }
}

/// Moves left, with -1 for unsolvable.
pub enum Numbers {
    Distances,
    Bounds,
}

impl Kind for Numbers {
    type Answer = i16;

    fn ask<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        boards: &[B],
        answers: &mut Vec<i16>,
    ) -> Result<(), Error> {
        let found = match self {
            Self::Distances => tablebase.distances(boards),
            Self::Bounds => tablebase.bounds(boards),
        };
        answers.extend(found?.into_iter().map(|moves| moves.map_or(-1, |moves| moves as i16)));
        Ok(())
    }
}

/// For each direction of the blank, whether a best move goes that way.
pub struct Masks;

impl Kind for Masks {
    type Answer = [bool; 4];

    fn ask<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        boards: &[B],
        answers: &mut Vec<[bool; 4]>,
    ) -> Result<(), Error> {
        let is_best = |hint: Option<slidebase::Hint>, way| {
            hint.is_some_and(|hint| hint.moves().any(|it| it.direction() == way))
        };
        answers.extend(
            tablebase
                .hints(boards)?
                .into_iter()
                .map(|hint| slidebase::Direction::ALL.map(|way| is_best(hint, way))),
        );
        Ok(())
    }
}

pub struct Paths(pub Notation);

impl Kind for Paths {
    type Answer = Option<String>;

    fn ask<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        boards: &[B],
        answers: &mut Vec<Option<String>>,
    ) -> Result<(), Error> {
        let paths = tablebase.solutions(boards)?.into_iter().zip(boards);
        answers.extend(paths.map(|(path, &board)| Some(path?.spell(board, self.0).to_string())));
        Ok(())
    }
}

pub struct QuickPaths(pub Effort, pub Notation);

impl Kind for QuickPaths {
    type Answer = Option<Solution>;

    fn ask<B: AnyBoard>(
        &self,
        tablebase: &Tablebase,
        boards: &[B],
        answers: &mut Vec<Option<Solution>>,
    ) -> Result<(), Error> {
        let paths = tablebase.quick(self.0).solutions(boards)?.into_iter().zip(boards);
        answers.extend(paths.map(|(path, &board)| Some(Solution::of(&path?, board, self.1))));
        Ok(())
    }
}
