// Names and paths come from the workspace, and must stay text wherever they are shown.

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A notification turns `[label](command:...)` into a link. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** Fit for either kind of Java comment: one line, with nothing that could end it. */
export function asComment(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("*/", "* /").replaceAll("\\u", "\\ u").trim();
}
