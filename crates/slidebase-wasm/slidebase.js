// The package's interface, which `types.d.ts` documents.

import { Solver } from "./solver.js";
import { only, spell, spellGoal, spellMoves } from "./values.js";
import { Instance, compile } from "./wasm.js";

/** @import * as api from "./types.d.ts" */

export { Solver };

/** @type {Instance | undefined} */
let tableless;

/** @type {typeof api.load} */
export async function load(options) {
  const module = await compile(only(options, ["module"]).module);
  const instance = (tableless ??= new Instance(module));
  return {
    solver: (options) => new Solver(module, options),
    parseBoard: (board, options) =>
      instance.ask({ job: "parseBoard", board: spell(board), ...only(options, ["size"]) }),
    parseGoal: (goal, options) =>
      instance.ask({ job: "parseGoal", goal: spellGoal(goal), ...only(options, ["size"]) }),
    isSolvable(board, options) {
      const { goal, size } = only(options, ["goal", "size"]);
      return instance.ask({ job: "isSolvable", board: spell(board), goal: spellGoal(goal), size });
    },
    rewrite(moves, options) {
      const changes = only(options, ["invert", "transpose", "simplify", "notation", "to"]);
      return instance.ask({ job: "rewrite", moves: spellMoves(moves), ...changes });
    },
  };
}

/** @type {typeof api.parseBoard} */
export const parseBoard = async (board, options) => (await load()).parseBoard(board, options);

/** @type {typeof api.parseGoal} */
export const parseGoal = async (goal, options) => (await load()).parseGoal(goal, options);

/** @type {typeof api.isSolvable} */
export const isSolvable = async (board, options) => (await load()).isSolvable(board, options);
