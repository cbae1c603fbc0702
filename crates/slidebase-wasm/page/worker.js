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
  return { kind: "shuffled", ...solverFor(rules).level(distance) };
}
