// A board in play. Its position is the gap's steps from the start, so that whatever is found out about
// one position carries over to any other.

import { slidebase, solverFor } from "./library.js";

/** @import { Board } from "./types.d.ts" */

/**
 * What is known of one position.
 * @typedef {object} Finding
 * @property {string} steps
 * @property {string} plan
 * @property {number} atLeast
 */

/** Up to this many cells a table takes a few milliseconds, so the page itself may build it. */
export const MOST_INSTANT_CELLS = 9;

/** @type {(from: string, to: string) => string} */
const between = (from, to) =>
  slidebase.rewrite(slidebase.rewrite(from, { invert: true }) + to, { simplify: true });

export class Puzzle {
  steps = "";
  #game;
  /** @type {Finding[]} */
  #findings = [];

  /**
   * @param {Board} start
   * @param {Board} goal
   * @param {string} goalName A name, or the goal as text.
   */
  constructor(start, goal, goalName) {
    this.start = start;
    this.goal = goal;
    this.goalName = goalName;
    // The game of an unsolvable board is its own goal's, which knows the moves but has no use for a plan.
    this.isSolvable = slidebase.isSolvable(start, { goal });
    const solver = solverFor(this.isSolvable ? goal : start);
    this.#game = /** @type {import("./types.d.ts").Game} */ (solver.game(start));
    const isSmall = this.isSolvable && start.tiles.length <= MOST_INSTANT_CELLS;
    this.counts = isSmall ? solver.counts : null;
    if (isSmall) this.#game.think();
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
    const carried = this.#findings.map(
      (finding) => finding.atLeast - between(finding.steps, this.steps).length,
    );
    return Math.max(this.#game.atLeast, ...carried);
  }

  get isProved() {
    return this.atLeast === this.atMost;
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

  /** @param {number} effort */
  think(effort) {
    this.#game.think(effort);
    return { steps: this.steps, plan: this.plan, atLeast: this.atLeast };
  }

  /** @param {Finding} finding */
  learn(finding) {
    this.#game.adopt(between(this.steps, finding.steps + finding.plan));
    // The first is the start's, which an undo or a rewind comes back to.
    const others = this.#findings.filter((other) => other.steps !== finding.steps);
    this.#findings = [...others.slice(0, 1), ...others.slice(1).slice(-6), finding];
  }
}
