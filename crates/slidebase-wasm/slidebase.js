// The package's interface, which `types.d.ts` documents.

import { Solver } from "./solver.js";
import { boardFields, checkOptions, goalFields, movesText } from "./values.js";
import { Instance, compile } from "./wasm.js";

/** @import * as api from "./types.d.ts" */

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
    solver: (options) => new Solver(module, options),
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
