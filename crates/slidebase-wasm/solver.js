// The solver, which `types.d.ts` documents.

import { Game } from "./game.js";
import {
  boardText,
  checkOptions,
  distanceRange,
  goalText,
  isUint32,
  movesText,
  seedOrRandom,
  tableBytes,
} from "./values.js";
import { Instance, compile } from "./wasm.js";

/** @import * as api from "./types.d.ts" */

/** @implements {api.Solver} */
export class Solver {
  #instance;
  /** @type {api.Solver["counts"] | undefined} */
  #counts;

  /** @param {api.OpenOptions} [options] */
  static async open(options) {
    const solver = new Solver(await compile(), options);
    solver.#openTable();
    return solver;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {api.OpenOptions} [options]
   */
  constructor(module, options) {
    if (!(module instanceof WebAssembly.Module)) {
      throw new TypeError("a solver comes from `await Solver.open(options)`");
    }
    const { goal, size, metric, table, timeout, onProgress } = checkOptions(options, [
      "size",
      "goal",
      "metric",
      "table",
      "timeout",
      "onProgress",
    ]);
    if (timeout !== undefined && !(timeout > 0)) {
      throw new RangeError("a timeout is a number of seconds above 0");
    }
    this.#instance = new Instance(module, { timeout, onProgress });
    if (table !== undefined) this.#instance.keepTable(tableBytes(table));
    /** @type {Pick<api.Solver, "goal" | "metric">} */
    const opened = this.#instance.ask({ job: "open", goal: goalText(goal), size, metric });
    this.goal = opened.goal;
    this.metric = opened.metric;
  }

  /** @returns {api.Solver["counts"]} */
  get counts() {
    if (this.#counts === undefined) return this.#openTable();
    return this.#counts;
  }

  /** @type {api.Solver["distance"]} */
  distance(board) {
    return this.#ask("distance", board);
  }

  /** @type {api.Solver["bound"]} */
  bound(board) {
    return this.#ask("bound", board);
  }

  /** @type {api.Solver["solve"]} */
  solve(board, options) {
    return this.#ask("solve", board, checkOptions(options, ["notation"]));
  }

  /** @type {api.Solver["moves"]} */
  moves(board, options) {
    return this.#ask("moves", board, checkOptions(options, ["notation"]));
  }

  /** @type {api.Solver["hint"]} */
  hint(board, options) {
    return this.#ask("hint", board, checkOptions(options, ["notation"]));
  }

  /** @type {api.Solver["allPaths"]} */
  allPaths(board, options) {
    return this.#ask("allPaths", board, checkOptions(options, ["notation"]));
  }

  /** @type {api.Solver["countPaths"]} */
  countPaths(board) {
    return this.#ask("countPaths", board);
  }

  /** @type {api.Solver["quick"]} */
  quick(board, options) {
    return this.#ask("quick", board, checkOptions(options, ["effort", "notation"]));
  }

  /** @type {api.Solver["game"]} */
  game(board) {
    const state = this.#ask("game", board);
    return state === null ? null : new Game(this.#instance, state);
  }

  /** @type {api.Solver["check"]} */
  check(board, moves, options) {
    const { notation, quick: effort } = checkOptions(options, ["notation", "quick"]);
    const { length, illegalMove, ...verdict } = this.#ask("check", board, {
      moves: movesText(moves),
      notation,
      effort,
    });
    // Not enumerable, so that a verdict still equals one with just the other three.
    return Object.defineProperties(verdict, {
      length: { value: length },
      illegalMove: { value: illegalMove },
    });
  }

  /** @type {api.Solver["review"]} */
  review(board, moves, options) {
    return this.#ask("review", board, {
      moves: movesText(moves),
      ...checkOptions(options, ["notation"]),
    });
  }

  /** @type {api.Solver["apply"]} */
  apply(board, moves, options) {
    return this.#ask("apply", board, {
      moves: movesText(moves),
      ...checkOptions(options, ["notation"]),
    });
  }

  /** @type {api.Solver["draw"]} */
  draw(board, moves = "", options) {
    const { svg, notation } = checkOptions(options, ["svg", "notation"]);
    return this.#ask(svg ? "drawSvg" : "drawText", board, { moves: movesText(moves), notation });
  }

  /** @type {api.Solver["scramble"]} */
  scramble(options) {
    return this.scrambles(1, checkOptions(options, ["distance", "solvable", "seed", "quick"]))[0];
  }

  /** @type {api.Solver["scrambles"]} */
  scrambles(count, options) {
    const { distance, solvable, seed, quick, distinct } = checkOptions(options, [
      "distance",
      "solvable",
      "seed",
      "quick",
      "distinct",
    ]);
    if (!isUint32(count)) throw new RangeError("a count is a whole number");
    return this.#instance.ask({
      job: "scramble",
      count,
      ...distanceRange(distance),
      solvable,
      seed: seedOrRandom(seed),
      effort: quick,
      distinct,
    });
  }

  /** Builds the table if there is none yet, and returns its counts. */
  #openTable() {
    /** @type {api.Solver["counts"]} */
    const counts = this.#instance.ask({ job: "counts" }, Infinity);
    this.#counts = counts;
    return counts;
  }

  /** @type {(job: string, board: unknown, fields?: object) => any} */
  #ask(job, board, fields) {
    return this.#instance.ask({ job, board: boardText(board), ...fields });
  }
}
