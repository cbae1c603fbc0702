// Boards that the player types or pastes.

import { sizeOf } from "./board.js";
import { messageOf } from "./dom.js";
import { slidebase } from "./library.js";

/** @import { Board } from "./types.d.ts" */

/** A line of up to this many tiles is more likely a row than a whole board, even if it could be one. */
const MAX_LIKELY_ROW = 10;
const MAX_ROW = 16;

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
  if (text.includes("\n")) return false;
  const hasMarkedRows = /[/[]/.test(text);
  const isRunTogether = /\w{9}/.test(text);
  if (hasMarkedRows || isRunTogether) return true;
  const tiles = text.trim().split(/[\s,]+/).length;
  return tiles > MAX_ROW || (tiles > MAX_LIKELY_ROW && isBoard(text));
}
