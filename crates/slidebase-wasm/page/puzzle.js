// A board in play. Its position is the gap's steps from the start, so that whatever is found out about
// one position carries over to any other.

import { slidebase, solverFor } from "./library.js";
import { pathBetween, splitIntoMoves } from "./paths.js";

/** @import { Rules } from "./rules.js" */
/** @import { Board, Game } from "./types.d.ts" */

/**
 * What is known of one position.
 * @typedef {object} Finding
 * @property {string} steps The position.
 * @property {string} plan A path from there to the goal.
 * @property {number} atLeast No path from there has fewer moves.
 */

/** Up to this many cells a table takes a few milliseconds, so the page itself may build it. */
export const MAX_INSTANT_CELLS = 9;

/** Each finding that is kept makes every move a little slower, and old ones rarely help. */
const MAX_FINDINGS = 8;

/** Stages are found on the page's thread, and this effort takes only a moment on the largest board. */
const STAGES_EFFORT = 2;

/** The last stage of a solution is up to this many tiles a side. */
const LAST_STAGE_SIDE = 3;

/** Only the newest puzzle may be used, since making one can free the solver of the one before. */
export class Puzzle {
  steps = "";
  #game;
  /** @type {Finding[]} */
  #findings = [];

  /**
   * @param {Board} start
   * @param {Rules} rules
   */
  constructor(start, rules) {
    this.start = start;
    this.rules = rules;
    this.isSolvable = slidebase.isSolvable(start, { goal: rules.goal });
    // An unsolvable board has no game, so it is played as its own goal, and the plan is ignored.
    const solver = solverFor(this.isSolvable ? rules : { ...rules, goal: start });
    this.#game = /** @type {Game} */ (solver.game(start));
    const hasInstantTable = this.isSolvable && start.tiles.length <= MAX_INSTANT_CELLS;
    this.counts = hasInstantTable ? solver.counts : null;
    if (hasInstantTable) this.#game.think();
  }

  get board() {
    return this.#game.board;
  }

  get plan() {
    return this.isSolvable ? this.#game.plan().moves : "";
  }

  get atMost() {
    return this.#game.atMost;
  }

  get atLeast() {
    let atLeast = this.#game.atLeast;
    for (const finding of this.#findings) {
      // Each move away from a finding's position can bring the goal one move nearer, and no more.
      const moves = this.movesOf(pathBetween(finding.steps, this.steps));
      atLeast = Math.max(atLeast, finding.atLeast - moves.length);
    }
    return atLeast;
  }

  get isProved() {
    return this.atLeast === this.atMost;
  }

  /** @returns {Finding} */
  get finding() {
    return { steps: this.steps, plan: this.plan, atLeast: this.atLeast };
  }

  /** Whether solving row by row takes more than one stage. */
  get hasStages() {
    return Math.max(this.start.rows, this.start.columns) > LAST_STAGE_SIDE;
  }

  /** The stages that solve the board row by row, from where it is now. */
  findStages() {
    return solverFor(this.rules).solveInStages(this.board, { effort: STAGES_EFFORT })?.stages;
  }

  /** @param {string} path */
  movesOf(path) {
    return splitIntoMoves(path, this.rules.metric);
  }

  /** @param {string} steps */
  goTo(steps) {
    while (!steps.startsWith(this.steps)) {
      this.#game.undo();
      this.steps = this.steps.slice(0, -1);
    }
    for (const step of steps.slice(this.steps.length)) this.#game.play(step);
    this.steps = steps;
  }

  /**
   * Improves the plan and the bound, and says whether thinking again could add anything.
   * @param {number} effort
   */
  think(effort) {
    return this.#game.think(effort);
  }

  /**
   * Takes a path from here as the plan, if it is shorter.
   * @param {string} path
   */
  adopt(path) {
    if (this.movesOf(path).length < this.atMost) this.#game.adopt(path);
  }

  /** @param {Finding} finding */
  learn(finding) {
    if (!this.isSolvable) return;
    this.adopt(pathBetween(this.steps, finding.steps + finding.plan));
    this.#findings = this.#findings.filter((other) => other.steps !== finding.steps);
    this.#findings.push(finding);
    // The oldest stays, since it is nearest to the start, where an undo or a rewind comes back to.
    if (this.#findings.length > MAX_FINDINGS) this.#findings.splice(1, 1);
  }
}
