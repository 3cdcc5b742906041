// Draws the page that the address names.

import { chosen, link, PAGES } from "./address.js";
import { byId } from "./dom.js";
import { coverPage, showExplorer } from "./explorer.js";
import { focusAgain } from "./keyboard.js";
import { showModels } from "./model.js";
import { showOverview } from "./overview.js";
import { project } from "./project.js";

function showPage() {
  const view = chosen();
  const { focusKey } = document.activeElement;
  const target = byId(`${view.page}-page`);
  if (target.hidden) scrollTo(0, 0);
  for (const page of Object.keys(PAGES)) byId(`${page}-page`).hidden = page !== view.page;
  const links = Object.entries(PAGES).map(([page, label]) => link({ page }, { ariaCurrent: page === view.page ? "page" : null, focusKey: `pages:${page}` }, label));
  byId("pages").replaceChildren(...links);
  if (focusKey?.startsWith("pages:")) focusAgain(focusKey);
  coverPage(false);
  if (view.page === "classes") showExplorer(view);
  else (view.page === "model" ? showModels : showOverview)(target);
}

if (project.classes.length) {
  addEventListener("hashchange", showPage);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showPage);
  showPage();
}
