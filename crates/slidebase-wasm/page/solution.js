// A solution: its player, its list of moves, and its spellings.

import { boardAfter, tileArrow, tileMovedBy } from "./board.js";
import { element, newElement, onPress, setEnabled, setText } from "./dom.js";
import { slidebase } from "./library.js";
import { isOnSolution, seek, state, update } from "./state.js";

/** @import { Solution } from "./state.js" */

const STEP_MS = 420;
const COPIED_MS = 1500;

const list = element("steps");
const made = () => state.solution?.made ?? 0;

onPress("rewind", () => seek(0));
onPress("back", () => seek(made() - 1));
onPress("forward", () => seek(made() + 1));
onPress("play", () => seek(made() === state.solution?.path.length ? 0 : made(), !state.isPlaying));
onPress("close", () => {
  update({ solution: undefined, isPlaying: false });
  element("solve").focus({ preventScroll: true });
});
list.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLLIElement) seek([...list.children].indexOf(target));
});
for (const notation of ["blank", "tile", "labels"])
  onPress(`copy-${notation}`, () => copy(notation));

/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;
/** @type {{ solution?: Solution, path?: string }} */
let listed = {};

export function drawSolution() {
  const { solution, isPlaying } = state;
  for (const id of ["steps", "player", "solution"]) element(id).hidden = !solution;
  for (const id of ["how", "actions"]) element(id).hidden = Boolean(solution);
  if (isPlaying) {
    timer ??= setInterval(() => seek(made() + 1, true), STEP_MS);
  } else {
    clearInterval(timer);
    timer = undefined;
  }
  if (!solution) return;

  if (listed.solution !== solution || listed.path !== solution.path) drawMoves(solution);
  const left = solution.path.length - solution.made;
  const current = list.children[solution.made];
  setText("solution-title", `The solution: move ${solution.made} of ${solution.path.length}`);
  setText("play", isPlaying ? "Pause" : left === 0 ? "Replay" : "Play");
  setEnabled(element("rewind"), solution.made > 0 || !isOnSolution());
  setEnabled(element("back"), solution.made > 0);
  setEnabled(element("forward"), left > 0);
  if (current?.ariaCurrent) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!(current instanceof HTMLElement)) return;
  current.ariaCurrent = "step";
  // Not `scrollIntoView`, which would also move the page.
  list.scrollLeft = current.offsetLeft + (current.offsetWidth - list.clientWidth) / 2;
}

/** @param {Solution} solution */
function drawMoves(solution) {
  let { board } = solution;
  const tiles = [];
  const items = [];
  for (const step of solution.path) {
    const tile = tileMovedBy(board, step);
    tiles.push(tile);
    items.push(newElement("li", `${tile}${tileArrow(step)}`));
    board = boardAfter(board, step);
  }
  list.replaceChildren(...items);
  setText("moves-labels", tiles.join(", "));
  setText("moves-tile", slidebase.rewrite(solution.path, { to: "tile" }));
  setText("moves-blank", solution.path);
  listed = { solution, path: solution.path };
}

/** @param {string} notation */
async function copy(notation) {
  const moves = element(`moves-${notation}`);
  try {
    await navigator.clipboard.writeText(moves.textContent);
  } catch {
    // There is no clipboard without HTTPS or permission.
    return getSelection()?.selectAllChildren(moves);
  }
  setText(`copy-${notation}`, "Copied");
  setTimeout(() => setText(`copy-${notation}`, "Copy"), COPIED_MS);
}
