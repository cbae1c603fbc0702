// Keeps the game of each entry in the tab's history, for a reload and for the browser's Back. It is not
// in the address, since whoever is sent a link should start from the beginning.

import { state } from "./state.js";
import { keep, recall } from "./storage.js";

/** @import { Finding } from "./puzzle.js" */
/** @import { Rules } from "./rules.js" */
/** @import { SavedSolution } from "./solution.js" */
/** @import { Board } from "./types.d.ts" */

/**
 * @typedef {object} Bookmark
 * @property {string} address The only address at which it holds.
 * @property {Board} start
 * @property {Rules} rules
 * @property {Finding} finding
 * @property {SavedSolution} [solution]
 * @property {string} [linkFault] What is wrong with that address.
 */

export function keepBookmark() {
  // The entry holds only a name, since browsers limit how often it may change.
  try {
    if (history.state === null) history.replaceState(`game ${Math.random()}`, "");
  } catch {
    return;
  }
  const { start, rules, finding } = state.puzzle;
  const solution = state.solution?.save();
  const linkFault = state.keepsAddress ? state.notice?.text : undefined;
  const bookmark = { address: location.hash, start, rules, finding, solution, linkFault };
  if (history.state !== null) keep("sessionStorage", history.state, bookmark);
}

/** @returns {Bookmark | undefined} */
export function findBookmark() {
  const bookmark = recall("sessionStorage", history.state);
  return bookmark?.address === location.hash ? bookmark : undefined;
}
