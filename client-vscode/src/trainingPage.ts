// The result of training, as HTML. The server words it.
import { Training } from "./protocol";
import { escapeHtml } from "./text";

export function trainingPage({ outcome, sections }: Training): string {
  return `<h1>${escapeHtml(outcome)}</h1>${sections.map(sectionHtml).join("")}`;
}

function sectionHtml({ title, paragraphs, table, notes, folded }: Training["sections"][number]): string {
  const body = tagged("p", paragraphs) + tableHtml(table) + tagged("p", notes, ' class="note"');
  return folded
    ? `<details>${tagged("summary", [title])}${body}</details>`
    : `<section>${tagged("h2", [title])}${body}</section>`;
}

function tableHtml([headings, ...rows]: string[][]): string {
  if (!headings) return "";
  const body = rows.map((row) => `<tr>${tagged("th", row.slice(0, 1), ' scope="row"')}${tagged("td", row.slice(1))}</tr>`);
  return `<table class="terms"><tr>${tagged("th", headings, ' scope="col"')}</tr>${body.join("")}</table>`;
}

function tagged(tag: string, texts: string[], attributes = ""): string {
  return texts.map((text) => `<${tag}${attributes}>${escapeHtml(text)}</${tag}>`).join("");
}
