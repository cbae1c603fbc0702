// The board in play, what is known of it, and the buttons under it.

import { print, slide, swap, tileDirection, tileMovedBy } from "./board.js";
import { element, movesInWords, onPress, setEnabled, setText } from "./dom.js";
import { Engine } from "./engine.js";
import { drawHistogram } from "./histogram.js";
import { Player } from "./player.js";
import { drawBoard, drawGoal, listenForMoves } from "./tiles.js";

/** @import { Board } from "./types.d.ts" */

/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {number | null} [distance] Null if it is unsolvable, and absent until it is known.
 * @property {string[]} [best] The best moves, once they are known.
 */

const WHY_UNSOLVABLE =
  "No moves lead from here to the goal. Sliding reaches only half of all boards, " +
  "and swapping any two tiles crosses to the other half.";

export class Game {
  #goal;
  /** @type {Position} */
  #now;
  /** @type {Position[]} */
  #history = [];
  /** @type {readonly number[] | null} */
  #counts = null;
  #isHinting = false;
  #isStopped = false;
  #listener;
  #engine = new Engine(() => {
    this.#stopped();
    element("solve").focus();
  });
  #player = new Player((board, distance) => {
    this.#engine.drop();
    [this.#now, this.#isHinting] = [{ board, distance }, false];
    this.#draw();
  });

  /**
   * @param {Board} goal
   * @param {{ onChange(board: Board): void, onError(error: Error): void }} listener
   */
  constructor(goal, listener) {
    this.#goal = goal;
    this.#now = { board: goal };
    this.#listener = listener;
    listenForMoves(
      () => this.board,
      (moves) => this.#move(moves),
    );
    onPress("undo", () => this.#goTo(this.#history.pop() ?? this.#now));
    onPress("hint", () => this.#hint());
    onPress("solve", () => this.#solve());
    onPress("mend", () => {
      const [a, b] = this.board.tiles.filter(Boolean).slice(-2);
      this.start(swap(this.board, a, b), this.#goal, true);
      setText("last-move", `Swapped ${a} and ${b}.`);
      element("solve").focus();
    });
  }

  get board() {
    return this.#now.board;
  }

  /**
   * @param {Board} board
   * @param {Board} goal
   * @param {boolean} isSolvable
   */
  start(board, goal, isSolvable) {
    if (print(goal) !== print(this.#goal)) this.#counts = null;
    [this.#goal, this.#history] = [goal, []];
    drawGoal(goal);
    this.#goTo({ board, distance: isSolvable ? undefined : null });
  }

  /** @param {number} [distance] */
  shuffle(distance) {
    this.#player.pause();
    this.#engine.ask(print(this.#goal), "scramble", { distance }).then(
      (board) => this.start(board, this.#goal, true),
      (error) => {
        this.#listener.onError(error);
        this.#analyse();
      },
    );
  }

  /** @param {string} moves */
  #move(moves) {
    const { board, distance, best } = this.#now;
    /** @type {Position} */
    const next = { board: slide(board, moves) };
    if (distance === null) next.distance = null;
    // A move changes the distance by exactly one, so this needs no search.
    else if (distance !== undefined && best && moves.length === 1) {
      next.distance = distance + (best.includes(moves) ? -1 : 1);
    }
    this.#history.push(this.#now);
    this.#goTo(next, `Slid ${tileMovedBy(board, moves[0])} ${tileDirection(moves[0])}.`);
  }

  /** @param {Position} position */
  #goTo(position, announcement = "") {
    this.#player.close();
    [this.#now, this.#isHinting] = [position, false];
    setText("last-move", announcement);
    this.#analyse();
  }

  #hint() {
    this.#player.pause();
    this.#isHinting = true;
    this.#analyse();
  }

  #analyse() {
    const now = this.#now;
    this.#engine.drop();
    this.#isStopped = false;
    this.#draw();
    if (now.best || now.distance === null) return;
    this.#engine.ask(print(this.#goal), "hint", now.board.tiles).then(({ hint, counts }) => {
      [now.distance, now.best, this.#counts] = [hint && hint.distance, hint?.moves, counts];
      this.#draw();
    }, this.#failed);
  }

  #solve() {
    this.#player.pause();
    const start = this.#now;
    this.#isStopped = false;
    this.#draw();
    this.#engine.ask(print(this.#goal), "solve", start.board.tiles).then(({ moves, counts }) => {
      this.#counts = counts;
      this.#history.push(start);
      this.#player.open(start.board, moves);
    }, this.#failed);
  }

  #stopped() {
    this.#isStopped = true;
    this.#draw();
  }

  #failed = (/** @type {Error} */ error) => {
    this.#listener.onError(error);
    this.#stopped();
  };

  #draw() {
    const { board, distance, best = [] } = this.#now;
    drawBoard(board, this.#goal, this.#isHinting ? best : []);
    drawHistogram(this.#counts, distance);
    const [headline, detail] = this.#status();
    // Reading out each step of a playing solution would bury everything else.
    element("status").ariaLive = this.#player.isPlaying ? "off" : "polite";
    setText("headline", headline);
    setText("detail", detail);
    setEnabled(element("undo"), this.#history.length > 0);
    for (const id of ["hint", "solve"]) {
      element(id).hidden = distance === null;
      setEnabled(element(id), print(board) !== print(this.#goal));
    }
    element("mend").hidden = distance !== null;
    this.#listener.onChange(board);
  }

  /** @returns {[string, string]} */
  #status() {
    const { board, distance, best } = this.#now;
    if (distance === null) return ["Unsolvable", WHY_UNSOLVABLE];
    if (distance === 0) return ["Solved", "Shuffle for another."];
    if (distance === undefined) {
      return this.#isStopped ? ["Stopped", "Hint or Solve starts again."] : ["Counting…", ""];
    }
    const slides = best?.map((move) => `${tileMovedBy(board, move)} ${tileDirection(move)}`);
    const detail =
      this.#isHinting && slides ? `Slide ${slides.join(", or ")}.` : "with perfect play";
    return [`${movesInWords(distance)} left`, detail];
  }
}
