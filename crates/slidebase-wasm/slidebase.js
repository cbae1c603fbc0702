// The package's interface, which `types.d.ts` documents.

import { instantiate } from "./wasm.js";

/** @import * as api from "./types.d.ts" */
/** @import { Instance } from "./wasm.js" */

/** @implements {api.Solver} */
export class Solver {
  #instance;

  /** @param {api.OpenOptions} [options] */
  static async open({ goal, size, metric, table, timeout, onProgress } = {}) {
    if (timeout !== undefined && !(timeout > 0)) {
      throw new RangeError("a timeout is a number of seconds above 0");
    }
    const instance = await instantiate({ timeout, onProgress });
    if (table !== undefined) instance.keepTable(bytesOf(table));
    return new Solver(instance, { goal: spellGoal(goal), size, metric });
  }

  /**
   * @private
   * @param {Instance} instance
   * @param {object} request
   */
  constructor(instance, request) {
    if (!instance?.ask) throw new TypeError("a solver comes from `await Solver.open(options)`");
    /** @type {Pick<api.Solver, "goal" | "metric" | "counts">} */
    const { goal, metric, counts } = instance.ask({ job: "open", ...request });
    this.#instance = instance;
    this.goal = goal;
    this.metric = metric;
    this.counts = counts;
  }

  /** @type {api.Solver["distance"]} */
  distance(board) {
    return this.#instance.ask({ job: "distance", board: spell(board) });
  }

  /** @type {api.Solver["solve"]} */
  solve(board, { notation } = {}) {
    return this.#instance.ask({ job: "solve", board: spell(board), notation });
  }

  /** @type {api.Solver["hint"]} */
  hint(board, { notation } = {}) {
    return this.#instance.ask({ job: "hint", board: spell(board), notation });
  }

  /** @type {api.Solver["check"]} */
  check(board, moves, { notation } = {}) {
    return this.#play("check", board, moves, notation);
  }

  /** @type {api.Solver["apply"]} */
  apply(board, moves, { notation } = {}) {
    return this.#play("apply", board, moves, notation);
  }

  /** @type {api.Solver["draw"]} */
  draw(board, moves = "", { notation, svg } = {}) {
    return this.#play(svg ? "drawSvg" : "drawText", board, moves, notation);
  }

  /** @type {(job: string, board: unknown, moves: unknown, notation?: string) => any} */
  #play(job, board, moves, notation) {
    if (typeof moves !== "string") throw new TypeError("the moves must be a string");
    return this.#instance.ask({ job, board: spell(board), moves, notation });
  }

  /** @type {api.Solver["scramble"]} */
  scramble({ distance, solvable = true, seed = randomSeed() } = {}) {
    const [least, most] = distance === undefined ? [] : range(distance);
    if (BigInt(seed) !== BigInt.asUintN(64, BigInt(seed))) {
      throw new RangeError("a seed is from 0 to 2^64 - 1");
    }
    return this.#instance.ask({ job: "scramble", least, most, solvable, seed: BigInt(seed) });
  }
}

/** @type {typeof api.parseBoard} */
export async function parseBoard(board, { size } = {}) {
  return askWithoutTable({ job: "parseBoard", board: spell(board), size });
}

/** @type {typeof api.parseGoal} */
export async function parseGoal(goal, { size } = {}) {
  return askWithoutTable({ job: "parseGoal", goal: spellGoal(goal), size });
}

/** @type {typeof api.isSolvable} */
export async function isSolvable(board, { goal, size } = {}) {
  return askWithoutTable({ job: "isSolvable", board: spell(board), goal: spellGoal(goal), size });
}

/** @type {Instance | undefined} */
let tableless;

/** @param {object} request */
async function askWithoutTable(request) {
  tableless ??= await instantiate();
  return tableless.ask(request);
}

/** @param {api.GoalLike} [goal] */
const spellGoal = (goal) => (goal === undefined ? undefined : spell(goal));

/**
 * A board as text, so that one reader judges every form.
 * @param {unknown} value
 * @returns {string}
 */
function spell(value, depth = 0) {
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
function bytesOf(table) {
  if (ArrayBuffer.isView(table)) {
    return new Uint8Array(table.buffer, table.byteOffset, table.byteLength);
  }
  if (table?.byteLength === undefined) throw new TypeError("a table is the bytes of its file");
  return new Uint8Array(table);
}

/** @param {number | readonly number[]} distance */
function range(distance) {
  const ends = Array.isArray(distance) ? distance : [distance, distance];
  if (ends.length === 2 && ends.every((end) => end === end >>> 0)) return ends;
  throw new RangeError("a distance is a whole number, or a pair of them");
}

const randomSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0];
