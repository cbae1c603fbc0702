// Grading replies: in prose, in other words for "unsolvable", and with the board's bounds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { load } from "../slidebase.js";

const slidebase = await load();
const solver = slidebase.solver({ size: "3x3" });

const TWO_AWAY = "123456078";
const UNSOLVABLE = "213456780";

test("a pattern finds the answer in its last match", () => {
  const cases = [
    [/ANSWER: (.*)/, "ANSWER: u\nNo, wait.\nANSWER: right, right", "optimal"],
    [/answer: (.*)/i, "Answer: rudr", "solves"],
    [/<a>(.*?)<\/a>|\[(.*?)\]/, "<a>u</a>, or better [rr]", "optimal"],
    [/\b[udlr]{2,}\b/, "Not uu, but rr.", "optimal"],
    [/ANSWER: (.*)/, "ANSWER: rrr", "illegal"],
    [/ANSWER:(.*)/, "ANSWER:", "unsolved"],
    [/ANSWER: (.*)/, "ANSWER: perhaps", "unreadable"],
    [/ANSWER: (.*)/, "rr", "unreadable"],
    [/ANSWER: (rr)?/, "ANSWER: u", "unreadable"],
  ];
  for (const [answerPattern, reply, name] of cases) {
    assert.equal(solver.check(TWO_AWAY, reply, { answerPattern }).name, name, reply);
  }
});

test("an unreadable reply is rejected, and is an error only without a pattern", () => {
  const { accepted, length } = solver.check(TWO_AWAY, "no idea", { answerPattern: /=(.*)/ });
  assert.deepEqual([accepted, length], [false, null]);
  assert.throws(() => solver.check(TWO_AWAY, "no idea"), Error);
  assert.throws(() => solver.check(TWO_AWAY, "rr", { answerPattern: "(.*)" }), /RegExp/);
  assert.throws(() => solver.check(TWO_AWAY), TypeError);
});

test("a pattern's own position plays no part, and is left alone", () => {
  for (const answerPattern of [/=(\w+)/g, /=(\w+)/y]) {
    answerPattern.lastIndex = 5;
    assert.equal(solver.check(TWO_AWAY, "x=rr", { answerPattern }).name, "optimal");
    assert.equal(answerPattern.lastIndex, 5);
  }
});

test("there are many ways to say that a board is unsolvable", () => {
  const options = { unsolvableAnswer: "cannot be done" };
  for (const claim of ["unsolvable", "No solution", null, "Cannot be done."]) {
    assert.equal(solver.check(UNSOLVABLE, claim, options).accepted, true, claim);
    assert.equal(solver.check(TWO_AWAY, claim, options).accepted, false, claim);
  }
  const inProse = { ...options, answerPattern: /So: (.*)/ };
  assert.equal(solver.check(UNSOLVABLE, "Odd parity. So: cannot be done", inProse).accepted, true);
});

test("requireOptimal rejects a longer answer", () => {
  const options = { requireOptimal: true };
  assert.equal(solver.check(TWO_AWAY, "rr", options).accepted, true);
  const { name, accepted } = solver.check(TWO_AWAY, "rudr", options);
  assert.deepEqual([name, accepted], ["solves", false]);
});

test("a verdict has the board's bounds on request, whatever the answer", () => {
  for (const reply of ["rr", "rudr", "u", "ddd", null]) {
    const { atLeast, atMost } = solver.check(TWO_AWAY, reply, { findDistance: true });
    assert.deepEqual([atLeast, atMost], [2, 2], reply);
  }
  for (const reply of ["u", null]) {
    const { atLeast, atMost } = solver.check(UNSOLVABLE, reply, { findDistance: true });
    assert.deepEqual([atLeast, atMost], [null, null], reply);
  }
});

test("a right answer on a large board solves it, though there is no proof", () => {
  const large = slidebase.solver({ size: "6x6" });
  const board = large.scramble({ seed: 1 });
  const { moves, length } = large.quick(board, { effort: 1 });
  const verdict = large.check(board, moves, { findDistance: true });
  assert.deepEqual([verdict.name, verdict.accepted], ["solves", true]);
  assert.ok(verdict.atLeast < verdict.atMost && verdict.atMost <= length);
  const wrong = large.check(board, "", { findDistance: true });
  assert.ok(wrong.atLeast > 0 && wrong.atLeast < wrong.atMost);
});

test("each reply gets the command's verdict", () => {
  const file = new URL("../../slidebase-cli/tests/replies.jsonl", import.meta.url);
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    const { board, reply, verdict, pattern, notation } = JSON.parse(line);
    const answerPattern = pattern === undefined ? undefined : new RegExp(pattern);
    assert.equal(solver.check(board, reply, { answerPattern, notation }).name, verdict, line);
  }
});

test("a picture keeps its own numbers", () => {
  const picture = slidebase.solver({ goal: "1 2 3/4 0 6/7 8 9" });
  const board = picture.scramble({ distance: 5, seed: 1 });
  assert.deepEqual(board.tiles.toSorted(), [0, 1, 2, 3, 4, 6, 7, 8, 9]);
  assert.equal(picture.distance(board), 5);
  assert.throws(() => picture.distance({ ...board, tiles: [1, 2, 3, 4, 5, 0, 6, 7, 8] }), /tile 5/);
});
