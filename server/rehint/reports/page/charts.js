"use strict";
// Elements and charts. Text from the project only ever enters the page as text.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function percent(probability) {
  return `${(100 * probability).toFixed(probability < 0.0095 ? 1 : 0)}%`;
}

function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

// Plotly reads some HTML in its labels.
function chartText(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function plot(target, traces, { xaxis, yaxis, ...layout }) {
  const axis = { gridcolor: colour("line"), zerolinecolor: colour("line"), automargin: true, fixedrange: true };
  const themed = {
    paper_bgcolor: colour("page"),
    plot_bgcolor: colour("page"),
    font: { color: colour("text"), family: "system-ui, sans-serif" },
    margin: { l: 10, r: 10, t: 10, b: 10 },
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
    ...layout,
  };
  return Plotly.react(target, traces, themed, { displayModeBar: false, responsive: true });
}

function folderTree(classes, title) {
  const root = { label: title, lines: 0, risk: 0, children: new Map() };
  for (const item of classes) {
    let node = root;
    for (const label of [...item.path.split("/").slice(0, -1), item]) {
      node.lines += item.loc;
      node.risk += item.loc * item.probability;
      if (!node.children.has(label)) node.children.set(label, { label, lines: 0, risk: 0, children: new Map() });
      node = node.children.get(label);
    }
    Object.assign(node, { label: item.name, item, lines: item.loc, risk: item.loc * item.probability });
  }
  return root;
}

// A folder that only holds one other folder, such as src/main/java, joins it.
function joinLoneFolders(node, parent) {
  node.parent = parent;
  while (node.children.size === 1 && ![...node.children.values()][0].item) {
    const [only] = node.children.values();
    node.children = only.children;
    node.skipped = only.label;
  }
  for (const child of node.children.values()) joinLoneFolders(child, node);
  return node;
}

// Drawing is slow beyond a thousand or so tiles, so the largest folders are opened first, as far as that allows.
function visibleTiles(top) {
  const MOST_TILES = 1200;
  const tiles = [top];
  const closed = [top];
  while (closed.length) {
    const node = closed.sort((a, b) => a.lines - b.lines).pop();
    if (node !== top && (tiles.length + node.children.size > MOST_TILES || node.lines < top.lines / 400)) continue;
    const shown = [...node.children.values()].sort((a, b) => b.lines - a.lines).slice(0, MOST_TILES);
    tiles.push(...shown);
    closed.push(...shown.filter((child) => !child.item));
  }
  return tiles;
}

// A class's name breaks between its words, so that it fits a narrow tile.
function tileLabel({ label, item, skipped, parent }) {
  if (item) return chartText(label).replace(/(?<=.{4}[a-z.])[A-Z][a-z]{3,}/g, "<br>$&");
  return chartText(skipped && parent ? `${label}/…/${skipped}` : label);
}

function createTreemap(target, classes, title, onChoose) {
  let top = joinLoneFolders(folderTree(classes, title), null);
  let tiles = [];

  function draw() {
    const ancestors = [];
    for (let node = top.parent; node; node = node.parent) ancestors.push(node);
    tiles = [...visibleTiles(top), ...ancestors];
    const ids = new Map(tiles.map((tile, index) => [tile, `tile${index}`]));
    const risks = tiles.map((tile) => tile.risk / tile.lines || 0);
    const opened = new Set(tiles.map((tile) => tile.parent));
    const trace = {
      type: "treemap",
      level: ids.get(top),
      ids: [...ids.values()],
      parents: tiles.map((tile) => ids.get(tile.parent) ?? ""),
      labels: tiles.map(tileLabel),
      values: tiles.map((tile) => tile.lines),
      branchvalues: "total",
      hovertext: tiles.map((tile, index) => `${tile.lines.toLocaleString("en")} lines, ${percent(risks[index])}`),
      hoverinfo: "label+text",
      tiling: { pad: 1 },
      marker: {
        colors: tiles.map((tile, index) => (opened.has(tile) ? 0 : risks[index])),
        colorscale: [[0, colour("cool")], [0.35, colour("warm")], [1, colour("hot")]],
        cmin: 0,
        cmax: 0.5,
        colorbar: { tickformat: ".0%", thickness: 10, outlinewidth: 0 },
        line: { color: colour("page"), width: 1 },
        pad: { t: 18, l: 2, r: 2, b: 2 },
      },
    };
    return plot(target, [trace], { margin: { l: 0, r: 0, t: 24, b: 0 }, uniformtext: { minsize: 9, mode: "hide" } });
  }

  function click({ points: [point] }) {
    const tile = tiles[point.pointNumber];
    if (tile.item) onChoose(tile.item);
    else {
      top = tile === top ? (top.parent ?? top) : tile;
      draw();
    }
    return false; // Plotly's own zoom only knows the tiles that are drawn
  }

  return async () => {
    await draw();
    target.removeAllListeners("plotly_treemapclick");
    target.on("plotly_treemapclick", click);
  };
}
