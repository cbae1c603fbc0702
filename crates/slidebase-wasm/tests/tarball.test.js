// The package as its users get it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { scratch } from "./tools.js";

const source = fileURLToPath(new URL("..", import.meta.url));

test("the tarball is small and, installed elsewhere, runs the manual's example", () => {
  const cwd = scratch();
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
  run("npm", "pack", "--silent", source);
  const [tarball] = readdirSync(cwd);
  assert.ok(statSync(join(cwd, tarball)).size < 1_300_000);
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
  assert.ok(readdirSync(join(cwd, "node_modules/slidebase")).includes("LICENSE-MIT"));

  const manual = readFileSync(join(source, "../../docs/web.md"), "utf8");
  const example = manual.split("```js\n")[1].split("```")[0];
  writeFileSync(join(cwd, "example.js"), example);
  const promised = [...example.matchAll(/^console\.log.*\/\/ (.*\n)/gm)].map((line) => line[1]);
  assert.equal(run("node", "example.js"), promised.join(""));

  writeFileSync(join(cwd, "example.ts"), example);
  const tsc = join(source, "node_modules/.bin/tsc");
  run(tsc, "--noEmit", "--strict", "--module", "nodenext", "example.ts");
});
