// The sortable table. Only a page of its rows is in the document at a time.

import { go, link } from "./address.js";
import { byId, element } from "./dom.js";
import { isNamed, matcher } from "./filters.js";
import { focusAgain, oneTabStop } from "./keyboard.js";
import { LISTS } from "./lists.js";
import { number } from "./wording.js";

const ROWS_ON_A_PAGE = 100;
const BY_NAME = { key: "name", valueOf: (item) => (item.name ?? item.places[0].name).toLowerCase() };

/** `sort` is a column's key, after a minus for the largest first. */
function orderOf(list, sort) {
  const column = [BY_NAME, ...list.columns].find(({ key }) => key === sort.replace(/^-/, ""));
  return column ? { column, sign: sort.startsWith("-") ? -1 : 1 } : { column: list.columns[0], sign: -1 };
}

function matchesIn(list, view) {
  const matches = matcher(view);
  return list.items.filter((item) => list.parts(item).some((part) => matches(...part)));
}

/** What a search names exactly comes first. */
function sorted(items, { column, sign }, search) {
  const keyed = items.map((item) => ({ item, value: column.valueOf(item), isNamed: Boolean(item.name) && isNamed(search, item) }));
  return keyed.sort((a, b) => b.isNamed - a.isNamed || sign * ((a.value > b.value) - (a.value < b.value))).map(({ item }) => item);
}

/** A narrow table drops columns, but never the one that it is sorted by. */
function cellClass(column, order) {
  if (column === order.column || !column.format) return "";
  return column.isMinor ? "minor" : "secondary";
}

function headingsRow(list, order) {
  const cells = [{ ...BY_NAME, label: list.heading }, ...list.columns].map((column) => {
    const { key, label, explanation } = column;
    const isSorted = key === order.column.key;
    const sort = (isSorted ? order.sign > 0 : key !== BY_NAME.key) ? `-${key}` : key;
    const ariaSort = isSorted ? (order.sign > 0 ? "ascending" : "descending") : null;
    return element("th", { scope: "col", ariaSort, className: cellClass(column, order) }, link({ sort }, { title: explanation ?? "", focusKey: `sort:${key}` }, label));
  });
  oneTabStop(cells.map((cell) => cell.firstChild));
  return element("tr", {}, cells);
}

function itemRow(list, order, item, isChosen) {
  const cells = list.columns.map((column) => element("td", { className: cellClass(column, order) }, column.format(column.valueOf(item))));
  const onclick = ({ target }) => target.closest("a") || go({ class: list.parts(item)[0][1].key });
  return element(isChosen ? "tr.chosen" : "tr", { onclick }, element("td", {}, list.firstCell(item)), cells);
}

function nothingView(view) {
  const ways = [
    view.folder && link({ folder: "" }, {}, "Look in the whole project"),
    (view.search || view.show) && link({ search: "", show: "" }, {}, "Clear the filters"),
  ];
  return element("p.empty", {}, view.search || view.show ? "Nothing matches." : "There are none here.", ways);
}

function showListLinks(view, list, matchesByList) {
  const links = [...LISTS].map(([key, other]) => {
    const properties = { ariaCurrent: other === list ? "true" : null, focusKey: `lists:${key}` };
    return link({ list: key, sort: "" }, properties, `${other.title} `, element("span.note", {}, number(matchesByList.get(other).length)));
  });
  byId("lists").replaceChildren(...links);
}

function showPager(start, total, turnTo) {
  const [status, buttons] = byId("pager").children;
  const end = Math.min(total, start + ROWS_ON_A_PAGE);
  const button = (label, target, disabled) => {
    const onclick = () => {
      turnTo(target);
      focusAgain("list:");
    };
    return element("button", { type: "button", disabled, onclick }, label);
  };
  status.textContent = total ? `${number(start + 1)} to ${number(end)} of ${number(total)}` : "No rows";
  buttons.replaceChildren(button("Previous", start - ROWS_ON_A_PAGE, !start), button("Next", end, end === total));
  buttons.hidden = total <= ROWS_ON_A_PAGE;
}

/** Opens at the chosen class, and scrolls nothing but its own frame. */
export function showTable(view, chosenClass) {
  const frame = byId("list");
  const list = LISTS.get(view.list) ?? LISTS.get("");
  const matchesByList = new Map([...LISTS.values()].map((other) => [other, matchesIn(other, view)]));
  const order = orderOf(list, view.sort);
  const items = sorted(matchesByList.get(list), order, view.search);
  const isChosen = (item) => list.parts(item).some(([, owner]) => owner === chosenClass);

  function turnTo(start) {
    const rows = items.slice(start, start + ROWS_ON_A_PAGE).map((item) => itemRow(list, order, item, isChosen(item)));
    const table = element("table", {}, element("thead", {}, headingsRow(list, order)), element("tbody", {}, rows));
    const scrolled = frame.scrollTop;
    frame.replaceChildren(rows.length ? table : nothingView(view));
    const chosenRows = [...table.querySelectorAll(".chosen")];
    const isInSight = (row) => row.offsetTop >= scrolled && row.offsetTop + row.offsetHeight / 2 <= scrolled + frame.clientHeight;
    frame.scrollTop = chosenRows.some(isInSight) ? scrolled : (chosenRows[0]?.offsetTop ?? 0) - frame.clientHeight / 3;
    oneTabStop([...table.querySelectorAll("tbody a")], chosenRows[0]?.querySelector("a"));
    showPager(start, items.length, turnTo);
  }

  showListLinks(view, list, matchesByList);
  turnTo(ROWS_ON_A_PAGE * Math.floor(Math.max(0, items.findIndex(isChosen)) / ROWS_ON_A_PAGE));
}
