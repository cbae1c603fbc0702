// The page's side of the worker. Only the latest request matters, and it can be cancelled.

import { element, onPress, setText } from "./dom.js";

/** @import { Jobs, Report, Request } from "./worker.js" */
/** @typedef {{ request: Request, resolve(value: any): void, reject(error: Error): void }} Task */

/** Work that ends sooner than this shows no progress bar, and is not worth a new worker. */
const MOMENT_MS = 250;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /**
   * What the worker is doing, and what the page is waiting for.
   * @type {{ running?: Task, wanted?: Task }}
   */
  #tasks = {};
  /** @type {number | null} */
  #built = null;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watch;

  /** @param {() => void} onCancel */
  constructor(onCancel) {
    onPress("cancel", () => {
      this.#tasks.wanted = undefined;
      this.#stop();
      onCancel();
    });
  }

  /**
   * The promise never settles if the request is dropped, cancelled or overtaken by another.
   * @template {keyof Jobs} J
   * @param {string} goal
   * @param {J} job
   * @param {Parameters<Jobs[J]>[1]} input
   * @returns {Promise<ReturnType<Jobs[J]>>}
   */
  ask(goal, job, input) {
    return new Promise((resolve, reject) => {
      this.#tasks.wanted = { request: { goal, job, input }, resolve, reject };
      if (!this.#tasks.running) this.#next();
    });
  }

  /** Loses interest in the last request. */
  drop() {
    this.#tasks.wanted = undefined;
  }

  #next() {
    clearInterval(this.#watch);
    const task = (this.#tasks.running = this.#tasks.wanted);
    if (!task) {
      element("work").hidden = true;
      return;
    }
    this.#worker ??= this.#start();
    this.#worker.postMessage(task.request);
    this.#watch = setInterval(() => this.#lookIn(), MOMENT_MS);
  }

  #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = () => {
      this.#tasks.wanted?.reject(new Error("the solver could not be loaded"));
      this.drop();
      this.#stop();
    };
    return worker;
  }

  /** WebAssembly cannot be interrupted, so the worker goes, and its table with it. */
  #stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    [this.#worker, this.#built] = [undefined, null];
    this.#next();
  }

  /** Shows work that is taking a while, or ends it if it is of no more use. */
  #lookIn() {
    const { running, wanted } = this.#tasks;
    const buildsWantedTable =
      this.#built !== null && running?.request.goal === wanted?.request.goal;
    if (running !== wanted && !buildsWantedTable) return this.#stop();
    this.#drawProgress();
    element("work").hidden = false;
  }

  #drawProgress() {
    setText("work-label", this.#built === null ? "Searching" : "Building the table");
    if (this.#built === null) element("progress").removeAttribute("value");
    else element("progress", HTMLProgressElement).value = this.#built;
  }

  /** @param {Report} report */
  #hear({ built, value, error }) {
    if (built !== undefined) {
      this.#built = built;
      return this.#drawProgress();
    }
    const { running, wanted } = this.#tasks;
    if (running === wanted) {
      this.drop();
      if (error === undefined) wanted?.resolve(value);
      else wanted?.reject(new Error(error));
    }
    this.#built = null;
    this.#next();
  }
}
