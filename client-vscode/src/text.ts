// Names and paths come from the workspace, and must stay text wherever they are shown.

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A notification turns `[label](command:...)` into a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
