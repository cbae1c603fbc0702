//! Which boards are asked for.

use std::ops::RangeInclusive;

use crate::{Effort, Error, Goal, refusal::NoScramble};

/// Which boards a shuffle may give. None gives the goal itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Wanted {
    /// Those that can reach the goal, each equally likely. This needs no table.
    #[default]
    Solvable,
    /// Those that cannot, each equally likely. This needs no table.
    Unsolvable,
    /// Either of those, with equal chance.
    Mixed,
    /// The solvable ones that meet this other goal, each equally likely. This needs no table.
    Keeping(Box<Goal>),
    /// Those at these distances. Up to 12 cells each is equally likely. Above that the distance is
    /// exact but the choice is not uniform, and the range cannot start above 60.
    Distance(RangeInclusive<u32>),
    /// Those whose quick bounds at this effort both lie in the range, at any size. A range that is narrow
    /// and far may have none that can be found.
    Level(RangeInclusive<u32>, Effort),
    /// Those whose quick path at this effort has this many moves, give or take a twentieth or 2. It may
    /// be up to a random board's usual length.
    About(u32, Effort),
}

/// A set of random boards, for [`Tablebase::scramble`](crate::Tablebase::scramble). The default is one
/// solvable board. At most one of `unsolvable`, `mixed`, `keep`, `distance` and `about` may be set.
#[derive(Clone, Debug)]
pub struct Scramble {
    /// How many boards.
    pub count: u64,
    /// The same seed gives the same boards on every platform.
    pub seed: u64,
    /// See [`Wanted::Unsolvable`].
    pub unsolvable: bool,
    /// See [`Wanted::Mixed`].
    pub mixed: bool,
    /// See [`Wanted::Keeping`].
    pub keep: Option<Goal>,
    /// See [`Wanted::Distance`], or with `quick` [`Wanted::Level`].
    pub distance: Option<RangeInclusive<u32>>,
    /// See [`Wanted::About`].
    pub about: Option<u32>,
    /// The effort for `distance` or `about`.
    pub quick: Option<Effort>,
    /// `count` boards for each distance of the range, nearest first.
    pub each: bool,
    /// No board twice. Asking for more than exist is an error, but with `each` a distance gives all it has.
    pub distinct: bool,
}

impl Default for Scramble {
    fn default() -> Self {
        Self {
            count: 1,
            seed: 0,
            unsolvable: false,
            mixed: false,
            keep: None,
            distance: None,
            about: None,
            quick: None,
            each: false,
            distinct: false,
        }
    }
}

impl Scramble {
    pub(super) fn wanted(&self) -> Result<Wanted, Error> {
        let effort = self.quick.unwrap_or_default();
        let choices = [
            ("unsolvable", self.unsolvable.then_some(Wanted::Unsolvable)),
            ("mixed", self.mixed.then_some(Wanted::Mixed)),
            ("keep", self.keep.map(|goal| Wanted::Keeping(goal.into()))),
            ("distance", self.distance.clone().map(|distances| self.at(distances))),
            ("about", self.about.map(|moves| Wanted::About(moves, effort))),
        ];
        let mut chosen = choices.into_iter().filter_map(|(name, wanted)| Some((name, wanted?)));
        match (chosen.next(), chosen.next()) {
            (Some((one, _)), Some((other, _))) => Err(NoScramble::Conflict(one, other).into()),
            (Some((_, wanted)), None) => Ok(wanted),
            (None, _) => Ok(Wanted::Solvable),
        }
    }

    /// The boards at some distances: proved ones or, with an effort, between quick bounds.
    pub(super) fn at(&self, distances: RangeInclusive<u32>) -> Wanted {
        match self.quick {
            Some(effort) => Wanted::Level(distances, effort),
            None => Wanted::Distance(distances),
        }
    }
}
