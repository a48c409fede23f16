// Offers @everyone in the list above the command box, as simcord does the other roles.

/** simcord's suggestions for an option, and @everyone if the option takes a role and the typing fits it. */
export function withEveryone({ entries, query }, option, roles) {
  if (option.type !== "mentionable" || !"everyone".includes((query ?? "").toLowerCase())) return entries;
  return [...entries, roles.find(({ name }) => name === "everyone")];
}
