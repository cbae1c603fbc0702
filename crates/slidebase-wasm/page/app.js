// Joins the views to the state, and shows the first puzzle.

import { drawAddress, followAddress } from "./address.js";
import { keepBookmark } from "./bookmark.js";
import { drawForms } from "./forms.js";
import { drawPlay } from "./play.js";
import { drawPlayer } from "./player.js";
import { keepShuffling } from "./shuffler.js";
import { addView, state, update } from "./state.js";
import { keepThinking } from "./thinker.js";

followAddress({ hasGame: false });
// The board that was there before the address was read was never seen.
state.history = [];

// The thinker is first, since the status says whether it is at work.
addView(keepThinking);
addView(keepShuffling);
addView(drawPlay);
addView(drawPlayer);
addView(drawForms);
addView(drawAddress);
addView(keepBookmark);
update();
addEventListener("hashchange", () => followAddress({ hasGame: true }));

// Until now a form would have reloaded the page, and lost what was typed.
for (const button of document.querySelectorAll("form button")) button.removeAttribute("disabled");
