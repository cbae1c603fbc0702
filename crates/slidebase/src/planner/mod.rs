//! The planner: the one place that decides how a question is answered, and from which tables.
//!
//! [`plan`] is told the `question`, how many boards are in hand, and which tables are at hand. It gives
//! a `method`, and opens no table. Its `rules` make every such choice, and
//! `decisions.txt` shows them by example.

mod method;
mod question;
mod rules;
#[cfg(test)]
mod tests;

pub use method::{
    Beams, BoundSource, CompleteTable, EstimatePlan, Method, Sampling, SearchPlan, Tier, Ties,
};
pub use question::{MANY_BOARDS, Question};
pub use rules::plan;
