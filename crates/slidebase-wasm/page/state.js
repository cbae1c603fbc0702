// All that the page knows, and every way that it changes. The views are drawn from it.

import { boardToText, sizeOf, swapTiles } from "./board.js";
import { slidebase, solverFor } from "./library.js";
import { MOST_INSTANT_CELLS, Puzzle } from "./puzzle.js";

/** @import { Board } from "./types.d.ts" */
/** @typedef {{ text: string, offers?: Record<string, () => void> }} Notice */

/**
 * A path that is being followed.
 * @typedef {object} Solution
 * @property {string} from The position where it starts.
 * @property {Board} board The board there.
 * @property {string} path
 * @property {number} made How much of it has been made.
 */

export const GOAL_NAMES = /** @type {Record<string, string>} */ ({
  standard: "the standard goal",
  snail: "the snail goal",
  "blank-first": "the gap-first goal",
});
const FIRST_BOARD = "724506831";

/** @type {(board: Board, goal: string) => Puzzle} */
function newPuzzle(board, goal) {
  const size = sizeOf(board);
  const isNamed = Object.hasOwn(GOAL_NAMES, goal);
  // The page's goals are single boards, so one with alike tiles is refused here.
  const read = (isNamed ? slidebase.parseGoal : slidebase.parseBoard)(goal, { size });
  return new Puzzle(board, read, isNamed ? goal : boardToText(read));
}

export const state = {
  puzzle: newPuzzle(slidebase.parseBoard(FIRST_BOARD), "standard"),
  /** @type {{ puzzle: Puzzle, steps: string }[]} */
  history: [],
  /** @type {Solution | undefined} */
  solution: undefined,
  isPlaying: false,
  isHinting: true,
  isThinking: false,
  /** @type {{ goal: Board, goalName: string, distance: number } | undefined} A shuffle that is under way. */
  shuffling: undefined,
  /** @type {Notice | undefined} Beside the board. */
  notice: undefined,
  /** @type {{ text: string, form: string } | undefined} Beside the form that it is about. */
  problem: undefined,
  /** A link that cannot be read stays in the address until something is done. */
  keepsAddress: false,
};

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} view */
export const addView = (view) => views.push(view);

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  views.forEach((view) => view());
}

/** What ends with anything that the player does. */
const NO_MESSAGES = {
  notice: undefined,
  problem: undefined,
  shuffling: undefined,
  keepsAddress: false,
};

const remember = () => state.history.push({ puzzle: state.puzzle, steps: state.puzzle.steps });

/**
 * @param {Board} board
 * @param {string} goal A name, or a board as text.
 * @param {Notice} [notice]
 */
export function start(board, goal, notice) {
  const puzzle = newPuzzle(board, goal);
  remember();
  update({ ...NO_MESSAGES, puzzle, solution: undefined, isPlaying: false, notice });
}

/**
 * @param {string} size
 * @param {string} goalName
 * @param {number} [distance]
 */
export function shuffle(size, goalName, distance) {
  const goal = slidebase.parseGoal(goalName, { size });
  const cells = goal.tiles.length;
  if (!distance || cells <= MOST_INSTANT_CELLS)
    return start(solverFor(goal).scramble({ distance }), goalName);
  try {
    // Above 12 cells the least effort needs no table, and finds any near board.
    if (cells > 12 && distance <= 2 * cells)
      return start(solverFor(goal).scramble({ distance, quick: 1 }), goalName);
  } catch {
    // The worker tries harder.
  }
  update({ ...NO_MESSAGES, isPlaying: false, shuffling: { goal, goalName, distance } });
}

/** @param {string} steps */
export function move(steps) {
  remember();
  goTo(state.puzzle.steps + steps, { isPlaying: false });
}

export function undo() {
  const { puzzle, steps } = state.history.pop() ?? {
    puzzle: state.puzzle,
    steps: state.puzzle.steps,
  };
  const solution = puzzle === state.puzzle ? state.solution : undefined;
  Object.assign(state, { puzzle, solution });
  goTo(steps, { isPlaying: false });
}

/** @type {(steps: string, changes: Partial<typeof state>) => void} */
function goTo(steps, changes) {
  const { puzzle, solution } = state;
  puzzle.goTo(steps);
  const made =
    solution &&
    slidebase.rewrite(slidebase.rewrite(solution.from, { invert: true }) + steps, {
      simplify: true,
    });
  if (solution && made !== undefined && solution.path.startsWith(made)) {
    solution.made = made.length;
    puzzle.goTo(solution.from + made);
  }
  update({ ...NO_MESSAGES, ...changes });
}

export const isOnSolution = ({ puzzle, solution } = state) =>
  puzzle.steps === `${solution?.from}${solution?.path.slice(0, solution.made)}`;

export function solve() {
  const { puzzle } = state;
  remember();
  update({
    ...NO_MESSAGES,
    solution: { from: puzzle.steps, board: puzzle.board, path: puzzle.plan, made: 0 },
  });
}

/** @type {(made: number, isPlaying?: boolean) => void} */
export function seek(made, isPlaying = false) {
  if (!state.solution) return;
  const { from, path } = state.solution;
  goTo(from + path.slice(0, made), { isPlaying: isPlaying && made < path.length });
}

/** @type {(puzzle: Puzzle, finding: import("./puzzle.js").Finding) => void} */
export function learn(puzzle, finding) {
  puzzle.learn(finding);
  const { solution } = state;
  if (
    puzzle === state.puzzle &&
    solution &&
    isOnSolution() &&
    puzzle.atMost < solution.path.length - solution.made
  ) {
    const made = solution.path.slice(0, solution.made);
    // A better way that starts by going back would show as a move and its undoing.
    if (slidebase.rewrite(made + puzzle.plan, { simplify: true }).startsWith(made))
      solution.path = made + puzzle.plan;
  }
  update();
}

/** What to offer for a board that cannot reach its goal. */
export function remedies() {
  const { board, goalName } = state.puzzle;
  const [a, b] = board.tiles.filter(Boolean).slice(-2);
  const reached = Object.keys(GOAL_NAMES).find((goal) => slidebase.isSolvable(board, { goal }));
  return {
    ...(reached && { [`Use ${GOAL_NAMES[reached]}`]: () => start(board, reached) }),
    [`Swap ${a} and ${b}`]: () => start(swapTiles(board, a, b), goalName),
  };
}
