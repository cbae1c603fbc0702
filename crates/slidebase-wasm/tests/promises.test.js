// What the package promises of options, loading and memory.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { load } from "../slidebase.js";

const slidebase = await load();

/** Runs a module in a process of its own, with `load` imported, and returns what it prints. */
function runAlone(program, flags = []) {
  const imports = `import { load } from "${new URL("../slidebase.js", import.meta.url)}";`;
  const args = [...flags, "--input-type=module", "--eval", `${imports} ${program}`];
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  return execFileSync(process.execPath, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

test("a mistyped option is an error", () => {
  const solver = slidebase.solver({ size: "2x2" });
  assert.throws(() => solver.check("1203", "udr", { requireOptimum: true }), /requireOptimum/);
  assert.throws(() => slidebase.solver({ size: "2x2", Goal: "snail" }), /Goal/);
});

test("only a table of every board has counts", () => {
  assert.deepEqual(slidebase.solver({ size: "2x2" }).counts, [1, 2, 2, 2, 2, 2, 1]);
  assert.equal(slidebase.solver({ size: "5x5" }).counts, null);
});

test("a board that the package gave, and its rows, are taken back at every size", () => {
  for (let rows = 2; rows <= 16; rows++) {
    for (let columns = 2; columns <= 16; columns++) {
      const goal = slidebase.parseGoal("snail", { size: `${rows}x${columns}` });
      const solver = slidebase.solver({ goal });
      const board = solver.scramble({ seed: 1 });
      const tiles = [...board.tiles];
      const nested = Array.from({ length: rows }, () => tiles.splice(0, columns));
      assert.deepEqual(solver.goal, goal);
      assert.deepEqual(slidebase.parseBoard(board), board);
      assert.deepEqual(slidebase.parseBoard(nested), board);
      assert.deepEqual(solver.apply(board, ""), board);
      assert.equal(slidebase.isSolvable(board, { goal }), true);
      solver.free();
    }
  }
  const wide = slidebase.parseBoard("123450");
  assert.throws(() => slidebase.parseBoard(wide, { size: "3x2" }), /2x3.*3x2/);
  assert.throws(() => slidebase.solver({ size: "3x2" }).solve(wide), /2x3.*3x2/);
  assert.throws(() => slidebase.parseBoard({ ...wide, tiles: [1, 2, 3, 4, 4, 0] }), /repeated/);
});

test("the module loads from a path or a file URL", () => {
  const url = new URL("../slidebase.wasm", import.meta.url);
  const sources = [`"slidebase.wasm"`, `"${fileURLToPath(url)}"`, `"${url}"`, `new URL("${url}")`];
  for (const source of sources) {
    const program = `console.log((await load({ module: ${source} })).isSolvable("1230"));`;
    assert.equal(runAlone(program), "true");
  }
  assert.throws(() => runAlone(`await load({ module: "missing.wasm" });`), /ENOENT.*missing/);
});

test("a freed solver and its games refuse calls", () => {
  const solver = slidebase.solver({ size: "2x2" });
  const game = solver.game("1203");
  solver.free();
  solver.free();
  assert.throws(() => solver.solve("1203"), /freed/);
  assert.throws(() => game.play("r"), /freed/);
});

test("a solver's memory goes once it is freed, or once it and its games are dropped", () => {
  const program = `
    const memories = [];
    const { Instance } = WebAssembly;
    const slidebase = await load();
    WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      memories.push(new WeakRef(instance.exports.memory));
      return instance;
    };
    const open = () => slidebase.solver({ size: "2x2" });
    globalThis.kept = [open(), open()].map((solver) => ({ solver, game: solver.game("1203") }));
    kept[1].solver.free();
    (() => void open().game("1203"))();
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    console.log(memories.map((memory) => (memory.deref() ? "kept" : "gone")).join());`;
  assert.equal(runAlone(program, ["--expose-gc"]), "kept,gone,gone");
});
