// Keeps the player's place in a solution across a reload. It is not in the address, since whoever is
// sent a link should start from the beginning.

import { currentAddress } from "./address.js";
import { Puzzle } from "./puzzle.js";
import { Solution } from "./solution.js";
import { state } from "./state.js";
import { keep, recall } from "./storage.js";

/** @import { Board, Stage } from "./types.d.ts" */

/**
 * @typedef {object} Bookmark
 * @property {string} address The only address at which it holds.
 * @property {Board} start
 * @property {string} path
 * @property {Stage[]} [stages]
 * @property {number} stepsMade
 * @property {string} detour
 */

export function keepBookmark() {
  const { solution } = state;
  if (!solution) {
    keep("sessionStorage", "bookmark", null);
    return;
  }
  const address = currentAddress();
  const { start, path, stages, stepsMade, detour } = solution;
  keep("sessionStorage", "bookmark", { address, start, path, stages, stepsMade, detour });
}

/** Call this once the address has been followed, and before any view is drawn. */
export function returnToBookmark() {
  /** @type {Bookmark | null} */
  const bookmark = recall("sessionStorage", "bookmark");
  if (bookmark?.address !== location.hash) return;
  const puzzle = new Puzzle(bookmark.start, state.puzzle.rules);
  const solution = new Solution(puzzle, bookmark.stages);
  solution.path = bookmark.path;
  puzzle.goTo(solution.positionAfter(bookmark.stepsMade));
  solution.keepUp();
  puzzle.goTo(puzzle.steps + bookmark.detour);
  state.puzzle = puzzle;
  state.solution = solution;
}
