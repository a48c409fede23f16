// A link to a message would leave for the real Discord, which has no such server.
document.addEventListener("click", (event) => {
  const link = event.target.closest?.('a[href^="https://discord.com/channels/"]');
  if (!link) return;
  event.preventDefault();
  const message = document.querySelector(`.channel-message[data-message-id="${link.href.split("/").pop()}"]`);
  message?.scrollIntoView();
  message?.animate({ backgroundColor: ["#5865f255", "#5865f200"] }, 900);
}, { capture: true });
