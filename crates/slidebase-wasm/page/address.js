// The address, which always holds the board and the goal.

import { boardToText } from "./board.js";
import { slidebase } from "./library.js";
import { isOnSolution, start, state, update } from "./state.js";

/** Some browsers refuse to change the address more than a few times a second. */
const RETRY_MS = 1000;

export function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (location.hash.length <= 1) return update();
  try {
    start(slidebase.parseBoard(fields.get("board") ?? ""), fields.get("goal") ?? "standard");
  } catch (error) {
    const text = `This link cannot be read: ${/** @type {Error} */ (error).message}. Here is another board.`;
    update({ keepsAddress: true, notice: { text } });
  }
}

export function drawAddress() {
  const { puzzle, solution, keepsAddress } = state;
  // Whoever follows a solution would share the board that it solves.
  const board = solution && isOnSolution() ? solution.board : puzzle.board;
  const address = `#board=${boardToText(board)}&goal=${puzzle.goalName}`;
  try {
    if (!keepsAddress && location.hash !== address) history.replaceState(null, "", address);
  } catch {
    setTimeout(drawAddress, RETRY_MS);
  }
}
