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
  tray.addEventListener("click", ({ target }) => {
    const moves = target instanceof HTMLButtonElement && movesOf(current(), Number(target.value));
    if (moves) play(moves);
  });
  document.addEventListener("keydown", (event) => {
    const move = KEYS.get(event.key);
    const inField =
      event.target instanceof Element && event.target.matches("input,select,textarea");
    if (!move || inField || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (tileMovedBy(current(), move)) play(move);
  });
}

/**
 * @param {Board} board
 * @param {Board} goal
 * @param {string[]} marked The moves to mark as best.
 */
export function drawBoard(board, goal, marked) {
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
    const isBest = marked.includes(moves);
    setVariables(button, { row, column, turn: `${90 * [...KEYS.values()].indexOf(moves)}deg` });
    button.classList.toggle("home", goal.tiles.indexOf(tile) === board.tiles.indexOf(tile));
    button.classList.toggle("best", isBest);
    setEnabled(button, moves !== "");
    button.tabIndex = moves ? 0 : -1;
    const facts = [moves && `slides ${tileDirection(moves[0])}`, isBest && "a best move"];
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
