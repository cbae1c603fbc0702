// Loads the WebAssembly module, and carries requests to it.

/** @import * as api from "./types.d.ts" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => void} keep_table
 * @property {() => number} respond
 */

/** Ends each field of a request; see `src/fields.rs`. */
const END = 0xff;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {api.ModuleLike} [source] */
async function fromSource(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (source === undefined) {
    // Inside a script, since bundlers do not agree on how to carry any other file along.
    const text = atob((await import("./embedded.js")).default);
    return WebAssembly.compile(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
  }
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`cannot load ${source}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * The module, from the first source that works.
 * @param {api.ModuleLike} [source]
 */
export function compile(source) {
  compiled ??= fromSource(source).catch((error) => {
    // The network may be back for the next try.
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** The module, with its own memory. */
export class Instance {
  #wasm;
  #timeout;
  #answer = "";
  /** The time that is left runs from here, which a build moves on. */
  #started = 0;
  #allowed = Infinity;
  #overdue = false;

  /**
   * @param {WebAssembly.Module} module
   * @param {{ timeout?: number, onProgress?: (done: number) => void }} [options]
   */
  constructor(module, { timeout = Infinity, onProgress } = {}) {
    let isBuilding = false;
    const host = {
      /** @type {(at: number, length: number) => void} */
      answer: (at, length) => {
        [this.#answer, isBuilding] = [decoder.decode(this.#view(at, length)), false];
      },
      /** @type {(done: number) => void} */
      progress: (done) => {
        [this.#started, isBuilding] = [performance.now(), done < 1];
        onProgress?.(done);
      },
      is_overdue: () => {
        if (this.#allowed === Infinity || isBuilding) return false;
        return (this.#overdue = performance.now() - this.#started > 1000 * this.#allowed);
      },
    };
    this.#wasm = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
    this.#timeout = timeout;
  }

  /** @param {Uint8Array} bytes */
  keepTable(bytes) {
    this.#reserve(bytes.length).set(bytes);
    this.#wasm.keep_table();
  }

  /**
   * @param {object} request A job of `src/session.rs`, with its fields.
   * @returns {any}
   */
  ask(request, timeout = this.#timeout) {
    const given = Object.entries(request).filter(([, value]) => value !== undefined);
    const fields = given.map(([name, value]) => `${name}=${value}`);
    // A UTF-16 unit takes three bytes at most.
    let rest = this.#reserve(fields.reduce((sum, field) => sum + 3 * field.length + 1, 0)).fill(
      END,
    );
    for (const field of fields) rest = rest.subarray(encoder.encodeInto(field, rest).written + 1);
    [this.#started, this.#allowed, this.#overdue] = [performance.now(), timeout, false];
    if (this.#wasm.respond()) return JSON.parse(this.#answer);
    if (!this.#overdue) throw new Error(this.#answer);
    throw new DOMException(`timed out: ${this.#answer}`, "TimeoutError");
  }

  /** @type {(at: number, length: number) => Uint8Array} */
  #view(at, length) {
    return new Uint8Array(this.#wasm.memory.buffer, at >>> 0, length);
  }

  /** @param {number} length */
  #reserve(length) {
    const at = this.#wasm.reserve(length);
    if (at === 0) throw new RangeError(`not enough memory for ${length} bytes`);
    return this.#view(at, length);
  }
}
