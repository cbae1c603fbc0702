//! The planner: the one place that decides how a question is answered, and from which tables.
//!
//! [`plan`] is told the `question`, how many boards are in hand, and which tables are at hand. It gives
//! a `method`, and opens no table. Its `rules` make every such choice, `repay` says when a large table is
//! built, and `decisions.txt` shows both by example.
//!
//! Shortening, phases and a board of several stages are not planned: they have one method, the beam.

mod method;
mod question;
mod repay;
mod rules;
#[cfg(test)]
mod tests;

pub use method::{
    Beams, BoundSource, CompleteTable, EarlyBeams, EstimatePlan, Method, Sampling, SearchPlan,
    Tier, Ties,
};
pub use question::{MANY_BOARDS, Question};
pub use repay::WORK_OF_A_COMPACT_LOOK_UP;
pub use rules::{
    EFFORT_FOR_SHARES, after_giving_up, for_want_of_a_path, plan, table_for_paths, ways_to_a_level,
};
