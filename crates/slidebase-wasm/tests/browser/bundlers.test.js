// The packed package under each bundler, with no set-up.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

import { scratch } from "../tools.js";
import { launchChromium } from "./browsers.js";

const browser = await launchChromium();
const root = scratch();
const npm = (...args) => execFileSync("npm", args, { cwd: root });
npm("pack", "--silent", "--ignore-scripts", fileURLToPath(new URL("../..", import.meta.url)));
const [tarball] = readdirSync(root);
writeFileSync(join(root, "package.json"), '{ "type": "module" }');
npm("install", "--offline", "--no-audit", `./${tarball}`);
const main = join(root, "main.js");
writeFileSync(
  main,
  `import { load } from "slidebase";
load().then((slidebase) => (document.title = slidebase.solver({ size: "3x3" }).solve("123405786")));`,
);
const page = (script) => `<!doctype html><script type="module" src="${script}"></script>`;
writeFileSync(join(root, "index.html"), page("./main.js"));

async function solves(server) {
  const tab = await browser.newPage();
  try {
    await tab.goto(server.resolvedUrls.local[0]);
    await tab.waitForFunction(() => document.title);
    assert.equal(await tab.title(), "rd");
  } finally {
    await tab.close();
    await server.close();
  }
}

const settings = { root, logLevel: "error" };
const built = (outDir) => vite.preview({ ...settings, build: { outDir } });

test("Vite's development server", async () =>
  solves(await (await vite.createServer(settings)).listen()));

test("Vite's build", async () => {
  await vite.build(settings);
  await solves(await built("dist"));
});

test("webpack", async () => {
  const options = {
    mode: "production",
    entry: main,
    output: { path: join(root, "webpack"), publicPath: "/" },
  };
  const stats = await new Promise((resolve) => webpack(options, (_, stats) => resolve(stats)));
  assert.deepEqual(stats.compilation.errors, []);
  writeFileSync(join(root, "webpack/index.html"), page("./main.js"));
  await solves(await built("webpack"));
});

test("esbuild", async () => {
  await esbuild.build({ entryPoints: [main], bundle: true, outdir: join(root, "esbuild") });
  writeFileSync(join(root, "esbuild/index.html"), page("./main.js"));
  await solves(await built("esbuild"));
});
