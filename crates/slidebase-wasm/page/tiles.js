// Draws the board and the goal, and hears the player's moves.

import { movesOf, placeOf, rowsOf, sizeOf, tileDirection, tileMovedBy } from "./board.js";
import { element, setEnabled, setVariables } from "./dom.js";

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
 * @param {() => Board} current
 * @param {(moves: string) => void} play
 */
export function listenForMoves(current, play) {
  /** @type {(target: EventTarget | null) => string} */
  const movesAt = (target) =>
    target instanceof HTMLButtonElement ? movesOf(current(), Number(target.value)) : "";
  /** @type {PointerEvent | undefined} */
  let down;
  let wasSwiped = false;
  tray.addEventListener("pointerdown", (event) => ([down, wasSwiped] = [event, false]));
  document.addEventListener("pointerup", ({ clientX, clientY }) => {
    const [right, below, own] = down
      ? [clientX - down.clientX, clientY - down.clientY, movesAt(down.target)]
      : [0, 0, ""];
    [down, wasSwiped] = [undefined, Math.hypot(right, below) >= SWIPE_PX];
    const move =
      Math.abs(right) > Math.abs(below) ? (right > 0 ? "l" : "r") : below > 0 ? "u" : "d";
    if (wasSwiped && tileMovedBy(current(), move)) play(own.startsWith(move) ? own : move);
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
    const [[row, column], moves] = [placeOf(board, tile), movesOf(board, tile)];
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
  const text = String(tile);
  return Object.assign(document.createElement("button"), {
    className: "tile",
    value: text,
    textContent: text,
  });
}

/** @param {Board} goal */
export function drawGoal(goal) {
  const picture = element("goal-picture");
  picture.ariaLabel = `The goal: ${inWords(goal)}`;
  setVariables(picture, { columns: goal.columns });
  const cell = (/** @type {number} */ tile) =>
    Object.assign(document.createElement("span"), { textContent: tile || "" });
  picture.replaceChildren(...goal.tiles.map(cell));
}
