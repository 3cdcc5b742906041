// All that the reader chose lives in the address, so that reload, Back and a copied link keep it.

import { element } from "./dom.js";

export const PAGES = { overview: "Overview", classes: "Code", model: "The model" };
const UNCHOSEN = { folder: "", class: "", search: "", show: "", list: "", sort: "" };

export function chosen() {
  const [, page, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  const given = Object.fromEntries(new URLSearchParams(query));
  return { ...UNCHOSEN, ...given, page: Object.hasOwn(PAGES, page) ? page : "overview" };
}

function addressOf(changes) {
  const view = { ...chosen(), ...changes };
  const query = new URLSearchParams(Object.keys(UNCHOSEN).filter((name) => view[name]).map((name) => [name, view[name]]));
  return `#${view.page}${query.size ? "?" : ""}${query}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

/** Changes that also forget every other choice. */
export function afresh(changes) {
  return { ...UNCHOSEN, page: "classes", ...changes };
}

export function go(changes) {
  location.hash = addressOf(changes);
}

/** Without a new step for Back. */
export function amend(changes) {
  location.replace(addressOf(changes));
}

export function link(changes, properties, ...children) {
  return element("a", { href: addressOf(changes), ...properties }, ...children);
}
