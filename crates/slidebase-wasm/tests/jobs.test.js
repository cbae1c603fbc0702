// Quick paths, games, grading, and the calls that need no await.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "../slidebase.js";
import { command } from "./tools.js";

const slidebase = await load();

test("once it is loaded, nothing needs await", () => {
  assert.equal(slidebase.isSolvable("213456780"), false);
  assert.deepEqual(slidebase.parseGoal("snail", { size: "2x2" }).tiles, [1, 2, 0, 3]);
  assert.equal(slidebase.rewrite(["Up", "Left", "Right"], { simplify: true, to: "tile" }), "D");
  const solver = slidebase.solver({ size: "3x3" });
  assert.deepEqual(
    solver.allPaths("23415x768"),
    command(["solve", "--all", "23415x768"])[0].split(" "),
  );
  assert.equal(solver.countPaths("23415x768"), 4);
  assert.deepEqual(solver.moves("123405786", { notation: "words" }), ["right", "down"]);
  const { length, illegalMove } = solver.check("123456078", ["r", "r", "r"]);
  assert.deepEqual([length, illegalMove], [3, 3]);
  assert.deepEqual(solver.review("123456078", "rudr"), [{ number: 2, played: "u", best: ["r"] }]);
  assert.equal(
    new Set(solver.scrambles(116, { distance: 8, distinct: true }).map((board) => `${board.tiles}`))
      .size,
    116,
  );
});

test("a slip in the options throws", () => {
  assert.throws(() => slidebase.solver({ size: "3x3", gaol: "snail" }), /no option gaol/);
  const solver = slidebase.solver({ size: "2x2" });
  assert.throws(() => solver.scramble(20), /distance/);
  assert.throws(() => solver.solve("1203", "labels"), /notation/);
});

test("a quick path is the command's, at every kind of size", () => {
  for (const size of ["4x4", "3x7", "5x5", "9x8"]) {
    const solver = slidebase.solver({ size });
    const board = solver.scramble({ seed: 1 });
    const path = solver.quick(board, { effort: 3 });
    assert.deepEqual([path.moves], command(["solve", "--quick=3", "--size", size], [board.tiles]));
    assert.deepEqual(solver.apply(board, path.moves), solver.goal);
    assert.ok(solver.bound(board) <= path.atLeast && path.atLeast <= path.length);
  }
});

test("a game follows its plan, and takes a better one", () => {
  const solver = slidebase.solver({ size: "4x4" });
  const [game, other] = [1, 2].map(() => solver.game(solver.scramble({ seed: 2 })));
  while (other.think(3));
  assert.equal(other.atLeast, solver.distance(other.board));
  assert.ok(!game.adopt("ul") && game.adopt(other.plan().moves));
  game.play(game.legalMoves[0].direction);
  assert.ok(game.undo() && !game.undo());
  for (let left = other.atMost; left > 0; left--) {
    assert.equal(game.atMost, left);
    game.play(game.nextMove);
  }
  assert.ok(game.solved);
  assert.throws(() => game.play("d"), /leaves the board/);
});

test("goals with alike tiles", () => {
  assert.equal(slidebase.solver({ goal: "1 1 2/1 2 0" }).solve([1, 1, 2, 1, 0, 2]), "r");
  const rows = slidebase.solver({ goal: "rows", size: "2x3" });
  assert.deepEqual([rows.distance("321/504"), rows.counts[0]], [1, 1]);
});

test("a saved game comes back with its plan and its undo, in another solver", () => {
  const solver = slidebase.solver({ size: "8x8" });
  const game = solver.game(solver.scramble({ seed: 1 }));
  game.think(2);
  game.play(game.legalMoves[0]);
  const copy = slidebase.solver({ size: "8x8" }).restoreGame(game.save());
  assert.deepEqual(copy.plan(), game.plan());
  assert.ok(copy.undo() && game.undo() && !copy.undo());
  assert.deepEqual([copy.board, copy.plan()], [game.board, game.plan()]);
  assert.throws(() => solver.restoreGame(game.save().slice(0, -3)), /damaged/);
  assert.throws(() => solver.restoreGame(null), TypeError);
});

test("each kind of scramble is the command's", () => {
  const kept = "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?";
  for (const [options, flags] of [
    [{ keep: kept }, ["--keep", kept]],
    [{ mixed: true }, ["--mixed"]],
    [{ about: 30, quick: 1 }, ["--about", "30", "--quick=1"]],
    [{ distance: [1, 3], each: true, quick: 1 }, ["--distance", "1..3", "--each", "--quick=1"]],
  ]) {
    const boards = slidebase.solver({ size: "4x4" }).scrambles(3, { seed: 1, ...options });
    const lines = command(["scramble", "--size", "4x4", "-n", "3", "--seed", "1", ...flags]);
    assert.deepEqual(
      boards,
      lines.map((line) => slidebase.parseBoard(line)),
    );
  }
});

test("a level is exact where that is soon proved, and says when it is not", () => {
  const six = slidebase.solver({ size: "6x6" });
  const near = six.level(20, { seed: 1 });
  assert.deepEqual([near.isExact, six.distance(near.board)], [true, 20]);
  assert.equal(six.level(150).isExact, false);
  assert.throws(() => six.level(1.5), RangeError);
});

test("a solve has phases, and wrong moves have partial credit", () => {
  const solver = slidebase.solver({ size: "3x3" });
  const board = solver.boardSolvedBy("lrdrd");
  assert.deepEqual(solver.phases(board, "lrdrd")[0], {
    tiles: [1, 4, 7],
    played: "lr",
    better: "",
  });
  const { reached, leftAtLeast, leftAtMost } = solver.check(board, "drr", { findDistance: true });
  assert.deepEqual([reached.tiles, leftAtLeast, leftAtMost], [[1, 2, 3, 4, 5, 0, 7, 8, 6], 1, 1]);
});
