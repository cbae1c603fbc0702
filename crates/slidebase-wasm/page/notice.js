// The message under the board, and the buttons that it offers.

import { finishAction, openRowByRow, openSolution, seek, startPuzzle } from "./actions.js";
import { sizeOf, swapTiles } from "./board.js";
import { element, newElement, setText, setVariables } from "./dom.js";
import { slidebase } from "./library.js";
import { NAMED_GOALS, rulesWithNamedGoal } from "./rules.js";
import { state } from "./state.js";

/** @import { Notice } from "./state.js" */

/** @returns {Notice | undefined} */
function currentNotice() {
  const { puzzle, solution, shuffling, notice } = state;
  if (shuffling) return { text: "Shuffling…", offers: { Cancel: () => finishAction() } };
  if (!puzzle.isSolvable) {
    return { text: notice?.text ?? "", offers: { ...notice?.offers, ...waysToMakeSolvable() } };
  }
  if (solution && !solution.isFollowed) {
    const solveAgain = solution.stages ? openRowByRow : openSolution;
    return {
      text: "Off the solution.",
      offers: { "Go back": () => seek(solution.stepsMade), "Solve again": solveAgain },
    };
  }
  return notice;
}

function waysToMakeSolvable() {
  const { board, rules } = state.puzzle;
  /** @type {Record<string, () => void>} */
  const offers = {};
  const reachable = Object.keys(NAMED_GOALS).find((goal) => slidebase.isSolvable(board, { goal }));
  if (reachable) {
    const otherRules = rulesWithNamedGoal(reachable, sizeOf(board), rules.metric);
    offers[`Use ${NAMED_GOALS[reachable]}`] = () => startPuzzle(board, otherRules);
  }
  // Swapping any two tiles would do.
  const [first, second] = board.tiles.filter((tile) => tile !== 0).slice(-2);
  offers[`Swap ${first} and ${second}`] = () => startPuzzle(swapTiles(board, first, second), rules);
  return offers;
}

export function drawNotice() {
  const { text = "", offers = {} } = currentNotice() ?? {};
  const labels = Object.keys(offers);
  setText("notice-text", text);
  setVariables(element("notice-text"), { letters: text.length });
  element("notice").classList.toggle("empty", text === "" && labels.length === 0);

  // The same buttons stay, so that one does not vanish under a finger or lose the focus.
  const buttons = element("offers");
  if (buttons.textContent !== labels.join("")) {
    buttons.replaceChildren(...labels.map((label) => newElement("button", label)));
  }
  for (const button of buttons.querySelectorAll("button")) {
    button.onclick = () => {
      offers[button.textContent]();
      element("board").focus({ preventScroll: true });
    };
  }
}
