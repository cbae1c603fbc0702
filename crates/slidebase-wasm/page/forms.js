// Choosing a size, a goal, a metric and a board.

import { startPuzzle, undo } from "./actions.js";
import { rowsOf, sizeOf } from "./board.js";
import { element, messageOf, onChoice, onPress, onSubmit, setText } from "./dom.js";
import { enterBoard } from "./entry.js";
import { NAMED_GOALS, isNamedGoal, rulesWithNamedGoal, rulesWithOwnGoal } from "./rules.js";
import { shuffle, shuffleToDistance } from "./shuffler.js";
import { state, update } from "./state.js";
import { drawGoal } from "./tiles.js";
import { isWholeBoard, readings } from "./typed.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Notice } from "./state.js" */
/** @import { Board, Metric } from "./types.d.ts" */

const MIN_SIDE = 2;
/** Longer sides make the tiles too small for a finger. They can still be pasted. */
const MAX_OFFERED_SIDE = 10;

const OTHER_SIZE = "Your goal is of another size, so the standard one is used.";

const rowsField = element("rows", HTMLSelectElement);
const columnsField = element("columns", HTMLSelectElement);
const goalField = element("goal", HTMLSelectElement);
const metricField = element("metric", HTMLSelectElement);
const distanceField = element("distance", HTMLInputElement);
const goalArea = element("goal-text", HTMLTextAreaElement);
const boardArea = element("board-text", HTMLTextAreaElement);

/** The goal that the fields were last filled in for. Until it changes, they keep what is typed. */
let shownGoal = "";
/** @type {Puzzle | undefined} While this one lasts, the list may stay on an own goal that is not set. */
let shownPuzzle;

onChoice(rowsField, changeSize);
onChoice(columnsField, changeSize);
onChoice(goalField, changeGoal);
onChoice(metricField, changeMetric);
onSubmit("goal-form", setOwnGoal, isWholeBoard);
onSubmit("board-form", loadTypedBoard, isWholeBoard);
onSubmit("shuffle-form", () => {
  shuffleAgain();
  showBoard();
});
onPress("again", () => {
  if (distanceField.reportValidity()) shuffleAgain();
});
onPress("enter", () => enterBoard(state.puzzle.board, loadBoard));
document.addEventListener("input", () => {
  if (state.problem) update({ problem: undefined });
});

/** @param {Board} board */
const sizeInWords = ({ rows, columns }) => `${rows} × ${columns}`;

function showBoard() {
  element("board").focus({ preventScroll: true });
  element("play-area").scrollIntoView({ block: "nearest" });
}

/** @type {(form: string, text: string) => void} */
function showProblem(form, text) {
  update({ problem: { form, text } });
  element("problem").scrollIntoView({ block: "nearest" });
}

function changeSize() {
  const { goalText, metric } = state.puzzle.rules;
  const size = `${rowsField.value}x${columnsField.value}`;
  if (isNamedGoal(goalText)) shuffle(rulesWithNamedGoal(goalText, size, metric));
  else shuffle(rulesWithNamedGoal("standard", size, metric), { text: OTHER_SIZE });
}

function changeGoal() {
  const { board, rules } = state.puzzle;
  // An own goal is only a form to fill in so far.
  if (goalField.value === "own") update();
  else startPuzzle(board, rulesWithNamedGoal(goalField.value, sizeOf(board), rules.metric));
}

function changeMetric() {
  const { board, rules } = state.puzzle;
  startPuzzle(board, { ...rules, metric: /** @type {Metric} */ (metricField.value) });
}

function shuffleAgain() {
  const { rules } = state.puzzle;
  if (distanceField.value === "") shuffle(rules);
  else shuffleToDistance(rules, distanceField.valueAsNumber);
}

function setOwnGoal() {
  const { board, rules } = state.puzzle;
  let goal;
  try {
    [goal] = readings(goalArea.value, sizeOf(board));
  } catch (error) {
    showProblem("goal-form", `That is not a goal: ${messageOf(error)}.`);
    return;
  }
  const newRules = rulesWithOwnGoal(goal, rules.metric);
  if (sizeOf(goal) === sizeOf(board)) {
    startPuzzle(board, newRules);
  } else {
    const text = `Your goal is ${sizeInWords(goal)}, so this is a new board.`;
    shuffle(newRules, { text, offers: { "Go back": undo } });
  }
  showBoard();
}

function loadTypedBoard() {
  let boards;
  try {
    boards = readings(boardArea.value, sizeOf(state.puzzle.board));
  } catch (error) {
    showProblem("board-form", `That cannot be loaded: ${messageOf(error)}.`);
    return;
  }
  const [board, otherReading] = boards;
  if (!otherReading) {
    loadBoard(board);
    return;
  }
  loadBoard(board, {
    text: `Read as ${sizeInWords(board)}.`,
    offers: { [`Read as ${sizeInWords(otherReading)}`]: () => loadBoard(otherReading) },
  });
}

/**
 * Starts a board, with the goal that the form shows.
 * @type {(board: Board, notice?: Notice) => void}
 */
function loadBoard(board, notice) {
  const { metric } = state.puzzle.rules;
  if (goalField.value === "own") startWithTypedGoal(board, notice);
  else startPuzzle(board, rulesWithNamedGoal(goalField.value, sizeOf(board), metric), notice);
  showBoard();
}

/**
 * The board is kept even if the goal is of no use.
 * @type {(board: Board, notice?: Notice) => void}
 */
function startWithTypedGoal(board, notice) {
  const { metric } = state.puzzle.rules;
  const typed = goalArea.value;
  /** @param {string} why */
  const startWithStandardGoal = (why) => {
    const rules = rulesWithNamedGoal("standard", sizeOf(board), metric);
    startPuzzle(board, rules, { ...notice, text: `${why} ${notice?.text ?? ""}`.trim() });
  };

  let goal;
  try {
    [goal] = readings(typed, sizeOf(board));
  } catch (error) {
    startWithStandardGoal("Your goal cannot be read, so the standard one is used.");
    // What was typed stays in its form, to be corrected.
    goalField.value = "own";
    goalArea.value = typed;
    update({ problem: { form: "goal-form", text: `That is not a goal: ${messageOf(error)}.` } });
    return;
  }
  if (sizeOf(goal) === sizeOf(board)) startPuzzle(board, rulesWithOwnGoal(goal, metric), notice);
  else startWithStandardGoal(OTHER_SIZE);
}

export function drawForms() {
  const { puzzle, problem } = state;
  const { goal, goalText, metric } = puzzle.rules;
  if (shownGoal !== `${goalText} ${sizeOf(goal)}`) {
    shownGoal = `${goalText} ${sizeOf(goal)}`;
    drawSide(rowsField, goal.rows);
    drawSide(columnsField, goal.columns);
    const lines = rowsOf(goal).map((row) => row.join(" "));
    goalArea.value = lines.join("\n");
    drawGoal(goal);
  }
  if (shownPuzzle !== puzzle) {
    shownPuzzle = puzzle;
    goalField.value = isNamedGoal(goalText) ? goalText : "own";
  }
  if (metricField.value !== metric) metricField.value = metric;
  element("goal-form").hidden = goalField.value !== "own";
  const isUnset = goalField.value === "own" && isNamedGoal(goalText);
  element("goal-in-use").hidden = !isUnset;
  if (isUnset) setText("goal-in-use", `Until you set yours, ${NAMED_GOALS[goalText]} is in use.`);

  const message = element("problem");
  if (problem && element(problem.form).nextElementSibling !== message) {
    element(problem.form).after(message);
  }
  setText("problem", problem?.text ?? "");
}

/** @type {(field: HTMLSelectElement, side: number) => void} */
function drawSide(field, side) {
  field.replaceChildren();
  for (let length = MIN_SIDE; length <= MAX_OFFERED_SIDE; length++) {
    field.append(new Option(String(length)));
  }
  if (side > MAX_OFFERED_SIDE) field.append(new Option(String(side)));
  field.value = String(side);
}
