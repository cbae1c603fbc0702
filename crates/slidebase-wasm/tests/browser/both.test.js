// The page in both Chromium and Firefox: long play, reloads, stray input and a failing host.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, before, describe, test } from "node:test";

import { serve } from "./browsers.js";
import { gate, startHost } from "./host.js";
import { LAUNCHERS, Tab } from "./tab.js";

const origin = await serve();

const SNAIL = "board=283104765&goal=snail";
/** Its shortest path has 51 moves, and only a worker can prove that. */
const FAR = "board=10,1,13,14/9,4,12,8/2,7,5,0/11,15,6,3&goal=standard";
/** The plan that needs no table can be shortened from any of its first ten boards. */
const IMPROVABLE = "board=12,8,6,9/15,14,1,10/11,2,5,3/13,4,0,7&goal=standard";

const tile = (number) => `#board .tile[value="${number}"]`;

/** The number of moves in a headline. */
const countIn = (headline) => (headline === "Solved" ? 0 : Number(headline.match(/\d+/)[0]));

for (const [name, launch] of Object.entries(LAUNCHERS)) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch();
    });
    after(() => browser.close());

    async function visit(t, fragment, alter) {
      const host = await startHost(t, origin, alter);
      const tab = await Tab.open(t, browser, `${host.address}#${fragment}`);
      return { host, tab };
    }

    testSizes(visit);
    testSolutions(visit);
    testRowByRow(visit);
    testShuffles(visit);
    testLinks(visit);
    testStrayInput(visit);
    testUndo(visit);
    testKeptGames(visit);
    testFailingHosts(visit);
    testMultiTileMoves(visit);
  });
}

/** For a host: the page's workers wait for a gate. So does the copy for offline use, which needs them. */
function holdWorkersUntil(opened) {
  return (file) => (file.name === "worker.js" ? opened : undefined);
}

/** For a host: the page's workers never start, which keeps its plan as it is. */
const holdWorkers = holdWorkersUntil(gate().opened);

/**
 * Runs inside the page, since so many real clicks would take minutes. It chooses and pastes each size
 * with this many rows, and returns what did not work.
 */
function tryEveryWidth(rows) {
  const find = (selector) => document.querySelector(selector);
  const faults = [];
  for (let columns = 2; columns <= 16; columns++) {
    const size = `${rows}x${columns}`;
    const tiles = Array.from({ length: rows * columns - 1 }, (_, cell) => cell + 1);
    tiles.splice(-1, 0, 0);
    const lines = Array.from({ length: rows }, () => tiles.splice(0, columns).join(" "));
    find("#board-text").value = lines.join("\n");
    find("#board-form").requestSubmit();
    if (find("#board").dataset.size !== size || find("#headline").textContent !== "1 move left") {
      faults.push(`pasting ${size}`);
    }
    if (rows > 10 || columns > 10) continue;

    const pasted = find("#board").ariaLabel;
    find("#rows").value = rows;
    find("#columns").value = columns;
    find("#columns").dispatchEvent(new Event("change"));
    // A small size has so few boards that a shuffle may give the same one.
    const isShuffled = find("#board").ariaLabel !== pasted || rows * columns <= 9;
    if (find("#board").dataset.size !== size || !isShuffled) faults.push(`choosing ${size}`);
  }
  return faults;
}

function testSizes(visit) {
  // That is also more solvers than a browser has room for at once.
  test("every size can be pasted and chosen", async (t) => {
    const { tab } = await visit(t, "", holdWorkers);
    const faults = [];
    for (let rows = 2; rows <= 16; rows++) {
      faults.push(...(await tab.page.evaluate(tryEveryWidth, rows)));
    }
    assert.deepEqual(faults, []);
    await tab.click("#undo");
    assert.equal(await tab.value("#columns"), "15");
    assert.equal(await tab.text("#headline"), "1 move left");
  });
}

function testSolutions(visit) {
  test("a board is counted, proved by the worker, and played", async (t) => {
    const { tab } = await visit(t, "board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2");
    await tab.sees("#headline", /^52 moves left$/);
    await tab.click(".tile.best");
    assert.equal(await tab.text("#headline"), "51 moves left");
  });

  for (const metric of ["stm", "mtm"]) {
    test(`the count never rises while a solution plays in ${metric}, and a better plan is taken up`, async (t) => {
      const workers = gate();
      const { tab } = await visit(
        t,
        `${IMPROVABLE}&metric=${metric}`,
        holdWorkersUntil(workers.opened),
      );
      const firstCount = countIn(await tab.text("#headline"));
      await tab.page.evaluate(() => {
        globalThis.headlines = [];
        const observer = new MutationObserver((changes) => {
          for (const change of changes) globalThis.headlines.push(change.addedNodes[0].data);
        });
        observer.observe(document.querySelector("#headline"), { childList: true });
      });
      // The worker's first plan is then for a board that the solution has left behind.
      await tab.click("#solve", "#play");
      await tab.sees("#solution-title", /move ([2-9]|\d\d) of/);
      await tab.click("#play");
      workers.open();
      await tab.sees("#solution-title", new RegExp(`of (?!${firstCount}$)`));
      await tab.page.$eval("#forward", (next) => {
        while (next.ariaDisabled === "false") next.click();
      });

      const counts = (await tab.page.evaluate(() => globalThis.headlines)).map(countIn);
      assert.deepEqual(
        counts,
        counts.toSorted((first, second) => second - first),
      );
      assert.equal(counts.at(-1), 0);
      // A proof rewords the headline with no move, so the headlines do not count the moves.
      const [, moves] = (await tab.text("#solution-title")).match(/move (\d+) of \1$/);
      assert.ok(Number(moves) < firstCount, `${moves} moves, from ${firstCount}`);
    });
  }

  test("a reload keeps the solution, the place in it, a stray move and the hint's setting", async (t) => {
    const { host, tab } = await visit(t, FAR);
    await tab.sees("#headline", /^51 moves left$/);
    await tab.click("#hint", "#solve", "#forward", "#forward", "#forward");
    const path = await tab.text("#moves-blank");
    const board = await tab.board();
    host.alter = holdWorkers;
    await tab.reload();
    assert.equal(await tab.text("#solution-title"), "The solution: move 3 of 51");
    assert.equal(await tab.text("#moves-blank"), path);
    assert.equal(await tab.board(), board);

    // A tile that can slide, and is neither the last one moved nor the next.
    const labels = (await tab.text("#moves-labels")).split(", ");
    const stray = `#board .tile[tabindex="0"]:not([value="${labels[2]}"], [value="${labels[3]}"])`;
    await tab.page.$eval(stray, (tile) => tile.click());
    await tab.sees("#notice-text", /^Off the solution/);
    await tab.reload();
    await tab.click("#offers button");
    assert.equal(await tab.board(), board);
    await tab.click("#close");
    assert.equal(await tab.page.$(".tile.best"), null);
  });
}

function testRowByRow(visit) {
  const markedTiles = (tab) =>
    tab.page.$$eval(".tile.in-stage", (tiles) => tiles.map((tile) => tile.value).join(" "));

  for (const metric of ["stm", "mtm"]) {
    test(`Row by row marks each stage's tiles, and counts down to the goal in ${metric}`, async (t) => {
      const { tab } = await visit(t, `${FAR}&metric=${metric}`, holdWorkers);
      await tab.click("#row-by-row");
      const length = countIn(await tab.text("#headline"));
      assert.equal(await tab.text("#solution-title"), `Row by row: move 0 of ${length}`);
      const stages = new Set();
      for (let left = length; left > 0; left--) {
        assert.equal(countIn(await tab.text("#headline")), left);
        stages.add(await markedTiles(tab));
        await tab.page.$eval(".tile.best", (tile) => tile.click());
      }
      assert.deepEqual([...stages], ["1 2 3 4", "5 9 13", "6 7 8 10 11 12 14 15"]);
      assert.equal(await tab.text("#headline"), "Solved");
      assert.equal(await markedTiles(tab), "");
    });
  }

  test("Row by row outlasts a shorter plan, Undo, a reload and a stray move", async (t) => {
    const { tab } = await visit(t, FAR);
    await tab.sees("#headline", /^51 moves left$/);
    await tab.click("#row-by-row");
    const path = await tab.text("#moves-blank");
    assert.ok(path.length > 51);
    await tab.click("#play");
    await tab.sees("#solution-title", /move [2-9] of/);
    await tab.click("#rewind", "#forward", "#forward", "#forward");
    await tab.pressWithControl("z");
    await tab.reload();
    assert.equal(await tab.text("#solution-title"), `Row by row: move 2 of ${path.length}`);
    assert.equal(await tab.text("#moves-blank"), path);
    assert.match(await tab.text("#detail"), /Stage 1 of 3\.$/);
    assert.equal(await markedTiles(tab), "1 2 3 4");

    // A tile that can slide, and is none of the last two moved or the next three.
    const labels = (await tab.text("#moves-labels")).split(", ").slice(0, 5);
    const onPath = labels.map((label) => `[value="${label}"]`).join();
    await tab.page.$eval(`#board .tile[tabindex="0"]:not(${onPath})`, (tile) => tile.click());
    await tab.sees("#notice-text", /^Off the solution/);
    await tab.click("#offers button:last-child");
    assert.match(await tab.text("#solution-title"), /^Row by row: move 0 of/);

    await tab.click("#close");
    assert.equal(await markedTiles(tab), "");
    await tab.follow(SNAIL);
    assert.equal(await tab.page.$eval("#row-by-row", (button) => button.hidden), true);
  });
}

function testShuffles(visit) {
  test("Cancel ends a far shuffle's worker, and the next board is counted", async (t) => {
    const { tab } = await visit(t, "board=123456780");
    await tab.page.evaluate(() => {
      const { postMessage, terminate } = Worker.prototype;
      globalThis.shufflers = new Set();
      Worker.prototype.postMessage = function (job) {
        if (job.distance === 500) globalThis.shufflers.add(this);
        postMessage.call(this, job);
      };
      Worker.prototype.terminate = function () {
        globalThis.shufflers.delete(this);
        terminate.call(this);
      };
    });
    await tab.choose("#rows", "10");
    await tab.choose("#columns", "10");
    await tab.fill("#distance", "500");
    const running = await tab.page.evaluate(() => {
      document.querySelector("#again").click();
      document.querySelector("#offers button").click();
      return globalThis.shufflers.size;
    });
    assert.equal(running, 1);
    await tab.page.waitForFunction(() => globalThis.shufflers.size === 0, { polling: 50 });
    await tab.paste("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2");
    await tab.sees("#headline", /^52 moves left$/);
    await tab.fill("#distance", "7");
    await tab.click("#again");
    await tab.sees("#headline", /^7 moves left$/);
  });

  test("a shuffle is exact where it can be, and otherwise says that it is about so far", async (t) => {
    const { tab } = await visit(t, "board=123456780");
    for (const [side, metric, distance, isExact] of [
      [4, "stm", 45, true],
      [5, "stm", 30, true],
      [5, "stm", 100, false],
      [10, "stm", 400, false],
      [3, "mtm", 12, true],
      [4, "mtm", 5, true],
      [5, "mtm", 40, false],
      [10, "mtm", 200, false],
    ]) {
      await tab.choose("#rows", `${side}`);
      await tab.choose("#columns", `${side}`);
      await tab.choose("#metric", metric);
      await tab.fill("#distance", `${distance}`);
      await tab.click("#again");
      const { text, atLeast, atMost } = await tab.page.evaluate(async () => {
        const { state } = await import("./state.js");
        const { solverFor } = await import("./library.js");
        while (state.shuffling) await new Promise((resolve) => setTimeout(resolve, 20));
        const { atLeast, length } = solverFor(state.puzzle.rules).quick(state.puzzle.start);
        return { text: state.notice?.text ?? "", atLeast, atMost: length };
      });
      const where = `${side}x${side} ${metric} ${distance}: ${atLeast}..${atMost}, ${text}`;
      if (isExact) {
        assert.ok(text === "" && atLeast <= distance && distance <= atMost, where);
      } else {
        assert.ok(text.startsWith(`This board is about ${distance} moves`), where);
        assert.ok(Math.abs(atMost - distance) <= Math.max(2, distance / 20), where);
      }
    }
  });

  test("a count of multi-tile moves on 4x4 is proved", async (t) => {
    const { tab } = await visit(t, "board=6,1,7,4,3,0,10,2,5,11,12,8,9,13,14,15&metric=mtm");
    await tab.sees("#headline", /^15 moves left$/);
  });

  test("Shuffle keeps to the chosen distance, or says why not", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.fill("#distance", "2");
    await tab.click("#again");
    assert.equal(await tab.text("#headline"), "2 moves left");
    await tab.fill("#distance", "99");
    await tab.click("#again");
    assert.match(await tab.text("#notice-text"), /^That cannot be shuffled: .*farthest/);
  });
}

function testLinks(visit) {
  test("a link with a broken goal or metric says so, and keeps its board", async (t) => {
    const { tab } = await visit(t, "board=123456078&goal=standard.");
    assert.match(await tab.text("#notice-text"), /^This link's goal/);
    const endings = {
      "&goal=sna": /^This link's goal/,
      "&goal=snail.": /^This link's goal/,
      "&goal=1,2,3/8,0,4/7": /^This link's goal/,
      "&goal=1,2,3/8,0,4": /^This link's goal/,
      "&goal=": /^This link's goal/,
      "&go": /^This link's “go” is not/,
      "&gaol=snail": /^This link's “gaol” is not/,
      "&goal:snail": /^This link's “goal:snail” is not/,
      "&goal=standard&goal=snail": /more than one goal/,
      "&goal=standard&metric=mt": /^This link's metric/,
    };
    for (const [ending, notice] of Object.entries(endings)) {
      await tab.follow(`board=123405786${ending}`);
      assert.match(await tab.text("#notice-text"), notice);
      assert.equal(await tab.board(), "1 2 3; 4 gap 5; 7 8 6");
      assert.equal(await tab.address(), `#board=123405786${ending}`);
    }
  });

  test("a link that has been through HTML or capitals keeps its goal and metric", async (t) => {
    const { tab } = await visit(t, "");
    for (const join of ["&amp;", "&amp;amp;", "&amp%3B", "&%20"]) {
      await tab.follow(["board=283104765", "Goal=snail", "METRIC=mtm"].join(join));
      assert.equal(await tab.address(), "#board=2,8,3/1,0,4/7,6,5&goal=snail&metric=mtm");
      assert.equal(await tab.text("#notice-text"), "");
    }
  });

  test("the Goal list says which goal is in use, and one of another size says so", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.choose("#goal", "own");
    assert.match(await tab.text("#goal-in-use"), /the snail goal is in use/);
    await tab.click("#again");
    assert.equal(await tab.value("#goal"), "snail");

    const board = await tab.board();
    await tab.choose("#goal", "own");
    await tab.fill("#goal-text", "1 2/3 0");
    await tab.click("#goal-form button");
    assert.equal(await tab.text("#notice-text"), "Your goal is 2 × 2, so this is a new board.");
    await tab.click("#offers button");
    assert.deepEqual([await tab.board(), await tab.value("#goal")], [board, "snail"]);
  });

  test("a mistyped own goal is blamed, and the board is kept", async (t) => {
    const { tab } = await visit(t, "");
    await tab.choose("#goal", "own");
    await tab.fill("#goal-text", "1 2 3/8 0 4/7 6 6");
    await tab.paste("283104765");
    assert.equal(await tab.board(), "2 8 3; 1 gap 4; 7 6 5");
    assert.match(await tab.text("#problem"), /^That is not a goal: tile 6 is repeated/);
    assert.equal(await tab.value("#goal-text"), "1 2 3/8 0 4/7 6 6");
    await tab.fill("#goal-text", "1 2 3/8 0 4/7 6 5");
    await tab.click("#goal-form button");
    assert.equal(await tab.text("#headline"), "4 moves left");
  });
}

function testStrayInput(visit) {
  test("an arrow key changes a size only for someone who chooses with the keys", async (t) => {
    const { tab } = await visit(t, "");
    await tab.choose("#rows", "2");
    const board = await tab.board();
    await tab.press("ArrowDown");
    const afterDown = await tab.board();
    await tab.press("ArrowUp");
    assert.ok(afterDown !== board || (await tab.board()) !== board, "one of them slides a tile");
    assert.equal(await tab.value("#rows"), "2");

    await tab.page.focus("#rows");
    await tab.press("ArrowDown", "ArrowDown");
    assert.equal(await tab.value("#rows"), "4");
  });

  test("an arrow key in the solution's boxes moves no tile", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.click("#solve");
    for (const box of ["#moves-labels", "#moves-blank", "#steps"]) {
      await tab.page.focus(box);
      await tab.press("ArrowDown");
      assert.equal(await tab.board(), "2 8 3; 1 gap 4; 7 6 5");
    }
  });

  test("Enter starts a new line after what may be a first row, and loads a whole board", async (t) => {
    const { tab } = await visit(t, SNAIL);
    const counting = Array.from({ length: 16 }, (_, cell) => cell + 1);
    const enter = async (text) => {
      await tab.fill("#board-text", text);
      await tab.page.focus("#board-text");
      await tab.press("End", "Enter");
      return tab.value("#board-text");
    };
    const firstRows = ["1 2 3/", "1 2 3 / ", "[[1, 2, 3],", "[1, 2, 3, 0]", "[[1, 2], [3, 4]"];
    for (const row of [...firstRows, counting.join(" "), `${counting},`]) {
      assert.match(await enter(row), /\n/, row);
      assert.equal(await tab.board(), "2 8 3; 1 gap 4; 7 6 5");
    }
    for (const [text, board] of [
      ["1 2/0 3", "1 2; gap 3"],
      ["[[1, 0], [3, 2]]", "1 gap; 3 2"],
      ["123456708", "1 2 3; 4 5 6; 7 gap 8"],
    ]) {
      assert.equal(await enter(text), text);
      assert.equal(await tab.board(), board);
    }
  });

  test("a form's error stays while a solution plays", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.click("#solve");
    await tab.paste("12");
    await tab.click("#play");
    await tab.sees("#headline", /^Solved$/);
    assert.match(await tab.text("#problem"), /^That cannot be loaded/);
  });

  test("a pinch moves no tile, then or later", async (t) => {
    const { tab } = await visit(t, SNAIL);
    const board = await tab.board();
    // A browser that takes over a pinch cancels both fingers. One that does not lifts them.
    for (const ending of ["pointercancel", "pointerup"]) {
      await tab.page.$eval(
        tile(8),
        (tile, ending) => {
          const { x, y } = tile.getBoundingClientRect();
          const send = (type, pointerId, clientY) => {
            const isPrimary = pointerId === 11;
            const finger = { pointerId, isPrimary, clientX: x, clientY, bubbles: true };
            tile.dispatchEvent(new PointerEvent(type, finger));
          };
          send("pointerdown", 11, y + 20);
          send("pointerdown", 12, y + 10);
          send(ending, 11, y + 80);
          send(ending, 12, y - 50);
        },
        ending,
      );
      await tab.click("#headline");
      assert.equal(await tab.board(), board);
    }
  });

  test("a swipe moves only the tile that it starts on", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.swipe(tile(2), 0, 40);
    await tab.swipe(tile(8), 40, 0);
    assert.equal(await tab.board(), "2 8 3; 1 gap 4; 7 6 5");
    await tab.swipe(tile(8), 0, 40);
    assert.equal(await tab.board(), "2 gap 3; 1 8 4; 7 6 5");
  });

  test("a double tap on Solve does not hit the buttons that replace it", async (t) => {
    const { tab } = await visit(t, SNAIL);
    const { left, right, top } = await tab.box("#solve");
    for (const x of [left + 10, right - 10]) {
      await tab.page.mouse.click(x, top + 10, { count: 2 });
      assert.equal(await tab.page.$eval("#player", (player) => player.hidden), false);
      assert.equal(await tab.text("#solution-title"), "The solution: move 0 of 4");
      await tab.page.focus("#close");
      await tab.press("Enter");
    }
  });
}

function testUndo(visit) {
  test("Undo and Ctrl+Z take back one move at a time, and Solve is no step", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.click("#solve");
    await tab.page.focus("#close");
    await tab.press("Enter");
    assert.equal(await tab.page.$eval("#undo", (undo) => undo.ariaDisabled), "true");

    await tab.press("Enter");
    await tab.click("#play");
    await tab.sees("#headline", /^Solved$/);
    await tab.pressWithControl("z");
    assert.equal(await tab.text("#solution-title"), "The solution: move 3 of 4");
    await tab.click("#close", "#undo");
    assert.equal(await tab.text("#headline"), "2 moves left");

    await tab.page.focus("#board-text");
    await tab.pressWithControl("z");
    assert.equal(await tab.text("#headline"), "2 moves left");
  });

  test("the last tap of Tap it in can be taken back", async (t) => {
    const { tab } = await visit(t, "board=1230");
    const cell = (number) => `#entry-grid :nth-child(${number})`;
    await tab.click("#enter", cell(1), cell(2), cell(3), "#entry-back", cell(4), "#entry-done");
    assert.equal(await tab.board(), "1 2; gap 3");
  });

  test("Escape keeps the taps of Tap it in, and Cancel drops them", async (t) => {
    const { tab } = await visit(t, "board=1230");
    await tab.click("#enter", "#entry-grid :nth-child(2)");
    await tab.press("Escape");
    await tab.click("#enter");
    assert.equal(await tab.text("#entry-title"), "Tap where tile 2 is");
    await tab.click("#entry-cancel", "#enter");
    assert.equal(await tab.text("#entry-title"), "Tap where tile 1 is");
  });

  test("no notice moves or shrinks the board on a phone", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.page.setViewport({ width: 320, height: 568 });
    const board = await tab.box("#board");
    await tab.click("#solve");
    const player = await tab.box("#player");
    await tab.press("ArrowLeft");
    await tab.sees("#notice-text", /^Off the solution/);
    assert.deepEqual(await tab.box("#board"), board);
    assert.deepEqual(await tab.box("#player"), player);
    await tab.follow("board=283104765&goal=sna");
    assert.deepEqual(await tab.box("#board"), board);
  });
}

function testKeptGames(visit) {
  test("the browser's Back, and undoing a change of metric, return to an open solution", async (t) => {
    const { tab } = await visit(t, SNAIL);
    const seesMove = async (number) =>
      assert.equal(
        await tab.page.$eval("#solution:not([hidden]) h2", (title) => title.textContent),
        `The solution: move ${number} of 4`,
      );
    await tab.click("#solve", "#forward", "#forward");
    await tab.choose("#metric", "mtm");
    await tab.click("#undo");
    await seesMove(2);
    await tab.pressWithControl("z");
    await seesMove(1);
    await tab.follow("board=1203");
    await tab.goBack();
    await seesMove(1);
  });

  test("a broken link in an open tab keeps the game, even across a reload", async (t) => {
    const { tab } = await visit(t, SNAIL);
    await tab.click(tile(8));
    await tab.follow("board=1,2,3/4");
    await tab.reload();
    assert.match(await tab.text("#notice-text"), /Your game is as it was\.$/);
    assert.equal(await tab.board(), "2 gap 3; 1 8 4; 7 6 5");
    assert.equal(await tab.text("#headline"), "3 moves left");
  });

  test("a reload keeps the count and its proof", async (t) => {
    const { host, tab } = await visit(t, IMPROVABLE, (file) => {
      if (file.name === "offline.js") file.status = 404;
    });
    await tab.sees("#headline", /moves left$/);
    await tab.click(".tile.best");
    const headline = await tab.text("#headline");
    host.alter = holdWorkers;
    await tab.reload();
    assert.equal(await tab.text("#headline"), headline);
  });
}

/** For a host: another build, whose icon is this text. */
function buildWithIcon(icon) {
  const hash = `sha256-${createHash("sha256").update(icon).digest("base64")}`;
  return (file) => {
    if (file.name === "icon.svg") file.body = icon;
    if (file.name !== "offline.js") return;
    const script = file.body.toString().replace(/(BUILD =|"icon.svg":) ".*"/g, `$1 "${hash}"`);
    file.body = script;
  };
}

/** Runs inside the page. It looks for a new build, and says what became of it. */
async function lookForNewBuild() {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
  return worker?.state ?? "redundant";
}

function testFailingHosts(visit) {
  const waitForCopy = (tab) =>
    tab.page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });

  const faults = {
    hangs: () => gate().opened,
    "answers 503": (file) => Object.assign(file, { status: 503, body: "" }),
    "shows a maintenance page": (file) => Object.assign(file, { body: "Back soon" }),
  };
  for (const [fault, alter] of Object.entries(faults)) {
    test(`the offline copy serves while the host ${fault}`, async (t) => {
      const { host, tab } = await visit(t, SNAIL);
      await waitForCopy(tab);
      host.alter = alter;
      await tab.reload();
      assert.equal(await tab.text("#headline"), "4 moves left");
    });
  }

  /** For a host: the service worker's call of this name fails, as when the disk is full. */
  const withFailing = (call) => (file) => {
    const refuse = 'Promise.reject(new DOMException("full", "QuotaExceededError"))';
    if (file.name === "offline.js") file.body = `${call} = () => ${refuse};\n${file.body}`;
  };

  test("the host serves a page whose copy cannot be read", async (t) => {
    const { tab } = await visit(t, SNAIL, withFailing("CacheStorage.prototype.match"));
    await waitForCopy(tab);
    await tab.reload();
    assert.equal(await tab.text("#headline"), "4 moves left");
  });

  test("a new build that finds no room leaves the old copy serving", async (t) => {
    const { host, tab } = await visit(t, SNAIL);
    await waitForCopy(tab);
    host.alter = withFailing("Cache.prototype.addAll");
    assert.equal(await tab.page.evaluate(lookForNewBuild), "redundant");
    host.alter = faults["answers 503"];
    await tab.reload();
    assert.equal(await tab.text("#headline"), "4 moves left");
  });

  test("a new build serves only once it is whole, and no tab has the old one", async (t) => {
    const { host, tab } = await visit(t, SNAIL);
    const iconIn = ({ page }) => page.evaluate(async () => (await fetch("icon.svg")).text());
    await waitForCopy(tab);
    const oldIcon = await iconIn(tab);
    const newIcon = '<svg xmlns="http://www.w3.org/2000/svg"/>';
    const newBuild = buildWithIcon(newIcon);

    host.alter = (file) => (file.name === "icon.svg" ? undefined : newBuild(file));
    assert.equal(await tab.page.evaluate(lookForNewBuild), "redundant");
    host.alter = newBuild;
    assert.equal(await tab.page.evaluate(lookForNewBuild), "installed");
    assert.equal(await iconIn(tab), oldIcon);

    // A tab that opens before the browser has changed over gets the old build too.
    const browser = tab.page.browser();
    let latest = tab;
    for (let tries = 0; tries < 20 && (await iconIn(latest)) === oldIcon; tries++) {
      await latest.page.close();
      latest = await Tab.open(t, browser, `${host.address}index.html`);
    }
    assert.equal(await iconIn(latest), newIcon);
    assert.equal(await latest.page.evaluate(async () => (await caches.keys()).length), 1);
  });

  for (const missing of ["worker.js", "slidebase.wasm"]) {
    test(`a worker that cannot load ${missing} says so, and is tried again`, async (t) => {
      const { host, tab } = await visit(t, SNAIL, (file) => {
        if (file.name === "offline.js") file.status = 404;
      });
      host.alter = (file) => {
        if (file.name === missing) file.status = 503;
      };
      await tab.follow(FAR);
      await tab.sees("#notice-text", /^The search has stopped/);
      assert.doesNotMatch(await tab.text("#detail"), /thinking/);
      await tab.fill("#distance", "5");
      await tab.click("#again");
      await tab.sees("#notice-text", /^That cannot be shuffled/);
      host.alter = () => {};
      await tab.click("#again");
      await tab.sees("#headline", /^5 moves left$/);
    });
  }
}

function testMultiTileMoves(visit) {
  test("multi-tile moves are counted, hinted and listed, and kept in the link", async (t) => {
    const { tab } = await visit(t, "board=0,2,3/1,5,6/4,7,8");
    assert.equal(await tab.text("#headline"), "4 moves left");
    await tab.choose("#metric", "mtm");
    assert.equal(await tab.address(), "#board=0,2,3/1,5,6/4,7,8&goal=standard&metric=mtm");
    await tab.reload();
    assert.equal(await tab.value("#metric"), "mtm");
    assert.equal(await tab.text("#headline"), "2 moves left");
    assert.equal(await tab.text("#detail"), "Slide 4 up.");
    assert.equal(await tab.text(".tile.best"), "4");

    await tab.click("#solve", "#forward");
    assert.equal(await tab.text("#steps"), "4↑8←");
    assert.equal(await tab.text("#solution-title"), "The solution: move 1 of 2");
    assert.equal(await tab.text("#headline"), "1 move left");
    await tab.click("#back");
    assert.equal(await tab.board(), "gap 2 3; 1 5 6; 4 7 8");
    await tab.choose("#rows", "2");
    assert.match(await tab.address(), /&metric=mtm$/);
  });
}
