use super::tablebase::Tablebase;
use crate::{Error, Grid, TableError};

/// Far more than any farthest layer that is worth listing.
const MOST_LISTED: usize = 1 << 20;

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
        let size = self.goal()?.size();
        let Some(target) = self.target_at(size)?.filter(|target| !target.is_one_board()) else {
            let solver = self.complete()?;
            let hardest = solver.hardest()?.into_iter().map(Grid::from).collect();
            return Ok(Census {
                counts: solver.info().counts().unwrap_or_default().to_vec(),
                hardest,
            });
        };
        if !self.is_complete_for(&target) {
            return Err(Error::unsupported(format!(
                "counting is limited to a billion boards, and this goal has {}",
                target.classes.boards()
            )));
        }
        let counts = self.with_classes(&target, |_, open| {
            Ok(open.image.contents().counts().ok_or(TableError::Entries)?.to_vec())
        })?;
        let radius = counts.len() as u32 - 1;
        let entries =
            self.class_entries(&target, &(radius..=radius), MOST_LISTED)?.unwrap_or_default();
        let hardest = self.with_classes(&target, |guide, _| {
            Ok(entries.iter().map(|&entry| guide.lookup.board(entry, |_| 0)).collect())
        })?;
        Ok(Census { counts, hardest })
    }
}
