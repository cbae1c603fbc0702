// The address, which always holds the board, the goal and the metric.

import { startPuzzle } from "./actions.js";
import { boardToText, sizeOf } from "./board.js";
import { messageOf } from "./dom.js";
import { slidebase } from "./library.js";
import { NAMED_GOALS, isNamedGoal, rulesWithNamedGoal, rulesWithOwnGoal } from "./rules.js";
import { state, update } from "./state.js";

/** @import { Rules } from "./rules.js" */
/** @import { Board, Metric } from "./types.d.ts" */

/** Some browsers refuse to change the address more than a few times a second. */
const RETRY_MS = 1000;

/** Starts the puzzle that the address holds, or as much of it as can be read. */
export function followAddress() {
  if (location.hash.length <= 1) {
    update();
    return;
  }
  const fields = new URLSearchParams(location.hash.slice(1));
  let board;
  try {
    board = slidebase.parseBoard(fields.get("board") ?? "");
  } catch (error) {
    const text = `This link cannot be read: ${messageOf(error)}. Here is another board.`;
    update({ keepsAddress: true, notice: { text } });
    return;
  }

  const { rules, faults } = readRules(fields, board);
  const link = location.hash;
  startPuzzle(board, rules);
  if (faults.length === 0) return;
  update({ keepsAddress: true, notice: { text: faults.join(" ") } });
  // Starting the puzzle has rewritten the address, but the player may want to correct the link.
  showAddress(link);
}

/** @type {(fields: URLSearchParams, board: Board) => { rules: Rules, faults: string[] }} */
function readRules(fields, board) {
  const faults = [];
  const metricText = readField(fields, "metric") ?? "stm";
  const metric = metricText === "mtm" ? "mtm" : "stm";
  if (metricText !== metric) {
    faults.push("This link's metric is neither stm nor mtm, so each tile counts as a move.");
  }

  const size = sizeOf(board);
  try {
    return { rules: readGoal(readField(fields, "goal") ?? "standard", size, metric), faults };
  } catch (error) {
    faults.push(`This link's goal cannot be read: ${messageOf(error)}. The standard one is used.`);
    return { rules: rulesWithNamedGoal("standard", size, metric), faults };
  }
}

/**
 * A field's text. Where the link is cut inside the field's name, that is empty.
 * @type {(fields: URLSearchParams, name: string) => string | undefined}
 */
function readField(fields, name) {
  const lastName = [...fields.keys()].at(-1);
  const isCut = lastName && name.startsWith(lastName);
  return fields.get(name) ?? (isCut ? "" : undefined);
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
export function currentAddress() {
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
    if (location.hash !== address) history.replaceState(null, "", address);
  } catch {
    setTimeout(drawAddress, RETRY_MS);
  }
}
