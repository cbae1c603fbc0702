//! When a search must give up. With no limit the clock is never read, since WebAssembly has none.

use std::time::{Duration, Instant};

/// How long searches may take.
#[derive(Clone, Copy, Debug, Default)]
pub enum TimeLimit {
    #[default]
    None,
    /// Each search may take this long.
    EachSearch(Duration),
    /// All must end by then.
    Until(Instant),
}

impl TimeLimit {
    /// The deadline of a search that starts now.
    pub fn start(self) -> Deadline {
        Deadline(match self {
            Self::None => None,
            Self::EachSearch(timeout) => Instant::now().checked_add(timeout),
            Self::Until(instant) => Some(instant),
        })
    }

    /// The same limit, running from now and over all searches together.
    pub fn shared_from_now(self) -> Self {
        self.start().0.map_or(Self::None, Self::Until)
    }
}

/// The end of one search's time, if it has one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|instant| Instant::now() >= instant)
    }

    /// The time that is left, as a limit to start again after a wait that must not count.
    pub fn suspend(self) -> TimeLimit {
        match self.0 {
            Some(instant) => {
                TimeLimit::EachSearch(instant.saturating_duration_since(Instant::now()))
            }
            None => TimeLimit::None,
        }
    }
}
