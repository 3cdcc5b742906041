// What the table can list: classes, methods and duplicates.

import { link } from "./address.js";
import { element, pathLine } from "./dom.js";
import { project } from "./project.js";
import { changeIn, changeView, hasTrend, since } from "./trend.js";
import { number, percent, STATUS_NAMES } from "./wording.js";

const PLACES_SHOWN = 4;

export function statusBadge({ status }) {
  return (status === "hint" || status === "silenced") && element(`span.badge.${status}`, {}, STATUS_NAMES[status]);
}

function nameCell(item, owner, place) {
  const name = owner ? link({ class: owner.key }, { title: item.name, focusKey: `list:${item.name}:${place}` }, item.name) : element("span", {}, item.name);
  return element("div.fills", {}, element("div.name", {}, name, statusBadge(item)), pathLine(place));
}

/** A minor column gives way in a narrow table. */
function column(key, label, options) {
  return { key, label, valueOf: (item) => item[key], format: number, ...options };
}

const chance = column("chance", "Chance", { format: percent, explanation: "Of being restructured within a year" });
const cognitive = column("cognitive", "Cognitive", { isMinor: true, explanation: "Cognitive complexity" });
const change = column("change", "Change", { valueOf: ({ smellTrend }) => changeIn(smellTrend), format: changeView, isMinor: true, explanation: `In smells ${since}` });

/** `parts` pairs each thing that a filter may match with its class. */
export const LISTS = new Map([
  ["", {
    title: "Classes",
    heading: "Class",
    items: project.classes,
    parts: (javaClass) => [[javaClass, javaClass]],
    firstCell: (javaClass) => nameCell(javaClass, javaClass, `${javaClass.path}:${javaClass.line}`),
    columns: [chance, column("smells", "Smells"), ...(hasTrend ? [change] : []), column("lines", "Lines", { isMinor: true }), cognitive],
  }],
  ["methods", {
    title: "Methods",
    heading: "Method with a smell",
    items: project.methods,
    parts: (method) => [[method, method.owner]],
    firstCell: (method) => nameCell(method, method.owner, `${method.owner.path}:${method.line}`),
    columns: [chance, column("smells", "Smells", { isMinor: true }), column("lines", "Lines", { explanation: "Lines of logic" }), cognitive],
  }],
  ["duplicates", {
    title: "Duplicates",
    heading: "Where the same code stands",
    items: project.duplicates,
    parts: ({ places }) => places.filter(({ owner }) => owner).map(({ owner }) => [owner, owner]),
    firstCell: ({ places, copies }) => [
      ...places.slice(0, PLACES_SHOWN).map((place) => nameCell(place, place.owner, place.place)),
      copies > PLACES_SHOWN && element("span.note", {}, `and ${number(copies - PLACES_SHOWN)} more`),
    ],
    columns: [
      column("spare", "Spare lines", { valueOf: ({ lines, copies }) => lines * (copies - 1), explanation: "Those in every copy but one" }),
      column("copies", "Copies"),
      column("lines", "Lines", { isMinor: true }),
    ],
  }],
]);
