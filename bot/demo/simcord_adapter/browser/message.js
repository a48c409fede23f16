// Adjusts a message that simcord has drawn, to look and behave as it would on Discord.
import { node } from "../dom.js";

const APP = "Read stat block";
const TIME_UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const RELATIVE_TIME = new Intl.RelativeTimeFormat("en-US");

export function finishMessage(element, message, { viewerId, onClick }) {
  element.classList.toggle("pings-you", message.mention_user_ids?.includes(viewerId) ?? false);
  for (const mention of element.querySelectorAll(".command-mention")) makePressable(mention, "button");

  // A link to a message would leave for the real Discord, which has no such server.
  for (const link of element.querySelectorAll('a[href^="https://discord.com/channels/"]')) {
    link.dataset.jump = link.href.split("/").pop();
    link.removeAttribute("href");
    makePressable(link, "link");
  }

  countDown(element);

  // Discord hides message commands behind a long press, which nobody would find in the demo.
  if (!message.system && message.author.kind !== "application") {
    const app = node("button", "message-app", `Apps › ${APP}`);
    app.addEventListener("click", () => onClick(`message:${message.id}:component:app:${APP}`));
    element.append(app);
  }

  // Discord shows a message's files above its buttons.
  const files = element.querySelector(".message-attachments");
  if (files) element.querySelector(".message-components")?.before(files);

  const privateNote = element.querySelector(".message-ephemeral-note");
  if (privateNote) element.append(privateNote);

  const edited = element.querySelector(".message-edited-compact");
  if (edited) element.querySelector(".message-content")?.lastElementChild?.append(" ", edited);

  if (message.system?.icon === "pin") {
    element.querySelector(".message-system-icon").textContent = "📌";
    element.querySelector(".message-system-text").prepend(`${message.author.name} `);
    element.querySelectorAll(".message-header, .message-reply, .message-system-details").forEach((part) => part.remove());
  }
}

function makePressable(element, role) {
  element.setAttribute("role", role);
  element.tabIndex = 0;
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    element.click();
  });
}

/** Update relative times, as Discord does. simcord writes them only once, when it draws the message. */
function countDown(root) {
  for (const time of root.querySelectorAll("time[data-relative]")) {
    const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
    const [unit, length] = TIME_UNITS.find(([, each]) => Math.abs(seconds) >= each) ?? TIME_UNITS.at(-1);
    const words = RELATIVE_TIME.format(Math.round(seconds / length), unit);
    if (time.textContent !== words) time.textContent = words;
  }
}

setInterval(() => countDown(document), 1000);
