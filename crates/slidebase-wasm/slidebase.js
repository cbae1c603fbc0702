// The package's interface, which `types.d.ts` documents.

import { Solver } from "./solver.js";
import { boardFields, checkOptions, goalFields, movesText, pickOptions } from "./values.js";
import { Instance, compile } from "./wasm.js";

/** @import * as api from "./types.d.ts" */

export { Solver };

/**
 * Serves every call that needs no table.
 * @type {Instance | undefined}
 */
let sharedInstance;

/** @type {typeof api.load} */
export async function load(options) {
  const module = await compile(checkOptions(options, ["module"]).module);
  sharedInstance ??= new Instance(module);
  const instance = sharedInstance;
  return {
    solver: (options) => new Solver(module, options, checkOptions),
    parseBoard(board, options) {
      const { size } = checkOptions(options, ["size"]);
      return instance.ask({ job: "parseBoard", ...boardFields(board), size });
    },
    parseGoal(goal, options) {
      const { size } = checkOptions(options, ["size"]);
      return instance.ask({ job: "parseGoal", ...goalFields(goal), size });
    },
    isSolvable(board, options) {
      const { goal, size } = checkOptions(options, ["goal", "size"]);
      return instance.ask({ job: "isSolvable", ...boardFields(board), ...goalFields(goal), size });
    },
    rewrite(moves, options) {
      const changes = checkOptions(options, ["invert", "transpose", "simplify", "notation", "to"]);
      return instance.ask({ job: "rewrite", moves: movesText(moves), ...changes });
    },
  };
}

// Released programs pass spare options to the three functions below, so they must ignore them.

/** @type {typeof api.parseBoard} */
export async function parseBoard(board, options) {
  const slidebase = await load();
  return slidebase.parseBoard(board, pickOptions(options, ["size"]));
}

/** @type {typeof api.parseGoal} */
export async function parseGoal(goal, options) {
  const slidebase = await load();
  return slidebase.parseGoal(goal, pickOptions(options, ["size"]));
}

/** @type {typeof api.isSolvable} */
export async function isSolvable(board, options) {
  const slidebase = await load();
  return slidebase.isSolvable(board, pickOptions(options, ["goal", "size"]));
}
