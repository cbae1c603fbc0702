// Shuffles: at once where that is instant, and otherwise in a worker, which can be cancelled.

import { finishAction, startPuzzle } from "./actions.js";
import { Background } from "./background.js";
import { messageOf } from "./dom.js";
import { slidebase } from "./library.js";
import { MAX_INSTANT_CELLS } from "./puzzle.js";
import { state, update } from "./state.js";

/** @import { Rules } from "./rules.js" */
/** @import { Notice, Shuffle } from "./state.js" */

/** Not the thinker's worker, so that a count never waits for a shuffle. */
const background = new Background();

/** @type {Shuffle | undefined} The last one that the worker was given. */
let sent;

/**
 * Starts a random board.
 * @type {(rules: Rules, notice?: Notice) => void}
 */
export function shuffle(rules, notice) {
  startPuzzle(scramble(rules), rules, notice);
}

/** @type {(rules: Rules, distance: number) => void} */
export function shuffleToDistance(rules, distance) {
  if (rules.goal.tiles.length > MAX_INSTANT_CELLS) {
    finishAction({ shuffling: { rules, distance } });
    return;
  }
  try {
    startPuzzle(scramble(rules, distance), rules);
  } catch (error) {
    reportFailure(messageOf(error));
  }
}

/** @type {(rules: Rules, distance?: number) => import("./types.d.ts").Board} */
function scramble({ goal, metric }, distance) {
  // A solver of its own, since `solverFor` could free that of the puzzle in play.
  const solver = slidebase.solver({ goal, metric });
  try {
    return solver.scramble({ distance });
  } finally {
    solver.free();
  }
}

/** @param {string} cause */
function reportFailure(cause) {
  finishAction({ notice: { text: `That cannot be shuffled: ${cause}.` } });
}

/** Keeps the worker on the shuffle that is wanted, and on no other. */
export function keepShuffling() {
  const { shuffling } = state;
  if (background.isBusy) {
    if (shuffling !== sent) background.abandon();
    return;
  }
  if (!shuffling) return;
  sent = shuffling;
  background.run({ kind: "shuffle", ...shuffling }, (reply) => {
    const isWanted = state.shuffling === shuffling;
    if (isWanted && reply.kind === "shuffled") {
      const text = `This board is about ${shuffling.distance} moves from the goal. No board could be proved to be just that far.`;
      startPuzzle(reply.board, shuffling.rules, reply.isExact ? undefined : { text });
    } else if (isWanted && reply.kind === "failed") {
      reportFailure(reply.cause);
    } else {
      update();
    }
  });
}
