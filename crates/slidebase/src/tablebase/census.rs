//! How a puzzle's boards spread over the distances.

use super::{Tablebase, look_up::Layers};
use crate::{
    Error, Grid,
    goal::SizedGoal,
    method::{CompleteTable, Method},
    refusal::Refusal,
};

/// A farthest layer of more boards than this is not listed.
const MOST_LISTED: u32 = 1 << 20;

/// How a puzzle's boards spread over the distances. Boards that differ only in alike tiles count once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of boards at each distance, from 0 to the greatest.
    pub counts: Vec<u32>,
    /// The boards at the greatest.
    pub hardest: Vec<Grid>,
}

impl Tablebase {
    /// The census of the goal's puzzle. It needs a table of every board: up to 12 cells, or up to a
    /// billion boards with alike tiles.
    pub fn census(&self) -> Result<Census, Error> {
        let goal = self.own_goal()?;
        let SizedGoal::Alike(alike) = goal else {
            let solver = self.complete()?;
            let hardest = solver.hardest()?.into_iter().map(Grid::from).collect();
            let counts = solver.info().counts().unwrap_or_default().to_vec();
            return Ok(Census { counts, hardest });
        };
        if !goal.size().fits_board() {
            return Err(Refusal::TooLargeToCount(goal.size()).into());
        }
        match self.planner().exact(&goal)? {
            Method::LookUp(table) => self.census_of_classes(&table),
            Method::Search(_) => {
                Err(Refusal::TooManyToCount(alike.target().classes.boards()).into())
            }
        }
    }

    fn census_of_classes(&self, table: &CompleteTable) -> Result<Census, Error> {
        let layers = Layers { tablebase: self, table };
        let counts = layers.counts()?;
        let radius = counts.len() - 1;
        let mut hardest = Vec::new();
        if counts[radius] <= MOST_LISTED {
            for entry in layers.entries_at(&(radius as u32..=radius as u32))? {
                hardest.push(layers.board(entry, |_| 0)?);
            }
        }
        Ok(Census { counts, hardest })
    }
}
