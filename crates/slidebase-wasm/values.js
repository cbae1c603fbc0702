// Checks a caller's values, and turns them into the text that the module reads.

/** @import * as api from "./types.d.ts" */

/**
 * The options, unless they are no object or have a name that would be ignored.
 * @template {object} T
 * @param {T | undefined} options
 * @param {(keyof T & string)[]} names
 * @returns {Partial<T>}
 */
export function only(options, names) {
  if (options === undefined) return {};
  const known = names.join(", ");
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`expected options such as { ${names[0]}: … }; there are ${known}`);
  }
  const stray = Object.keys(options).find((name) => !names.some((it) => it === name));
  if (stray !== undefined) throw new TypeError(`there is no option ${stray}; there are ${known}`);
  return options;
}

/** @param {api.MovesLike} moves */
export function spellMoves(moves) {
  if (typeof moves === "string") return moves;
  if (Array.isArray(moves)) return moves.join(",");
  throw new TypeError("the moves must be a string or an array");
}

/** @param {api.GoalLike} [goal] */
export const spellGoal = (goal) => (goal === undefined ? undefined : spell(goal));

/**
 * A board as text, so that one reader judges every form.
 * @param {unknown} value
 * @returns {string}
 */
export function spell(value, depth = 0) {
  // The quotes keep a row such as "1 2" apart from the next.
  if (typeof value === "string") return depth === 0 ? value : `"${value}"`;
  if (depth === 0 && isBoard(value)) return spellBoard(value);
  const isList = typeof value === "object" && value !== null && "length" in value;
  if (!isList && depth > 0) return String(value ?? null);
  const items = /** @type {ArrayLike<unknown>} */ (value);
  // Longer than any board, so that the reader can count the cells of one that is too large.
  if (!isList || depth === 2 || items.length > 1024) {
    throw new TypeError("a board is a string, or an array of up to 256 tiles or of their rows");
  }
  return `[${Array.from(items, (item) => spell(item, depth + 1))}]`;
}

/**
 * @param {any} value
 * @returns {value is api.Board}
 */
const isBoard = (value) => Array.isArray(value?.tiles);

/** @param {api.Board} board */
function spellBoard({ rows, columns, tiles }) {
  if (rows * columns !== tiles.length) throw new TypeError("the tiles do not fill rows x columns");
  return spell(
    Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns)),
  );
}

/** @param {ArrayBuffer | ArrayBufferView} table */
export function bytesOf(table) {
  if (ArrayBuffer.isView(table)) {
    return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
  }
  if (table?.byteLength === undefined) throw new TypeError("a table is the bytes of its file");
  return new Uint8Array(table);
}

/** @param {number | readonly number[]} distance */
export function range(distance) {
  const ends = Array.isArray(distance) ? distance : [distance, distance];
  if (ends.length === 2 && ends.every((end) => end === end >>> 0)) return ends;
  throw new RangeError("a distance is a whole number, or a pair of them");
}

export const randomSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0];
