//! Turns a puzzle with alike tiles into one whose tiles all differ, by choosing a home for each.

use crate::{Grid, Size, assignment::assign_homes, puzzle::Puzzle};

/// A board and a goal whose tiles all differ. A path between them takes the board that they were made from
/// to its alike goal.
pub(super) struct Labelled {
    pub board: Grid,
    pub goal: Grid,
}

impl Labelled {
    /// Labels a board that can reach the goal.
    pub fn new(board: &Grid, goal: &Puzzle) -> Self {
        let size = board.size();
        let mut homes = assign_homes(board, goal, |cell, home| journey_cost(size, cell, home));
        let labelled = Self::with_homes(board, &homes);
        if labelled.board.can_reach(&labelled.goal) {
            return labelled;
        }
        if let Some([one, other]) = cheapest_change_of_parity(board, goal, &homes) {
            homes.swap(one, other);
        }
        Self::with_homes(board, &homes)
    }

    /// `homes` has the home of what is in each cell.
    fn with_homes(board: &Grid, homes: &[usize]) -> Self {
        let goal = Grid::in_order(board.size());
        let goal = goal.with_swapped(goal.blank(), homes[board.blank()]);
        Self { board: goal.rearranged(|cell| homes[cell]), goal }
    }
}

/// The square of the straight line. Many choices of homes have the least sum of distances, and this prefers
/// those in which journeys are of like lengths and do not cross.
fn journey_cost(size: Size, cell: usize, home: usize) -> usize {
    let rows = (cell / size.columns()).abs_diff(home / size.columns());
    let columns = (cell % size.columns()).abs_diff(home % size.columns());
    rows * rows + columns * columns
}

/// The two cells whose alike contents can exchange homes at the least cost, so that the labelled board goes
/// from unsolvable to solvable.
fn cheapest_change_of_parity(board: &Grid, goal: &Puzzle, homes: &[usize]) -> Option<[usize; 2]> {
    let size = board.size();
    let class_in = |cell: usize| goal.class_of(board.tiles()[cell]);
    let changes_parity = |&[one, other]: &[usize; 2]| {
        // To move the blank's home by an odd distance changes the parity a second time.
        let moves_blank = one == board.blank() || other == board.blank();
        !moves_blank || size.distance(homes[one], homes[other]).is_multiple_of(2)
    };
    let added_cost = |cell: usize, new_home: usize| {
        if cell == board.blank() {
            return 0;
        }
        journey_cost(size, cell, new_home) as isize - journey_cost(size, cell, homes[cell]) as isize
    };
    (0..size.cells())
        .flat_map(|one| (0..one).map(move |other| [one, other]))
        .filter(|&[one, other]| class_in(one) == class_in(other))
        .filter(changes_parity)
        .min_by_key(|&[one, other]| added_cost(one, homes[other]) + added_cost(other, homes[one]))
}
