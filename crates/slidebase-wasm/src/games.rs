//! The games of one solver, which JavaScript knows by number.

use slidebase::{Game, Moves, Notation};

use crate::{
    fields::{Fields, Result},
    json::{self, list, object, or_null},
};

#[derive(Default)]
pub struct Games(Vec<Option<Game>>);

impl Games {
    /// Keeps a game, and returns its state.
    pub fn start(&mut self, game: Game) -> String {
        let id = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        let state = state(id, &game, "null");
        self.0.resize_with(self.0.len().max(id + 1), || None);
        self.0[id] = Some(game);
        state
    }

    /// Does a job, and returns the game's state with its outcome.
    pub fn serve(&mut self, job: &str, id: usize, fields: Fields<'_>) -> Result<String> {
        let Some(game) = self.0.get_mut(id).and_then(Option::as_mut) else {
            return Err("this game is gone".into());
        };
        let moves = || Moves::parse(fields.text("moves").unwrap_or_default(), Notation::Blank);
        let outcome = match (job, fields.get("cell")?) {
            ("play", Some(cell)) => game.play_cell(cell).map(|()| true)?,
            ("play", None) => game.play(moves()?.single()?).map(|()| true)?,
            ("undo", _) => game.undo().is_some(),
            ("think", _) => game.think(fields.get("effort")?.unwrap_or_default())?,
            ("adopt", _) => game.adopt(moves()?.steps().iter().copied()),
            ("plan", _) => {
                return Ok(json::solution(
                    &game.plan(),
                    game.board(),
                    fields.get("notation")?.unwrap_or_default(),
                ));
            }
            _ => return Ok(self.0[id].take().is_some().to_string()),
        };
        Ok(state(id, game, &outcome.to_string()))
    }
}

fn state(id: usize, game: &Game, outcome: &str) -> String {
    object!(
        id: id, outcome: outcome, board: json::board(&game.board()), atLeast: game.at_least(), atMost: game.at_most(),
        legalMoves: list(game.legal_moves().map(json::turn)), nextMove: or_null(game.next_move().map(json::turn)),
    )
}
