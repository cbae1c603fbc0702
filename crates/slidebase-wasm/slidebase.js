// The package's interface, which `types.d.ts` documents.

import { Solver } from "./solver.js";
import { boardText, checkOptions, goalText, movesText } from "./values.js";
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
    solver: (options) => new Solver(module, options),
    parseBoard: (board, options) =>
      instance.ask({
        job: "parseBoard",
        board: boardText(board),
        ...checkOptions(options, ["size"]),
      }),
    parseGoal: (goal, options) =>
      instance.ask({ job: "parseGoal", goal: goalText(goal), ...checkOptions(options, ["size"]) }),
    isSolvable(board, options) {
      const { goal, size } = checkOptions(options, ["goal", "size"]);
      return instance.ask({
        job: "isSolvable",
        board: boardText(board),
        goal: goalText(goal),
        size,
      });
    },
    rewrite(moves, options) {
      const changes = checkOptions(options, ["invert", "transpose", "simplify", "notation", "to"]);
      return instance.ask({ job: "rewrite", moves: movesText(moves), ...changes });
    },
  };
}

/** @type {typeof api.parseBoard} */
export const parseBoard = async (board, options) => (await load()).parseBoard(board, options);

/** @type {typeof api.parseGoal} */
export const parseGoal = async (goal, options) => (await load()).parseGoal(goal, options);

/** @type {typeof api.isSolvable} */
export const isSolvable = async (board, options) => (await load()).isSolvable(board, options);
