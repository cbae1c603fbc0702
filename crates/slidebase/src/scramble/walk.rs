//! A random walk away from the goal, for boards that are too near for a shuffle to hit.

use slidebase_core::puzzle::Puzzle;

use super::random::Random;
use crate::{Direction, Grid, search::Tableless};

/// A walk that has not reached its bound after this many steps for each move of it gives up.
const STEPS_A_MOVE: usize = 20;
/// No board's bound is this high, so a farther aim gets no more steps.
const HIGHEST_BOUND: usize = 4096;
/// One step in this many need not raise the bound, so that walks vary and leave dead ends.
const FREE_STEP_ONE_IN: usize = 16;

#[derive(Clone, Copy)]
struct Visited {
    board: Grid,
    bound: usize,
    last_step: Option<Direction>,
}

/// A board whose bound is `aim`, or the highest on a walk that seems unable to get there.
pub fn walk_to_bound(
    puzzle: &Puzzle,
    heuristic: &Tableless,
    aim: usize,
    random: &mut Random,
) -> Grid {
    let mut here = Visited { board: *puzzle.example(), bound: 0, last_step: None };
    let mut farthest = here;
    let mut most_steps = STEPS_A_MOVE * aim.min(HIGHEST_BOUND);
    if !puzzle.is_one_board() {
        // The blank may wander long among alike tiles before it meets one that matters.
        most_steps += STEPS_A_MOVE * here.board.size().cells();
    }
    for _ in 0..most_steps {
        let mut choices = Vec::new();
        for step in Direction::ALL {
            if here.last_step != Some(step.opposite())
                && let Some(board) = here.board.slide(step)
            {
                let bound = heuristic.rough_bound(&board);
                choices.push(Visited { board, bound, last_step: Some(step) });
            }
        }
        let can_rise = choices.iter().any(|next| next.bound > here.bound);
        if can_rise && random.below(FREE_STEP_ONE_IN) > 0 {
            choices.retain(|next| next.bound > here.bound);
        }
        here = choices[random.below(choices.len())];
        if here.bound > farthest.bound {
            farthest = here;
        }
        if here.bound >= aim {
            break;
        }
    }
    farthest.board
}
