//! The games of one solver, which JavaScript knows by number.

use serde::Serialize;
use slidebase::{Game, Moves, Notation, record};

use crate::{
    fields::{Fields, Result},
    json,
};

#[derive(Default)]
pub struct Games {
    /// A game's number is its index. The slot of a game that has ended is used again.
    slots: Vec<Option<Game>>,
}

impl Games {
    /// Keeps a game, and returns its state.
    pub fn start(&mut self, game: Game) -> Result<String> {
        let id = self.free_slot();
        let game = self.slots[id].insert(game);
        state(id, game, None)
    }

    /// Does a job on the game with this number.
    pub fn serve(&mut self, job: &str, id: usize, fields: &Fields) -> Result<String> {
        let Some(Some(game)) = self.slots.get_mut(id) else {
            return Err("this game is gone".into());
        };
        match job {
            "end" => {
                self.slots[id] = None;
                json::write(())
            }
            "save" => json::write(game.save()),
            "plan" => {
                let notation = fields.get_or_default("notation")?;
                json::write(record::Solution::new(&game.plan(), game.board(), notation))
            }
            _ => {
                let outcome = change(game, job, fields)?;
                state(id, game, Some(outcome))
            }
        }
    }

    fn free_slot(&mut self) -> usize {
        if let Some(id) = self.slots.iter().position(Option::is_none) {
            return id;
        }
        self.slots.push(None);
        self.slots.len() - 1
    }
}

/// Does a job that changes a game, and returns what its method in JavaScript does.
fn change(game: &mut Game, job: &str, fields: &Fields) -> Result<bool> {
    let moves = || Moves::parse(fields.text_or_empty("moves"), Notation::Blank);
    match job {
        "play" => {
            match fields.get("cell")? {
                Some(cell) => game.play_cell(cell)?,
                None => game.play(moves()?.single()?)?,
            }
            Ok(true)
        }
        "undo" => Ok(game.undo().is_some()),
        "think" => Ok(game.think(fields.get_or_default("effort")?)?),
        "adopt" => Ok(game.adopt(moves()?.steps().iter().copied())),
        _ => Err(format!("a game has no job {job}").into()),
    }
}

/// All that a `Game` in JavaScript shows, with the outcome of the job that changed it.
#[derive(Serialize)]
struct State {
    id: usize,
    outcome: Option<bool>,
    board: record::Board,
    at_least: usize,
    at_most: usize,
    legal_moves: Vec<record::Turn>,
    next_move: Option<record::Turn>,
}

fn state(id: usize, game: &Game, outcome: Option<bool>) -> Result<String> {
    json::write(State {
        id,
        outcome,
        board: game.board().into(),
        at_least: game.at_least(),
        at_most: game.at_most(),
        legal_moves: game.legal_moves().map(record::Turn::new).collect(),
        next_move: game.next_move().map(record::Turn::new),
    })
}
