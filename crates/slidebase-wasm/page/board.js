// Boards as values. A step is a letter for where the gap goes, and a path is a string of steps.

/** @import { Board } from "./types.d.ts" */

/**
 * For each step: how the gap's row and column change, and the way that the tile goes.
 * @type {Record<string, { rows: number, columns: number, word: string, arrow: string }>}
 */
const STEPS = {
  d: { rows: 1, columns: 0, word: "up", arrow: "↑" },
  l: { rows: 0, columns: -1, word: "right", arrow: "→" },
  r: { rows: 0, columns: 1, word: "left", arrow: "←" },
  u: { rows: -1, columns: 0, word: "down", arrow: "↓" },
};

/** @param {string} step */
export const tileDirection = (step) => STEPS[step].word;

/** @param {string} step */
export const tileArrow = (step) => STEPS[step].arrow;

/** @param {Board} board */
export const sizeOf = ({ rows, columns }) => `${rows}x${columns}`;

/** @type {(board: Board, tile: number) => { row: number, column: number }} */
export function placeOf({ columns, tiles }, tile) {
  const cell = tiles.indexOf(tile);
  return { row: Math.floor(cell / columns), column: cell % columns };
}

/** @param {Board} board */
export function rowsOf({ rows, columns, tiles }) {
  return Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));
}

/**
 * A board on one line, such as `1,2/3,0`.
 * @param {Board} board
 */
export const boardToText = (board) => rowsOf(board).join("/");

/**
 * The tile to push for a move of one or more steps in one direction, unless that leaves the board.
 * @type {(board: Board, move: string) => number | undefined}
 */
export function tileMovedBy(board, move) {
  const gap = placeOf(board, 0);
  const step = STEPS[move[0]];
  const row = gap.row + step.rows * move.length;
  const column = gap.column + step.columns * move.length;
  if (column < 0 || column >= board.columns) return undefined;
  return board.tiles[row * board.columns + column];
}

/** @type {(board: Board, first: number, second: number) => Board} */
export function swapTiles(board, first, second) {
  const tiles = [...board.tiles];
  tiles[board.tiles.indexOf(first)] = second;
  tiles[board.tiles.indexOf(second)] = first;
  return { ...board, tiles };
}

/** @type {(start: Board, path: string) => Board} */
export function boardAfter(start, path) {
  let board = start;
  for (const step of path) board = swapTiles(board, 0, tileMovedBy(board, step) ?? 0);
  return board;
}

/**
 * The steps that slide a tile, with any between it and the gap. There are none if it is not in line.
 * @type {(board: Board, tile: number) => string}
 */
export function stepsToSlide(board, tile) {
  const { row, column } = placeOf(board, tile);
  const gap = placeOf(board, 0);
  if (row === gap.row) {
    const step = column < gap.column ? "l" : "r";
    return step.repeat(Math.abs(column - gap.column));
  }
  if (column === gap.column) {
    const step = row < gap.row ? "u" : "d";
    return step.repeat(Math.abs(row - gap.row));
  }
  return "";
}
