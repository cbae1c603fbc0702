// The loaded module, and the one solver that is in use.

import { boardToText } from "./board.js";
import { load } from "./slidebase.js";

/** @import { Board, Metric, Solver } from "./types.d.ts" */

export const slidebase = await load({ module: new URL("slidebase.wasm", import.meta.url) });

/** @type {{ key: string, solver: Solver } | undefined} */
let current;

/**
 * Names the tables that a goal and a metric need.
 * @param {{ goal: Board, metric: Metric }} rules
 */
export const tablesKey = ({ goal, metric }) => `${boardToText(goal)} ${metric}`;

/**
 * A solver that lasts until one is asked for with another goal or metric. It is then freed, with its
 * games, since a browser has room for only about a hundred.
 * @param {{ goal: Board, metric: Metric }} rules
 */
export function solverFor({ goal, metric }) {
  const key = tablesKey({ goal, metric });
  if (current?.key !== key) {
    const solver = slidebase.solver({ goal, metric });
    current?.solver.free();
    current = { key, solver };
  }
  return current.solver;
}
