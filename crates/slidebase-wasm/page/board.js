// Boards as values. A move is a letter for where the gap goes.

/** @import { Board } from "./types.d.ts" */

/** For each move: the gap's change in row and column, and the way that the tile goes. */
const MOVES = /** @type {Record<string, [number, number, string]>} */ ({
  d: [1, 0, "up"],
  l: [0, -1, "right"],
  r: [0, 1, "left"],
  u: [-1, 0, "down"],
});

/** @type {(move: string) => string} */
export const tileDirection = (move) => MOVES[move][2];

/** @type {(board: Board) => string} */
export const sizeOf = ({ rows, columns }) => `${rows}x${columns}`;

/** @type {(board: Board, tile: number) => [number, number]} */
export function placeOf({ columns, tiles }, tile) {
  const cell = tiles.indexOf(tile);
  return [Math.floor(cell / columns), cell % columns];
}

/** @type {(board: Board) => number[][]} */
export const rowsOf = ({ rows, columns, tiles }) =>
  Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));

/** @type {(board: Board) => string} */
export const print = (board) => rowsOf(board).join("/");

/**
 * The tile that a move slides, unless the gap is at that edge.
 * @type {(board: Board, move: string) => number | undefined}
 */
export function tileMovedBy(board, move) {
  const [[row, column], [down, right]] = [placeOf(board, 0), MOVES[move]];
  return rowsOf(board)[row + down]?.[column + right];
}

/** @type {(board: Board, a: number, b: number) => Board} */
export const swap = (board, a, b) => ({
  ...board,
  tiles: board.tiles.map((tile) => (tile === a ? b : tile === b ? a : tile)),
});

/** @type {(board: Board, moves: string) => Board} */
export const slide = (board, moves) =>
  [...moves].reduce((now, move) => swap(now, 0, tileMovedBy(now, move) ?? 0), board);

/**
 * The moves that slide a tile, with any between it and the gap. There are none if it is not in line.
 * @type {(board: Board, tile: number) => string}
 */
export function movesOf(board, tile) {
  const [[row, column], [gapRow, gapColumn]] = [placeOf(board, tile), placeOf(board, 0)];
  if (row === gapRow) return (column < gapColumn ? "l" : "r").repeat(Math.abs(column - gapColumn));
  return column === gapColumn ? (row < gapRow ? "u" : "d").repeat(Math.abs(row - gapRow)) : "";
}
