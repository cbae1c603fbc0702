// A service worker: serves the site from a whole copy of one build.
//
// The build puts two constants above this: `BUILD`, its name, and `FILES`, each file's hash by its
// address. So a new build changes this script, and the browser then installs it beside the old one.
// That stays in charge until its tabs are closed, so no tab mixes two builds.

/* global BUILD, FILES */

/** Other sites on this origin, even other copies of this one, have caches too. */
const CACHE_PREFIX = `slidebase ${self.registration.scope} `;
const CACHE = CACHE_PREFIX + BUILD;

addEventListener("install", (event) => event.waitUntil(copySite()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

/** Keeps all or nothing. The hashes refuse a maintenance page, and a site that is half uploaded. */
async function copySite() {
  const requests = Object.entries(FILES).map(
    ([address, integrity]) => new Request(address, { integrity, cache: "no-cache" }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
  // The page that installed this worker may be offline by the time that it starts its own.
  await self.clients.claim();
}

async function respond(request) {
  const address = request.url.replace(/\/index\.html\b/, "/");
  const lookUp = caches.match(address, { cacheName: CACHE, ignoreSearch: true });
  // Storage can fail while the host is fine.
  const copy = await lookUp.catch(() => undefined);
  return copy ?? fetch(request);
}
