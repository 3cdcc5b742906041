// A hint's page in the panel, as HTML.
import { Details, Proposal, Wish } from "./protocol";
import { count, escapeHtml, sentence } from "./text";

export function detailsPage(details: Details): string {
  const paused = details.paused && `<p class="paused">The last sound result, ${escapeHtml(details.paused)}.</p>`;
  return `<h1>${escapeHtml(details.verdict)}</h1><p class="note">${escapeHtml(sentence(details.chance))}</p>
    ${paused ?? ""}${smells(details)}${plan(details)}${proposals(details)}${terms(details)}`;
}

export function noticePage(text: string): string {
  return `<p>${escapeHtml(text)}</p>`;
}

function smells({ smells, uri }: Details): string {
  if (smells.length === 0) return "<h2>No smell is left</h2>";
  const items = smells.map(({ text, line }) => link(text, "rehint.goToLine", uri, line));
  return `<h2>${count(smells.length, "smell")} left</h2>${list("ul", "smells", items)}`;
}

function plan({ plan, smells, paused, uri, name }: Details): string {
  if (smells.length === 0 || paused) return "";
  if (plan.refusal !== null) return `<h2>No plan</h2><p>${escapeHtml(sentence(plan.refusal))}</p>`;
  const left = plan.left.map((text) => `<p class="note">Left: ${escapeHtml(text)}.</p>`).join("");
  if (plan.steps.length === 0) return `<h2>No plan</h2>${left}`;
  const wish: Wish = { kind: "plan", uri, name };
  const steps = plan.steps.map(({ text }) => escapeHtml(text));
  return `<h2>The plan</h2>${plan.outcomes.map((text) => `<p>It takes ${escapeHtml(text)}.</p>`).join("")}${left}
    <p class="buttons">${link("Apply", "rehint.applyWish", wish)} ${link("Preview", "rehint.preview", wish)}</p>
    <details><summary>${count(steps.length, "step")}</summary>${list("ol", "steps", steps)}</details>`;
}

function proposals({ proposals, smells, uri, name }: Details): string {
  const items = proposals.map((proposal) => {
    const wish: Wish = { kind: "proposal", uri, name, key: proposal.key };
    const title = proposal.canApply ? link(proposal.title, "rehint.preview", wish) : escapeHtml(proposal.title);
    return title + tradeOff(proposal);
  });
  return items.length && smells.length ? `<h2>Single steps</h2>${list("ol", "proposals", items)}` : "";
}

function tradeOff({ benefit, cost, precedent }: Proposal): string {
  const entries = Object.entries({ Gain: benefit, Cost: cost, Precedent: precedent });
  return entries
    .map(([term, text]) => (text ? `<div><span class="note">${term}:</span> ${escapeHtml(text)}</div>` : ""))
    .join("");
}

function terms(details: Details): string {
  const terms = details.terms.filter(({ factor }) => factor !== 1);
  if (terms.length === 0) return "";
  const sizes = terms.map(({ factor }) => Math.log(factor));
  const lowest = Math.min(0, ...sizes);
  const span = Math.max(0, ...sizes) - lowest;
  const items = terms.map(({ text, factor, line }) => {
    const size = Math.log(factor);
    const drawn = bar((Math.min(0, size) - lowest) / span, Math.abs(size) / span, size > 0 ? "raises" : "lowers");
    const label = line ? link(text, "rehint.goToLine", details.uri, line) : escapeHtml(text);
    return `<span class="term">${label}</span>${drawn}<span>×${factor.toFixed(1)}</span>`;
  });
  return `<h2>Why it ranks here</h2>
    <p class="note">How many times each term multiplies the odds, against a typical class. Scored on its ${details.score}.</p>
    ${list("ul", "factors", items)}`;
}

function bar(start: number, width: number, effect: string): string {
  return `<div aria-hidden="true">
    <div class="bar ${effect}" style="margin-left: ${100 * start}%; width: ${100 * width}%"></div></div>`;
}

function list(tag: "ul" | "ol", name: string, items: string[]): string {
  return `<${tag} class="${name}">${items.map((item) => `<li>${item}</li>`).join("")}</${tag}>`;
}

function link(label: string, command: string, ...commandArguments: unknown[]): string {
  const target = `command:${command}?${encodeURIComponent(JSON.stringify(commandArguments))}`;
  return `<a href="${escapeHtml(target)}">${escapeHtml(label)}</a>`;
}
