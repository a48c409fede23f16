// Adds two ways to start a command that simcord's picker lacks: pasting its text, and clicking a mention.
import { actions, commandPicker as picker, composer, state, ui } from "../app.js";
import { node } from "../dom.js";
import { readCommand, Unreadable, unwrapped } from "./reading.js";
import { followNewest } from "./scrolling.js";

const explanation = node("div", "unreadable-command");
explanation.setAttribute("role", "alert");
ui.composerForm.prepend(explanation);

let waiting;

/** Run a task as soon as simcord is ready for a command, because it drops commands that come early. */
function whenReady(task) {
  clearTimeout(waiting);
  if (picker.entries() && !actions.admissionBlocked()) task();
  else waiting = setTimeout(whenReady, 30, task);
}

/** Return the slash command written in the message box, or null if the box holds anything else. */
function writtenCommand() {
  if (!ui.composer.isConnected || composer.report().editTargetId) return null;
  const text = unwrapped(ui.composer.value);
  return text.startsWith("/") ? text : null;
}

function runWritten() {
  const text = writtenCommand();
  if (!text) return;
  try {
    run(readCommand(text, picker.entries(), state.snapshot));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    explanation.replaceChildren(error.message, node("small", "", "Nothing was sent. Only you can see this."));
  }
}

/** Fill in the command box and send it, unless an option is still to be filled in. */
function run({ entry, values }) {
  picker.select(entry);
  for (const [name, value] of values) {
    picker.drafts.add(name);
    if (value) picker.drafts.value(name, value);
  }
  const blank = [...values.keys()].find((name) => !values.get(name));
  picker.drafts.focus(blank ?? null);
  if (!blank) return picker.validateAndRun();
  picker.render();
  ui.composerForm.querySelector(`.command-pill[data-option="${blank}"] :is(input, button)`).focus();
}

function startMentioned(mention) {
  const entry = picker.entries().find(({ invocation }) => `/${invocation}` === mention);
  if (!entry) return;
  explanation.replaceChildren();
  composer.cancelMode();
  picker.select(entry);
}

// These listen on the window so that they run before simcord's listeners, which would post the text as chat.
window.addEventListener("submit", (event) => {
  if (event.target !== ui.composerForm) return;
  const filledIn = !ui.composer.isConnected;
  if (!filledIn && !writtenCommand()) return;
  event.preventDefault();
  event.stopPropagation();
  followNewest();
  whenReady(filledIn ? picker.validateAndRun : runWritten);
}, { capture: true });

window.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!(event.target === ui.composer ? namesWholeCommand() : endsFilledCommand(event.target))) return;
  event.preventDefault();
  event.stopPropagation();
  ui.composerForm.requestSubmit();
}, { capture: true });

/** Check whether Enter should send the text, rather than pick from the list of commands above the box. */
function namesWholeCommand() {
  const text = writtenCommand()?.toLowerCase();
  if (!text) return false;
  const highlighted = ui.composerForm.querySelector(".command-entry.is-active strong");
  return !highlighted || highlighted.textContent === text;
}

/** Check whether Enter should send the filled-in command, rather than pick a suggestion or press a button. */
function endsFilledCommand(target) {
  const suggestion = ui.composerForm.querySelector(".command-suggestion.is-active");
  return target.matches(".command-option-input, .command-chip") && !suggestion;
}

ui.composer.addEventListener("input", () => explanation.replaceChildren());
ui.viewer.addEventListener("change", () => {
  clearTimeout(waiting);
  explanation.replaceChildren();
});
document.addEventListener("click", ({ target }) => {
  const mention = target.closest("span.command-mention");
  if (mention) whenReady(() => startMentioned(mention.textContent));
});

// simcord's × leaves the command's name in the box, and the list of commands lying over the buttons.
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".command-context-close")) return;
  ui.composer.value = "";
  ui.composer.dispatchEvent(new Event("input"));
});
