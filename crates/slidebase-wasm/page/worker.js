// Builds tables and searches, away from the page's thread.

import { Solver } from "./slidebase.js";

/** @import { ScrambleOptions } from "./types.d.ts" */

/** @satisfies {Record<string, (solver: Solver, input: any) => unknown>} */
const JOBS = {
  hint: (solver, /** @type {number[]} */ tiles) => ({
    hint: solver.hint(tiles),
    counts: solver.counts,
  }),
  solve: (solver, /** @type {number[]} */ tiles) => ({
    moves: {
      blank: solver.solve(tiles) ?? "",
      tile: solver.solve(tiles, { notation: "tile" }) ?? "",
      labels: solver.solve(tiles, { notation: "labels" }) ?? "",
    },
    counts: solver.counts,
  }),
  scramble: (solver, /** @type {ScrambleOptions} */ options) => solver.scramble(options),
};

/** @typedef {typeof JOBS} Jobs */
/** @typedef {{ goal: string, job: keyof Jobs, input: any }} Request */
/** @typedef {{ built?: number | null, value?: unknown, error?: string }} Report */

/** @type {{ goal: string, solver: Solver } | undefined} */
let open;

/** @param {Report} news `built` is the share of the table that is done, or null once all is. */
const report = (news) => postMessage(news);

/** @param {string} goal */
async function solverFor(goal) {
  if (open?.goal !== goal) {
    // Lets the last table go before the next takes its memory.
    open = undefined;
    report({ built: 0 });
    open = { goal, solver: await Solver.open({ goal, onProgress: (built) => report({ built }) }) };
    report({ built: null });
  }
  return open.solver;
}

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  try {
    report({ value: JOBS[data.job](await solverFor(data.goal), data.input) });
  } catch (error) {
    report({ error: /** @type {Error} */ (error).message });
  }
});
