// Paths, which are strings of the gap's steps, such as "uldr".

import { slidebase } from "./library.js";

/** @import { Metric } from "./types.d.ts" */

/**
 * The path that undoes a path.
 * @param {string} path
 */
export const reversed = (path) => slidebase.rewrite(path, { invert: true });

/**
 * For two paths from one board: a path from the end of the first to the end of the second.
 * @type {(from: string, to: string) => string}
 */
export const pathBetween = (from, to) => slidebase.rewrite(reversed(from) + to, { simplify: true });

/**
 * A path's moves. In `mtm` a run of steps in one direction is one move.
 * @type {(path: string, metric: Metric) => string[]}
 */
export function splitIntoMoves(path, metric) {
  if (metric === "stm") return [...path];
  return path.match(/d+|l+|r+|u+/g) ?? [];
}
