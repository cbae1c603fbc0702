/// How a command ended. The exit codes are those of `grep`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    /// `check`, `judge --answers` or `table verify` said no.
    Rejected = 1,
    Failed = 2,
}
