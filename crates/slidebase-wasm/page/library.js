// The loaded module, and a solver for each goal.

import { boardToText } from "./board.js";
import { load } from "./slidebase.js";

/** @import { Board, Solver } from "./types.d.ts" */

export const slidebase = await load({ module: new URL("slidebase.wasm", import.meta.url) });

/** @type {{ goal: string, solver: Solver } | undefined} */
let last;

/**
 * Only the last is kept, since its tables may be large.
 * @param {Board} goal
 */
export function solverFor(goal) {
  if (last?.goal !== boardToText(goal))
    last = { goal: boardToText(goal), solver: slidebase.solver({ goal }) };
  return last.solver;
}
