// Draws the board and the goal, and hears the player's moves.

import { stepsToSlide, placeOf, rowsOf, sizeOf, tileDirection, tileMovedBy } from "./board.js";
import { element, newElement, setEnabled, setVariables } from "./dom.js";

/** @import { Board } from "./types.d.ts" */

/** An arrow key pushes a tile its way, so the gap goes the other. */
const KEYS = new Map([
  ["ArrowUp", "d"],
  ["ArrowRight", "l"],
  ["ArrowDown", "u"],
  ["ArrowLeft", "r"],
]);

/** A shorter drag is a tap. */
const SWIPE_PX = 16;

const tray = element("board");

/** @type {(board: Board) => string} */
const inWords = (board) =>
  rowsOf(board)
    .map((row) => row.map((tile) => tile || "gap").join(" "))
    .join("; ");

/**
 * The gap goes against the finger.
 * @type {(right: number, below: number) => string}
 */
function stepOfSwipe(right, below) {
  if (Math.abs(right) > Math.abs(below)) return right > 0 ? "l" : "r";
  return below > 0 ? "u" : "d";
}

/**
 * @param {() => Board} current
 * @param {(moves: string) => void} play
 */
export function listenForMoves(current, play) {
  /** @type {(target: EventTarget | null) => string} */
  const movesAt = (target) =>
    target instanceof HTMLButtonElement ? stepsToSlide(current(), Number(target.value)) : "";
  /** @type {PointerEvent | undefined} */
  let down;
  let wasSwiped = false;
  tray.addEventListener("pointerdown", (event) => {
    down = event;
    wasSwiped = false;
  });
  document.addEventListener("pointerup", (up) => {
    const from = down ?? up;
    down = undefined;
    const right = up.clientX - from.clientX;
    const below = up.clientY - from.clientY;
    wasSwiped = Math.hypot(right, below) >= SWIPE_PX;
    const step = stepOfSwipe(right, below);
    if (!wasSwiped || !tileMovedBy(current(), step)) return;
    const own = movesAt(from.target);
    play(own.startsWith(step) ? own : step);
  });
  tray.addEventListener("click", ({ target, detail }) => {
    // A key's click has no detail.
    if (movesAt(target) && (!wasSwiped || detail === 0)) play(movesAt(target));
  });
  document.addEventListener("keydown", (event) => {
    const move = KEYS.get(event.key);
    const inField =
      event.target instanceof Element && event.target.matches("input,select,textarea,dialog *");
    if (!move || inField || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (tileMovedBy(current(), move)) play(move);
  });
}

/**
 * @param {Board} board
 * @param {Board} goal
 * @param {string} [next] The move to mark.
 */
export function drawBoard(board, goal, next) {
  // The buttons are kept while the size lasts, so that they glide and hold the focus.
  if (tray.dataset.size !== sizeOf(board)) {
    tray.dataset.size = sizeOf(board);
    setVariables(tray, { rows: board.rows, columns: board.columns });
    tray.replaceChildren(...board.tiles.slice(1).map((_, index) => newTile(index + 1)));
  }
  tray.ariaLabel = `Board: ${inWords(board)}`;
  for (const button of tray.querySelectorAll("button")) {
    const tile = Number(button.value);
    const { row, column } = placeOf(board, tile);
    const moves = stepsToSlide(board, tile);
    const isBest = moves === next;
    setVariables(button, { row, column, turn: `${90 * [...KEYS.values()].indexOf(moves)}deg` });
    button.classList.toggle("home", goal.tiles.indexOf(tile) === board.tiles.indexOf(tile));
    button.classList.toggle("best", isBest);
    setEnabled(button, moves !== "");
    button.tabIndex = moves ? 0 : -1;
    const facts = [moves && `slides ${tileDirection(moves[0])}`, isBest && "the next move"];
    const place = `Tile ${tile}, row ${row + 1}, column ${column + 1}`;
    button.ariaLabel = [place, ...facts].filter(Boolean).join(", ");
  }
}

/** @param {number} tile */
function newTile(tile) {
  const button = newElement("button", String(tile));
  button.className = "tile";
  button.value = String(tile);
  return button;
}

/** @param {Board} goal */
export function drawGoal(goal) {
  const picture = element("goal-picture");
  picture.ariaLabel = `The goal: ${inWords(goal)}`;
  setVariables(picture, { columns: goal.columns });
  const cells = goal.tiles.map((tile) => newElement("span", tile === 0 ? "" : String(tile)));
  picture.replaceChildren(...cells);
}
