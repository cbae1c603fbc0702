// The package as its users get it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { scratch } from "./tools.js";

const source = fileURLToPath(new URL("..", import.meta.url));

/**
 * A little above its size, so that growth is noticed. It holds the module twice, plain and in Base64,
 * and nearly a third of each is the learned weights of quick paths.
 */
const MAX_TARBALL_BYTES = 2_250_000;

test("the tarball is small and, installed elsewhere, runs the manual's examples", () => {
  const cwd = scratch();
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
  run("npm", "pack", "--silent", source);
  const [tarball] = readdirSync(cwd);
  const { size } = statSync(join(cwd, tarball));
  assert.ok(size < MAX_TARBALL_BYTES, `it has ${size} bytes`);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  assert.ok(readdirSync(join(cwd, "node_modules/slidebase")).includes("LICENSE-MIT"));

  const manual = readFileSync(join(source, "../../docs/web.md"), "utf8");
  const examples = [...manual.matchAll(/^```js\n([^]*?)^```/gm)].map((block) => block[1]);
  // Each goes on from those before it.
  const program = examples.join("");
  writeFileSync(join(cwd, "example.js"), program);
  const promised = [...program.matchAll(/^ *console\.log.*\/\/ (.*\n)/gm)].map((line) => line[1]);
  assert.equal(run("node", "example.js"), promised.join(""));

  writeFileSync(join(cwd, "example.ts"), program);
  const tsc = join(source, "node_modules/.bin/tsc");
  run(tsc, "--noEmit", "--strict", "--module", "nodenext", "example.ts");
});
