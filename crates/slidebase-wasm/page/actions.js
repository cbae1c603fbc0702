// What the player can do.

import { Puzzle } from "./puzzle.js";
import { Solution } from "./solution.js";
import { state, update } from "./state.js";
import { keep } from "./storage.js";

/** @import { Bookmark } from "./bookmark.js" */
/** @import { Finding } from "./puzzle.js" */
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
  const puzzle = new Puzzle(board, rules);
  finishAction({ puzzle, solution: undefined, notice, problem: undefined });
}

/** @param {Bookmark} bookmark */
export function resumePuzzle({ start, rules, finding, solution, linkFault }) {
  addUndoStep();
  state.puzzle = new Puzzle(start, rules);
  state.solution = solution && Solution.restore(state.puzzle, solution);
  returnTo(finding);
  const notice = linkFault === undefined ? undefined : { text: linkFault };
  finishAction({ notice, keepsAddress: notice !== undefined, problem: undefined });
}

/** @param {Finding} finding */
function returnTo(finding) {
  state.puzzle.goTo(finding.steps);
  state.puzzle.learn(finding);
  state.solution?.keepUp();
}

/** @param {string} steps */
export function move(steps) {
  goTo(state.puzzle.steps + steps);
  finishAction();
}

export function undo() {
  const step = state.history.pop();
  if (!step) return;
  if (step.start !== state.puzzle.start || step.rules !== state.puzzle.rules) {
    state.puzzle = new Puzzle(step.start, step.rules);
    state.solution = step.solution;
    state.solution?.replacePuzzle(state.puzzle);
    state.problem = undefined;
  } else if (step.solution !== state.solution) {
    state.solution = undefined;
  }
  returnTo(step.finding);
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
