// A board in play, which `types.d.ts` documents.

import { checkOptions, movesText } from "./values.js";

/** @import * as api from "./types.d.ts" */
/** @import { Instance } from "./wasm.js" */
/** @typedef {Pick<api.Game, "board" | "atLeast" | "atMost" | "legalMoves" | "nextMove">} View */
/** @typedef {View & { id: number, outcome: boolean }} State */

/** @implements {api.Game} */
export class Game {
  #instance;
  #state;

  /**
   * @param {Instance} instance
   * @param {State} state
   */
  constructor(instance, state) {
    this.#instance = instance;
    this.#state = state;
    instance.endGameWhenCollected(this, state.id);
  }

  get board() {
    return this.#state.board;
  }

  get solved() {
    return this.#state.nextMove === null;
  }

  get atLeast() {
    return this.#state.atLeast;
  }

  get atMost() {
    return this.#state.atMost;
  }

  get legalMoves() {
    return this.#state.legalMoves;
  }

  get nextMove() {
    return this.#state.nextMove;
  }

  /** @type {api.Game["plan"]} */
  plan(options) {
    return this.#instance.ask({
      job: "plan",
      game: this.#state.id,
      ...checkOptions(options, ["notation"]),
    });
  }

  /** @type {api.Game["play"]} */
  play(turn) {
    if (typeof turn === "string") {
      this.#change({ job: "play", moves: turn });
    } else {
      const cell = typeof turn === "object" ? turn.cell : turn;
      this.#change({ job: "play", cell });
    }
  }

  undo() {
    return this.#change({ job: "undo" });
  }

  /** @type {api.Game["think"]} */
  think(effort) {
    return this.#change({ job: "think", effort });
  }

  /** @type {api.Game["adopt"]} */
  adopt(moves) {
    return this.#change({ job: "adopt", moves: movesText(moves) });
  }

  /** @type {api.Game["save"]} */
  save() {
    return this.#instance.ask({ job: "save", game: this.#state.id });
  }

  /** @param {object} request */
  #change(request) {
    this.#state = this.#instance.ask({ game: this.#state.id, ...request });
    return this.#state.outcome;
  }
}
