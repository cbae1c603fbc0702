// Entering a real puzzle by tapping where each of its tiles is.

import { element, newElement, onPress, setEnabled, setText, setVariables } from "./dom.js";

/** @import { Board } from "./types.d.ts" */

const dialog = element("entry", HTMLDialogElement);
const grid = element("entry-grid");

/** @type {Board} The board so far, with 0 in each cell that has no tile yet. */
let board;
/** The tiles from 1 to this one are on the board. */
let tilesPlaced = 0;
/** @type {(board: Board) => void} */
let onDone;

// Escape, or a phone's Back, closes the dialog too, but keeps the taps for the next time.
onPress("entry-cancel", finish);
onPress("entry-back", () => {
  board.tiles[board.tiles.indexOf(tilesPlaced)] = 0;
  tilesPlaced -= 1;
  draw();
});
onPress("entry-done", () => {
  finish();
  onDone(board);
});

function finish() {
  dialog.close();
  tilesPlaced = 0;
}

const isComplete = () => tilesPlaced === board.tiles.length - 1;

/** @param {number} cell */
function placeTile(cell) {
  if (isComplete() || board.tiles[cell] !== 0) return;
  tilesPlaced += 1;
  board.tiles[cell] = tilesPlaced;
  draw();
}

function draw() {
  const title = isComplete() ? "Is this your puzzle?" : `Tap where tile ${tilesPlaced + 1} is`;
  setText("entry-title", title);
  setEnabled(element("entry-back"), tilesPlaced > 0);
  setEnabled(element("entry-done"), isComplete());
  for (const [cell, button] of grid.querySelectorAll("button").entries()) {
    const tile = board.tiles[cell];
    button.textContent = tile === 0 ? "" : String(tile);
    button.classList.toggle("home", tile !== 0);
  }
}

/** @param {number} cell */
function newCell(cell) {
  const row = Math.floor(cell / board.columns);
  const column = cell % board.columns;
  const button = newElement("button", "");
  button.className = "tile";
  button.ariaLabel = `Row ${row + 1}, column ${column + 1}`;
  setVariables(button, { row, column });
  button.onclick = () => placeTile(cell);
  return button;
}

/** @type {(size: { rows: number, columns: number }, done: (board: Board) => void) => void} */
export function enterBoard({ rows, columns }, done) {
  const goesOn = tilesPlaced > 0 && board.rows === rows && board.columns === columns;
  if (!goesOn) {
    board = { rows, columns, tiles: Array(rows * columns).fill(0) };
    tilesPlaced = 0;
  }
  onDone = done;
  setVariables(grid, { rows, columns });
  grid.replaceChildren(...board.tiles.map((_, cell) => newCell(cell)));
  draw();
  dialog.showModal();
}
