// A worker that does one job at a time, and is replaced when a job fails or is abandoned.

/** @import { Job, Reply } from "./worker.js" */

/** An abandoned job has this long to end by itself, which saves the worker and its tables. */
const GRACE_MS = 250;

export class Background {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {((reply: Reply) => void) | undefined} */
  #onReply;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #graceTimer;

  get isBusy() {
    return this.#onReply !== undefined;
  }

  /**
   * @param {Job} job
   * @param {(reply: Reply) => void} onReply Is called once, whatever becomes of the job.
   */
  run(job, onReply) {
    this.#onReply = onReply;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(job);
  }

  /** Ends the job soon, if there is one. A busy worker hears no message, so it must be terminated. */
  abandon() {
    if (!this.isBusy) return;
    this.#graceTimer ??= setTimeout(() => this.#finish({ kind: "abandoned" }), GRACE_MS);
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => this.#finish(event.data);
    worker.onerror = () =>
      this.#finish({ kind: "failed", cause: "its script could not be loaded" });
    return worker;
  }

  /** @param {Reply} reply */
  #finish(reply) {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = undefined;
    if (reply.kind === "failed" || reply.kind === "abandoned") this.#stopWorker();
    const onReply = this.#onReply;
    this.#onReply = undefined;
    onReply?.(reply);
  }

  #stopWorker() {
    if (!this.#worker) return;
    // A reply that is already on its way must not be taken for the next job's.
    this.#worker.onmessage = null;
    this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = undefined;
  }
}
