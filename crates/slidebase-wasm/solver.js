// The solver, which `types.d.ts` documents.

import { Game } from "./game.js";
import {
  boardFields,
  distanceRange,
  goalFields,
  isUint32,
  movesText,
  pickOptions,
  replyFields,
  seedOrRandom,
  tableBytes,
} from "./values.js";
import { Instance, compile } from "./wasm.js";

/** @import * as api from "./types.d.ts" */

/** @implements {api.Solver} */
export class Solver {
  #instance;
  #readOptions;
  /** @type {api.Solver["counts"] | undefined} */
  #counts;

  /** @param {api.OpenOptions} [options] */
  static async open(options) {
    // Released programs pass spare options to this solver, and copy `counts` with its other properties.
    const solver = new Solver(await compile(), options, pickOptions);
    return Object.defineProperty(solver, "counts", {
      value: solver.counts,
      configurable: true,
      enumerable: true,
      writable: true,
    });
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {api.OpenOptions | undefined} options
   * @param {typeof pickOptions} readOptions Decides what becomes of an option that does not exist.
   */
  constructor(module, options, readOptions) {
    if (!(module instanceof WebAssembly.Module)) {
      throw new TypeError("a solver comes from `await Solver.open(options)`");
    }
    this.#readOptions = readOptions;
    const { goal, size, metric, table, timeout, onProgress } = readOptions(options, [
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
    const opened = this.#instance.ask({ job: "open", ...goalFields(goal), size, metric });
    this.goal = opened.goal;
    this.metric = opened.metric;
  }

  /** @returns {api.Solver["counts"]} */
  get counts() {
    if (this.#counts !== undefined) return this.#counts;
    /** @type {api.Solver["counts"]} */
    const counts = this.#instance.ask({ job: "counts" }, Infinity);
    this.#counts = counts;
    return counts;
  }

  free() {
    this.#instance.free();
  }

  /** @type {api.Solver["distance"]} */
  distance(board) {
    return this.#search("distance", board);
  }

  /** @type {api.Solver["bound"]} */
  bound(board) {
    return this.#ask("bound", board);
  }

  /** @type {api.Solver["solve"]} */
  solve(board, options) {
    return this.#search("solve", board, this.#readOptions(options, ["notation"]));
  }

  /** @type {api.Solver["solveWithStats"]} */
  solveWithStats(board, options) {
    const start = performance.now();
    const proof = this.#search("solveWithStats", board, this.#readOptions(options, ["notation"]));
    return { ...proof, seconds: (performance.now() - start) / 1000 };
  }

  /** @type {api.Solver["moves"]} */
  moves(board, options) {
    return this.#search("moves", board, this.#readOptions(options, ["notation"]));
  }

  /** @type {api.Solver["hint"]} */
  hint(board, options) {
    return this.#search("hint", board, this.#readOptions(options, ["notation"]));
  }

  /** @type {api.Solver["allPaths"]} */
  allPaths(board, options) {
    return this.#search("allPaths", board, this.#readOptions(options, ["notation"]));
  }

  /** @type {api.Solver["countPaths"]} */
  countPaths(board) {
    return this.#search("countPaths", board);
  }

  /** @type {api.Solver["quick"]} */
  quick(board, options) {
    return this.#ask("quick", board, this.#readOptions(options, ["effort", "notation"]));
  }

  /** @type {api.Solver["solveInStages"]} */
  solveInStages(board, options) {
    return this.#ask("solveInStages", board, this.#readOptions(options, ["effort", "notation"]));
  }

  /** @type {api.Solver["shorten"]} */
  shorten(board, moves, options) {
    return this.#ask("shorten", board, {
      moves: movesText(moves),
      ...this.#readOptions(options, ["effort", "notation"]),
    });
  }

  /** @type {api.Solver["game"]} */
  game(board) {
    const state = this.#ask("game", board);
    return state === null ? null : new Game(this.#instance, state);
  }

  /** @type {api.Solver["check"]} */
  check(board, reply, options) {
    const { answerPattern, quick, ...rules } = this.#readOptions(options, [
      "notation",
      "quick",
      "answerPattern",
      "unsolvableAnswer",
      "requireOptimal",
      "findDistance",
    ]);
    const { length, illegalMove, bounds, ...verdict } = this.#search("check", board, {
      ...replyFields(reply, answerPattern),
      ...rules,
      effort: quick,
    });
    Object.assign(verdict, bounds);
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
      ...this.#readOptions(options, ["notation"]),
    });
  }

  /** @type {api.Solver["apply"]} */
  apply(board, moves, options) {
    return this.#ask("apply", board, {
      moves: movesText(moves),
      ...this.#readOptions(options, ["notation"]),
    });
  }

  /** @type {api.Solver["draw"]} */
  draw(board, moves = "", options) {
    const { svg, notation } = this.#readOptions(options, ["svg", "notation"]);
    return this.#ask(svg ? "drawSvg" : "drawText", board, { moves: movesText(moves), notation });
  }

  /** @type {api.Solver["scramble"]} */
  scramble(options) {
    return this.scrambles(
      1,
      this.#readOptions(options, ["distance", "solvable", "seed", "quick"]),
    )[0];
  }

  /** @type {api.Solver["scrambles"]} */
  scrambles(count, options) {
    const { distance, solvable, seed, quick, distinct } = this.#readOptions(options, [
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

  /**
   * As `#ask`, for a job that proves the board's distance. A timeout tells how far it got.
   * @type {(job: string, board: unknown, fields?: Record<string, unknown>) => any}
   */
  #search(job, board, fields) {
    try {
      return this.#ask(job, board, fields);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "TimeoutError")) throw error;
      const request = {
        job: "boundsAfterTimeout",
        ...boardFields(board),
        notation: fields?.notation,
      };
      throw timeoutWithBounds(this.#instance.ask(request, Infinity));
    }
  }

  /** @type {(job: string, board: unknown, fields?: object) => any} */
  #ask(job, board, fields) {
    return this.#instance.ask({ job, ...boardFields(board), ...fields });
  }
}

/** @param {Required<api.Unproved>} known */
function timeoutWithBounds(known) {
  const { atLeast, atMost } = known;
  const upperBound = atMost === null ? "" : ` and at most ${atMost}`;
  const message = `timed out: the board needs at least ${atLeast}${upperBound} moves`;
  return Object.assign(new DOMException(message, "TimeoutError"), known);
}
