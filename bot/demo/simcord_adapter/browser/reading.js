// Reads a slash command written out as text, such as "/init add name:Goblin armor:Vest 30 AR 12".

/** The error for a command that can't be read. Its message is shown to the person who wrote the command. */
export class Unreadable extends Error {}

const BOOLEANS = [{ name: "True", value: true }, { name: "False", value: false }];
const OPTION_NAME = /(?<=^|\s)([a-z_][\w-]*):/gi;

/** Remove the spaces and backticks that surround a copied command. */
export function unwrapped(text) {
  return text.trim().replace(/^`+\s*(\/[^`]*?)\s*`+$/, "$1");
}

/**
 * Find the command among simcord's entries, and the value of each option that the text names.
 * An option is left as null if it still has to be filled in: it has no value, or takes a file.
 */
export function readCommand(text, entries, server) {
  if (/\n\s*\//.test(text)) throw new Unreadable("That is more than one command. Send them one at a time.");
  const words = text.slice(1).trim().split(/\s+/);
  const entry = findEntry(words.map((word) => word.toLowerCase()), entries);
  const values = new Map();
  for (const [option, written] of splitOptions(words.slice(entry.path.length).join(" "), entry)) {
    if (values.has(option.name)) throw new Unreadable(`“${option.name}” is given twice.`);
    values.set(option.name, written && option.type !== "attachment" ? readValue(option, written, server) : null);
  }
  return { entry, values };
}

function findEntry(words, entries) {
  const entry = entries.find(({ path }) => path.every((part, index) => part === words[index]));
  if (entry) return entry;
  const group = entries.filter(({ path }) => path[0] === words[0]).map(({ path }) => path.slice(1).join(" "));
  if (group.length) throw new Unreadable(`/${words[0]} is followed by one of: ${group.join(", ")}.`);
  throw new Unreadable(`There is no /${words[0]} command. Type / to see them all, or send /help.`);
}

/** Pair each option with its text, which runs up to the next option's name. */
function splitOptions(text, entry) {
  const starts = [];
  for (const match of text.matchAll(OPTION_NAME)) {
    const option = entry.options.find(({ name }) => name === match[1].toLowerCase());
    const from = match.index + match[0].length;
    if (option) starts.push({ option, at: match.index, from });
    // "colour:red" is a mistaken option, but "Act two: the bridge", "C4:F6" and "https://" are text.
    else if (/^[a-z_]+:[^\s/]/.test(text.slice(match.index))) throw noSuchOption(entry, match[1]);
  }
  if (text && starts[0]?.at !== 0) {
    // As on Discord, text without a name fills the first option.
    if (!entry.options.length) throw noSuchOption(entry, text);
    starts.unshift({ option: entry.options[0], at: 0, from: 0 });
  }
  return starts.map(({ option, from }, index) => [option, text.slice(from, starts[index + 1]?.at).trim()]);
}

function noSuchOption({ invocation, options }, name) {
  if (!options.length) return new Unreadable(`/${invocation} takes no options.`);
  const names = options.map((option) => option.name).join(", ");
  return new Unreadable(`/${invocation} has no option “${name}”. It has: ${names}.`);
}

/** Check the text written for an option, and convert it to the value that simcord's command box expects. */
function readValue(option, written, { viewers, roles }) {
  const refusal = (wanted) => new Unreadable(`“${option.name}” takes ${wanted}, not “${written}”.`);
  const choose = (choices, wanted) => {
    const same = (text) => String(text).toLowerCase() === wanted.toLowerCase();
    const choice = choices.find(({ name, value }) => same(name) || same(value));
    if (choice) return choice;
    throw refusal(`one of ${choices.map(({ name }) => name.split(":")[0]).join(", ")}`);
  };
  if (option.type === "boolean") return { raw: choose(BOOLEANS, written).value };
  if (option.choices.length) return { raw: String(choose(option.choices, written).value) };
  if (option.type === "user" || option.type === "mentionable") {
    const mentions = (entities, mark) =>
      entities.map(({ id, name }) => ({ name: `@${name}`, value: `<${mark}${id}>`, entity: { id, name } }));
    const choices = [...mentions(viewers, "@"), ...(option.type === "mentionable" ? mentions(roles, "@&") : [])];
    const { entity } = choose(choices, /^[@<]/.test(written) ? written : `@${written}`);
    return { raw: entity.id, entity };
  }
  if (option.type === "integer" || option.type === "number") {
    const whole = option.type === "integer";
    const digits = written.replace("−", "-");
    const number = (whole ? /^[-+]?\d{1,15}$/ : /^[-+]?\d{0,15}\.?\d+$/).test(digits) ? Number(digits) : NaN;
    if (within(number, option.minValue, option.maxValue)) return { raw: String(number) };
    throw refusal(`a ${whole ? "whole " : ""}number${range(option.minValue, option.maxValue)}`);
  }
  if (within([...written].length, option.minLength, option.maxLength)) return { raw: written };
  throw new Unreadable(`“${option.name}” takes text with a length${range(option.minLength, option.maxLength)}.`);
}

function within(number, least, most) {
  return number >= (least ?? -Infinity) && number <= (most ?? Infinity);
}

function range(least, most) {
  if (least === null) return most === null ? "" : ` of at most ${most}`;
  return most === null ? ` of at least ${least}` : ` from ${least} to ${most}`;
}
