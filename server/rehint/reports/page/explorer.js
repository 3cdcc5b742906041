// The page on the code. Its map, table and details are all drawn from the address, and so move together.

import { amend, chosen, go, link } from "./address.js";
import { classDetails, folderDetails } from "./details.js";
import { byId, note } from "./dom.js";
import { createFilters } from "./filters.js";
import { foldersDownTo } from "./folders.js";
import { focusAgain } from "./keyboard.js";
import { showMap } from "./map.js";
import { classesByKey, liesIn, project } from "./project.js";
import { showTable } from "./table.js";

// As in report.css: below this width, the details of a class cover the page.
const narrow = matchMedia("(max-width: 899px)");
const details = byId("details");
const showFilters = createFilters(openFirstMatch);
let shown = {}; // the view that was drawn last
let opener = "list:"; // the focus key of what opened the details

function mapSize() {
  return [byId("map").clientWidth, byId("map").clientHeight].join();
}

function openFirstMatch() {
  showExplorer(chosen()); // the last key may not be drawn yet
  byId("list").querySelector("tbody a")?.click();
}

function showFolders({ folder }) {
  const steps = [{ path: "", name: project.title }, ...foldersDownTo(folder)];
  const links = steps.map(({ path, name }, index) => {
    const ariaCurrent = index === steps.length - 1 ? "location" : null;
    return link({ folder: path, class: "" }, { title: path, ariaCurrent, focusKey: `folders:${path}` }, name);
  });
  byId("folders").replaceChildren(...links);
}

function showDetails(view, chosenClass) {
  const missing = view.class && !chosenClass ? [note(`This report has no class ${view.class}.`)] : [];
  const scrolled = view.class === shown.class ? details.scrollTop : 0;
  details.replaceChildren(...missing, ...(chosenClass ? classDetails(chosenClass) : folderDetails(view.folder)));
  details.classList.toggle("of-class", Boolean(chosenClass));
  details.scrollTop = scrolled;
}

/** What the details cover must not take the focus. */
export function coverPage(isCovered) {
  const others = [...details.parentNode.children, ...document.querySelectorAll("header, footer")];
  for (const part of others) part.inert = isCovered && part !== details;
}

function moveFocus(view, chosenClass, focusKey) {
  if (chosenClass && view.class !== shown.class) {
    opener = focusKey ?? "list:";
    details.focus({ preventScroll: true });
  } else if (focusKey) focusAgain(focusKey);
  else if (shown.class && !view.class) focusAgain(opener);
}

export function showExplorer(view) {
  const chosenClass = classesByKey.get(view.class);
  if (chosenClass && !liesIn(view.folder, chosenClass)) {
    amend({ folder: "" }); // a copy of a duplicate may stand anywhere
    return;
  }
  const { focusKey } = document.activeElement;
  showFolders(view);
  showFilters(view);
  showMap(view, chosenClass);
  showTable(view, chosenClass);
  showDetails(view, chosenClass);
  coverPage(narrow.matches && Boolean(chosenClass));
  moveFocus(view, chosenClass, focusKey);
  shown = { ...view, mapSize: mapSize() };
}

addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && chosen().class && !target.form) go({ class: "" });
});
new ResizeObserver(() => {
  if (chosen().page === "classes" && shown.mapSize !== mapSize()) showExplorer(chosen());
}).observe(byId("map"));
