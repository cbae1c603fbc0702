// All that the page knows. `actions.js` changes it, and the views are drawn from it.

import { slidebase } from "./library.js";
import { Puzzle } from "./puzzle.js";
import { rulesWithNamedGoal } from "./rules.js";
import { recall } from "./storage.js";

/** @import { Finding } from "./puzzle.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Solution } from "./solution.js" */
/** @import { Board } from "./types.d.ts" */

/**
 * A message beside the board, with a button for each offer.
 * @typedef {{ text: string, offers?: Record<string, () => void> }} Notice
 */

/**
 * What Undo goes back to.
 * @typedef {{ start: Board, rules: Rules, finding: Finding, solution?: Solution }} UndoStep
 */

/** @typedef {{ rules: Rules, distance: number }} Shuffle */

const FIRST_BOARD = slidebase.parseBoard("724506831");

export const state = {
  puzzle: new Puzzle(FIRST_BOARD, rulesWithNamedGoal("standard", "3x3", "stm")),
  /** @type {UndoStep[]} */
  history: [],
  /** @type {Solution | undefined} */
  solution: undefined,
  isPlaying: false,
  isHinting: recall("localStorage", "hint") !== false,
  /** @type {Shuffle | undefined} A shuffle that a worker is looking for. */
  shuffling: undefined,
  /** @type {Notice | undefined} */
  notice: undefined,
  /** @type {{ text: string, form: string } | undefined} A message beside the form that it is about. */
  problem: undefined,
  /** A link that cannot be read stays in the address until something is done. */
  keepsAddress: false,
};

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} view Is called after every change. */
export function addView(view) {
  views.push(view);
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  for (const view of views) view();
}
