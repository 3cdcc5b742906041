// The page on the model: what it weighs, and how it did on classes that it had not seen.

const FEATURE_NAMES = {
  method_bulk: "Bulk of the methods",
  cognitive: "Cognitive complexity",
  types_used: "Types used",
  deprecated: "Being deprecated",
  churn: "Recent work on the file",
  folder_churn: "Recent work in the folder",
  age_days: "Age of the file",
};

function chartSection(parent, title, note) {
  const chart = element("div", { className: "chart" });
  parent.append(element("section", {}, element("h3", {}, title), element("p", { className: "note" }, note), chart));
  return chart;
}

function drawWeights(parent, terms) {
  const sorted = terms.toSorted((a, b) => a.share - b.share);
  const bars = {
    type: "bar",
    orientation: "h",
    x: sorted.map(({ share }) => share),
    y: sorted.map(({ feature }) => chartText(FEATURE_NAMES[feature] ?? feature)),
    hovertext: sorted.map(({ weight }) => `weight ${weight.toFixed(2)}`),
    marker: { color: colour("accent") },
  };
  const note = "Each term's share of how far the scores of this project's classes spread.";
  plot(chartSection(parent, "What it weighs", note), [bars], { xaxis: { tickformat: ".0%" }, yaxis: { ticksuffix: " " } });
}

function drawDetection(parent, { results }) {
  const names = { loc: "Lines of code", pretrained: "Pretrained", "code score": "Without history" };
  const curves = results.map(({ learner, curve, pd }, index) => ({
    x: curve.map((_, step) => step / (curve.length - 1)),
    y: curve,
    name: `${index ? chartText(names[learner] ?? learner) : "This model"}: ${percent(pd)}`,
    line: { color: colour(index === 0 ? "accent" : learner === "loc" ? "quiet" : "warm"), dash: learner === "loc" ? "dash" : "solid" },
    mode: "lines",
  }));
  const note = `How many restructured classes it finds, against false alarms. The legend gives it at a pf of ${percent(results[0].pf)}.`;
  plot(chartSection(parent, "Detection", note), curves, {
    xaxis: { title: { text: "Other classes flagged (pf)" }, tickformat: ".0%" },
    yaxis: { title: { text: "Found (pd)" }, tickformat: ".0%" },
    legend: { x: 0.98, y: 0.04, xanchor: "right", yanchor: "bottom" },
  });
}

function drawCalibration(parent, { calibration }) {
  const highest = Math.max(...calibration.flatMap(([promised, observed]) => [promised, observed]));
  const diagonal = { x: [0, highest], y: [0, highest], mode: "lines", line: { color: colour("quiet"), dash: "dash" }, hoverinfo: "skip" };
  const bands = {
    x: calibration.map(([promised]) => promised),
    y: calibration.map(([, observed]) => observed),
    hovertext: calibration.map(([, , classes]) => `${classes.toLocaleString("en")} classes`),
    mode: "lines+markers",
    name: "",
    line: { color: colour("accent") },
  };
  plot(chartSection(parent, "Calibration", "On the dashed line, what it promises is what happens."), [diagonal, bands], {
    xaxis: { title: { text: "Promised" }, tickformat: ".0%" },
    yaxis: { title: { text: "Restructured" }, tickformat: ".0%" },
    showlegend: false,
  });
}

function trackRecord({ isOwn, evaluation }) {
  if (!evaluation) return "It has not been tested: its history was too thin.";
  const { method, classes, restructured, candidates, candidates_restructured: hits } = evaluation;
  const number = (value) => value.toLocaleString("en");
  return (
    `Tested ${method}: of ${number(candidates)} earlier candidates${isOwn ? " in your history" : ""}, ` +
    `${number(hits)} were later restructured (${percent(hits / candidates || 0)}). ` +
    `Of all ${number(classes)} classes, ${percent(restructured / classes)} were.`
  );
}

function showModels(target, models) {
  target.querySelectorAll(".chart").forEach(Plotly.purge);
  target.replaceChildren();
  for (const model of models) {
    const charts = element("div", { className: "columns" });
    target.append(
      element("h2", {}, `Model: ${model.name}`),
      element("p", {}, trackRecord(model)),
      element("p", { className: "note" }, `A Weighted Naive Bayes (${model.learner}), trained on ${model.sources.join(", ")}.`),
      charts,
    );
    drawWeights(charts, model.terms);
    if (model.evaluation) {
      drawDetection(charts, model.evaluation);
      drawCalibration(charts, model.evaluation);
    }
    charts.querySelectorAll(".chart").forEach(Plotly.Plots.resize);
  }
}
