// The chosen class: its smells, its reasons, its trend and its proposals on the source.

function sourceView(lines) {
  const shown = [];
  lines.forEach(([number, text, moves], index) => {
    if (index && number !== lines[index - 1][0] + 1) shown.push(element("span", {}, "…"));
    shown.push(element("span", { className: moves ? "moved" : "" }, text));
    shown.at(-1).dataset.line = number;
  });
  return element("pre", { tabIndex: 0 }, ...shown);
}

function proposalView({ title, gain, cost, call, source }, index) {
  const notes = [`Gain: ${gain}`, `Cost: ${cost}`];
  if (call.length) notes.push(`The marked lines become: ${call.map((line) => line.trim()).join(" ")}`);
  const paragraphs = notes.map((note) => element("p", { className: "note" }, note));
  return element("details", { open: index === 0 }, element("summary", {}, title), ...paragraphs, sourceView(source));
}

function listView(texts) {
  return element("ul", {}, ...texts.map((text) => element("li", {}, text)));
}

function showCandidate(target, item) {
  target.querySelectorAll(".trend").forEach(Plotly.purge);
  const place = element("p", { className: "note" }, `${item.path}:${item.line}`);
  if (!item.details) {
    const methods = item.methods.flatMap(({ headline, smells }) => [element("h3", {}, headline), listView(smells)]);
    target.replaceChildren(element("h2", {}, `${item.name} is not a candidate (${percent(item.probability)})`), place, ...methods);
    return;
  }
  const { headline, smellsLeft, smells, reasons, trend, proposals } = item.details;
  const chart = trend.length > 1 ? element("div", { className: "trend" }) : element("p", {}, "There is no history for a trend.");
  target.replaceChildren(
    element("h2", {}, headline),
    place,
    element("h3", {}, smellsLeft),
    listView(smells),
    element("h3", {}, "Why it ranks here"),
    listView(reasons),
    element("h3", {}, "Its cognitive complexity over time"),
    chart,
    element("h3", {}, "What you could do"),
    ...(proposals.length ? proposals.map(proposalView) : [element("p", {}, "No extraction would clearly help it.")]),
  );
  if (trend.length > 1) {
    const line = { x: trend.map(([date]) => date), y: trend.map(([, value]) => value), mode: "lines+markers", line: { color: colour("accent") } };
    plot(chart, [line], { yaxis: { rangemode: "tozero" } });
  }
}
