// Functions that simcord's own scripts call, once rewrites.py has changed them.

// The key includes the address, because both the address and the members' ids change with each run.
const KEY = `playing as ${location.hash}`;

/** Return the id of the member that this tab was playing as before a reload. */
export function rememberedPerson() {
  return sessionStorage.getItem(KEY);
}

export function rememberPerson(memberId) {
  sessionStorage.setItem(KEY, memberId);
}

/** Return simcord's suggestions for an option that takes a role, adding @everyone if the typing matches. */
export function withEveryone({ entries, query }, option, roles) {
  if (option.type !== "mentionable" || !"everyone".includes((query ?? "").toLowerCase())) return entries;
  return [...entries, roles.find(({ name }) => name === "everyone")];
}

export const NO_DEMO = "No demo is running at this address. Open the whole address that “meleebot demo” printed.";

const USER_ACTIONS = ["click", "select", "modal_submit", "run_command", "send_message"];

/** Return the text of the error banner for a lost connection or a failed action, or "" while all is well. */
export function trouble({ receipt, kind, externalNotice, transport }) {
  if (transport.state === "error") return "The demo isn't answering. Is “meleebot demo” still running?";
  if (externalNotice || transport.uncertainRequestId) return "This tab has lost touch with the demo. Reload it.";
  if (!receipt || !USER_ACTIONS.includes(kind)) return "";
  const failed = receipt.settlement !== "settled" || receipt.acknowledgement === "unacknowledged";
  return failed ? "This interaction failed. Try again." : "";
}
