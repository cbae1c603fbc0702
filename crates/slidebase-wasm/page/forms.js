// Choosing a size, a goal and a board.

import { boardToText, sizeOf } from "./board.js";
import { element, onPress, onSubmit, setText } from "./dom.js";
import { enterBoard } from "./entry.js";
import { slidebase } from "./library.js";
import { GOAL_NAMES, shuffle, start, state, update } from "./state.js";
import { drawGoal } from "./tiles.js";

/** @import { Board } from "./types.d.ts" */
/** @import { Notice } from "./state.js" */

const MOST_OFFERED = 10;

const sides = [element("rows", HTMLSelectElement), element("columns", HTMLSelectElement)];
const goalField = element("goal", HTMLSelectElement);
const goalText = element("goal-text", HTMLTextAreaElement);
const boardText = element("board-text", HTMLTextAreaElement);

/** The goal that the fields were last filled in for. */
let filled = "";

/** @type {(board: Board) => string} */
const asRows = (board) => boardToText(board).replaceAll(",", " ").replaceAll("/", "\n");
/** @type {(size: string) => string} */
const inWords = (size) => size.replace("x", " × ");

/**
 * Does what a form asks, and brings its outcome into view: the board, or why not.
 * @type {(form: string, what: string, act: () => void) => void}
 */
function attempt(form, what, act) {
  try {
    act();
    element("board").focus({ preventScroll: true });
    element("play-area").scrollIntoView({ block: "nearest" });
  } catch (error) {
    update({ problem: { form, text: `${what}: ${/** @type {Error} */ (error).message}.` } });
    element("problem").scrollIntoView({ block: "nearest" });
  }
}

/**
 * The boards that a text can be: at the size in play, and at its own. Rows leave only one.
 * @param {string} text
 */
function readings(text) {
  /** @type {Board[]} */
  const boards = [];
  /** @type {Error[]} */
  const errors = [];
  for (const size of [sizeOf(state.puzzle.goal), undefined]) {
    try {
      const board = slidebase.parseBoard(text, { size });
      if (!boards.some((other) => sizeOf(other) === sizeOf(board))) boards.push(board);
    } catch (error) {
      errors.push(/** @type {Error} */ (error));
    }
  }
  if (boards.length === 0) throw errors[errors[1].message.includes("give the size") ? 0 : 1];
  return boards;
}

/**
 * Starts a board, with the goal that the form shows if that fits it.
 * @type {(board: Board, notice?: Notice) => void}
 */
function load(board, notice) {
  if (goalField.value !== "own") return start(board, goalField.value, notice);
  const typed = goalText.value;
  const fits = readings(typed).some(
    (goal) =>
      goal.tiles.length === board.tiles.length &&
      (sizeOf(goal) === sizeOf(board) || !/[\n/]/.test(typed.trim())),
  );
  if (fits) return start(board, typed, notice);
  start(board, "standard", {
    ...notice,
    text: `Your goal is of another size, so the standard one is used. ${notice?.text ?? ""}`,
  });
}

function loadText() {
  const [board, other] = readings(boardText.value);
  const offers = other && { [`Read as ${inWords(sizeOf(other))}`]: () => load(other) };
  load(board, offers && { text: `Read as ${inWords(sizeOf(board))}.`, offers });
}

/**
 * Whether Enter should submit, and not start the next row: `1 2 3 4` may be a 2x2, or the top of a 4x4.
 * @param {string} text
 */
const isWhole = (text) =>
  !text.includes("\n") &&
  (/[/[]|\w{9}/.test(text) || text.trim().split(/[\s,]+/).length > MOST_OFFERED);

onSubmit("board-form", isWhole, () => attempt("board-form", "That cannot be loaded", loadText));

onSubmit("goal-form", isWhole, () =>
  attempt("goal-form", "That is not a goal", () => {
    const [goal] = readings(goalText.value);
    if (sizeOf(goal) === sizeOf(state.puzzle.goal)) start(state.puzzle.board, boardToText(goal));
    else shuffle(sizeOf(goal), boardToText(goal));
  }),
);

onSubmit("shuffle-form", isWhole, () =>
  attempt("shuffle-form", "That cannot be shuffled", () => {
    const distance = element("distance", HTMLInputElement).valueAsNumber || undefined;
    shuffle(sizeOf(state.puzzle.goal), state.puzzle.goalName, distance);
  }),
);

onPress("enter", () =>
  enterBoard(state.puzzle.goal, (board) =>
    attempt("board-form", "That cannot be loaded", () => load(board)),
  ),
);

for (const field of sides) {
  // The focus stays, since the other side may be next.
  field.addEventListener("change", () => {
    const isNamed = Object.hasOwn(GOAL_NAMES, state.puzzle.goalName);
    shuffle(
      sides.map((side) => side.value).join("x"),
      isNamed ? state.puzzle.goalName : "standard",
    );
    if (!isNamed)
      update({ notice: { text: "Your goal is of another size, so the standard one is used." } });
  });
}

goalField.addEventListener("change", () => {
  if (goalField.value === "own") update();
  else start(state.puzzle.board, goalField.value);
});

document.addEventListener("input", () => state.problem && update({ problem: undefined }));

export function drawForms() {
  const { puzzle, problem } = state;
  const { goal, goalName } = puzzle;
  if (filled !== `${goalName} ${sizeOf(goal)}`) {
    filled = `${goalName} ${sizeOf(goal)}`;
    [goal.rows, goal.columns].forEach((side, at) => {
      const offered = Array.from({ length: MOST_OFFERED - 1 }, (_, index) => index + 2);
      sides[at].replaceChildren(
        ...[...new Set([...offered, side])].map((length) => new Option(`${length}`)),
      );
      sides[at].value = `${side}`;
    });
    goalField.value = Object.hasOwn(GOAL_NAMES, goalName) ? goalName : "own";
    goalText.value = asRows(goal);
    drawGoal(goal);
  }
  element("goal-form").hidden = goalField.value !== "own";
  if (problem && element(problem.form).nextElementSibling !== element("problem"))
    element(problem.form).after(element("problem"));
  setText("problem", problem?.text ?? "");
}
