// Builds tables, thinks and shuffles, away from the page's thread. Each job gets one reply.

/** @import { Finding, Puzzle } from "./puzzle.js" */
/** @import { Rules } from "./rules.js" */
/** @import { Board } from "./types.d.ts" */

/** @typedef {{ kind: "think", start: Board, rules: Rules, known: Finding, effort: number }} ThinkJob */
/** @typedef {{ kind: "shuffle", rules: Rules, distance: number }} ShuffleJob */
/** @typedef {ThinkJob | ShuffleJob} Job */

/**
 * @typedef {{ kind: "thought", finding: Finding, canImprove: boolean }
 *   | { kind: "shuffled", board: Board, isExact: boolean }
 *   | { kind: "failed", cause: string }
 *   | { kind: "abandoned" }} Reply
 */

/** Up to this many cells there is a table of every board, in either metric. */
const MAX_TABLE_CELLS = 12;

/** Up to this many moves for each cell, the least effort usually proves a shuffle, with no table. */
const NEAR_MOVES_PER_CELL = 2;

/** The effort for any other shuffle. Its tighter bounds reach farther boards. */
const FAR_EFFORT = 4;

/** Up to this many cells, a search proves any distance in single-tile moves. */
const MAX_SEARCHED_CELLS = 16;

/** Beyond this many moves for each cell, quick bounds hardly ever meet. */
const PROVED_MOVES_PER_CELL = 3;

/** @type {{ key: string, puzzle: Puzzle } | undefined} Kept, so that a proof goes on where it was. */
let current;

// The jobs import the module themselves. An import up here would wait for it to load, and a message
// that came meanwhile would be lost.
addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    postMessage(job.kind === "think" ? await think(job) : await shuffle(job));
  } catch (error) {
    postMessage({ kind: "failed", cause: /** @type {Error} */ (error).message });
  }
});

/** @type {(job: ThinkJob) => Promise<Reply>} */
async function think({ start, rules, known, effort }) {
  const { Puzzle } = await import("./puzzle.js");
  const key = JSON.stringify([start, rules]);
  if (current?.key !== key) current = { key, puzzle: new Puzzle(start, rules) };
  const { puzzle } = current;
  puzzle.goTo(known.steps);
  puzzle.learn(known);
  const canImprove = puzzle.think(effort);
  return { kind: "thought", finding: puzzle.finding, canImprove };
}

/** @type {(job: ShuffleJob) => Promise<Reply>} */
async function shuffle({ rules, distance }) {
  const { solverFor } = await import("./library.js");
  const solver = solverFor(rules);
  if (rules.goal.tiles.length <= MAX_TABLE_CELLS) {
    const board = solver.scramble({ distance, quick: FAR_EFFORT });
    return { kind: "shuffled", board, isExact: true };
  }
  for (const options of exactWays(rules, distance)) {
    try {
      return { kind: "shuffled", board: solver.scramble(options), isExact: true };
    } catch {
      // The next way may still find one.
    }
  }
  return { kind: "shuffled", board: solver.scramble({ about: distance }), isExact: false };
}

/**
 * The ways that may find a board at just this distance, from the quickest.
 * @type {(rules: Rules, distance: number) => import("./types.d.ts").ScrambleOptions[]}
 */
function exactWays({ goal, metric }, distance) {
  const cells = goal.tiles.length;
  const ways = [];
  const isNear = distance <= NEAR_MOVES_PER_CELL * cells;
  if (isNear) ways.push({ distance, quick: 1 });
  if (metric !== "stm") {
    if (isNear && cells <= MAX_SEARCHED_CELLS) ways.push({ distance, quick: FAR_EFFORT });
    return ways;
  }
  if (cells <= MAX_SEARCHED_CELLS) ways.push({ distance });
  else if (distance <= PROVED_MOVES_PER_CELL * cells) ways.push({ distance, quick: FAR_EFFORT });
  return ways;
}
