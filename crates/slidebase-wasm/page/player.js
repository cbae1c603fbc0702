// Plays a solution, and offers its moves for copying.

import { slide } from "./board.js";
import { element, onPress, setEnabled, setText } from "./dom.js";

/** @import { Board, Notation } from "./types.d.ts" */

const STEP_MS = 380;
const COPIED_MS = 1500;
/** @type {Notation[]} */
const NOTATIONS = ["blank", "tile", "labels"];

export class Player {
  /** @type {{ start: Board, path: string } | undefined} */
  #solution;
  #position = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #show;

  /** @param {(board: Board, distance: number) => void} show */
  constructor(show) {
    this.#show = show;
    onPress("play", () => (this.isPlaying ? this.pause() : this.#play()));
    onPress("back", () => this.#step(-1));
    onPress("forward", () => this.#step(1));
    for (const notation of NOTATIONS) onPress(`copy-${notation}`, () => copy(notation));
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  /**
   * @param {Board} start
   * @param {Record<Notation, string>} moves
   */
  open(start, moves) {
    for (const notation of NOTATIONS) {
      // A line may break after a comma, so that no tile's number is split.
      const pieces = moves[notation].split(/(?<=,)/);
      element(`moves-${notation}`).replaceChildren(
        ...pieces.flatMap((piece) => [piece, document.createElement("wbr")]),
      );
    }
    [this.#solution, this.#position] = [{ start, path: moves.blank }, 0];
    element("solution").hidden = false;
    element("play").focus({ preventScroll: true });
    this.#play();
  }

  close() {
    this.#solution = undefined;
    this.pause();
    element("solution").hidden = true;
  }

  pause() {
    this.#halt();
    this.#goTo(this.#position);
  }

  #halt() {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #play() {
    this.#halt();
    this.#timer = setInterval(() => this.#goTo(this.#position + 1), STEP_MS);
    this.#goTo(this.#position === this.#solution?.path.length ? 0 : this.#position);
  }

  /** @param {number} by */
  #step(by) {
    this.#halt();
    this.#goTo(this.#position + by);
  }

  /** @param {number} position */
  #goTo(position) {
    if (!this.#solution) return;
    const { start, path } = this.#solution;
    const left = path.length - position;
    this.#position = position;
    if (left === 0) this.#halt();
    setText("position", `Move ${position} of ${path.length}`);
    setText("play", this.isPlaying ? "Pause" : left === 0 ? "Replay" : "Play");
    setEnabled(element("back"), position > 0);
    setEnabled(element("forward"), left > 0);
    this.#show(slide(start, path.slice(0, position)), left);
  }
}

/** @param {Notation} notation */
async function copy(notation) {
  const moves = element(`moves-${notation}`);
  try {
    await navigator.clipboard.writeText(moves.textContent);
  } catch {
    // There is no clipboard without HTTPS or permission.
    getSelection()?.selectAllChildren(moves);
    return setText("copied", "The moves are selected, ready to copy.");
  }
  setText(`copy-${notation}`, "Copied");
  setText("copied", "The moves are copied.");
  setTimeout(() => {
    setText(`copy-${notation}`, "Copy");
    setText("copied", "");
  }, COPIED_MS);
}
