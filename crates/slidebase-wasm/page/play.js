// The count, the hint, the notice and the buttons around the board.

import { sizeOf, tileDirection, tileMovedBy } from "./board.js";
import { element, movesInWords, newElement, onPress, setEnabled, setText } from "./dom.js";
import { drawHistogram } from "./histogram.js";
import {
  isOnSolution,
  move,
  remedies,
  seek,
  shuffle,
  solve,
  state,
  undo,
  update,
} from "./state.js";
import { drawBoard, listenForMoves } from "./tiles.js";

listenForMoves(() => state.puzzle.board, move);
onPress("undo", undo);
onPress("again", () => shuffle(sizeOf(state.puzzle.goal), state.puzzle.goalName));
onPress("hint", () => update({ isHinting: !state.isHinting }));
onPress("solve", () => {
  solve();
  element("play").focus({ preventScroll: true });
});

/** The gap's next step, if one is to be shown. */
function nextStep() {
  const { puzzle, solution, isHinting } = state;
  if (solution && isOnSolution()) return solution.path[solution.made];
  return isHinting ? puzzle.plan[0] : undefined;
}

/** @type {(step?: string) => [string, string]} */
function status(step) {
  const { puzzle, isThinking } = state;
  if (!puzzle.isSolvable) return ["Unsolvable", "Sliding reaches only half of all boards."];
  if (puzzle.atMost === 0) return ["Solved", "Shuffle for another."];
  const hint = step ? `Slide ${tileMovedBy(puzzle.board, step)} ${tileDirection(step)}.` : "";
  if (puzzle.isProved) return [`${movesInWords(puzzle.atMost)} left`, hint || "With perfect play."];
  const bound = `At least ${puzzle.atLeast}${isThinking ? "; still thinking…" : "."}`;
  return [`At most ${movesInWords(puzzle.atMost)}`, `${hint} ${bound}`];
}

/** @returns {import("./state.js").Notice | undefined} */
function notice() {
  const { puzzle, solution, shuffling, notice } = state;
  if (shuffling)
    return { text: "Shuffling…", offers: { Cancel: () => update({ shuffling: undefined }) } };
  if (!puzzle.isSolvable)
    return { text: notice?.text ?? "", offers: { ...notice?.offers, ...remedies() } };
  if (!solution || isOnSolution()) return notice;
  return {
    text: "You have left the solution.",
    offers: { "Go back": () => seek(solution.made), "Solve from here": solve },
  };
}

function drawNotice() {
  const { text = "", offers = {} } = notice() ?? {};
  const labels = Object.keys(offers);
  const shown = element("offers");
  setText("notice-text", text);
  element("notice").classList.toggle("empty", !text && labels.length === 0);
  // The same buttons stay, so that one does not vanish under a finger or lose the focus.
  if (shown.textContent !== labels.join("")) {
    shown.replaceChildren(...labels.map((label) => newElement("button", label)));
  }
  for (const button of shown.querySelectorAll("button")) {
    button.onclick = () => {
      offers[button.textContent]();
      element("board").focus({ preventScroll: true });
    };
  }
}

export function drawPlay() {
  const { puzzle, history, isHinting, isPlaying } = state;
  const step = nextStep();
  const [headline, detail] = status(step);
  drawBoard(puzzle.board, puzzle.goal, step);
  drawHistogram(puzzle.counts, puzzle.atMost);
  // Reading out each step of a playing solution, or each gain of a search, would bury everything else.
  element("status").ariaLive = isPlaying || state.isThinking ? "off" : "polite";
  setText("headline", headline);
  setText("detail", detail.trim());
  setEnabled(element("undo"), history.length > 0);
  setEnabled(element("solve"), puzzle.isSolvable && puzzle.atMost > 0);
  element("hint").ariaPressed = String(isHinting);
  drawNotice();
}
