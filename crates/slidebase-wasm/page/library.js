// The loaded module, and a solver for each goal.

import { print } from "./board.js";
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
  if (last?.goal !== print(goal)) last = { goal: print(goal), solver: slidebase.solver({ goal }) };
  return last.solver;
}
