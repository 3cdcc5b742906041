// Smells over time: of a class, a folder or the project.

import { chart, colour } from "./charts.js";
import { element, note } from "./dom.js";
import { liesIn, project, sum } from "./project.js";
import { count, number, signed } from "./wording.js";

const { dates, gaps, gone } = project.history;
const YEAR_IN_MILLISECONDS = 365 * 24 * 60 * 60 * 1000;
const everSmelly = [...project.classes.filter((javaClass) => javaClass.smellTrend), ...gone];

export const hasTrend = dates.length > 0;
/** Changes count from the last point that is a year before the latest commit, or else from the first. */
export const startPoint = Math.max(0, dates.findLastIndex((date) => Date.parse(project.history.end) - Date.parse(date) >= YEAR_IN_MILLISECONDS));
export const since = `since ${dates[startPoint]}`;

export function changeIn(smellTrend) {
  return smellTrend ? (smellTrend.at(-1) ?? 0) - (smellTrend[startPoint] ?? 0) : 0;
}

/** `fewer` and `more` add up the classes that lost smells, and those that gained some. */
export function trendOf(folder) {
  const trends = everSmelly.filter((javaClass) => liesIn(folder, javaClass)).map(({ smellTrend }) => smellTrend);
  return {
    smells: project.history.lines.map((_, point) => sum(trends, (trend) => trend[point] ?? 0)),
    fewer: sum(trends, (trend) => Math.max(0, -changeIn(trend))),
    more: sum(trends, (trend) => Math.max(0, changeIn(trend))),
  };
}

export function changeView(change) {
  return element(change > 0 ? "span.worse" : change < 0 ? "span.better" : "span.note", {}, signed(change));
}

export function trendChart(name, values) {
  const points = values.map((_, index) => index);
  const labels = [...dates, "Working copy"];
  const highest = Math.max(1, ...values);
  const line = {
    x: points,
    y: values,
    text: values.map((value) => (value === null ? "" : number(value))),
    hovertext: labels,
    hoverinfo: "text",
    mode: "lines+markers+text",
    textposition: "top center",
    cliponaxis: false,
    line: { color: colour("accent") },
    fill: "tozeroy",
    fillcolor: colour("chosen"),
  };
  const description = `${name}: ${labels.map((label, index) => `${label} ${values[index] ?? "none"}`).join(", ")}`;
  const view = chart(description, [line], {
    xaxis: { visible: false, range: [-0.06 * dates.length, 1.06 * dates.length] },
    yaxis: { visible: false, range: [-0.06 * highest, 1.3 * highest] },
    margin: { l: 0, r: 0, t: 0, b: 0 },
  });
  const ticks = [labels[0], dates.length % 2 === 0 && labels[dates.length / 2], labels.at(-1)].filter(Boolean);
  return element("div.trend", {}, view, element("p.note", {}, ticks.map((text) => element("span", {}, text))));
}

export function noTrendView() {
  return note(`There is no trend: ${gaps.join("; ") || "nothing has changed since the first commit"}.`);
}

export function folderTrendView(folder) {
  if (!hasTrend) return [noTrendView()];
  const { smells, fewer, more } = trendOf(folder);
  const leftOut = gaps.length ? ` Part of the code is left out: ${gaps.join("; ")}.` : "";
  return [trendChart("Smells", smells), note(`${count(more, "new smell")} and ${number(fewer)} gone ${since}.${leftOut}`)];
}
