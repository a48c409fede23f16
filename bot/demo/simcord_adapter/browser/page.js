// Starts simcord's page with our additions. rewrites.py makes app.js export what the additions need.
import { bootstrap, state, ui } from "../app.js";
import { NO_DEMO, rememberPerson } from "./hooks.js";
import { followNewest } from "./scrolling.js";
import "./commands.js";
import "./pins.js";

// This must come before simcord's own listener, which empties the menu.
ui.toolbar.addEventListener("change", () => {
  rememberPerson(ui.viewer.value);
  followNewest();
}, { capture: true });

await bootstrap();
if (!state.snapshot) ui.action.textContent = NO_DEMO;
