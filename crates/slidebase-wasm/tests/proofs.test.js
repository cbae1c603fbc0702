// The work of a proof, and what is known of a board when there is none.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load } from "../slidebase.js";

const slidebase = await load();

/** The error that a call throws. */
function errorOf(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  assert.fail("nothing was thrown");
}

test("a search counts its nodes, round by round", () => {
  const solver = slidebase.solver({ size: "4x4" });
  const board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
  const { moves, nodes, seconds, rounds } = solver.solveWithStats(board);
  assert.equal(moves, solver.solve(board));
  assert.equal(rounds.at(-1).length, 52);
  let nodesOfRounds = 0;
  for (const round of rounds) nodesOfRounds += round.nodes;
  assert.equal(nodes, nodesOfRounds);
  assert.ok(nodes >= 52 && seconds > 0);
});

test("a look-up has no nodes, nor has an unsolvable board", () => {
  const solver = slidebase.solver({ size: "3x3" });
  const { moves, nodes, rounds } = solver.solveWithStats("123456078", { notation: "labels" });
  assert.deepEqual([moves, nodes, rounds], ["7,8", 0, []]);
  assert.equal(solver.solveWithStats("213456780").moves, null);
});

test("a timeout gives bounds and a path, however soon it comes", () => {
  // Its shortest path has 80 moves, as many as any 4x4 needs. Its Manhattan distance is 58.
  const hardest = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
  const options = { notation: "labels" };
  for (const timeout of [1e-6, 0.5]) {
    const solver = slidebase.solver({ size: "4x4", timeout });
    const { name, message, atLeast, atMost, moves } = errorOf(() => solver.solve(hardest, options));
    assert.equal(name, "TimeoutError");
    assert.ok(atLeast >= 58 && atLeast <= 80, message);
    assert.match(message, new RegExp(`at least ${atLeast} and at most ${atMost} moves`));
    assert.equal(moves.split(",").length, atMost);
    assert.deepEqual(solver.apply(hardest, moves, options), solver.goal);
  }
});

test("a board that is too hard gives bounds and a path, and the next error does not", () => {
  const solver = slidebase.solver({ size: "6x6" });
  const board = solver.scramble({ seed: 1 });
  const { message, atLeast, atMost, moves } = errorOf(() => solver.distance(board));
  assert.match(message, new RegExp(`at least ${atLeast} and at most ${atMost} moves`));
  assert.equal(moves.length, atMost);
  assert.deepEqual(solver.apply(board, moves), solver.goal);
  assert.equal(errorOf(() => solver.distance("1230")).moves, undefined);
});
