// The panel's pages, as HTML.
import { Details, Proposal } from "./protocol";
import { escapeHtml } from "./text";

export const NO_JAVA_EXTENSION =
  "To apply it in one click, install Red Hat's Java extension. rehint never applies an edit that it cannot type-check.";

export function detailsPage(details: Details): string {
  const proposals = details.proposals.map(
    (proposal, index) =>
      `<li>${link(proposal.title, "rehint.showProposal", details.uri, details.name, index)}${tradeOff(proposal)}</li>`,
  );
  return `<h1>${escapeHtml(details.headline)}</h1>
    <h2>What contributes to the score</h2>
    <p class="note">How many times each term multiplies the odds, against a typical class. Scored on its ${details.score}.</p>
    <table class="terms">${termRows(details)}</table>
    <h2>What you could do</h2>
    ${proposals.length ? `<ol>${proposals.join("")}</ol>` : "<p>No extraction would clearly help this class.</p>"}`;
}

export function proposalPage(details: Details, proposal: Proposal, canApply: boolean): string {
  const head = `<h1>${escapeHtml(proposal.title)}</h1>${tradeOff(proposal)}`;
  if (!proposal.preview) return `${head}<p>The members that would move are selected in the editor.</p>`;
  const apply = canApply
    ? link("Apply with the Java extension", "rehint.applyProposal", details.uri, details.version, proposal.ranges[0])
    : escapeHtml(NO_JAVA_EXTENSION);
  const { above, below, before, call, method } = proposal.preview;
  const inContext = (lines: string[], change: string) => code(above, "") + code(lines, change) + code(below, "");
  return `${head}<p class="apply">${apply}</p><div class="versions">
    <section><h2>After</h2><pre tabindex="0">${inContext(call, "added")}${code(["…"], "")}${code(method, "added")}</pre></section>
    <section><h2>Before</h2><pre tabindex="0">${inContext(before, "removed")}</pre></section></div>`;
}

function termRows(details: Details): string {
  const terms = details.terms.filter(({ factor }) => factor !== 1);
  const sizes = terms.map(({ factor }) => Math.log(factor));
  const lowest = Math.min(0, ...sizes);
  const span = Math.max(0, ...sizes) - lowest || 1;
  const rows = terms.map(({ text, factor, line }) => {
    const size = Math.log(factor);
    const drawn = bar((Math.min(0, size) - lowest) / span, Math.abs(size) / span, size > 0 ? "raises" : "lowers");
    const label = line ? link(text, "rehint.goToLine", details.uri, line) : escapeHtml(text);
    return `<tr><th scope="row">${label}</th><td>${drawn}</td><td>×${factor.toFixed(1)}</td></tr>`;
  });
  return rows.join("");
}

function bar(start: number, width: number, effect: string): string {
  return `<div class="track" aria-hidden="true">
    <div class="bar ${effect}" style="margin-left: ${100 * start}%; width: ${100 * width}%"></div></div>`;
}

function tradeOff({ benefit, cost, precedent }: Proposal): string {
  const entries = Object.entries({ Gain: benefit, Cost: cost, Precedent: precedent });
  return `<dl>${entries.map(([term, text]) => (text ? `<dt>${term}</dt><dd>${escapeHtml(text)}</dd>` : "")).join("")}</dl>`;
}

function code(lines: string[], change: string): string {
  return lines.length ? `<code class="${change}">${escapeHtml(lines.join("\n"))}\n</code>` : "";
}

function link(label: string, command: string, ...commandArguments: unknown[]): string {
  const target = `command:${command}?${encodeURIComponent(JSON.stringify(commandArguments))}`;
  return `<a href="${escapeHtml(target)}">${escapeHtml(label)}</a>`;
}
