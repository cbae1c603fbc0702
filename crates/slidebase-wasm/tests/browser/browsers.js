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
function findBrowser(variable, names) {
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "use `npm run test:page`");
  if (process.env[variable]) return process.env[variable];
  for (const directory of process.env.PATH.split(delimiter)) {
    const path = names.map((name) => join(directory, name)).find(existsSync);
    if (path) return path;
  }
  assert.fail(`set ${variable} to a browser`);
}

export const findChromium = () =>
  findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);

export const findFirefox = () => findBrowser("FIREFOX", ["firefox", "firefox-esr"]);

export async function launchChromium() {
  const browser = await chromium.launch({ executablePath: findChromium() });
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
