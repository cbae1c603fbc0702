// What the player can do.

import { Puzzle } from "./puzzle.js";
import { Solution } from "./solution.js";
import { state, update } from "./state.js";
import { keep } from "./storage.js";

/** @import { Rules } from "./rules.js" */
/** @import { Notice } from "./state.js" */
/** @import { Board } from "./types.d.ts" */

/**
 * Shows the outcome of an action. Whatever the page was saying or doing before it ends.
 * @param {Partial<typeof state>} [changes]
 */
export function finishAction(changes) {
  update({
    isPlaying: false,
    shuffling: undefined,
    notice: undefined,
    problem: undefined,
    keepsAddress: false,
    ...changes,
  });
}

function addUndoStep() {
  const { start, rules, finding } = state.puzzle;
  state.history.push({ start, rules, finding, solution: state.solution });
}

/** @param {string} steps */
function goTo(steps) {
  if (steps !== state.puzzle.steps) addUndoStep();
  state.puzzle.goTo(steps);
  state.solution?.keepUp();
}

/** @type {(board: Board, rules: Rules, notice?: Notice) => void} */
export function startPuzzle(board, rules, notice) {
  addUndoStep();
  finishAction({ puzzle: new Puzzle(board, rules), solution: undefined, notice });
}

/** @param {string} steps */
export function move(steps) {
  goTo(state.puzzle.steps + steps);
  finishAction();
}

export function undo() {
  const step = state.history.pop();
  if (!step) return;
  if (step.solution !== state.solution) state.solution = undefined;
  if (step.start !== state.puzzle.start || step.rules !== state.puzzle.rules) {
    state.puzzle = new Puzzle(step.start, step.rules);
    state.solution = undefined;
  }
  state.puzzle.goTo(step.finding.steps);
  state.puzzle.learn(step.finding);
  state.solution?.keepUp();
  finishAction();
}

export function toggleHint() {
  update({ isHinting: !state.isHinting });
  keep("localStorage", "hint", state.isHinting);
}

export function openSolution() {
  finishAction({ solution: new Solution(state.puzzle) });
}

export function openRowByRow() {
  const { puzzle } = state;
  finishAction({ solution: new Solution(puzzle, puzzle.findStages()) });
}

export function closeSolution() {
  finishAction({ solution: undefined });
}

/**
 * Goes to the board after this many of the solution's steps.
 * @param {number} stepsMade
 */
export function seek(stepsMade, { keepPlaying = false } = {}) {
  const { solution } = state;
  if (!solution) return;
  goTo(solution.positionAfter(stepsMade));
  finishAction({ isPlaying: keepPlaying && solution.pathLeft !== "" });
}
