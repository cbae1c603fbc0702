// One short run in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { find, serve } from "./browsers.js";

const origin = await serve();

test("a board is counted, proved by the worker, and played", async (t) => {
  const executablePath = find("FIREFOX", ["firefox", "firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${origin}#board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2`);
  await page.waitForSelector("::-p-text(52 moves left)");
  await page.click(".tile.best");
  assert.equal(await page.$eval("#headline", (it) => it.textContent), "51 moves left");
});
