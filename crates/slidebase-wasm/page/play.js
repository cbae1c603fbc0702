// The count, the hint and the buttons around the board.

import { openSolution, toggleHint, undo } from "./actions.js";
import { tileDirection, tileMovedBy } from "./board.js";
import { element, movesInWords, onPress, setEnabled, setText } from "./dom.js";
import { drawHistogram } from "./histogram.js";
import { listenForMoves } from "./input.js";
import { drawNotice } from "./notice.js";
import { state } from "./state.js";
import { isThinking } from "./thinker.js";
import { drawBoard } from "./tiles.js";

listenForMoves();
onPress("undo", undo);
onPress("hint", toggleHint);
onPress("solve", () => {
  openSolution();
  element("play").focus({ preventScroll: true });
});

/** The steps of the plan's next move, if it is to be shown. */
function hintedMove() {
  const { puzzle, solution, isHinting } = state;
  if (!isHinting && !solution?.isFollowed) return undefined;
  return puzzle.movesOf(puzzle.plan).at(0);
}

/** @type {(hint?: string) => { headline: string, detail: string }} */
function status(hint) {
  const { puzzle, solution } = state;
  if (!puzzle.isSolvable) {
    return { headline: "Unsolvable", detail: "Sliding reaches only half of all boards." };
  }
  if (puzzle.atMost === 0) {
    const detail = solution ? "Close the solution to shuffle." : "Shuffle for another.";
    return { headline: "Solved", detail };
  }
  const count = movesInWords(puzzle.atMost);
  const advice = hint ? `Slide ${tileMovedBy(puzzle.board, hint)} ${tileDirection(hint[0])}.` : "";
  if (puzzle.isProved) return { headline: `${count} left`, detail: advice || "With perfect play." };
  const ending = isThinking() ? "; still thinking…" : ".";
  const detail = `${advice} At least ${puzzle.atLeast}${ending}`;
  return { headline: `At most ${count}`, detail: detail.trim() };
}

export function drawPlay() {
  const { puzzle, history, isHinting, isPlaying } = state;
  const hint = hintedMove();
  const { headline, detail } = status(hint);
  drawBoard(puzzle.board, puzzle.rules.goal, hint);
  drawHistogram(puzzle.counts, puzzle.atMost);
  // Reading out each move of a playing solution, or each gain of a search, would bury everything else.
  element("status").ariaLive = isPlaying || isThinking() ? "off" : "polite";
  setText("headline", headline);
  setText("detail", detail);
  setEnabled(element("undo"), history.length > 0);
  setEnabled(element("solve"), puzzle.isSolvable && puzzle.atMost > 0);
  element("hint").ariaPressed = String(isHinting);
  drawNotice();
}
