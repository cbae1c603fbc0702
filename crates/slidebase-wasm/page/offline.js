// A service worker: serves the site from its host while that answers well, and otherwise from a copy.

const CACHE = "slidebase";

/** A file that takes longer than this comes from the copy. */
const PATIENCE_MS = 3000;

/** After one failure the copy serves for this long, so that the page does not wait for every file. */
const AVOID_HOST_MS = 30_000;

let avoidsHostUntil = 0;

addEventListener("install", (event) => event.waitUntil(copySite()));

// The page that installed this worker may be offline by the time that it starts its own.
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

async function copySite() {
  const list = await fetch("files.json");
  const names = await list.json();
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...names]);
}

async function respond(request) {
  const copy = await caches.match(request, { ignoreSearch: true }).catch(() => undefined);
  if (!copy) return download(request);
  if (Date.now() < avoidsHostUntil) return copy;

  const downloaded = download(request).catch(() => undefined);
  const timedOut = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([downloaded, timedOut]);
  if (response && response.status < 400) return response;
  avoidsHostUntil = Date.now() + AVOID_HOST_MS;
  return copy;
}

async function download(request) {
  const response = await fetch(request);
  if (response.ok) {
    // A host can hang in the middle of a file, too.
    await response.clone().arrayBuffer();
    await renewCopy(request, response.clone());
  }
  return response;
}

async function renewCopy(request, response) {
  try {
    const cache = await caches.open(CACHE);
    await cache.put(request, response);
  } catch {
    // The cache is full. The response is still good.
  }
}
