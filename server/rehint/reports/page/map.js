// The map of a folder: a tile for each class, and the names of the hot spots.

import { link } from "./address.js";
import { byId, element } from "./dom.js";
import { matcher } from "./filters.js";
import { treeOf } from "./folders.js";
import { oneTabStop } from "./keyboard.js";
import { placeLabel, squarify } from "./tiling.js";
import { count, percent, STATUS_NAMES } from "./wording.js";

// In pixels.
const FOLDER_TITLE_HEIGHT = 17;
const LEAST_TITLED_FOLDER = { width: 56, height: 48 };
const LEAST_AREA_OF_A_PLAIN_TILE = 30; // a large project would have too many smaller ones to draw
const LEAST_SIDE = 4;
const AREA_FOR_EACH_HOT_SPOT = 22_000;
const LABEL = { height: 18, padding: 10, font: "600 11px system-ui, sans-serif" };
const TITLED_LEVELS = 2;

const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: LABEL.font });

function labelWidth(text) {
  return Math.ceil(ruler.measureText(text).width) + LABEL.padding;
}

function* tilesOf(folder, box, level = 0) {
  const boxes = squarify(folder.children.map(({ lines }) => Math.max(1, lines)), box);
  for (const [index, item] of folder.children.entries()) {
    const { x, y, width, height } = boxes[index];
    const hasTitle = Boolean(item.children) && level < TITLED_LEVELS && width > LEAST_TITLED_FOLDER.width && height > LEAST_TITLED_FOLDER.height;
    yield { item, level, hasTitle, ...boxes[index] };
    const [top, edge] = hasTitle ? [FOLDER_TITLE_HEIGHT, 2] : [0, 0];
    if (item.children) yield* tilesOf(item, { x: x + edge, y: y + top, width: width - 2 * edge, height: height - top - edge }, level + 1);
  }
}

function positioned(made, { x, y, width, height }) {
  const sizes = { left: x, top: y, width: Math.max(width, LEAST_SIDE), height: Math.max(height, LEAST_SIDE) };
  for (const [name, pixels] of Object.entries(sizes)) made.style[name] = `${pixels}px`;
  return made;
}

function folderTile(tile) {
  const { path, name, lines } = tile.item;
  const properties = { className: "tile folder", title: `${path}: ${count(lines, "line")}`, ariaLabel: `Folder ${name}`, focusKey: `map:${path}` };
  return positioned(link({ folder: path, class: "" }, properties, tile.hasTitle && name), tile);
}

function classLink(javaClass, { isMatch, kind }, text) {
  const { key, name, status, smells, lines, chance } = javaClass;
  const title = `${name}: ${STATUS_NAMES[status].toLowerCase()}; ${count(smells, "smell")}, ${count(lines, "line")}, ${percent(chance)} chance`;
  // The table must be able to show what is chosen.
  const changes = isMatch ? { class: key } : { class: key, search: "", show: "" };
  return link(changes, { className: `${kind} ${status}${isMatch ? "" : " faded"}`, title, ariaLabel: title, focusKey: `map:${kind}:${key}`, javaClass }, text);
}

/** A line from the middle of a tile to its label. */
function leader(tile, label) {
  const [x, y] = [tile.x + tile.width / 2, tile.y + tile.height / 2];
  const across = Math.max(label.x, Math.min(label.x + label.width, x)) - x;
  const down = Math.max(label.y, Math.min(label.y + label.height, y)) - y;
  const made = element("span.leader", { hidden: !across && !down });
  Object.assign(made.style, { left: `${x}px`, top: `${y}px`, width: `${Math.hypot(across, down)}px`, rotate: `${Math.atan2(down, across)}rad` });
  return made;
}

/** Names for the chosen class and the likeliest hints, or the likeliest matches of a search. */
function labelsFor(spots, tiles, frame) {
  const titles = tiles.filter(({ hasTitle, level }) => hasTitle && !level);
  const taken = titles.map(({ x, y, width, item }) => ({ x, y, width: Math.min(width, labelWidth(item.name)), height: FOLDER_TITLE_HEIGHT }));
  const labels = new Map();
  for (const tile of spots) {
    const size = { width: Math.min(frame.width, labelWidth(tile.item.name)), height: LABEL.height };
    const box = placeLabel(size, tile, frame, [...taken, ...labels.values()]) ?? placeLabel(size, tile, frame, [...labels.values()]);
    if (box || !labels.size) labels.set(tile.item, box ?? { ...size, x: 0, y: 0 });
  }
  return labels;
}

export function showMap(view, chosenClass) {
  const target = byId("map");
  const frame = { x: 0, y: 0, width: target.clientWidth, height: target.clientHeight };
  const tiles = [...tilesOf(treeOf(view.folder), frame)];
  if (!tiles.length) {
    target.replaceChildren(element("p.empty", {}, `There is no Java class in ${view.folder}. `, link({ folder: "" }, {}, "Show the whole project")));
    return;
  }
  const matches = matcher(view);
  const isFiltered = Boolean(view.search || view.show);
  const classTiles = tiles.filter(({ item }) => !item.children);
  const isHot = (item) => item === chosenClass || (matches(item) && (isFiltered || item.status === "hint"));
  const heat = ({ item }) => (item === chosenClass ? 2 : item.chance);
  const spots = classTiles.filter(({ item }) => isHot(item)).sort((a, b) => heat(b) - heat(a));
  const labels = labelsFor(spots.slice(0, Math.max(5, (frame.width * frame.height) / AREA_FOR_EACH_HOT_SPOT)), tiles, frame);

  function classTile(tile) {
    const { item, width, height } = tile;
    const fitsItsName = !labels.has(item) && height > LABEL.height && width > labelWidth(item.name);
    return positioned(classLink(item, { isMatch: matches(item), kind: "tile" }, fitsItsName && item.name), tile);
  }

  const isDrawn = ({ item, level, width, height }) =>
    item.children ? level < TITLED_LEVELS : item.status !== "clean" || labels.has(item) || width * height > LEAST_AREA_OF_A_PLAIN_TILE;
  const drawn = tiles.filter(isDrawn).map((tile) => [tile, tile.item.children ? folderTile(tile) : classTile(tile)]);
  const names = [...labels].map(([item, box]) => positioned(classLink(item, { isMatch: matches(item), kind: "label" }, item.name), box));
  const links = [...drawn.map(([, made]) => made), ...names];
  for (const made of links) Object.assign(made, { tabIndex: -1, ariaCurrent: chosenClass && made.javaClass === chosenClass ? "true" : null });
  oneTabStop([...names, ...drawn.filter(([{ level, item }]) => !level && !labels.has(item)).map(([, made]) => made)]);
  const leaders = spots.filter(({ item }) => labels.has(item)).map((tile) => leader(tile, labels.get(tile.item)));
  target.replaceChildren(...links, ...leaders);
}
