// Joins the views to the state.

import { setText } from "./dom.js";

try {
  // On its own first, since the views all wait for it.
  await import("./library.js");
  const [address, forms, play, solution, thinker, { addView, state, update }] = await Promise.all([
    import("./address.js"),
    import("./forms.js"),
    import("./play.js"),
    import("./solution.js"),
    import("./thinker.js"),
    import("./state.js"),
  ]);
  addView(thinker.think);
  addView(play.drawPlay);
  addView(solution.drawSolution);
  addView(forms.drawForms);
  addView(address.drawAddress);
  addEventListener("hashchange", address.followAddress);
  address.followAddress();
  // The board that was there before the address was read was never seen.
  state.history.length = 0;
  update();
  // Until now a form would have reloaded the page, and lost what was typed.
  for (const button of document.querySelectorAll("form button")) button.removeAttribute("disabled");
} catch (error) {
  setText("headline", "The solver could not be loaded");
  throw error;
}

// Without HTTPS there is none, and the page still works until it is closed.
navigator.serviceWorker?.register("offline.js").catch(() => {});
