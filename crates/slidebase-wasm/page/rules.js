// What a board is played for: its goal, and what counts as a move.

import { boardToText } from "./board.js";
import { slidebase } from "./library.js";

/** @import { Board, Metric } from "./types.d.ts" */

/**
 * @typedef {object} Rules
 * @property {Board} goal
 * @property {string} goalText One of `NAMED_GOALS`, or the goal's tiles, as a link has them.
 * @property {Metric} metric
 */

/**
 * The goals that exist at every size, and what the page calls them.
 * @type {Record<string, string>}
 */
export const NAMED_GOALS = {
  standard: "the standard goal",
  snail: "the snail goal",
  "blank-first": "the gap-first goal",
};

/** @param {string} goalText */
export const isNamedGoal = (goalText) => Object.hasOwn(NAMED_GOALS, goalText);

/** @type {(name: string, size: string, metric: Metric) => Rules} */
export function rulesWithNamedGoal(name, size, metric) {
  return { goal: slidebase.parseGoal(name, { size }), goalText: name, metric };
}

/** @type {(goal: Board, metric: Metric) => Rules} */
export function rulesWithOwnGoal(goal, metric) {
  return { goal, goalText: boardToText(goal), metric };
}
