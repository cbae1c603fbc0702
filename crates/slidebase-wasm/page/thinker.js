// Keeps the worker on what the page wants to know. It is never restarted, so it keeps its tables, and
// needs no network after the first load.

import { learn, start, state, update } from "./state.js";

/** @import { Report, Request } from "./worker.js" */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @param {Request} request */
const send = (request) => worker.postMessage(request);

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let lastId = 0;
let followed = "";

/** @param {object} task */
function idOf(task) {
  if (!ids.has(task)) ids.set(task, ++lastId);
  return /** @type {number} */ (ids.get(task));
}

export function think() {
  const { puzzle, shuffling, isPlaying } = state;
  if (shuffling && !ids.has(shuffling)) {
    send({ shuffle: { id: idOf(shuffling), goal: shuffling.goal, distance: shuffling.distance } });
  }
  const isWanted = puzzle.isSolvable && !puzzle.isProved;
  const position = isWanted ? `${idOf(puzzle)} ${puzzle.steps}` : "";
  // While a solution plays, the worker is of more use where it is.
  if (position === followed || (isPlaying && isWanted)) return;
  followed = position;
  state.isThinking = isWanted;
  const { start, goal, steps } = puzzle;
  send({ follow: isWanted ? { id: idOf(puzzle), start, goal, steps } : null });
}

worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
  const { puzzle, shuffling } = state;
  if (shuffling && data.id === ids.get(shuffling)) {
    if (data.board) start(data.board, shuffling.goalName);
    else
      update({ shuffling: undefined, notice: { text: `That cannot be shuffled: ${data.error}.` } });
  } else if (data.id === ids.get(puzzle)) {
    if (data.isDone && (!data.finding || data.finding.steps === puzzle.steps))
      state.isThinking = false;
    if (data.finding) learn(puzzle, data.finding);
    else update({ notice: { text: `The search has stopped: ${data.error}.` } });
  }
};

worker.onerror = () =>
  update({ isThinking: false, notice: { text: "The search could not be loaded." } });
