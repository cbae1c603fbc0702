// A path that the player is following, and how far along it they are.

import { pathBetween, reversed } from "./paths.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Stage } from "./types.d.ts" */

/** @typedef {{ from: string, path: string, stages?: Stage[], stepsMade: number }} SavedSolution */

export class Solution {
  /** The number of the path's steps that have been made. */
  stepsMade = 0;
  #puzzle;
  /** The puzzle's position where the path starts. */
  #from;

  /**
   * A path from where the puzzle is now: that of these stages, or else the puzzle's plan.
   * @param {Puzzle} puzzle
   * @param {Stage[]} [stages]
   */
  constructor(puzzle, stages) {
    this.#puzzle = puzzle;
    this.#from = puzzle.steps;
    this.start = puzzle.board;
    this.stages = stages;
    this.path = stages?.map((stage) => stage.moves).join("") ?? puzzle.plan;
  }

  /**
   * This leaves the puzzle where the path starts.
   * @type {(puzzle: Puzzle, saved: SavedSolution) => Solution}
   */
  static restore(puzzle, { from, path, stages, stepsMade }) {
    puzzle.goTo(from);
    return Object.assign(new Solution(puzzle, stages), { path, stepsMade });
  }

  /** @returns {SavedSolution} */
  save() {
    return { from: this.#from, path: this.path, stages: this.stages, stepsMade: this.stepsMade };
  }

  /** @param {Puzzle} puzzle Has the same start and rules as the one that it replaces. */
  replacePuzzle(puzzle) {
    this.#puzzle = puzzle;
  }

  /**
   * The stage that has the path's step at this index, with its number from 1.
   * @param {number} index
   */
  stageAt(index) {
    let stepsByEnd = 0;
    for (const [place, { tiles, moves }] of (this.stages ?? []).entries()) {
      stepsByEnd += moves.length;
      if (index < stepsByEnd) return { number: place + 1, tiles };
    }
    return undefined;
  }

  /** The stage that the player is in, if they are following one. */
  get stage() {
    return this.isFollowed ? this.stageAt(this.stepsMade) : undefined;
  }

  get pathMade() {
    return this.path.slice(0, this.stepsMade);
  }

  get pathLeft() {
    return this.path.slice(this.stepsMade);
  }

  get movesMade() {
    return this.#puzzle.movesOf(this.pathMade);
  }

  get movesLeft() {
    return this.#puzzle.movesOf(this.pathLeft);
  }

  /** Whether the board is where the path has got to, and the player has not strayed from it. */
  get isFollowed() {
    return this.#puzzle.steps === this.#from + this.pathMade;
  }

  /** The steps from where the path has got to, to where the player has strayed. */
  get #detour() {
    return pathBetween(this.#from + this.pathMade, this.#puzzle.steps);
  }

  /**
   * The puzzle's position after this many of the path's steps.
   * @param {number} stepsMade
   */
  positionAfter(stepsMade) {
    return this.#from + this.path.slice(0, stepsMade);
  }

  /** Call this whenever the puzzle has moved, or has a new plan. */
  keepUp() {
    const stepsMade = this.#findPlace();
    if (stepsMade === undefined) return;
    this.stepsMade = stepsMade;
    this.#puzzle.goTo(this.positionAfter(stepsMade));
    // Stages are followed to their end, however much shorter the plan is.
    if (this.stages) return;
    // The rest of the path and the plan become one, the shorter of the two. So each move along the
    // path lowers the count, and a better plan is taken up from where the board is.
    this.#puzzle.adopt(this.pathLeft);
    this.path = this.pathMade + this.#puzzle.plan;
  }

  /** How many of the path's steps lead to the puzzle's board, if any number does. */
  #findPlace() {
    const { steps } = this.#puzzle;
    const stepsSinceStart = steps.length - this.#from.length;
    if (stepsSinceStart >= 0 && steps === this.positionAfter(stepsSinceStart)) {
      return stepsSinceStart;
    }
    // The player may have slid a tile back, or strayed and returned.
    const detour = this.#detour;
    if (this.pathLeft.startsWith(detour)) return this.stepsMade + detour.length;
    if (this.pathMade.endsWith(reversed(detour))) return this.stepsMade - detour.length;
    return undefined;
  }
}
