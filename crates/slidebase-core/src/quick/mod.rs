//! Short paths at once, on a board of any size. [`short_path`] is the way in.
//!
//! 1. A `pass` cuts the work into subgoals: the whole board or, where that stalls, an outer line and then what is
//!    left. `remainder` holds the board on its way, and `subgoal` one piece of the work.
//! 2. A `beam` searches a subgoal. Its `frontier` makes a `layer` of the best `children` of the last, drops those
//!    that it has `seen`, and notes their moves in a `history`.
//! 3. The `scorer` says which boards are best. A score is a sum of learned `weights`, most of them for 2x2
//!    `windows` of the tiles' `offsets`, which it reads from a `plane`. A `tuning` adds a `pull` on each tile,
//!    which a `tile_table` holds, and while a line is solved the blank's `gap` to it.
//! 4. Wherever a line's beam stalls, the `textbook` method goes on, so a path always comes.
//!
//! [`short_path_to_alike`] is for goals with `alike` tiles, which have a `scoring` of their own.
//!
//! The crate `slidebase-train` learns the weights and the tunings, through [`training`].

mod alike;
mod beam;
mod by_lines;
mod children;
mod direct;
mod effort;
mod frontier;
mod gap;
mod halt;
mod history;
mod layer;
mod offsets;
mod pass;
mod phases;
mod plane;
mod pull;
mod remainder;
mod scorer;
mod scoring;
mod seen;
mod subgoal;
mod textbook;
mod tile_table;
mod tuning;
mod weights;
mod windows;

pub use alike::short_path_to_alike;
pub use by_lines::{cells_by_stage, path_by_lines};
pub use effort::{Effort, beam_width};
pub use halt::Halt;
pub use pass::{BeamOptions, Pass, short_path};
pub use phases::{Phase, phases};
pub use remainder::count_moves;
pub use weights::steps_a_move;

/// What a trainer needs: beams with weights and tunings of its own, and a view of their layers.
pub mod training {
    pub use super::{
        beam::{Beam, Observer, Outcome},
        layer::Layer,
        scorer::Scorer,
        scoring::{Scoring, Summary},
        subgoal::Subgoal,
        tuning::{
            CELL_KNOBS, GAP_KNOB, HOME_KNOBS, KNOBS, Knobs, LINE_KNOBS, OFFSET_KNOBS, TUNED_CELLS,
            Tuning, Tunings, WINDOW_KNOBS,
        },
        weights::{MOVE, WeightSets, Weights},
        windows::window_classes,
    };
}
