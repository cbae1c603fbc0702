// Has a worker shorten the plan and prove it, in short turns, each from where the board then is.

import { Background } from "./background.js";
import { tablesKey } from "./library.js";
import { state, update } from "./state.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Reply } from "./worker.js" */

/**
 * The thinking about one position.
 * @typedef {{ puzzle: Puzzle, steps: string, turns: number, isOver: boolean }} Work
 */

/** The first turn is the quickest that uses a table, and each later one tries harder. */
const FIRST_EFFORT = 2;
/** A turn at a higher effort would leave the worker too far behind the player. */
const LAST_EFFORT = 5;

const background = new Background();

let work = newWork();
/** The tables that the worker's turn needs. */
let tablesInUse = "";

/** @returns {Work} */
function newWork() {
  return { puzzle: state.puzzle, steps: state.puzzle.steps, turns: 0, isOver: false };
}

/**
 * The turns that one position is worth.
 * @param {Puzzle} puzzle
 */
function maxTurns({ start, rules }) {
  const cells = start.tiles.length;
  // A proof always comes in the end, but on a long, thin board one of multi-tile moves may take hours.
  if (cells <= 16) return rules.metric === "stm" ? Infinity : 1000;
  // Only an easy board is proved, and this finds those.
  if (cells <= 25) return 200;
  // There is no hope of a proof, so the turns only shorten the plan.
  return 3;
}

export function isThinking() {
  const { puzzle } = state;
  return puzzle.isSolvable && !puzzle.isProved && !work.isOver;
}

export function keepThinking() {
  const { puzzle } = state;
  if (work.puzzle !== puzzle || work.steps !== puzzle.steps) work = newWork();
  if (background.isBusy) {
    // The worker may be building a large table that is no longer wanted.
    if (tablesInUse !== tablesKey(puzzle.rules)) background.abandon();
  } else if (isThinking()) {
    takeTurn(work);
  }
}

/** @param {Work} turnOf */
function takeTurn(turnOf) {
  const { start, rules, finding } = turnOf.puzzle;
  const effort = Math.min(FIRST_EFFORT + turnOf.turns, LAST_EFFORT);
  tablesInUse = tablesKey(rules);
  background.run({ kind: "think", start, rules, known: finding, effort }, (reply) => {
    if (turnOf.puzzle === state.puzzle) endTurn(turnOf, effort, reply);
    update();
  });
}

/** @type {(turnOf: Work, effort: number, reply: Reply) => void} */
function endTurn(turnOf, effort, reply) {
  const { puzzle, solution } = state;
  if (reply.kind === "thought") {
    puzzle.learn(reply.finding);
    solution?.keepUp();
    turnOf.turns += 1;
    const isExhausted = effort === LAST_EFFORT && !reply.canImprove;
    turnOf.isOver = isExhausted || turnOf.turns >= maxTurns(puzzle);
  } else if (reply.kind === "failed") {
    turnOf.isOver = true;
    state.notice ??= { text: `The search has stopped: ${reply.cause}.` };
  }
}
