// The first page: how things stand, whether they are improving, and what to fix first.

import { afresh, link } from "./address.js";
import { sparkline } from "./charts.js";
import { card, disclosure, element, note, pathLine, plainTable, wrappable } from "./dom.js";
import { countsIn, modulesOf } from "./folders.js";
import { planView } from "./plan.js";
import { project } from "./project.js";
import { changeIn, changeView, folderTrendView, hasTrend, since, startPoint, trendOf } from "./trend.js";
import { count, number, percent } from "./wording.js";

const PLANS_SHOWN = 5;
const MODULES_SHOWN = 12;
const SMELL_NAMES = { tangled_method: "tangled method", long_method: "long method", duplicate: "duplicate", separable: "separable group" };

function verdict() {
  const { smells } = trendOf("");
  const { lines } = project.history;
  const [before, now] = [smells[startPoint], smells.at(-1)];
  const growth = lines[startPoint] ? lines.at(-1) / lines[startPoint] - 1 : 0;
  const code = Math.abs(growth) < 0.005 ? "" : `, while the code ${growth > 0 ? "grew" : "shrank"} by ${percent(Math.abs(growth))}`;
  if (now === before) return ["note", "Steady", `Smells stand at ${number(now)}, unchanged ${since}${code}.`];
  const text = `Smells ${now < before ? "fell" : "rose"} from ${number(before)} to ${number(now)} ${since}${code}.`;
  if (now < before) return ["better", "Improving", text];
  return now > before * (1 + growth) ? ["worse", "Getting worse", text] : ["note", "Growing with the code", text];
}

function figure(value, label, explanation, changes) {
  return link(afresh(changes), { className: "card figure" }, element("strong", {}, value), element("span", {}, label), element("small.note", {}, explanation));
}

function figuresView() {
  const { classes, lines, smells, classHints, methodHints } = countsIn("");
  const kinds = Object.entries(SMELL_NAMES).filter(([kind]) => project.smellsByKind[kind]);
  const byKind = kinds.map(([kind, name]) => count(project.smellsByKind[kind], name));
  const clean = project.classes.filter(({ status }) => status === "clean").length;
  const silenced = project.classes.filter(({ status }) => status === "silenced").length;
  const size = `${count(classes, "class", "classes")}, ${count(lines, "line")} of code${silenced ? `; ${number(silenced)} silenced` : ""}`;
  return element(
    "div.figures",
    {},
    figure(number(smells), smells === 1 ? "smell" : "smells", byKind.join(", ") || "Nothing is over a limit", { show: "smells", sort: "-smells" }),
    figure(number(classHints), `${classHints === 1 ? "class" : "classes"} to refactor`, "With a smell, and likely to be restructured", { show: "candidates" }),
    figure(number(methodHints), `${methodHints === 1 ? "method" : "methods"} to refactor`, "The same, or more than twice over a limit", { list: "methods", show: "hints" }),
    figure(`${Math.floor((100 * clean) / classes)}%`, "of classes have no smell", size, {}),
  );
}

function trendCard() {
  const [tone, word, text] = hasTrend ? verdict() : [];
  return card("Is it improving?", hasTrend && element("p.verdict", {}, element(`strong.${tone}`, {}, `${word}.`), ` ${text}`), folderTrendView(""));
}

function priorityView(plan) {
  const [owner] = plan.owners;
  const heading = element("h3", {}, link(afresh({ class: owner.key }), {}, wrappable(owner.name)), element("small.note", {}, `${percent(owner.chance)} chance of being restructured`));
  return element("li", {}, heading, planView(plan));
}

function prioritiesCard() {
  const plans = project.plans.filter(({ mended }) => mended).slice(0, PLANS_SHOWN);
  const hinted = project.classes.filter(({ status }) => status === "hint").length;
  const allHints = link(afresh({ show: "hints" }), {}, `See every class that has a hint, or a method with one (${number(hinted)})`);
  const order = `Most smells mended, where work is most likely. Run the commands in ${project.title}; each asks before it changes a file.`;
  const absence = project.plans.length ? "rehint has no safe plan for the most pressing hints; each class says why." : "No plan was worked out.";
  const made = card(
    "Fix these first",
    note(plans.length ? order : hinted ? absence : "Nothing: no class or method has a hint."),
    element("ol.priorities", {}, plans.map(priorityView)),
    hinted > 0 && element("p", {}, allHints),
  );
  made.id = "priorities";
  return made;
}

function moduleRow({ path, name, classes, smells, classHints, methodHints }) {
  const trend = trendOf(path).smells;
  const course = hasTrend ? [element("span.course", {}, sparkline(trend), changeView(changeIn(trend)))] : [];
  return [link(afresh({ folder: path }), { className: "fills" }, pathLine(name)), number(classes), number(classHints + methodHints), number(smells), ...course];
}

function modulesCard() {
  const { title, folders } = modulesOf();
  const modules = folders.map((folder) => ({ ...folder, ...countsIn(folder.path) })).sort((a, b) => b.smells - a.smells || b.lines - a.lines);
  const table = (shown) => plainTable([title, "Classes", "Hints", "Smells", ...(hasTrend ? ["Trend"] : [])], shown.map(moduleRow));
  const rest = modules.slice(MODULES_SHOWN);
  const made = card(
    `${title}s`,
    table(modules.slice(0, MODULES_SHOWN)),
    rest.length > 0 && disclosure(`${number(rest.length)} more`, () => [table(rest)]),
    note(`Hints count classes and methods.${hasTrend ? ` The number beside a trend is the change in smells ${since}.` : ""}`),
  );
  return Object.assign(made, { id: "modules", hidden: !modules.length });
}

export function showOverview(target) {
  target.replaceChildren(figuresView(), trendCard(), prioritiesCard(), modulesCard());
}
