// Builds tables and thinks, away from the page's thread. It works in short turns, and between them
// follows the player.

/** @import { Board } from "./types.d.ts" */
/** @import { Finding, Puzzle } from "./puzzle.js" */

/** @typedef {{ id: number, start: Board, goal: Board, steps: string }} Position */
/** @typedef {{ id: number, goal: Board, distance: number }} Shuffle */
/** @typedef {{ follow?: Position | null, shuffle?: Shuffle }} Request */
/**
 * @typedef {object} Report
 * @property {number} id
 * @property {Finding} [finding]
 * @property {boolean} [isDone]
 * @property {Board} [board]
 * @property {string} [error]
 */

/** The effort of each turn. The last is repeated on the proof, where there is hope of one. */
const EFFORTS = [2, 3, 4, 5];
/** By the most cells: the turns that a position is worth. */
const TURNS = [
  [16, Infinity],
  [25, 200],
  [Infinity, 3],
];

// Not awaited here, since a message that came meanwhile would be lost.
const loading = Promise.all([import("./library.js"), import("./puzzle.js")]);

/** @type {{ id: number, puzzle: Puzzle, turns: number } | undefined} */
let work;
/** @type {Position | null} */
let wanted = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {Report} news */
const report = (news) => postMessage(news);

/** @type {(id: number, job: () => Omit<Report, "id">) => boolean} */
function attempt(id, job) {
  try {
    const news = job();
    report({ id, ...news });
    return !news.isDone;
  } catch (error) {
    report({ id, isDone: true, error: /** @type {Error} */ (error).message });
    return false;
  }
}

async function takeTurn() {
  const [, { Puzzle }] = await loading;
  if (!wanted) return;
  const { id, start, goal, steps } = wanted;
  const goesOn = attempt(id, () => {
    if (work?.id !== id) work = { id, puzzle: new Puzzle(start, goal, ""), turns: 0 };
    if (work.puzzle.steps !== steps) work.turns = 0;
    work.puzzle.goTo(steps);
    const finding = work.puzzle.think(EFFORTS[Math.min(work.turns++, EFFORTS.length - 1)]);
    const isSpent = TURNS.find(([cells]) => start.tiles.length <= cells)?.[1] === work.turns;
    return { finding, isDone: isSpent || work.puzzle.isProved };
  });
  if (goesOn) timer = setTimeout(takeTurn);
}

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  const [{ solverFor }] = await loading;
  if (data.shuffle) {
    const { id, goal, distance } = data.shuffle;
    return attempt(id, () => ({ board: solverFor(goal).scramble({ distance, quick: 4 }) }));
  }
  clearTimeout(timer);
  wanted = data.follow ?? null;
  timer = setTimeout(takeTurn);
});
