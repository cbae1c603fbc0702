// Checks a caller's values, and turns them into the fields of a request to the module.

/** @import * as api from "./types.d.ts" */

const MIN_SIDE = 2;
const MAX_SIDE = 16;

/** Longer than any board, so that the reader can still count the cells of one that is too large. */
const MAX_LIST_LENGTH = 1024;

const NOT_A_BOARD = "a board is a string, or an array of up to 256 tiles or of their rows";

/**
 * The options, once it is known that they have only these names.
 * @template {object} T
 * @param {T | undefined} options
 * @param {(keyof T & string)[]} names
 * @returns {Partial<T>}
 */
export function checkOptions(options, names) {
  if (options === undefined) return {};
  const known = names.join(", ");
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`expected options such as { ${names[0]}: … }; there are ${known}`);
  }
  for (const given of Object.keys(options)) {
    if (!names.some((name) => name === given)) {
      throw new TypeError(`there is no option ${given}; there are ${known}`);
    }
  }
  return options;
}

/** @param {api.MovesLike} moves */
export function movesText(moves) {
  if (typeof moves === "string") return moves;
  if (Array.isArray(moves)) return moves.join(",");
  throw new TypeError("the moves must be a string or an array");
}

/**
 * The fields of a request for someone's reply; see `src/grading.rs`.
 * @param {api.MovesLike | null} reply
 * @param {RegExp} [answerPattern]
 */
export function replyFields(reply, answerPattern) {
  if (answerPattern === undefined) return reply === null ? {} : { moves: movesText(reply) };
  if (!(answerPattern instanceof RegExp)) throw new TypeError("an answerPattern is a RegExp");
  if (reply === null || reply === undefined) return { matches: "[]" };
  const moves = movesText(reply).toWellFormed();
  // A copy looks everywhere, wherever the caller's pattern was last used.
  const everywhere = new RegExp(answerPattern, `${answerPattern.flags.replace(/[gy]/g, "")}g`);
  // A group may end between the halves of a character.
  const groups = (/** @type {RegExpExecArray} */ match) =>
    match.map((group) => group?.toWellFormed());
  const matchesIn = (/** @type {string} */ text) =>
    Array.from(text.matchAll(everywhere), groups).filter(([whole]) => whole?.trim() !== "");
  const matches = matchesIn(moves);
  // Then `$` also matches before the line end that a reply may have, as it does in Python.
  return {
    moves,
    matches: JSON.stringify(matches.length > 0 ? matches : matchesIn(moves.trimEnd())),
  };
}

/**
 * The fields of a request for a board; see `src/boards.rs`. Rows of plain tiles go as they are. Every
 * other form goes as text, so that one reader judges them all.
 * @param {unknown} board
 * @param {"board" | "goal"} [name]
 * @returns {Record<string, string>}
 */
export function boardFields(board, name = "board") {
  if (typeof board === "string") return { [name]: board };
  const list = isBoard(board) ? rowsOf(board) : board;
  if (!isList(list)) throw new TypeError(NOT_A_BOARD);
  if (!isPlainGrid(list)) return { [name]: listText(list, tileOrRowText) };
  return {
    [`${name}Size`]: `${list.length}x${list[0].length}`,
    [`${name}Tiles`]: list.join(","),
  };
}

/** @param {api.GoalLike} [goal] */
export function goalFields(goal) {
  return goal === undefined ? {} : boardFields(goal, "goal");
}

/**
 * Whether a list is rows of one length, with each number from 0 up exactly once.
 * @param {ArrayLike<unknown>} rows
 * @returns {rows is number[][]}
 */
function isPlainGrid(rows) {
  if (!Array.isArray(rows) || !hasLengthOfSide(rows)) return false;
  for (const row of rows) {
    if (!Array.isArray(row) || !hasLengthOfSide(row) || row.length !== rows[0].length) return false;
  }
  const tiles = new Set(rows.flat());
  for (let tile = 0; tile < rows.length * rows[0].length; tile++) {
    if (!tiles.has(tile)) return false;
  }
  return true;
}

/** @param {unknown[]} list */
function hasLengthOfSide(list) {
  return list.length >= MIN_SIDE && list.length <= MAX_SIDE;
}

/** @param {unknown} item */
function tileOrRowText(item) {
  return isList(item) ? listText(item, tileText) : tileText(item);
}

/** @param {unknown} tile */
function tileText(tile) {
  if (isList(tile)) throw new TypeError(NOT_A_BOARD);
  // The quotes keep a row such as "1 2" apart from the next.
  if (typeof tile === "string") return `"${tile}"`;
  return String(tile ?? null);
}

/**
 * @param {ArrayLike<unknown>} list
 * @param {(item: unknown) => string} itemText
 */
function listText(list, itemText) {
  if (list.length > MAX_LIST_LENGTH) throw new TypeError(NOT_A_BOARD);
  return `[${Array.from(list, itemText).join(",")}]`;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
function isList(value) {
  return typeof value === "object" && value !== null && "length" in value;
}

/**
 * @param {any} value
 * @returns {value is api.Board}
 */
function isBoard(value) {
  return Array.isArray(value?.tiles);
}

/** @param {api.Board} board */
function rowsOf({ rows, columns, tiles }) {
  if (rows * columns !== tiles.length) throw new TypeError("the tiles do not fill rows x columns");
  return Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));
}

/** @param {ArrayBuffer | ArrayBufferView} table */
export function tableBytes(table) {
  if (ArrayBuffer.isView(table)) {
    return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
  }
  if (table?.byteLength === undefined) throw new TypeError("a table is the bytes of its file");
  return new Uint8Array(table);
}

/** @param {unknown} value */
export function isUint32(value) {
  return Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 32;
}

/**
 * @param {api.ScrambleOptions["distance"]} distance
 * @returns {{ least?: number, most?: number }}
 */
export function distanceRange(distance) {
  if (distance === undefined) return {};
  const ends = Array.isArray(distance) ? distance : [distance, distance];
  if (ends.length !== 2 || !ends.every(isUint32)) {
    throw new RangeError("a distance is a whole number, or a pair of them");
  }
  const [least, most] = ends;
  return { least, most };
}

/** @param {number | bigint} [given] */
export function seedOrRandom(given) {
  if (given === undefined) return crypto.getRandomValues(new BigUint64Array(1))[0];
  const seed = BigInt(given);
  if (seed < 0n || seed >= 2n ** 64n) throw new RangeError("a seed is from 0 to 2^64 - 1");
  return seed;
}
