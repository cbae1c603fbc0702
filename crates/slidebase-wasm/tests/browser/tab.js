// The page in a tab of Chromium or Firefox, which Puppeteer drives alike.

import assert from "node:assert/strict";

import puppeteer from "puppeteer-core";

import { findChromium, findFirefox } from "./browsers.js";

/** Far more than anything needs, since the machine may be busy. No test depends on a time. */
const PATIENCE_MS = 120_000;

export const LAUNCHERS = {
  Chromium: () =>
    puppeteer.launch({
      executablePath: findChromium(),
      // Its sandbox cannot start as root, which is what a network namespace makes every user.
      args: ["--no-sandbox"],
      timeout: PATIENCE_MS,
    }),
  Firefox: () =>
    puppeteer.launch({ browser: "firefox", executablePath: findFirefox(), timeout: PATIENCE_MS }),
};

export class Tab {
  /** The tab lasts as long as the test, which fails if the page throws anything. */
  static async open(t, browser, url) {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    t.after(async () => {
      if (!page.isClosed()) await page.close();
      assert.deepEqual(errors, []);
    });
    page.setDefaultTimeout(PATIENCE_MS);
    const tab = new Tab(page);
    await page.goto(url);
    await tab.waitFor("#board .tile");
    return tab;
  }

  constructor(page) {
    this.page = page;
  }

  async reload() {
    await this.page.reload();
    await this.waitFor("#board .tile");
  }

  /** Changes the address, as pasting a link into the open tab does. */
  follow(fragment) {
    return this.page.evaluate(async (fragment) => {
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve));
      location.hash = fragment;
      await changed;
    }, fragment);
  }

  /** The browser's own Back. */
  goBack() {
    return this.page.evaluate(async () => {
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve));
      history.back();
      await changed;
    });
  }

  address() {
    return this.page.evaluate(() => location.hash);
  }

  /** The board, as a screen reader hears it. */
  board() {
    return this.page.$eval("#board", (board) => board.ariaLabel.replace("Board: ", ""));
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  value(selector) {
    return this.page.$eval(selector, (field) => field.value);
  }

  box(selector) {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
  }

  async waitFor(selector) {
    await this.page.waitForSelector(selector);
  }

  /** Waits until an element's text matches a pattern. */
  async sees(selector, pattern) {
    const matches = (selector, source) =>
      new RegExp(source).test(document.querySelector(selector).textContent);
    await this.page.waitForFunction(matches, { polling: 50 }, selector, pattern.source);
  }

  async click(...selectors) {
    for (const selector of selectors) await this.page.click(selector);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pressWithControl(key) {
    await this.page.keyboard.down("Control");
    await this.press(key);
    await this.page.keyboard.up("Control");
  }

  async choose(selector, value) {
    await this.page.focus(selector);
    await this.page.select(selector, value);
  }

  async fill(selector, text) {
    await this.page.$eval(selector, (field, text) => Object.assign(field, { value: text }), text);
  }

  async paste(board) {
    await this.fill("#board-text", board);
    await this.click("#board-form button");
  }

  /** Drags from the middle of an element. */
  async swipe(selector, right, down) {
    const { x, y, width, height } = await this.box(selector);
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down);
    await this.page.mouse.up();
  }
}
