// The address, which always holds the board, the goal and the metric.

import { resumePuzzle, startPuzzle } from "./actions.js";
import { boardToText, sizeOf } from "./board.js";
import { findBookmark } from "./bookmark.js";
import { messageOf } from "./dom.js";
import { slidebase } from "./library.js";
import { NAMED_GOALS, isNamedGoal, rulesWithNamedGoal, rulesWithOwnGoal } from "./rules.js";
import { state, update } from "./state.js";

/** @import { Rules } from "./rules.js" */
/** @import { Board, Metric } from "./types.d.ts" */

/** Some browsers refuse to change the address more than a few times a second. */
const RETRY_MS = 1000;

const FIELDS = ["board", "goal", "metric"];

/**
 * Goes on with the game that this address had, or starts as much of its puzzle as can be read.
 * @param {{ hasGame: boolean }} tab Whether the player has a board already.
 */
export function followAddress({ hasGame }) {
  const bookmark = findBookmark();
  if (bookmark) resumePuzzle(bookmark);
  else if (location.hash.length <= 1) update();
  else followLink(hasGame ? "Your game is as it was." : "Here is another board.");
}

/** @param {string} instead Says what is shown if the link's board cannot be read. */
function followLink(instead) {
  const fields = readFields();
  let board;
  try {
    board = slidebase.parseBoard(fields.get("board") ?? "");
  } catch (error) {
    const text = `This link cannot be read: ${messageOf(error)}. ${instead}`;
    update({ keepsAddress: true, notice: { text } });
    return;
  }

  const { rules, faults } = readRules(fields, board);
  const link = location.hash;
  startPuzzle(board, rules);
  if (faults.length === 0) return;
  // Starting the puzzle has rewritten the address, but the player may want to correct the link.
  showAddress(link);
  update({ keepsAddress: true, notice: { text: faults.join(" ") } });
}

/** A link that has been through HTML has `&amp;` for `&`, perhaps several times over. */
function readFields() {
  const text = location.hash.slice(1).replaceAll(/&(amp(;|%3B))+/gi, "&");
  const fields = [...new URLSearchParams(text)];
  return new URLSearchParams(fields.map(([name, value]) => [name.trim().toLowerCase(), value]));
}

/** @param {URLSearchParams} fields */
function unusedFields(fields) {
  const faults = [];
  const unknown = [...fields.keys()].find((name) => !FIELDS.includes(name));
  if (unknown !== undefined) {
    faults.push(`This link's “${unknown}” is not board, goal or metric, so it is left out.`);
  }
  for (const name of FIELDS) {
    const values = new Set(fields.getAll(name));
    if (values.size > 1) faults.push(`This link has more than one ${name}, and the first is used.`);
  }
  return faults;
}

/** @type {(fields: URLSearchParams, board: Board) => { rules: Rules, faults: string[] }} */
function readRules(fields, board) {
  const faults = unusedFields(fields);
  const metricText = fields.get("metric") ?? "stm";
  const metric = metricText === "mtm" ? "mtm" : "stm";
  if (metricText !== metric) {
    faults.push("This link's metric is neither stm nor mtm, so each tile counts as a move.");
  }

  const size = sizeOf(board);
  try {
    return { rules: readGoal(fields.get("goal") ?? "standard", size, metric), faults };
  } catch (error) {
    faults.push(`This link's goal cannot be read: ${messageOf(error)}. The standard one is used.`);
    return { rules: rulesWithNamedGoal("standard", size, metric), faults };
  }
}

/** @type {(text: string, size: string, metric: Metric) => Rules} */
function readGoal(text, size, metric) {
  if (isNamedGoal(text)) return rulesWithNamedGoal(text, size, metric);
  try {
    // As a board, since the page has no goals with alike tiles.
    return rulesWithOwnGoal(slidebase.parseBoard(text, { size }), metric);
  } catch (error) {
    if (/\d/.test(text)) throw error;
    const names = Object.keys(NAMED_GOALS).join(", ");
    throw new Error(`it is not ${names} or a board`, { cause: error });
  }
}

/** The address for what the page shows. */
function currentAddress() {
  const { puzzle, solution } = state;
  const { goalText, metric } = puzzle.rules;
  // Whoever follows a solution would share the board that it solves.
  const board = solution?.isFollowed ? solution.start : puzzle.board;
  const address = `#board=${boardToText(board)}&goal=${goalText}`;
  return metric === "stm" ? address : `${address}&metric=${metric}`;
}

export function drawAddress() {
  if (!state.keepsAddress) showAddress(currentAddress());
}

/** @param {string} address */
function showAddress(address) {
  try {
    if (location.hash !== address) history.replaceState(history.state, "", address);
  } catch {
    setTimeout(drawAddress, RETRY_MS);
  }
}
