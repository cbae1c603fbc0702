// Draws the board and the goal.

import { placeOf, rowsOf, sizeOf, stepsToSlide, tileDirection } from "./board.js";
import { element, newElement, setEnabled, setVariables } from "./dom.js";

/** @import { Board } from "./types.d.ts" */

/**
 * @typedef {object} Marks
 * @property {string} [hint] The steps of the next move.
 * @property {number[]} stageTiles Those that the solution's stage is bringing home.
 */

/**
 * How far the arrowhead on the hinted tile is turned, for each step of the gap.
 * @type {Record<string, string>}
 */
const ARROW_TURNS = { d: "0deg", l: "90deg", u: "180deg", r: "270deg" };

const tray = element("board");

/** @param {Board} board */
function inWords(board) {
  const rows = rowsOf(board).map((row) => row.map((tile) => tile || "gap").join(" "));
  return rows.join("; ");
}

/**
 * @param {Board} board
 * @param {Board} goal
 * @param {Marks} marks
 */
export function drawBoard(board, goal, marks) {
  // The buttons are kept while the size lasts, so that they glide and hold the focus.
  if (tray.dataset.size !== sizeOf(board)) {
    tray.dataset.size = sizeOf(board);
    setVariables(tray, { rows: board.rows, columns: board.columns });
    tray.replaceChildren();
    for (let tile = 1; tile < board.tiles.length; tile++) tray.append(newTile(tile));
  }
  tray.ariaLabel = `Board: ${inWords(board)}`;
  for (const button of tray.querySelectorAll("button")) drawTile(button, board, goal, marks);
}

/** @param {number} tile */
function newTile(tile) {
  const button = newElement("button", String(tile));
  button.className = "tile";
  button.value = String(tile);
  return button;
}

/** @type {(button: HTMLButtonElement, board: Board, goal: Board, marks: Marks) => void} */
function drawTile(button, board, goal, { hint, stageTiles }) {
  const tile = Number(button.value);
  const { row, column } = placeOf(board, tile);
  const steps = stepsToSlide(board, tile);
  const canSlide = steps !== "";
  const isHinted = steps === hint;
  const isInStage = stageTiles.includes(tile);

  setVariables(button, { row, column });
  if (isHinted) setVariables(button, { turn: ARROW_TURNS[steps[0]] });
  button.classList.toggle("home", goal.tiles.indexOf(tile) === board.tiles.indexOf(tile));
  button.classList.toggle("best", isHinted);
  button.classList.toggle("in-stage", isInStage);
  setEnabled(button, canSlide);
  button.tabIndex = canSlide ? 0 : -1;

  let label = `Tile ${tile}, row ${row + 1}, column ${column + 1}`;
  if (canSlide) label += `, slides ${tileDirection(steps[0])}`;
  if (isInStage) label += ", part of this stage";
  if (isHinted) label += ", the next move";
  button.ariaLabel = label;
}

/** @param {Board} goal */
export function drawGoal(goal) {
  const picture = element("goal-picture");
  picture.ariaLabel = `The goal: ${inWords(goal)}`;
  setVariables(picture, { columns: goal.columns });
  const cells = goal.tiles.map((tile) => newElement("span", tile === 0 ? "" : String(tile)));
  picture.replaceChildren(...cells);
}
