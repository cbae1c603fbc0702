// The count, the hint and the buttons around the board.

import { openRowByRow, openSolution, toggleHint, undo } from "./actions.js";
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
onPress("solve", () => openPlayer(openSolution));
onPress("row-by-row", () => openPlayer(openRowByRow));

/** @param {() => void} open Opens a solution, whose buttons replace the one that was pressed. */
function openPlayer(open) {
  open();
  element("play").focus({ preventScroll: true });
}

/** The steps of the next move, if it is to be shown. */
function hintedMove() {
  const { puzzle, solution, isHinting } = state;
  if (solution?.isFollowed) return solution.movesLeft.at(0);
  return isHinting ? puzzle.movesOf(puzzle.plan).at(0) : undefined;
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
  const advice = hint ? `Slide ${tileMovedBy(puzzle.board, hint)} ${tileDirection(hint[0])}.` : "";
  if (solution?.stages && solution.stage) {
    // The plan's length would rise and fall along a path that is not the plan.
    return {
      headline: `${movesInWords(solution.movesLeft.length)} to go`,
      detail: `${advice} Stage ${solution.stage.number} of ${solution.stages.length}.`,
    };
  }
  const count = movesInWords(puzzle.atMost);
  if (puzzle.isProved) return { headline: `${count} left`, detail: advice || "With perfect play." };
  const ending = isThinking() ? "; thinking…" : ".";
  const detail = `${advice} At least ${puzzle.atLeast}${ending}`;
  return { headline: `At most ${count}`, detail: detail.trim() };
}

export function drawPlay() {
  const { puzzle, solution, history, isHinting, isPlaying } = state;
  const hint = hintedMove();
  const { headline, detail } = status(hint);
  drawBoard(puzzle.board, puzzle.rules.goal, { hint, stageTiles: solution?.stage?.tiles ?? [] });
  drawHistogram(puzzle.counts, puzzle.atMost);
  // Reading out each move of a playing solution, or each gain of a search, would bury everything else.
  element("status").ariaLive = isPlaying || isThinking() ? "off" : "polite";
  setText("headline", headline);
  setText("detail", detail);
  setEnabled(element("undo"), history.length > 0);
  const canBeSolved = puzzle.isSolvable && puzzle.atMost > 0;
  setEnabled(element("solve"), canBeSolved);
  setEnabled(element("row-by-row"), canBeSolved);
  element("row-by-row").hidden = !puzzle.hasStages;
  element("hint").ariaPressed = String(isHinting);
  drawNotice();
}
