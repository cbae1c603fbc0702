// The page in headless Chromium, through real clicks and keys.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

/** With compact tables this takes minutes. */
const HARD = "0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1";

/** Left alone, Chromium asks its maker's servers about every form it sees, and for updates. */
const LOOPBACK_ONLY = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-quic",
];

let server, origin, browser;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((at) => names.map((n) => join(at, n)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("set CHROMIUM to a browser");
}

before(async () => {
  const stdio = ["ignore", "pipe", "inherit"];
  server = spawn(process.env.SLIDEBASE_XTASK, ["web", "--port=0"], { stdio });
  const [line] = await once(createInterface(server.stdout), "line");
  origin = line.match(/http:\S+/)[0];
  browser = await chromium.launch({ executablePath: findChromium(), args: LOOPBACK_ONLY });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** Every visit also checks that the page throws nothing and loads nothing from elsewhere. */
async function visit(t, fragment, options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => request.url().startsWith(origin) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${origin}#${fragment}`);
  return {
    page,
    sees: (text) => page.getByText(text, { exact: true }).waitFor(),
    button: (name) => page.getByRole("button", { name, exact: true }),
    tile: (number) => page.getByRole("button", { name: `Tile ${number},` }),
    async paste(text) {
      await page.getByLabel("Paste a board").fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

test("clicks, keys, hints and undo", async (t) => {
  const { page, sees, button, tile } = await visit(t, "board=283104765&goal=snail");
  await sees("4 moves left");
  await button("Hint").click();
  await sees("Slide 8 down.");
  assert.deepEqual(await page.getByRole("button", { name: "a best move" }).allInnerTexts(), ["8"]);
  await tile(4).click();
  await sees("5 moves left");
  await button("Undo").click();
  await sees("4 moves left");
  await tile(8).click();
  await page.keyboard.press("ArrowRight");
  await sees("2 moves left");
  await page.waitForURL(/#board=0,2,3\/1,8,4\/7,6,5&goal=snail$/);
  await page.reload();
  await sees("2 moves left");
  await tile(1).press("Enter");
  await page.keyboard.press("ArrowLeft");
  await sees("Solved");
});

test("a tap slides a whole row, and every size fits a phone", async (t) => {
  const phone = { hasTouch: true, isMobile: true, viewport: { width: 320, height: 640 } };
  const { page, sees, tile } = await visit(t, "board=123456078", phone);
  await sees("2 moves left");
  await tile(8).tap();
  await sees("Solved");
  for (const size of ["2x8", "8x2", "4x4"]) {
    await page.getByLabel("Size").selectOption(size);
    await page.locator(`[data-size="${size}"]`).waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }
});

test("a solution plays, pauses, steps and is copied", async (t) => {
  const { page, sees, button } = await visit(t, "board=283104765&goal=snail");
  await sees("4 moves left");
  await button("Solve").click();
  await sees("Solved");
  await button("Step back").click();
  await sees("1 move left");
  await button("Step on").click();
  await sees("Move 4 of 4");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await button("Replay").click();
  await page.clock.runFor(500);
  await button("Pause").click();
  await page.clock.runFor(5000);
  await sees("Move 1 of 4");
  const copies = { "where the gap goes": "uldr", "where the tile goes": "DRUL" };
  for (const [name, moves] of Object.entries({ ...copies, "the tiles to slide": "8,2,1,8" })) {
    await button(`Copy ${name}`).click();
    await button(`Copy ${name}`).getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), moves);
  }
});

test("sizes, goals and shuffles", async (t) => {
  const { page, sees, button } = await visit(t, "");
  await sees("20 moves left");
  await page.getByText(/181,440 solvable boards. 16,993 take 20 moves/).waitFor();
  await page.getByLabel("Size").selectOption("2x3");
  await page.getByText(/the 360 solvable/).waitFor();
  await page.getByRole("combobox", { name: "Goal" }).selectOption("own");
  await page.getByRole("textbox", { name: "Your goal" }).fill("A*B\nCDE");
  await button("Set goal").click();
  await page.getByRole("img", { name: "The goal: 1 gap 2; 3 4 5" }).waitFor();
  await page.getByLabel("Moves from the goal").fill("99");
  await button("Shuffle").click();
  await page.getByRole("alert").getByText("the farthest 2x3 board is at 21").waitFor();
  await page.getByLabel("Moves from the goal").fill("2");
  await button("Shuffle").click();
  await sees("2 moves left");
});

test("a mistyped or unsolvable board says why", async (t) => {
  const { page, sees, button, paste } = await visit(t, "");
  await sees("20 moves left");
  await paste("1 2 3 4/5 6 7 8/9 10 11 12/13 14 14 0");
  await sees("That is not a board: tile 14 is repeated, and tile 15 is missing.");
  await paste("[[1, 2, 3, 4],\n [5, 6, 7, 8],\n [9, 10, 11, 12],\n [13, 15, 14, None]]");
  await sees("Unsolvable");
  await page.getByText("swapping any two tiles").waitFor();
  await button("Swap two tiles").click();
  await sees("Solved");
});

test("what the address holds stays text", async (t) => {
  const markup = encodeURIComponent("<img src=x onerror=alert(1)>");
  for (const fragment of [`board=${markup}`, `board=1230&goal=${markup}`, "board=%ff%"]) {
    const { page, sees } = await visit(t, fragment);
    await page.getByRole("alert").getByText("The address cannot be read").waitFor();
    await sees("20 moves left");
    assert.equal(await page.locator("img").count(), 1);
  }
});

test("a long search can be cancelled or overtaken", async (t) => {
  const { page, sees, button, paste } = await visit(t, `board=${HARD}`);
  await page.getByRole("progressbar", { name: "Searching" }).waitFor();
  await button("Cancel").click();
  await sees("Stopped");
  await button("Hint").click();
  await page.getByRole("progressbar", { name: "Searching" }).waitFor();
  await paste("123456789abc0def");
  await sees("3 moves left");
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault in ${colorScheme}`, async (t) => {
    const options = { colorScheme, reducedMotion: "reduce" };
    const { page, sees, button, paste } = await visit(t, "", options);
    await sees("20 moves left");
    await button("Solve").click();
    await button("Pause").click();
    await button("Hint").click();
    await paste("12");
    await page.getByRole("alert").getByText("not a board").waitFor();
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(violations, []);
  });
}
