// Hears the player's taps, swipes and keys, and leaves out those that were not meant.

import { move, undo } from "./actions.js";
import { stepsToSlide, tileMovedBy } from "./board.js";
import { element } from "./dom.js";
import { state } from "./state.js";

/** An arrow key pushes a tile its way, so the gap goes the other. */
const STEP_OF_KEY = new Map([
  ["ArrowUp", "d"],
  ["ArrowRight", "l"],
  ["ArrowDown", "u"],
  ["ArrowLeft", "r"],
]);

/** A shorter drag is a tap. */
const MIN_SWIPE_PX = 16;

/** Two taps that are this near in time and place are a double tap. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 16;

/** In these an arrow key chooses or scrolls. */
const USERS_OF_ARROW_KEYS = "select, #steps, #solution code";

const tray = element("board");

/** @type {PointerEvent | undefined} The press on the board, while it can still become a move. */
let press;
/** Whether the last press was a swipe or a pinch, so that a click that follows it is no tap. */
let wasGesture = false;
/** @type {MouseEvent | undefined} */
let lastClick;

export function listenForMoves() {
  document.addEventListener("pointerdown", startPress);
  document.addEventListener("pointercancel", cancelPress);
  document.addEventListener("pointerup", endPress);
  document.addEventListener("click", ignoreTapOnReplacement, { capture: true });
  tray.addEventListener("click", tapTile);
  tray.addEventListener("touchmove", preventFling, { passive: false });
  document.addEventListener("keydown", pressKey);
}

/**
 * The steps that slide a tile's button. Anything else has none.
 * @param {EventTarget | null} target
 */
function stepsOf(target) {
  if (!(target instanceof HTMLButtonElement) || !tray.contains(target)) return "";
  return stepsToSlide(state.puzzle.board, Number(target.value));
}

/** @type {(first: MouseEvent, second: MouseEvent) => number} */
function pixelsBetween(first, second) {
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
}

/** @param {PointerEvent} event */
function startPress(event) {
  // A second finger makes a pinch.
  if (!event.isPrimary || event.button !== 0) {
    cancelPress();
    return;
  }
  press = event;
  wasGesture = false;
}

function cancelPress() {
  press = undefined;
  wasGesture = true;
}

/** @param {PointerEvent} release */
function endPress(release) {
  const start = press;
  press = undefined;
  if (start?.pointerId !== release.pointerId) return;
  if (pixelsBetween(start, release) < MIN_SWIPE_PX) return;
  wasGesture = true;
  const steps = stepsOf(start.target);
  if (steps.startsWith(stepOfSwipe(start, release))) move(steps);
}

/**
 * A browser takes a quick swipe for a fling, even where nothing scrolls, and the next tap only ends that.
 * @param {TouchEvent} event
 */
function preventFling(event) {
  const isPinch = event.touches.length > 1;
  if (!isPinch && event.cancelable) event.preventDefault();
}

/**
 * The gap goes against the finger.
 * @type {(start: PointerEvent, end: PointerEvent) => string}
 */
function stepOfSwipe(start, end) {
  const right = end.clientX - start.clientX;
  const down = end.clientY - start.clientY;
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "l" : "r";
  return down > 0 ? "u" : "d";
}

/**
 * Enter and Space click a button too, and count no clicks.
 * @param {MouseEvent} click
 */
const isFromKey = (click) => click.detail === 0;

/** @param {MouseEvent} click */
function tapTile(click) {
  if (wasGesture && !isFromKey(click)) return;
  const steps = stepsOf(click.target);
  if (steps !== "") move(steps);
}

/**
 * Drops the second half of a double tap, if the first made its button vanish.
 * @param {MouseEvent} click
 */
function ignoreTapOnReplacement(click) {
  const first = lastClick;
  lastClick = click;
  if (!(first?.target instanceof Element) || isFromKey(first) || isFromKey(click)) return;
  const hasVanished = first.target.getClientRects().length === 0;
  // A mouse counts its own clicks, at the speed that its owner chose. A finger may not.
  const isSoon = click.detail > 1 || click.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  if (hasVanished && isSoon && pixelsBetween(first, click) < DOUBLE_TAP_PX) {
    click.stopPropagation();
    click.preventDefault();
  }
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || target.matches("input, textarea, dialog *")) return;
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() !== "z" || event.shiftKey) return;
    event.preventDefault();
    undo();
    return;
  }
  const step = STEP_OF_KEY.get(key);
  if (!step || target.matches(USERS_OF_ARROW_KEYS)) return;
  event.preventDefault();
  if (tileMovedBy(state.puzzle.board, step)) move(step);
}
