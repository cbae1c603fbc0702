// Loads the page's code, and says so if that fails.

import { setText } from "./dom.js";

try {
  // On its own first, since the views all wait for it.
  await import("./library.js");
  await import("./app.js");
} catch (error) {
  setText("headline", "The solver could not be loaded");
  throw error;
}

// Without HTTPS there are no service workers, and the page then needs its host.
navigator.serviceWorker?.register("offline.js").catch(() => {});
