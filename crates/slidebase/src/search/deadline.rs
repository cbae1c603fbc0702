//! When a search must give up.

use std::time::Duration;

use crate::Options;

/// How long searches may take. With no limit the clock is never read.
#[derive(Clone, Copy, Debug, Default)]
pub enum TimeLimit {
    #[default]
    None,
    /// Each search may take this long.
    EachSearch(Duration),
    /// All must end by this time of the options' clock.
    Until(Duration),
}

impl TimeLimit {
    /// The deadline of a search that starts now.
    pub fn start(self, options: &Options) -> Deadline {
        Deadline(match self {
            Self::None => None,
            Self::EachSearch(timeout) => options.now().checked_add(timeout),
            Self::Until(end) => Some(end),
        })
    }

    /// The same limit, running from now and over all searches together.
    pub fn shared_from_now(self, options: &Options) -> Self {
        self.start(options).0.map_or(Self::None, Self::Until)
    }
}

/// The end of one search's time, if it has one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Duration>);

impl Deadline {
    pub fn has_passed(self, options: &Options) -> bool {
        self.0.is_some_and(|end| options.now() >= end)
    }

    /// The time that is left, as a limit to start again after a wait that must not count.
    pub fn suspend(self, options: &Options) -> TimeLimit {
        match self.0 {
            Some(end) => TimeLimit::EachSearch(end.saturating_sub(options.now())),
            None => TimeLimit::None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEN_SECONDS: TimeLimit = TimeLimit::EachSearch(Duration::from_secs(10));

    fn at<const SECOND: u64>() -> Options {
        Options::new().clock(|| Duration::from_secs(SECOND))
    }

    #[test]
    fn a_shared_limit_does_not_start_again_for_each_search() {
        assert!(!TEN_SECONDS.start(&at::<7>()).has_passed(&at::<11>()));
        let shared = TEN_SECONDS.shared_from_now(&at::<1>()).start(&at::<7>());
        assert!(!shared.has_passed(&at::<10>()));
        assert!(shared.has_passed(&at::<11>()));
    }

    #[test]
    fn a_wait_does_not_count() {
        let time_left = TEN_SECONDS.start(&at::<0>()).suspend(&at::<4>());
        let resumed = time_left.start(&at::<100>());
        assert!(!resumed.has_passed(&at::<105>()));
        assert!(resumed.has_passed(&at::<106>()));
    }
}
