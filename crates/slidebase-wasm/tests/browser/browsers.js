// Browsers, and the site for them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import { chromium } from "playwright-core";

/** A browser's program. It may run only where it can reach nothing outside. */
export function find(variable, names) {
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "use `npm run test:page`");
  const paths = process.env.PATH.split(delimiter).flatMap((at) => names.map((n) => join(at, n)));
  return (
    process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`set ${variable} to a browser`)
  );
}

export async function launchChromium() {
  const browser = await chromium.launch({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  });
  after(() => browser.close());
  return browser;
}

/** Serves the site, and returns its address. */
export async function serve() {
  const server = spawn(process.env.SLIDEBASE_XTASK, ["web", "--port=0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  return line.match(/http:\S+/)[0];
}
