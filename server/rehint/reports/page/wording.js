// How numbers and states are written for people.

export const STATUS_NAMES = { hint: "Hint", smelly: "Has a smell", clean: "No smell", silenced: "Silenced" };

export function number(value) {
  return value.toLocaleString("en");
}

export function count(amount, noun, plural = `${noun}s`) {
  return `${number(amount)} ${amount === 1 ? noun : plural}`;
}

export function percent(share) {
  return `${(100 * share).toFixed(share > 0 && share < 0.0095 ? 1 : 0)}%`;
}

export function signed(change) {
  return change > 0 ? `+${number(change)}` : change < 0 ? `−${number(-change)}` : "0";
}

export function paceText({ commits }) {
  if (commits === null) return "Not known: no history was read for this file.";
  return `New code in ${commits ? count(commits, "commit") : "no commit"} of the last two years.`;
}
