// The page on the model: how far its hints can be trusted at this report's setting, and what it weighs.

import { chart, chartText, colour } from "./charts.js";
import { card, disclosure, element, note, plainTable } from "./dom.js";
import { project } from "./project.js";
import { count, percent } from "./wording.js";

const FEATURE_NAMES = {
  method_bulk: "Bulk of the methods",
  cognitive: "Cognitive complexity",
  types_used: "Types used",
  deprecated: "Being deprecated",
  churn: "Recent work on the file",
  folder_churn: "Recent work in the folder",
  age_days: "Age of the file",
};
const LEAST_PF_SHOWN = 0.2;

function weightsChart(terms) {
  const rising = terms.toSorted((a, b) => a.share - b.share);
  const names = rising.map(({ feature }) => FEATURE_NAMES[feature] ?? feature);
  const bars = {
    type: "bar",
    orientation: "h",
    x: rising.map(({ share }) => share),
    y: names.map(chartText),
    hovertext: rising.map(({ weight }) => `weight ${weight.toFixed(2)}`),
    marker: { color: colour("accent") },
  };
  const description = names.map((name, index) => `${name} ${percent(bars.x[index])}`).join(", ");
  return chart(description, [bars], { xaxis: { tickformat: ".0%" }, yaxis: { ticksuffix: " " } });
}

function detectionView({ curves, mark, rows }) {
  const lines = curves.map(([name, curve], index) => ({
    x: curve.map((_, step) => step / (curve.length - 1)),
    y: curve,
    name,
    mode: "lines",
    line: index === curves.length - 1 && index ? { color: colour("quiet"), dash: "dash" } : { color: colour(index ? "smelly" : "accent") },
  }));
  const point = mark && { x: [mark.pf], y: [mark.pd], name: "This report", mode: "markers", cliponaxis: false, marker: { color: colour("hint"), size: 13 } };
  const caption = mark
    ? `The dot is this report: it finds ${percent(mark.pd)} of the restructured ${rows} and flags ${(100 * mark.pf).toFixed(1)}% of the others. ` +
      "The lines are the rankings alone. A hint also needs a smell, so the dot can lie off its line."
    : "Each line is a ranking, at every threshold.";
  const layout = {
    xaxis: { title: { text: `Other ${rows} flagged` }, tickformat: ".0%", range: [0, Math.min(1, Math.max(LEAST_PF_SHOWN, 1.5 * (mark?.pf ?? 1)))] },
    yaxis: { title: { text: `Restructured ${rows} found` }, tickformat: ".0%", range: [0, 1] },
    showlegend: true,
    legend: { orientation: "h", y: 1, yanchor: "bottom" },
  };
  return [element("h3", {}, "What it finds, against false alarms"), chart(caption, [...lines, point].filter(Boolean), layout), note(caption)];
}

function calibrationView(calibration) {
  const highest = Math.max(...calibration.flatMap(([promised, observed]) => [promised, observed]));
  const diagonal = { x: [0, highest], y: [0, highest], mode: "lines", line: { color: colour("quiet"), dash: "dash" }, hoverinfo: "skip" };
  const bands = {
    x: calibration.map(([promised]) => promised),
    y: calibration.map(([, observed]) => observed),
    hovertext: calibration.map(([, , rows]) => count(rows, "case")),
    mode: "lines+markers",
    name: "",
    line: { color: colour("accent") },
  };
  const caption = "On the dashed line, the chance that it states is what happens.";
  const layout = { xaxis: { title: { text: "Stated chance" }, tickformat: ".0%" }, yaxis: { title: { text: "Restructured" }, tickformat: ".0%" } };
  return [chart(caption, [diagonal, bands], layout), note(caption)];
}

function ratesTable(rates) {
  const bar = (rate) => element("span.course", {}, element("meter", { max: 100, value: Number(rate) || 0, ariaHidden: "true" }), element("strong", {}, rate));
  return plainTable(["Picked by", "Restructured, of 100", "Cases"], rates.map(({ name, of_100: rate, basis }) => [name, bar(rate), basis]));
}

function testCard(test) {
  const { paragraphs, table, notes } = test.details;
  const figures = () => [
    ...paragraphs.map((text) => element("p", {}, text)),
    plainTable(table[0], table.slice(1)),
    ...notes.map((text) => note(text)),
    ...(test.calibration.length ? calibrationView(test.calibration) : []),
  ];
  return card(
    test.title,
    element("p", {}, test.summary),
    test.rates.length > 0 && ratesTable(test.rates),
    test.duel && element("p", {}, test.duel),
    detectionView(test),
    disclosure("Details: pd, pf and AUC", figures),
  );
}

function modelView({ name, setting, learner, sources, terms, tests }) {
  const title = element("div.introduction", {}, element("h2", {}, "How far can the hints be trusted?"), note(`Model: ${name}. The figures are for this report's setting: ${setting}.`));
  const weights = card(
    "What it weighs in a class",
    note("Each term's share of how far the scores of this project's classes spread."),
    weightsChart(terms),
    note(`A Weighted Naive Bayes (${learner}), trained on ${sources.join(", ")}.`),
  );
  const untested = !tests.some(({ rows }) => rows === "classes") && card("Hints on classes", element("p", {}, "They have not been tested: the history was too thin."));
  return [title, untested, ...tests.map(testCard), weights].filter(Boolean);
}

export function showModels(target) {
  target.replaceChildren(...project.models.flatMap(modelView));
}
