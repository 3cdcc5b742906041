// Makes elements. Text from the project only ever enters the page as text.

/** `tag` may carry classes, as in "p.note". Children that are null or false are left out. */
export function element(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...classes);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export function byId(id) {
  return document.getElementById(id);
}

export function bullets(texts, tag = "ul") {
  return element(tag, {}, texts.map((text) => element("li", {}, text)));
}

export function card(title, ...children) {
  return element("section.card", {}, element("h2", {}, title), ...children);
}

export function note(...children) {
  return element("p.note", {}, ...children);
}

/** A long name or command may only wrap after a dot or a slash. */
export function wrappable(text) {
  return text.split(/(?<=\/|\.(?=[A-Z]))/).flatMap((part) => [part, element("wbr", {})]);
}

/** One line, cut at its start: the end of a path tells most. */
export function pathLine(path) {
  return element("span.path", { title: path }, element("bdi", { dir: "ltr" }, path));
}

export function plainTable(headings, rows) {
  const head = element("thead", {}, element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text))));
  const body = rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell))));
  return element("div.scrolls", {}, element("table", {}, head, element("tbody", {}, body)));
}

/** Its content is made when it first opens. */
export function disclosure(title, makeContent) {
  const made = element("details", {}, element("summary", {}, title));
  made.addEventListener("toggle", () => made.append(...makeContent()), { once: true });
  return made;
}
