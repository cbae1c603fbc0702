// Loads the WebAssembly module, and carries requests to it.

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

async function download() {
  const url = new URL("slidebase.wasm", import.meta.url);
  if (url.protocol === "file:") {
    // In a variable, so that bundlers for the web leave it alone.
    const files = "node:fs/promises";
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

function compile() {
  compiled ??= download()
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      // The network may be back for the next try.
      compiled = undefined;
      throw error;
    });
  return compiled;
}

/** @typedef {Awaited<ReturnType<typeof instantiate>>} Instance */

/**
 * A fresh instance, with its own memory.
 * @param {{ timeout?: number, onProgress?: (done: number) => void }} [options]
 */
export async function instantiate({ timeout = Infinity, onProgress } = {}) {
  let answer = "";
  let deadline = Infinity;
  let overdue = false;
  /** @type {(at: number, length: number) => Uint8Array} */
  const view = (at, length) => new Uint8Array(wasm.memory.buffer, at >>> 0, length);
  const host = {
    /** @type {(at: number, length: number) => void} */
    answer: (at, length) => void (answer = decoder.decode(view(at, length))),
    /** @type {(done: number) => void} */
    progress: (done) => onProgress?.(done),
    is_overdue: () => (overdue = deadline < Infinity && performance.now() > deadline),
  };
  const instance = await WebAssembly.instantiate(await compile(), { host });
  const wasm = /** @type {Exports} */ (instance.exports);

  /** @param {number} length */
  function reserve(length) {
    const at = wasm.reserve(length);
    if (at === 0) throw new RangeError(`not enough memory for ${length} bytes`);
    return view(at, length);
  }

  /** @param {object} request */
  function send(request) {
    const given = Object.entries(request).filter(([, value]) => value !== undefined);
    const fields = given.map(([name, value]) => `${name}=${value}`);
    // A UTF-16 unit takes three bytes at most.
    const room = fields.reduce((sum, field) => sum + 3 * field.length + 1, 0);
    let rest = reserve(room).fill(END);
    for (const field of fields) rest = rest.subarray(encoder.encodeInto(field, rest).written + 1);
  }

  return {
    /** @param {Uint8Array} bytes */
    keepTable(bytes) {
      reserve(bytes.length).set(bytes);
      wasm.keep_table();
    },

    /**
     * @param {object} request A job of `src/session.rs`, with its fields.
     * @returns {any}
     */
    ask(request) {
      send(request);
      [deadline, overdue] = [performance.now() + 1000 * timeout, false];
      if (wasm.respond()) return JSON.parse(answer);
      throw overdue ? new DOMException(`timed out: ${answer}`, "TimeoutError") : new Error(answer);
    },
  };
}
