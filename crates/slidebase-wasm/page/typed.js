// Boards that the player types or pastes.

import { sizeOf } from "./board.js";
import { messageOf } from "./dom.js";
import { slidebase } from "./library.js";

/** @import { Board } from "./types.d.ts" */

const MAX_ROW = 16;

const OPENING_BRACKET = /[[({]/;
const CLOSING_BRACKET = /[\])}]/;
const SEPARATOR_AT_THE_END = /[/,;|\\]$/;
/** A slash, or the start of a second list. */
const ROW_BREAK = /\/|\].*\[/;
/** A 3x3 board or more, with no spaces. */
const TILES_RUN_TOGETHER = /\w{9}/;

/**
 * The boards that a text can be. A flat list of tiles may fit the likely size and also a size of its
 * own, in that order. If it is no board, this throws the cause.
 * @type {(text: string, likelySize: string) => Board[]}
 */
export function readings(text, likelySize) {
  let ownReading;
  try {
    ownReading = slidebase.parseBoard(text);
  } catch (error) {
    return [readAtSize(text, likelySize, error)];
  }
  if (sizeOf(ownReading) === likelySize || !isBoard(text, likelySize)) return [ownReading];
  return [slidebase.parseBoard(text, { size: likelySize }), ownReading];
}

/** @type {(text: string, size: string, errorWithoutSize: unknown) => Board} */
function readAtSize(text, size, errorWithoutSize) {
  try {
    return slidebase.parseBoard(text, { size });
  } catch (error) {
    // The size is only a guess, so its error is shown only if the other one asks for a size.
    throw messageOf(errorWithoutSize).includes("give the size") ? error : errorWithoutSize;
  }
}

/** @type {(text: string, size?: string) => boolean} */
function isBoard(text, size) {
  try {
    slidebase.parseBoard(text, { size });
    return true;
  } catch {
    return false;
  }
}

/**
 * Whether Enter should submit, and not start the next row: `1 2 3 4` may be a 2x2, or the top of a 4x4.
 * @param {string} text
 */
export function isWholeBoard(text) {
  const line = text.trim();
  const hasOpenBracket = line.split(OPENING_BRACKET).length > line.split(CLOSING_BRACKET).length;
  const promisesMore = SEPARATOR_AT_THE_END.test(line) || hasOpenBracket;
  if (text.includes("\n") || promisesMore) return false;
  const tiles = line.match(/\w+/g) ?? [];
  return ROW_BREAK.test(line) || TILES_RUN_TOGETHER.test(line) || tiles.length > MAX_ROW;
}
