// The page in headless Chromium, through real clicks and keys.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { launchChromium, serve } from "./browsers.js";

const origin = await serve();
const browser = await launchChromium();

/** With compact tables its proof takes minutes. */
const HARD = "0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1";
const SNAIL = "board=283104765&goal=snail";

/** Every visit also checks that the page throws nothing and loads nothing from elsewhere. */
async function visit(t, fragment, options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(origin)) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${origin}#${fragment}`);
  await page.locator(".tile").first().waitFor();
  return {
    page,
    sees: (text) => page.getByText(text, { exact: true }).waitFor(),
    button: (name) => page.getByRole("button", { name, exact: true }),
    tile: (number) => page.getByRole("button", { name: `Tile ${number},` }),
    headline: () => page.locator("#headline").textContent(),
    address: () => new URL(page.url()).hash,
    async paste(text) {
      await page.getByLabel("Type or paste").fill(text);
      await page.getByRole("button", { name: "Load" }).click();
    },
  };
}

test("clicks, keys, hints and undo, and a reload loses no move", async (t) => {
  const { page, sees, button, tile } = await visit(t, SNAIL);
  await sees("4 moves left");
  await sees("Slide 8 down.");
  const top = async () => (await page.locator("#board").boundingBox()).y;
  const before = await top();
  await button("Hint").click();
  await sees("With perfect play.");
  assert.equal(await top(), before);
  await tile(4).click();
  await sees("5 moves left");
  await button("Undo").click();
  await tile(8).click();
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await sees("2 moves left");
  await tile(1).press("Enter");
  await page.keyboard.press("ArrowLeft");
  await sees("Solved");
});

test("any board has a count and a hint at once, which tighten to a proof that hints keep", async (t) => {
  const { page, sees, paste, headline } = await visit(t, `board=${HARD}`);
  await page.getByText(/^Slide \d+ \w+. At least \d+/).waitFor();
  assert.match(await headline(), /^At most \d+ moves$/);
  await paste("11 9 10 14 2 4 6 3/7 8 0 15 5 12 13 1");
  assert.match(await headline(), /\d+ moves/);
  await sees("95 moves left");
  for (const left of [94, 93, 92]) {
    await page.getByRole("button", { name: "the next move" }).click();
    assert.equal(await headline(), `${left} moves left`);
  }
  await page.getByLabel("Moves from the goal").fill("5");
  await page.keyboard.press("Enter");
  await sees("5 moves left");
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await page.getByLabel("Moves from the goal").inputValue(), "5");
});

test("after its first load it works offline", async (t) => {
  const { page, sees, paste } = await visit(t, "");
  await sees("20 moves left");
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.context().setOffline(true);
  await page.reload();
  await paste("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
  await sees("52 moves left");
});

test("a board that is typed while the page loads is kept", async (t) => {
  const { page, sees, button } = await visit(t, "", { serviceWorkers: "block" });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/slidebase.wasm", (route) => released.then(() => route.continue()));
  await page.reload();
  await page.getByLabel("Type or paste").fill("123456078");
  assert.ok(await button("Load").isDisabled());
  release();
  await button("Load").click();
  await sees("2 moves left");
});

test("a real puzzle is typed row by row, or tapped in", async (t) => {
  const { page, sees, button, address } = await visit(t, "board=123405");
  await page
    .getByLabel("Type or paste")
    .pressSequentially("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 0 14 15\n");
  await sees("1 move left");
  await button("Load").click();
  await sees("2 moves left");
  await button("Undo").click();
  await button("Tap it in…").click();
  for (const cell of ["Row 1, column 1", "Row 2, column 1"]) await button(cell).click();
  await button("Take back").click();
  for (const [row, column] of [
    [1, 2],
    [1, 3],
    [2, 2],
    [2, 3],
  ])
    await button(`Row ${row}, column ${column}`).click();
  await button("Done").click();
  assert.equal(address(), "#board=1,2,3/0,4,5&goal=standard");
});

test("a solution waits, marks its move, survives a stray key, and leaves the address alone", async (t) => {
  const { page, sees, button, address } = await visit(t, SNAIL);
  const current = () => page.locator("[aria-current]").textContent();
  await button("Solve").click();
  assert.equal(await current(), "8↓");
  await page.keyboard.press("ArrowDown");
  assert.equal(await current(), "2→");
  await page.keyboard.press("ArrowLeft");
  await button("Go back").click();
  await sees("The solution: move 1 of 4");
  await button("Play").click();
  await sees("Solved");
  assert.equal(address(), "#board=2,8,3/1,0,4/7,6,5&goal=snail");
  await button("Back to the start").click();
  await sees("4 moves left");
  const copies = {
    "where the gap goes": "uldr",
    "where the tile goes": "DRUL",
    "the tiles to slide": "8, 2, 1, 8",
  };
  for (const [name, moves] of Object.entries(copies)) {
    await button(`Copy ${name}`).click();
    await button(`Copy ${name}`).getByText("Copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), moves);
  }
});

test("every change of puzzle can be undone, and a slow shuffle cancelled", async (t) => {
  const { page, sees, button, paste, address } = await visit(t, SNAIL);
  await button("Shuffle").click();
  await paste("123405");
  await page.getByLabel("Columns").selectOption("6");
  await page.getByRole("combobox", { name: "Goal" }).selectOption("standard");
  const before = address();
  await page.getByLabel("Moves from the goal").fill("40");
  await button("Shuffle to that distance").click();
  await button("Cancel").click();
  assert.equal(address(), before);
  for (let changes = 0; changes < 4; changes++) await button("Undo").click();
  await sees("4 moves left");
  await page.getByText(/181,440 solvable boards/).waitFor();
});

test("nothing is assumed in silence", async (t) => {
  const { page, sees, button, paste, address } = await visit(
    t,
    "board=1,2,3,4,5,6,7,8/9,10,11,12,13,14,0,15",
  );
  await paste("1 2 3 4 5 6 7 8 9 10 11 12 13 0 14 15");
  await sees("Read as 2 × 8.");
  await button("Read as 4 × 4").click();
  assert.match(address(), /=1,2,3,4\/5/);
  await page.getByRole("combobox", { name: "Goal" }).selectOption("own");
  await page.getByRole("textbox", { name: "Your goal" }).fill("123\n804\n765");
  await paste("283104765");
  await sees("4 moves left");
  await paste("123405");
  await page.getByText("Your goal is of another size").waitFor();
});

test("a mistyped or unsolvable board says why, while that is true", async (t) => {
  const { page, sees, button, paste } = await visit(t, "");
  await paste("1 2 3 4/5 6 7 8/9 10 11 12/13 14 14 0");
  await sees("That cannot be loaded: tile 14 is repeated, and tile 15 is missing.");
  await page.getByLabel("Type or paste").fill("7,283104765,4");
  assert.equal(await page.getByRole("alert").textContent(), "");
  await button("Load").click();
  assert.match(await page.getByRole("alert").textContent(), /^[^-]*columns[^-]*$/);
  await paste("283104765");
  await sees("Unsolvable");
  await button("Use the snail goal").click();
  await sees("4 moves left");
  await paste("123804756");
  await button("Swap 5 and 6").click();
  await sees("Solved");
});

test("a broken link stays in the address, as text", async (t) => {
  const markup = encodeURIComponent("<img src=x onerror=alert(1)>");
  for (const fragment of [
    "board=2,8,3/1,0,4/7,6",
    `board=${markup}`,
    `board=1230&goal=${markup}`,
    "board=%ff%",
  ]) {
    const { page, address } = await visit(t, fragment);
    await page.getByText(/^This link.* cannot be read/).waitFor();
    assert.deepEqual([address(), await page.locator("img").count()], [`#${fragment}`, 1]);
  }
});

test("a swipe moves a tile", async (t) => {
  const { page, sees, tile } = await visit(t, "board=123456078");
  const { x, y, width } = await tile(8).boundingBox();
  await page.mouse.move(x + width - 10, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 10, y + 20);
  await page.mouse.up();
  await sees("Solved");
});

test("a tap just after a quick swipe of a finger is not lost", async (t) => {
  const phone = { hasTouch: true, isMobile: true, reducedMotion: "reduce" };
  const { page, tile, address } = await visit(t, "board=123456078", phone);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swiped = await tile(7).boundingBox();
  const tapped = await tile(8).boundingBox();
  const y = swiped.y + 20;
  await touch("touchStart", { x: swiped.x + 100, y });
  for (const x of [70, 30, -20, -80]) await touch("touchMove", { x: swiped.x + x, y });
  await touch("touchEnd");
  await touch("touchStart", { x: tapped.x + 20, y });
  await touch("touchEnd");
  await page.getByText("Solved", { exact: true }).waitFor();
  assert.equal(address(), "#board=1,2,3/4,5,6/7,8,0&goal=standard");
});

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [390, 664],
  [844, 340],
  [1280, 600],
]) {
  test(`what was asked for is in view at ${width}x${height}`, async (t) => {
    const { page, button, paste } = await visit(t, "", {
      viewport: { width, height },
      hasTouch: true,
      reducedMotion: "reduce",
    });
    // In one call, since a page that is playing and thinking answers each call slowly.
    const boxesOf = (selector) =>
      page
        .locator(selector)
        .evaluateAll((parts) =>
          parts.map((part) => ({ id: part.id, ...part.getBoundingClientRect().toJSON() })),
        );
    async function inView(selector) {
      const boxes = await boxesOf(selector);
      assert.notEqual(boxes.length, 0);
      for (const box of boxes) {
        const fitsAcross = box.width > 0 && box.left >= 0 && box.right <= width;
        const fitsDown = box.top >= -1 && box.bottom <= height + 1;
        assert.ok(fitsAcross && fitsDown, JSON.stringify(box));
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
    await paste("12");
    await inView("#problem");
    for (const [rows, columns] of [
      [2, 10],
      [10, 2],
      [10, 10],
    ]) {
      await page.getByLabel("Rows").selectOption(`${rows}`);
      await page.getByLabel("Columns").selectOption(`${columns}`);
      await button("Shuffle to that distance").click();
      await inView("#board, #headline, #detail, #actions button");
    }
    const overflows = (buttons) => buttons.some((each) => each.scrollWidth > each.clientWidth);
    assert.equal(await page.locator("#actions button, #detail").evaluateAll(overflows), false);
    await button("Solve").click();
    await button("Play").click();
    await inView("#board, #player button");
    for (const box of await boxesOf(":is(button:not(.tile), select, input):visible")) {
      assert.ok(Math.min(box.width, box.height) >= 44, JSON.stringify(box));
    }
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no fault in ${colorScheme}`, async (t) => {
    const { page, button, paste } = await visit(t, "", { colorScheme, reducedMotion: "reduce" });
    await button("Solve").click();
    await button("Next move").click();
    await paste("12");
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(violations, []);
  });
}
