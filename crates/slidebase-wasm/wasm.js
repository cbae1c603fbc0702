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
const END_OF_FIELD = 0xff;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** The module is inside a script, since bundlers do not agree on how to carry any other file along. */
async function embeddedBytes() {
  const { default: base64 } = await import("./embedded.js");
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string | URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Whether an address names a file. In a page or its worker none does, since `fetch` takes them all.
 * @param {string | URL} address
 */
function isFile(address) {
  return globalThis.location === undefined && !/^(https?|blob|data):/i.test(String(address));
}

/**
 * @param {string | URL} address A path or a file URL.
 * @returns {Promise<BufferSource>}
 */
async function readFile(address) {
  // The name is in a variable, so that bundlers do not look for this module.
  const name = "node:fs/promises";
  const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  return files.readFile(/^file:/i.test(String(address)) ? new URL(address) : address);
}

/** @param {api.ModuleLike} [source] */
async function fromSource(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (source === undefined) return WebAssembly.compile(await embeddedBytes());
  if (typeof source === "string" || source instanceof URL) {
    const bytes = isFile(source) ? await readFile(source) : await download(source);
    return WebAssembly.compile(bytes);
  }
  return WebAssembly.compile(source);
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

/** The time that one request may search for. Building a table does not count. */
class Deadline {
  hasPassed = false;
  #seconds;
  #searchStart = performance.now();
  #isBuilding = false;

  /** @param {number} seconds */
  constructor(seconds) {
    this.#seconds = seconds;
  }

  /** @param {number} done The share of a build that is done. */
  noteProgress(done) {
    this.#searchStart = performance.now();
    this.#isBuilding = done < 1;
  }

  check() {
    if (this.#seconds === Infinity || this.#isBuilding) return;
    this.hasPassed = performance.now() - this.#searchStart > 1000 * this.#seconds;
  }
}

/** The module, with its own memory. */
export class Instance {
  /** @type {Exports | undefined} Until it is freed. */
  #exports;
  #timeout;
  #answer = "";
  /** What the module adds to the error of the current request. */
  #errorMembers = {};
  #deadline = new Deadline(Infinity);
  /**
   * Each instance has its own, since a shared one would keep them all from being collected.
   * @type {FinalizationRegistry<number>}
   */
  #finalizer = new FinalizationRegistry((id) => {
    if (this.#exports) this.ask({ job: "end", game: id });
  });

  /**
   * @param {WebAssembly.Module} module
   * @param {{ timeout?: number, onProgress?: (done: number) => void }} [options]
   */
  constructor(module, { timeout = Infinity, onProgress } = {}) {
    // What the module imports; see `src/host.rs`.
    const host = {
      /** @type {(address: number, length: number) => void} */
      answer: (address, length) => {
        this.#answer = decoder.decode(this.#view(address, length));
      },
      /** @type {(address: number, length: number) => void} */
      add_to_error: (address, length) => {
        this.#errorMembers = JSON.parse(decoder.decode(this.#view(address, length)));
      },
      /** @type {(done: number) => void} */
      progress: (done) => {
        this.#deadline.noteProgress(done);
        onProgress?.(done);
      },
      is_overdue: () => {
        this.#deadline.check();
        return this.#deadline.hasPassed;
      },
    };
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
    this.#timeout = timeout;
  }

  get #wasm() {
    if (!this.#exports) throw new Error("this solver has been freed");
    return this.#exports;
  }

  /** Lets go of the memory. WebAssembly has no way to return it but through the collector. */
  free() {
    this.#exports = undefined;
  }

  /** @type {(game: object, id: number) => void} */
  endGameWhenCollected(game, id) {
    this.#finalizer.register(game, id);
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
    this.#write(request);
    this.#deadline = new Deadline(timeout);
    this.#errorMembers = {};
    const isAnswered = this.#wasm.respond();
    if (isAnswered) return JSON.parse(this.#answer);
    if (this.#deadline.hasPassed) {
      throw new DOMException(`timed out: ${this.#answer}`, "TimeoutError");
    }
    throw Object.assign(new Error(this.#answer), this.#errorMembers);
  }

  /** @param {object} request */
  #write(request) {
    const fields = [];
    let room = 0;
    for (const [name, value] of Object.entries(request)) {
      if (value === undefined) continue;
      const field = `${name}=${value}`;
      fields.push(field);
      // A UTF-16 unit takes three bytes at most, and one more ends the field.
      room += 3 * field.length + 1;
    }
    let rest = this.#reserve(room).fill(END_OF_FIELD);
    for (const field of fields) {
      const { written } = encoder.encodeInto(field, rest);
      rest = rest.subarray(written + 1);
    }
  }

  /** @type {(address: number, length: number) => Uint8Array} */
  #view(address, length) {
    // An address above 2 GB arrives as a negative number.
    return new Uint8Array(this.#wasm.memory.buffer, address >>> 0, length);
  }

  /** @param {number} length */
  #reserve(length) {
    const address = this.#wasm.reserve(length);
    if (address === 0) throw new RangeError(`not enough memory for ${length} bytes`);
    return this.#view(address, length);
  }
}
