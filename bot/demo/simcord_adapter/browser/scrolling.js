// Keeps the channel on its newest message, whatever is edited or deleted, until the reader scrolls up.

const timeline = document.getElementById("channel-timeline");
let following = true;
let [top, height] = [0, 0];
let newestWhenPressed = null; // set until a press is answered with a new message

export function isFollowing() {
  return following;
}

export function followNewest() {
  following = true;
  keepUp();
}

/** Scroll to a message and highlight it. Return false if the message isn't loaded. */
export function jumpTo(messageId) {
  const message = timeline.querySelector(`[data-message-id="${CSS.escape(messageId)}"]`);
  if (!message) return false;
  message.scrollIntoView();
  following = atEnd();
  message.animate({ backgroundColor: ["#5865f255", "#5865f200"] }, 900);
  return true;
}

function atEnd() {
  return timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 2;
}

function newestId() {
  return [...timeline.querySelectorAll(".channel-message")].at(-1)?.dataset.messageId ?? null;
}

function keepUp() {
  if (newestWhenPressed !== null && newestId() !== newestWhenPressed) [following, newestWhenPressed] = [true, null];
  if (following) timeline.scrollTop = timeline.scrollHeight;
  [top, height] = [timeline.scrollTop, timeline.scrollHeight];
}

timeline.addEventListener("scroll", () => {
  // A shrinking message also scrolls the channel up. Unlike the reader's scrolling, it changes the height.
  if (atEnd()) following = true;
  else if (timeline.scrollTop < top && timeline.scrollHeight === height) following = false;
  [top, height] = [timeline.scrollTop, timeline.scrollHeight];
});
document.addEventListener("click", (event) => {
  // A press is followed only to a new message. One that edits its own message, like a card's, stays in view.
  if (event.target.closest('.component-button, .select-options [role="option"]')) newestWhenPressed = newestId();
  if (event.target.closest("#new-messages")) following = true;
  if (event.target.closest("#history-older")) following = false;
}, { capture: true });
document.addEventListener("submit", (event) => {
  if (event.target.closest('[role="dialog"], dialog')) newestWhenPressed = newestId();
  else followNewest();
}, { capture: true });
document.getElementById("preview-app").addEventListener("drawn", keepUp);

// simcord keeps these buttons on screen, where a phone has no room for them.
timeline.append(document.getElementById("history-newer"));
timeline.prepend(document.getElementById("history-older"));

const resizes = new ResizeObserver(keepUp);
resizes.observe(timeline);
resizes.observe(document.getElementById("channel-message-list"));
