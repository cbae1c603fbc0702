// Loads the WebAssembly module, and carries requests to it.

/** @import * as api from "./types.d.ts" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {() => void} keep_table
 * @property {() => number} respond
 */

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

/**
 * A record of the library, with its keys as JavaScript spells them: `at_least` becomes `atLeast`.
 * @param {any} value
 * @returns {any}
 */
function withCamelCase(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withCamelCase);
  /** @type {Record<string, unknown>} */
  const renamed = {};
  for (const key in value) {
    renamed[key.replace(/_(.)/g, (_, letter) => letter.toUpperCase())] = withCamelCase(value[key]);
  }
  return renamed;
}

/** The module, with its own memory. */
export class Instance {
  /** @type {Exports | undefined} Until it is freed. */
  #exports;
  #answer = "";
  /**
   * Each instance has its own, since a shared one would keep them all from being collected.
   * @type {FinalizationRegistry<number>}
   */
  #finalizer = new FinalizationRegistry((id) => {
    if (this.#exports) this.ask({ job: "end", game: id });
  });

  /**
   * @param {WebAssembly.Module} module
   * @param {(done: number) => void} [onProgress]
   */
  constructor(module, onProgress) {
    // What the module imports; see `src/host.rs`.
    const host = {
      /** @type {(address: number, length: number) => void} */
      answer: (address, length) => {
        this.#answer = decoder.decode(this.#view(address, length));
      },
      /** @type {(done: number) => void} */
      progress: (done) => onProgress?.(done),
      now: () => performance.now() / 1000,
    };
    this.#exports = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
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
  ask(request) {
    /** @type {Record<string, string>} */
    const fields = {};
    for (const [name, value] of Object.entries(request)) {
      if (value !== undefined) fields[name] = String(value).toWellFormed();
    }
    const bytes = encoder.encode(JSON.stringify(fields));
    this.#reserve(bytes.length).set(bytes);
    const isAnswered = this.#wasm.respond();
    const answer = withCamelCase(JSON.parse(this.#answer));
    if (isAnswered) return answer;
    const { message, isTimeout, unproved } = answer;
    const error = isTimeout ? new DOMException(message, "TimeoutError") : new Error(message);
    throw Object.assign(error, unproved);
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
