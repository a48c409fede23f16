// Keeps the channel on its newest message, whatever is edited or deleted, until the reader scrolls up.

const timeline = document.getElementById("channel-timeline");
let following = true;
let [top, height] = [0, 0];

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

function keepUp() {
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
  // Scrolling now would move the control from under the finger, so the scroll waits for the bot's answer.
  if (event.target.closest('.component-button, .select-options [role="option"], #new-messages')) following = true;
  if (event.target.closest("#history-older")) following = false;
}, { capture: true });
document.addEventListener("submit", followNewest, { capture: true });
document.getElementById("preview-app").addEventListener("drawn", keepUp);

// simcord keeps these buttons on screen, where a phone has no room for them.
timeline.append(document.getElementById("history-newer"));
timeline.prepend(document.getElementById("history-older"));

const resizes = new ResizeObserver(keepUp);
resizes.observe(timeline);
resizes.observe(document.getElementById("channel-message-list"));
