// The solver, which `types.d.ts` documents.

import { Game } from "./game.js";
import {
  boardFields,
  checkOptions,
  distanceRange,
  goalFields,
  isUint32,
  movesText,
  replyFields,
  seedOrRandom,
  tableBytes,
} from "./values.js";
import { Instance } from "./wasm.js";

/** @import * as api from "./types.d.ts" */

/** @type {(keyof api.ScrambleOptions)[]} */
const SCRAMBLE_OPTIONS = ["distance", "solvable", "seed", "quick", "about", "keep", "mixed"];

/** @implements {api.Solver} */
export class Solver {
  #instance;
  /** @type {api.Solver["counts"] | undefined} */
  #counts;

  /**
   * @param {WebAssembly.Module} module
   * @param {api.SolverOptions} [options]
   */
  constructor(module, options) {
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
    this.#instance = new Instance(module, onProgress);
    if (table !== undefined) this.#instance.keepTable(tableBytes(table));
    /** @type {Pick<api.Solver, "goal" | "metric">} */
    const opened = this.#instance.ask({ job: "open", ...goalFields(goal), size, metric, timeout });
    this.goal = opened.goal;
    this.metric = opened.metric;
  }

  /** @returns {api.Solver["counts"]} */
  get counts() {
    if (this.#counts !== undefined) return this.#counts;
    /** @type {api.Solver["counts"]} */
    const counts = this.#instance.ask({ job: "counts" });
    this.#counts = counts;
    return counts;
  }

  free() {
    this.#instance.free();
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

  /** @type {api.Solver["solveWithStats"]} */
  solveWithStats(board, options) {
    return this.#ask("solveWithStats", board, checkOptions(options, ["notation"]));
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

  /** @type {api.Solver["solveInStages"]} */
  solveInStages(board, options) {
    return this.#ask("solveInStages", board, checkOptions(options, ["effort", "notation"]));
  }

  /** @type {api.Solver["shorten"]} */
  shorten(board, moves, options) {
    return this.#ask("shorten", board, {
      moves: movesText(moves),
      ...checkOptions(options, ["effort", "notation"]),
    });
  }

  /** @type {api.Solver["phases"]} */
  phases(board, moves, options) {
    return this.#ask("phases", board, {
      moves: movesText(moves),
      ...checkOptions(options, ["effort", "notation"]),
    });
  }

  /** @type {api.Solver["boardSolvedBy"]} */
  boardSolvedBy(moves, options) {
    return this.#instance.ask({
      job: "boardSolvedBy",
      moves: movesText(moves),
      ...checkOptions(options, ["notation"]),
    });
  }

  /** @type {api.Solver["restoreGame"]} */
  restoreGame(saved) {
    if (typeof saved !== "string") throw new TypeError("a saved game is the string from save()");
    return new Game(this.#instance, this.#instance.ask({ job: "restoreGame", saved }));
  }

  /** @type {api.Solver["game"]} */
  game(board) {
    const state = this.#ask("game", board);
    return state === null ? null : new Game(this.#instance, state);
  }

  /** @type {api.Solver["check"]} */
  check(board, reply, options) {
    const { answerPattern, quick, ...rules } = checkOptions(options, [
      "notation",
      "quick",
      "answerPattern",
      "unsolvableAnswer",
      "requireOptimal",
      "findDistance",
    ]);
    return this.#ask("check", board, {
      ...replyFields(reply, answerPattern),
      ...rules,
      effort: quick,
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
    return this.scrambles(1, checkOptions(options, SCRAMBLE_OPTIONS))[0];
  }

  /** @type {api.Solver["scrambles"]} */
  scrambles(count, options) {
    const { distance, seed, quick, about, keep, ...choices } = checkOptions(options, [
      ...SCRAMBLE_OPTIONS,
      "distinct",
      "each",
    ]);
    if (!isUint32(count)) throw new RangeError("a count is a whole number");
    if (about !== undefined && !isUint32(about)) throw new RangeError("about is a whole number");
    return this.#instance.ask({
      job: "scramble",
      count,
      ...distanceRange(distance),
      ...goalFields(keep),
      seed: seedOrRandom(seed),
      effort: quick,
      about,
      ...choices,
    });
  }

  /** @type {api.Solver["level"]} */
  level(moves, options) {
    const { seed } = checkOptions(options, ["seed"]);
    if (!isUint32(moves)) throw new RangeError("a level's moves are a whole number");
    return this.#instance.ask({ job: "level", length: moves, seed: seedOrRandom(seed) });
  }

  /** @type {(job: string, board: unknown, fields?: object) => any} */
  #ask(job, board, fields) {
    return this.#instance.ask({ job, ...boardFields(board), ...fields });
  }
}
