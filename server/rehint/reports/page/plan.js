// A file's plan: its gain, its cost, its diff and the command that applies it.

import { bullets, disclosure, element, note, pathLine, wrappable } from "./dom.js";
import { paceText } from "./wording.js";

const DIFF_STYLES = { "+": "ins", "-": "del", "@": "span.hunk" };

export function commandView(command) {
  const code = element("code", {}, wrappable(command));
  const copy = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  copy.onclick = async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected"; // the browser keeps its clipboard from this page
    }
  };
  return element("div.command", {}, code, copy);
}

function diffView([path, lines]) {
  const shown = lines.map((line) => element(DIFF_STYLES[line[0]] ?? "span", {}, line));
  return element("div", {}, pathLine(path), element("pre.diff", { tabIndex: 0 }, shown));
}

function leftView({ left }) {
  return left.length ? [element("h4", {}, "Left for you"), bullets(left)] : [];
}

export function planView(plan) {
  if (!plan.steps.length) return [note("rehint has no safe plan for this file."), ...leftView(plan)];
  const facts = { Gain: plan.gain, Cost: plan.cost, Changes: paceText(plan.owners[0]) };
  return [
    element("dl", {}, Object.entries(facts).flatMap(([term, text]) => [element("dt", {}, term), element("dd", {}, text)])),
    commandView(plan.command),
    disclosure("Diff and steps", () => [...plan.diffs.map(diffView), bullets(plan.steps, "ol"), ...leftView(plan)]),
  ];
}
