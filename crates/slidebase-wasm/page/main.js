// Sets up the puzzle from the form and the address, and keeps both up to date.

import { print, sizeOf } from "./board.js";
import { element, onSubmit, setText } from "./dom.js";
import { Game } from "./game.js";
import { isSolvable, parseBoard, parseGoal } from "./slidebase.js";

/** @import { Board } from "./types.d.ts" */

const FIRST_BOARD = "724506831";
const GOAL_NAMES = ["standard", "snail", "blank-first"];
const MOST_CELLS = 16;
/** Some browsers refuse to change the address more than a few times a second. */
const ADDRESS_DELAY_MS = 150;

const sizeField = element("size", HTMLSelectElement);
const goalField = element("goal", HTMLSelectElement);
const goalText = element("goal-text", HTMLTextAreaElement);

/** The goal as it was chosen, a name or a printed board, and as it stands. */
let chosenGoal = "standard";
let goal = await parseGoal(chosenGoal, { size: "3x3" }).catch((error) => {
  setText("headline", "The solver could not be loaded");
  throw error;
});

/** @type {ReturnType<typeof setTimeout> | undefined} */
let addressTimer;

const game = new Game(goal, {
  onChange(board) {
    clearTimeout(addressTimer);
    const address = `#board=${print(board)}&goal=${chosenGoal}`;
    addressTimer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
  },
  onError: (error) => complain("That cannot be done", error),
});

/** @type {(what: string, error: unknown) => void} */
function complain(what, error) {
  setText("problem", `${what}: ${/** @type {Error} */ (error).message}.`);
}

/** @type {(what: string, act: () => Promise<void> | void) => Promise<void>} */
async function attempt(what, act) {
  setText("problem", "");
  try {
    await act();
  } catch (error) {
    complain(what, error);
  }
}

/**
 * Reads text at the size in play or, if it shows another, at that one.
 * @type {(parse: typeof parseBoard, text: string) => Promise<Board>}
 */
function read(parse, text) {
  return parse(text, { size: sizeOf(goal) }).catch((atThisSize) =>
    parse(text).catch((atOwnSize) => {
      throw atOwnSize.message.includes("give the size") ? atThisSize : atOwnSize;
    }),
  );
}

/**
 * Starts a game.
 * @param {Board} board
 * @param {string} wanted The goal.
 */
async function start(board, wanted) {
  if (board.tiles.length > MOST_CELLS) throw new Error(`the page takes up to ${MOST_CELLS} cells`);
  const newGoal = await parseGoal(wanted, { size: sizeOf(board) });
  const solvable = await isSolvable(board, { goal: newGoal });
  const isNamed = GOAL_NAMES.includes(wanted);
  [goal, chosenGoal] = [newGoal, isNamed ? wanted : print(newGoal)];
  sizeField.value = sizeOf(goal);
  goalField.value = isNamed ? wanted : "own";
  goalText.value = print(goal).replaceAll(",", " ");
  element("goal-form").hidden = isNamed;
  game.start(board, goal, solvable);
}

/**
 * The goal that carries over to a size: a name does, and a board only to its own.
 * @param {string} size
 */
const goalAt = (size) =>
  size === sizeOf(goal) || GOAL_NAMES.includes(chosenGoal) ? chosenGoal : "standard";

/** @type {(size: string, wanted: string) => Promise<void>} */
async function startShuffled(size, wanted) {
  await start(await parseGoal(wanted, { size }), wanted);
  game.shuffle();
}

async function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const board = await parseBoard(fields.get("board") ?? FIRST_BOARD);
  await start(board, fields.get("goal") ?? "standard");
}

for (let rows = 2; 2 * rows <= MOST_CELLS; rows++) {
  for (let columns = 2; rows * columns <= MOST_CELLS; columns++) {
    sizeField.add(new Option(`${rows} × ${columns}`, `${rows}x${columns}`));
  }
}

sizeField.addEventListener("change", () =>
  attempt("That is not a size", () => startShuffled(sizeField.value, goalAt(sizeField.value))),
);

goalField.addEventListener("change", () => {
  element("goal-form").hidden = goalField.value !== "own";
  if (goalField.value === "own") return;
  attempt("That is not a goal", () => start(game.board, goalField.value));
});

onSubmit("goal-form", () =>
  attempt("That is not a goal", async () => {
    const own = await read(parseGoal, goalText.value);
    if (sizeOf(own) === sizeOf(goal)) await start(game.board, print(own));
    else await startShuffled(sizeOf(own), print(own));
  }),
);

onSubmit("board-form", () =>
  attempt("That is not a board", async () => {
    const board = await read(parseBoard, element("board-text", HTMLTextAreaElement).value);
    await start(board, goalAt(sizeOf(board)));
  }),
);

onSubmit("shuffle-form", () => {
  setText("problem", "");
  game.shuffle(element("distance", HTMLInputElement).valueAsNumber || undefined);
});

const onAddress = () => attempt("The address cannot be read", followAddress);
addEventListener("hashchange", onAddress);
await onAddress();
if (element("problem").textContent) {
  await start(await parseBoard(FIRST_BOARD), chosenGoal);
}
