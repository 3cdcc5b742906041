// The chosen class, or else the chosen folder.

import { link } from "./address.js";
import { bullets, disclosure, element, note, pathLine, wrappable } from "./dom.js";
import { classesIn, countsIn, treeOf } from "./folders.js";
import { statusBadge } from "./lists.js";
import { commandView, planView } from "./plan.js";
import { project } from "./project.js";
import { changeIn, folderTrendView, hasTrend, noTrendView, since, trendChart } from "./trend.js";
import { count, paceText, percent } from "./wording.js";

const SMELLS_SHOWN = 6;
const HOT_SPOTS_LISTED = 6;
const SUPPRESSION = '@SuppressWarnings("rehint")';

function part(title, ...content) {
  return [element("h3", {}, title), ...content.flat()];
}

function standing({ status, headlines, chance }) {
  if (status === "hint") return headlines.map((headline) => `${headline}.`);
  if (status === "silenced") return [`It is silenced with ${SUPPRESSION}, so it gets no hint and its smells are not counted.`];
  const odds = `Its chance of being restructured within a year is ${percent(chance)}`;
  return [status === "clean" ? `It has no smell to mend. ${odds}.` : `${odds}, which is too low for a hint.`];
}

function smellsPart({ smellTexts = [], status, methods }) {
  const rest = smellTexts.slice(SMELLS_SHOWN);
  const silenced = status === "silenced" ? [] : methods.filter((method) => method.status === "silenced");
  const list = [bullets(smellTexts.slice(0, SMELLS_SHOWN)), rest.length > 0 && disclosure(`${rest.length} more`, () => [bullets(rest)])];
  return [
    ...(smellTexts.length ? part(count(smellTexts.length, status === "silenced" ? "silenced smell" : "smell"), list) : []),
    ...(silenced.length ? part(`Silenced with ${SUPPRESSION}`, bullets(silenced.map(({ name }) => name))) : []),
  ];
}

function mendingPart({ plan, command, smells }) {
  if (plan) return part("The plan for its file", planView(plan));
  return smells ? part("To mend it", note("This shows each step of its plan, and asks before it changes a file."), commandView(command)) : [];
}

function classTrendPart({ smellTrend, cognitiveTrend, formerNames, status }) {
  if (status === "silenced") return [];
  if (!hasTrend) return [noTrendView()];
  if (!smellTrend) return [note("It had no smell at any point of the trend.")];
  const change = changeIn(smellTrend);
  const shift = `${count(Math.abs(change), change < 0 ? "smell" : "more smell")}${change < 0 ? " fewer" : ""} ${since}.`;
  const remarks = [!smellTrend.at(-1) && "It was mended.", change && shift, formerNames.length && `It was called ${formerNames.join(", and before that ")}.`];
  return [
    ...part("Its smells over time", remarks.some(Boolean) && element("p", {}, remarks.filter(Boolean).join(" ")), trendChart("Smells", smellTrend)),
    ...part("Cognitive complexity of its worst method", trendChart("Cognitive complexity", cognitiveTrend)),
  ];
}

export function classDetails(javaClass) {
  const { name, path, line, plan, reasons } = javaClass;
  const close = link({ class: "" }, { className: "close", title: "Escape" }, "Close");
  return [
    element("div.name", {}, element("h2", {}, wrappable(name)), statusBadge(javaClass), close),
    link({ folder: path.split("/").slice(0, -1).join("/") }, { title: "Show its folder", focusKey: "details:folder" }, pathLine(`${path}:${line}`)),
    ...standing(javaClass).map((text) => element("p", {}, text)),
    !plan && javaClass.commits !== null && note(paceText(javaClass)),
    ...smellsPart(javaClass),
    ...mendingPart(javaClass),
    ...classTrendPart(javaClass),
    ...(reasons?.length ? part("Why it ranks here", bullets(reasons)) : []),
  ].filter(Boolean);
}

/** Also those that are too small to have a title on the map. */
function subfoldersView(folder) {
  const subfolders = treeOf(folder).children.filter(({ children }) => children);
  const entry = ({ path, name }) => [link({ folder: path }, { focusKey: `folders:${path}` }, name), smellsNote(countsIn(path))];
  return subfolders.length ? [disclosure(`${count(subfolders.length, "folder")} in it`, () => [bullets(subfolders.map(entry))])] : [];
}

function smellsNote({ smells }) {
  return element("span.note", {}, ` ${count(smells, "smell")}`);
}

export function folderDetails(folder) {
  const { classes, lines, smells, classHints, methodHints } = countsIn(folder);
  const hotSpots = classesIn(folder).filter(({ status }) => status === "hint").slice(0, HOT_SPOTS_LISTED);
  const hotSpot = (spot) => [link({ class: spot.key, search: "", show: "" }, {}, wrappable(spot.name)), smellsNote(spot)];
  const hints = `${count(classHints, "class", "classes")} and ${count(methodHints, "method")} to refactor`;
  return [
    element("h2", {}, pathLine(folder || project.title)),
    element("p", {}, `${count(smells, "smell")} in ${count(classes, "class", "classes")} of ${count(lines, "line")}; ${hints}.`),
    ...(classes ? part("Smells over time", folderTrendView(folder)) : []),
    ...(hotSpots.length ? part("Hot spots", bullets(hotSpots.map(hotSpot), "ol")) : []),
    ...subfoldersView(folder),
    note("Choose a class on the map or in the table to see its smells and its plan. Its chance is that of being restructured within a year."),
  ];
}
