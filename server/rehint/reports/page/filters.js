// The search and the filter, which the map and the table share.

import { amend, chosen, go } from "./address.js";
import { byId, element } from "./dom.js";
import { liesIn } from "./project.js";
import { changeIn, hasTrend } from "./trend.js";

// Each test takes a class or a method, and the class.
const FILTERS = new Map([
  ["", { label: "Everything", keeps: () => true }],
  ["hints", { label: "With a hint", keeps: ({ status }) => status === "hint" }],
  ["candidates", { label: "To refactor", keeps: (_, owner) => owner.isCandidate }],
  ["smells", { label: "With a smell", keeps: ({ status }) => status === "hint" || status === "smelly" }],
  ["better", { label: "Got better", needsTrend: true, keeps: (_, owner) => changeIn(owner.smellTrend) < 0 }],
  ["worse", { label: "Got worse", needsTrend: true, keeps: (_, owner) => changeIn(owner.smellTrend) > 0 }],
  ["silenced", { label: "Silenced", keeps: ({ status }) => status === "silenced" }],
]);

/** Stack traces, Javadoc and method references each have their own mark between two names. */
function searchable(text) {
  return text.toLowerCase().replace(/::|[$#/\\]/g, ".");
}

function namesOf(item, owner) {
  const names = (item === owner ? [owner, ...owner.methods] : [item]).map(({ name }) => `${owner.package}.${name}`);
  return searchable([owner.path, owner.qualified, ...names, ...(owner.formerNames ?? [])].join(" "));
}

/** A test of a class, or of something in it. */
export function matcher({ folder, search, show }) {
  const words = searchable(search).split(/\s+/).filter(Boolean);
  const { keeps } = FILTERS.get(show) ?? FILTERS.get("");
  return (item, owner = item) => {
    if (!liesIn(folder, owner) || !keeps(item, owner)) return false;
    return words.every((word) => (item.searchText ??= namesOf(item, owner)).includes(word));
  };
}

export function isNamed(search, { name, qualified = name }) {
  return Boolean(search) && [name, qualified].map(searchable).includes(searchable(search.trim()));
}

export function createFilters(onSubmit) {
  const form = byId("filters");
  const { search, show } = form.elements;
  const offered = [...FILTERS].filter(([, { needsTrend }]) => hasTrend || !needsTrend);
  show.append(...offered.map(([value, { label }]) => element("option", { value }, label)));
  show.onchange = () => go({ show: show.value });
  search.oninput = () => (chosen().search ? amend : go)({ search: search.value });
  form.onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return (view) => {
    if (search.value !== view.search) search.value = view.search;
    show.value = FILTERS.has(view.show) ? view.show : "";
  };
}
