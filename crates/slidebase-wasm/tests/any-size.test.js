// Shortening, stages and alike tiles, with every path played again here.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "../slidebase.js";

const slidebase = await load();

const PICTURE = "1 1 1 1 1/1 1 2 1 1/3 4 5 6 7/8 9 10 11 12/13 13 13 13 0";

/** The board after the blank's steps. It shares no code with the package. */
function play(board, steps) {
  const { rows, columns } = board;
  const tiles = [...board.tiles];
  for (const step of steps) {
    const blank = tiles.indexOf(0);
    const row = Math.floor(blank / columns) + ({ u: -1, d: 1 }[step] ?? 0);
    const column = (blank % columns) + ({ l: -1, r: 1 }[step] ?? 0);
    assert.ok(row >= 0 && row < rows && column >= 0 && column < columns, "a step leaves the board");
    tiles[blank] = tiles[row * columns + column];
    tiles[row * columns + column] = 0;
  }
  return { rows, columns, tiles };
}

test("shortened moves, and each better stretch, lead to the same board", () => {
  const solver = slidebase.solver({ size: "7x7" });
  const board = solver.scramble({ seed: 1 });
  // Three turns round a block of four cells change nothing.
  const moves = solver.quick(board, { effort: 1 }).moves + "uldr".repeat(3) + "ul";
  const shortened = solver.shorten(board, moves, { effort: 2 });
  assert.deepEqual(play(board, shortened.moves), play(board, moves));
  assert.equal(shortened.originalLength, moves.length);
  assert.equal(shortened.length, shortened.moves.length);
  assert.ok(shortened.length <= moves.length - 12);
  assert.notEqual(shortened.stretches.length, 0);
  for (const { first, last, better } of shortened.stretches) {
    const mended = moves.slice(0, first - 1) + better + moves.slice(last);
    assert.ok(mended.length < moves.length);
    assert.deepEqual(play(board, mended), play(board, moves));
  }
});

test("shortening keeps to the notation and the metric, and refuses an illegal move", () => {
  const solver = slidebase.solver({ size: "3x3", metric: "mtm" });
  const shortened = solver.shorten("123456078", "LDUL", { notation: "tile" });
  assert.deepEqual([shortened.moves, shortened.length, shortened.originalLength], ["L2", 1, 4]);
  assert.throws(() => solver.shorten("123456078", "r d"), /move 2 cannot be made/);
  assert.throws(() => solver.shorten("123456078", "r", { quick: 1 }), /no option quick/);
});

for (const puzzle of ["5x5 standard stm", "3x7 snail stm", "6x4 blank-first mtm"]) {
  test(`each stage brings its tiles home for good, on ${puzzle}`, () => {
    const [size, goal, metric] = puzzle.split(" ");
    const solver = slidebase.solver({ size, goal, metric });
    let board = solver.scramble({ seed: 1 });
    const { moves, stages } = solver.solveInStages(board, { effort: 2 });
    assert.equal(stages.map((stage) => stage.moves).join(""), moves);
    const homeTiles = [];
    for (const stage of stages) {
      for (const step of stage.moves) {
        const blank = board.tiles.indexOf(0);
        board = play(board, step);
        assert.ok(!homeTiles.includes(board.tiles[blank]), "a finished tile is moved");
      }
      for (const tile of stage.tiles) {
        assert.equal(board.tiles.indexOf(tile), solver.goal.tiles.indexOf(tile));
      }
      homeTiles.push(...stage.tiles);
    }
    assert.deepEqual(board, solver.goal);
    assert.equal(homeTiles.length, board.tiles.length - 1);
    assert.equal(solver.solveInStages(solver.scramble({ solvable: false })), null);
  });
}

test("each stage is spelled for the board that it starts from", () => {
  const solver = slidebase.solver({ size: "4x4" });
  let board = solver.scramble({ seed: 1 });
  for (const { moves } of solver.solveInStages(board, { notation: "labels" }).stages) {
    board = solver.apply(board, moves, { notation: "labels" });
  }
  assert.deepEqual(board, solver.goal);
});

const ALIKE_GOALS = {
  "a 5x5 picture": {
    options: { goal: PICTURE },
    isMetBy: ({ tiles }) => tiles.join(" ") === PICTURE.replaceAll("/", " "),
  },
  "a 16x16 picture, given as rows": {
    options: { goal: stripes(16) },
    isMetBy: ({ tiles }) => tiles.join() === stripes(16).join(),
  },
  "the first row of 5x5": {
    options: { goal: `1 2 3 4 5${"/? ? ? ? ?".repeat(4)}` },
    isMetBy: ({ tiles }) => tiles.slice(0, 5).join() === "1,2,3,4,5",
  },
  "the rows of 6x7": {
    options: { goal: "rows", size: "6x7" },
    isMetBy: ({ tiles }) =>
      tiles.slice(0, -1).every((tile, cell) => Math.ceil(tile / 7) === Math.floor(cell / 7) + 1),
  },
};

/** A square whose tiles are the numbers of their rows, with the blank last. */
function stripes(side) {
  const rows = Array.from({ length: side }, (_, row) => Array(side).fill(row + 1));
  rows[side - 1][side - 1] = 0;
  return rows;
}

for (const [name, { options, isMetBy }] of Object.entries(ALIKE_GOALS)) {
  test(`${name} is shuffled, solved, checked and played`, async () => {
    const solver = slidebase.solver(options);
    const board = solver.scramble({ seed: 1 });
    assert.ok(!isMetBy(board));
    assert.equal(slidebase.isSolvable(board, options), true);

    const { moves, length, atLeast } = solver.quick(board, { effort: 1 });
    assert.ok(isMetBy(play(board, moves)));
    assert.ok(atLeast > 0 && atLeast <= length);
    assert.deepEqual(solver.apply(board, moves), play(board, moves));
    assert.equal(solver.check(board, moves, { quick: 1 }).accepted, true);
    assert.equal(solver.check(board, "").name, "unsolved");
    assert.throws(() => solver.solve(board), /only an easy board/);

    const game = solver.game(board);
    game.play(game.legalMoves[0]);
    game.think(1);
    while (!game.solved) game.play(game.nextMove);
    assert.ok(isMetBy(game.board));
  });
}
