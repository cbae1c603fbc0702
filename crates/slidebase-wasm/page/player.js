// Shows a solution: its buttons, its list of moves, and its spellings.

import { closeSolution, seek } from "./actions.js";
import { boardAfter, tileArrow, tileMovedBy } from "./board.js";
import { element, newElement, onPress, setEnabled, setText } from "./dom.js";
import { slidebase } from "./library.js";
import { state } from "./state.js";

/** @import { Solution } from "./solution.js" */

/** Slow enough to follow with the eye. */
const MOVE_MS = 420;
/** How long a Copy button says that it has copied. */
const COPIED_MS = 1500;

const list = element("steps");

/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;
/** @type {{ solution?: Solution, moves?: string }} What the list was last drawn for. */
let listed = {};

onPress("rewind", () => seek(0));
onPress("back", moveBack);
onPress("forward", () => moveForward({ keepPlaying: false }));
onPress("play", playOrPause);
onPress("close", () => {
  closeSolution();
  element("solve").focus({ preventScroll: true });
});
list.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLLIElement) seek(Number(target.dataset.stepsBefore));
});
for (const notation of ["blank", "tile", "labels"]) {
  onPress(`copy-${notation}`, () => copy(notation));
}

function moveBack() {
  const { solution } = state;
  const lastMove = solution?.movesMade.at(-1);
  if (solution && lastMove) seek(solution.stepsMade - lastMove.length);
}

/** @param {{ keepPlaying: boolean }} options */
function moveForward(options) {
  const { solution } = state;
  const nextMove = solution?.movesLeft.at(0) ?? "";
  if (solution) seek(solution.stepsMade + nextMove.length, options);
}

function playOrPause() {
  const { solution, isPlaying } = state;
  if (!solution) return;
  const isAtEnd = solution.pathLeft === "";
  seek(isAtEnd ? 0 : solution.stepsMade, { keepPlaying: !isPlaying });
}

export function drawPlayer() {
  const { solution, isPlaying } = state;
  for (const id of ["steps", "player", "solution"]) element(id).hidden = !solution;
  for (const id of ["how", "actions"]) element(id).hidden = Boolean(solution);
  if (isPlaying) {
    timer ??= setInterval(() => moveForward({ keepPlaying: true }), MOVE_MS);
  } else {
    clearInterval(timer);
    timer = undefined;
  }
  if (!solution) return;

  const { movesMade, movesLeft } = solution;
  const moves = [...movesMade, ...movesLeft];
  if (listed.solution !== solution || listed.moves !== moves.join()) drawMoves(solution, moves);
  markNextMove(movesMade.length);
  const title = solution.stages ? "Row by row" : "The solution";
  setText("solution-title", `${title}: move ${movesMade.length} of ${moves.length}`);
  const playLabel = movesLeft.length === 0 ? "Replay" : "Play";
  setText("play", isPlaying ? "Pause" : playLabel);
  setEnabled(element("rewind"), movesMade.length > 0 || !solution.isFollowed);
  setEnabled(element("back"), movesMade.length > 0);
  setEnabled(element("forward"), movesLeft.length > 0);
}

/** @type {(solution: Solution, moves: string[]) => void} */
function drawMoves(solution, moves) {
  let board = solution.start;
  let stepsBefore = 0;
  const tiles = [];
  list.replaceChildren();
  for (const move of moves) {
    const tile = tileMovedBy(board, move);
    tiles.push(tile);
    const item = newElement("li", `${tile}${tileArrow(move[0])}`);
    item.dataset.stepsBefore = String(stepsBefore);
    const stage = solution.stageAt(stepsBefore);
    const nextStage = solution.stageAt(stepsBefore + move.length);
    if (nextStage && nextStage.number !== stage?.number) item.className = "ends-stage";
    list.append(item);
    board = boardAfter(board, move);
    stepsBefore += move.length;
  }
  setText("moves-labels", tiles.join(", "));
  setText("moves-tile", slidebase.rewrite(solution.path, { to: "tile" }));
  setText("moves-blank", solution.path);
  listed = { solution, moves: moves.join() };
}

/** @param {number} index */
function markNextMove(index) {
  const next = list.children[index];
  if (next?.ariaCurrent) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!(next instanceof HTMLElement)) return;
  next.ariaCurrent = "step";
  // Not `scrollIntoView`, which would also move the page.
  list.scrollLeft = next.offsetLeft + (next.offsetWidth - list.clientWidth) / 2;
}

/** @param {string} notation */
async function copy(notation) {
  const moves = element(`moves-${notation}`);
  try {
    await navigator.clipboard.writeText(moves.textContent);
  } catch {
    // There is no clipboard without HTTPS or permission.
    getSelection()?.selectAllChildren(moves);
    return;
  }
  setText(`copy-${notation}`, "Copied");
  setTimeout(() => setText(`copy-${notation}`, "Copy"), COPIED_MS);
}
