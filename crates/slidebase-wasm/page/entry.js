// Entering a real puzzle by tapping where each of its tiles is.

import { element, onPress, setEnabled, setText, setVariables } from "./dom.js";

/** @import { Board } from "./types.d.ts" */

const dialog = element("entry", HTMLDialogElement);
const grid = element("entry-grid");

/** @type {number[]} The cell of each tile so far, from tile 1. */
let cells = [];

onPress("entry-cancel", () => dialog.close());
onPress("entry-back", () => draw(cells.slice(0, -1)));

/** @param {number[]} placed */
function draw(placed) {
  cells = placed;
  setText("entry-title", `Tap where tile ${cells.length + 1} is`);
  setEnabled(element("entry-back"), cells.length > 0);
  grid.querySelectorAll("button").forEach((button, cell) => {
    button.textContent = `${cells.indexOf(cell) + 1 || ""}`;
    button.classList.toggle("home", cells.includes(cell));
  });
}

/**
 * @param {Board} like A board of the size.
 * @param {(board: Board) => void} done
 */
export function enterBoard(like, done) {
  const { rows, columns } = like;
  const newCell = (/** @type {unknown} */ _, /** @type {number} */ cell) => {
    const row = Math.floor(cell / columns);
    const column = cell % columns;
    const button = document.createElement("button");
    button.className = "tile";
    button.ariaLabel = `Row ${row + 1}, column ${column + 1}`;
    setVariables(button, { row, column });
    button.onclick = () => {
      if (!cells.includes(cell)) draw([...cells, cell]);
      if (cells.length < rows * columns - 1) return;
      dialog.close();
      done({ rows, columns, tiles: like.tiles.map((_, at) => cells.indexOf(at) + 1) });
    };
    return button;
  };
  setVariables(grid, { rows, columns });
  grid.replaceChildren(...like.tiles.map(newCell));
  draw([]);
  dialog.showModal();
}
