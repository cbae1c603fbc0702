//! The games of one solver, which JavaScript knows by number.

use slidebase::{Game, Moves, Notation};

use crate::{
    fields::{Fields, Result},
    json::{self, list, object, or_null},
};

#[derive(Default)]
pub struct Games {
    /// A game's number is its index. The slot of a game that has ended is used again.
    slots: Vec<Option<Game>>,
}

impl Games {
    /// Keeps a game, and returns its state.
    pub fn start(&mut self, game: Game) -> String {
        let id = self.free_slot();
        let game = self.slots[id].insert(game);
        state(id, game, None)
    }

    /// Does a job on the game with this number.
    pub fn serve(&mut self, job: &str, id: usize, fields: Fields<'_>) -> Result<String> {
        let Some(Some(game)) = self.slots.get_mut(id) else {
            return Err("this game is gone".into());
        };
        match job {
            "end" => {
                self.slots[id] = None;
                Ok(json::NULL.to_owned())
            }
            "plan" => {
                let notation = fields.get_or_default("notation")?;
                Ok(json::solution(&game.plan(), game.board(), notation))
            }
            _ => {
                let outcome = change(game, job, fields)?;
                Ok(state(id, game, Some(outcome)))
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
fn change(game: &mut Game, job: &str, fields: Fields<'_>) -> Result<bool> {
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
fn state(id: usize, game: &Game, outcome: Option<bool>) -> String {
    object! {
        id: id,
        outcome: or_null(outcome),
        board: json::board(&game.board()),
        atLeast: game.at_least(),
        atMost: game.at_most(),
        legalMoves: list(game.legal_moves().map(json::turn)),
        nextMove: or_null(game.next_move().map(json::turn)),
    }
}
