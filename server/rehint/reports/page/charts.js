// Charts in the page's colours.

import { element } from "./dom.js";

export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Plotly reads some HTML in its labels. */
export function chartText(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** It is drawn once it has a size in the page, and again whenever that changes. */
export function chart(description, traces, { xaxis, yaxis, ...layout }) {
  const target = element("div.chart", { role: "img", ariaLabel: description });
  const axis = { gridcolor: colour("line"), zerolinecolor: colour("line"), automargin: true, fixedrange: true };
  const themed = {
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    font: { color: colour("quiet"), family: "system-ui, sans-serif" },
    margin: { l: 10, r: 10, t: 10, b: 10 },
    showlegend: false,
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
    ...layout,
  };
  const observer = new ResizeObserver(() => {
    const [width, height] = [target.clientWidth, target.clientHeight];
    if (width) Plotly.react(target, traces, { ...themed, width, height }, { displayModeBar: false });
    else if (!target.isConnected) {
      observer.disconnect();
      Plotly.purge(target);
    }
  });
  observer.observe(target);
  return target;
}

export function sparkline(values) {
  const [frame, line] = ["svg", "polyline"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const highest = Math.max(1, ...values);
  line.setAttribute("points", values.map((value, index) => `${(100 * index) / (values.length - 1)},${22 - (20 * value) / highest}`).join(" "));
  frame.setAttribute("viewBox", "0 0 100 24");
  frame.setAttribute("preserveAspectRatio", "none");
  frame.append(line);
  return element("span.sparkline", { role: "img", ariaLabel: `Smells over time: ${values.join(", ")}`, title: values.join(", ") }, frame);
}
