// The package, against a plain queue search and the command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "../slidebase.js";
import { command, scratch } from "./tools.js";

const slidebase = await load();

const arrangements = (tiles) =>
  tiles.length === 1
    ? [tiles]
    : [...tiles].flatMap((tile) =>
        arrangements(tiles.replace(tile, "")).map((rest) => tile + rest),
      );

function queueSearch(goal, columns) {
  const distances = new Map([[goal, 0]]);
  const place = (cell) => [Math.floor(cell / columns), cell % columns];
  for (const [board, distance] of distances) {
    const [row, column] = place(board.indexOf("0"));
    [...board].forEach((tile, cell) => {
      if (Math.abs(place(cell)[0] - row) + Math.abs(place(cell)[1] - column) !== 1) return;
      const next = board.replace("0", "_").replace(tile, "0").replace("_", tile);
      if (!distances.has(next)) distances.set(next, distance + 1);
    });
  }
  return distances;
}

for (const goal of ["123456780", "123804765", "537048126", "123450", "405132"]) {
  test(`every board to ${goal}`, () => {
    const solver = slidebase.solver({ goal });
    const truth = queueSearch(goal, 3);
    const boards = arrangements(goal);
    const paths = command(["solve", "--goal", goal], boards);
    boards.forEach((board, index) => {
      assert.equal(solver.distance(board), truth.get(board) ?? null, board);
      assert.equal(solver.solve([...board].map(Number)) ?? "unsolvable", paths[index], board);
    });
    const counts = [];
    for (const distance of truth.values()) counts[distance] = (counts[distance] ?? 0) + 1;
    assert.deepEqual(solver.counts, counts);
  });
}

for (const puzzle of ["2x3 mtm", "5x2 mtm", "3x4 stm", "4x4 stm", "3x5 stm", "8x2 stm"]) {
  test(`every job agrees with the command on ${puzzle}`, () => {
    const [size, metric] = puzzle.split(" ");
    const progress = [];
    const onProgress = (done) => progress.push(done);
    const solver = slidebase.solver({ size, metric, goal: "snail", onProgress });
    const flags = ["--size", size, "--metric", metric, "--goal=snail"];
    if (metric === "stm") flags.push("--compact");
    const board = solver.scramble({ distance: [10, 18], seed: 2n ** 64n - 1n });
    const ask = (...job) => command([...job, ...flags], [board.tiles])[0];
    const seed = `--seed=${2n ** 64n - 1n}`;
    assert.equal(board.tiles.join(" "), ask("scramble", "--distance=10..18", seed, "--style=flat"));
    assert.equal(solver.solve(board, { notation: "tile" }), ask("solve", "--moves=tile"));
    assert.deepEqual(solver.hint(board, { notation: "labels" }), {
      distance: Number(ask("distance")),
      moves: ask("hint", "--moves=labels").split(" "),
    });
    assert.equal(solver.check(board, solver.solve(board)).name, "optimal");
    assert.equal(solver.hint(solver.scramble({ solvable: false })), null);
    solver.quick(solver.scramble({ seed: 1 }));
    assert.ok(progress.length > 0 && progress.every((done) => done >= 0 && done <= 1));
  });
}

test("a table from the command sets the defaults, and damage throws", () => {
  const file = join(scratch(), "mine.slide");
  command(["table", "build", "--size=4x4", "--goal=blank-first", "--compact", "-o", file]);
  const table = readFileSync(file);
  assert.equal(slidebase.solver({ table }).solve("1023456789abcdef"), "l");
  const turned = slidebase.solver({ table: new Uint8Array(table).buffer, goal: "standard" });
  assert.equal(turned.solve("123456789abcde0f"), "r");
  assert.throws(
    () => slidebase.solver({ table, goal: "snail" }).solve("2013456789abcdef"),
    /is for the goal/,
  );
  assert.throws(() => slidebase.solver({ table, metric: "mtm" }), /is for stm/);
  assert.throws(() => slidebase.solver({ table: table.subarray(0, -1) }), /bytes/);
  assert.throws(() => slidebase.solver({ table: file }), TypeError);
  command(["table", "build", "--size=2x2", "-o", `${file}.xz`]);
  assert.throws(() => slidebase.solver({ table: readFileSync(`${file}.xz`) }), /uncompressed/);
});

test("boards come in any form, and a bad one throws its cause", () => {
  const solver = slidebase.solver({ goal: "123804765" });
  const flat = [2, 8, 3, 1, 0, 4, 7, 6, 5];
  const rows = [flat.slice(0, 3), [1, null, 4], flat.slice(6)];
  for (const board of [rows, Uint8Array.from(flat), "２ ８ ３\n1 _ 4\n7 6 5", [..."2831x4765"]]) {
    assert.equal(solver.solve(board), "uldr");
  }
  assert.throws(() => solver.solve("283104766"), /tile 6 is repeated/);
  assert.throws(() => solver.solve([2.5, ...flat.slice(1)]), Error);
  assert.throws(() => solver.solve("12/30"), /2x2/);
  assert.throws(() => solver.solve(flat, { notation: "up" }), /notation/);
  for (const board of [undefined, {}, 283104765, [[[1]]], { length: 2 ** 40 }]) {
    assert.throws(() => solver.solve(board), TypeError);
  }
  assert.throws(() => solver.scramble({ distance: 99 }), /farthest/);
  assert.throws(() => solver.scramble({ distance: -1 }), RangeError);
  assert.throws(() => solver.scramble({ seed: -1 }), RangeError);
  assert.throws(() => slidebase.solver({ size: "17x5" }), /16 rows/);
  assert.deepEqual(solver.check(flat, "uldrud"), {
    name: "solves",
    accepted: true,
    message: "solves (2 moves too long)",
    length: 6,
    extra: 2,
    illegalMove: null,
    reached: null,
    leftAtLeast: null,
    leftAtMost: null,
    distance: 4,
    atLeast: 4,
    atMost: 4,
  });
});

test("reading and solvability need no table", () => {
  assert.deepEqual(slidebase.parseBoard("AB/C*"), { rows: 2, columns: 2, tiles: [1, 2, 3, 0] });
  assert.deepEqual(slidebase.parseGoal("snail", { size: "2x3" }).tiles, [1, 2, 3, 0, 5, 4]);
  const tall = slidebase.parseBoard(["1 2", "3 0", "5 4"]);
  assert.deepEqual(tall, { rows: 3, columns: 2, tiles: [1, 2, 3, 0, 5, 4] });
  assert.equal(slidebase.isSolvable(tall), true);
  assert.equal(slidebase.isSolvable("123456789abcdfe0"), false);
  assert.equal(slidebase.isSolvable("283104765", { goal: "snail" }), true);
});

test("a timeout stops a search, and the solver works on", () => {
  const solver = slidebase.solver({ size: "4x4", timeout: 0.2 });
  const hard = "0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1";
  assert.throws(() => solver.solve(hard), { name: "TimeoutError" });
  assert.equal(solver.solve("123456789abcde0f"), "r");
});

test("large boards are shuffled, played, judged and drawn with no table", () => {
  const solver = slidebase.solver({ size: "16x16", onProgress: () => assert.fail("a build") });
  const board = solver.scramble({ seed: 3 });
  const [printed] = command(["scramble", "--size=16x16", "--seed=3", "--style=flat"]);
  assert.equal(board.tiles.join(" "), printed);
  assert.equal(slidebase.isSolvable(board.tiles), true);
  const moved = solver.apply(solver.goal, "ul");
  assert.deepEqual(moved.tiles.slice(238, 240), [0, 239]);
  assert.equal(solver.check(moved, "r").name, "unsolved");
  assert.throws(() => solver.apply(moved, "ddd"), /move 2/);
  assert.match(solver.draw(moved), /237 238 {3}· 239 │/);
  assert.match(solver.draw(moved, "rd", { svg: true }), /^<svg[^]*>solved</);
});
