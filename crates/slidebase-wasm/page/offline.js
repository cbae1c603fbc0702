// A service worker: serves the site from the network where there is one, and otherwise from its copy.

const CACHE = "slidebase";

addEventListener("install", (event) => {
  const files = fetch("files.json").then((response) => response.json());
  event.waitUntil(files.then(async (names) => (await caches.open(CACHE)).addAll(["./", ...names])));
});

addEventListener("fetch", (event) => {
  const renewed = async (response) => {
    if (response.ok) await (await caches.open(CACHE)).put(event.request, response.clone());
    return response;
  };
  event.respondWith(
    fetch(event.request).then(renewed, () => caches.match(event.request, { ignoreSearch: true })),
  );
});
