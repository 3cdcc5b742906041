// The sortable, searchable table. Only a page of its rows is in the document at a time.

function createTable(classes, onChoose) {
  const PAGE = 100;
  const columns = { name: "Class", probability: "Chance", loc: "Lines", cyclomatic: "Complexity", cognitive: "Cognitive", longest: "Longest method" };
  const [table, search, onlyCandidates, matches, more] = ["classes-table", "search", "only-candidates", "matches", "more"].map((id) => document.getElementById(id));
  const order = { key: "probability", descending: true };
  let sorted = classes;
  let limit = PAGE;
  let chosen = null;

  function row(item) {
    const name = element("td", {}, element("button", { type: "button" }, item.name), element("small", { title: item.path }, `${item.path}:${item.line}`));
    const numbers = [percent(item.probability), item.loc, item.cyclomatic, item.cognitive, item.longest];
    const made = element("tr", { item, onclick: () => onChoose(item) }, name, ...numbers.map((value) => element("td", {}, value.toLocaleString("en"))));
    made.classList.toggle("flagged", item.flagged);
    made.classList.toggle("chosen", item === chosen);
    return made;
  }

  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = sorted.filter((item) => (item.flagged || !onlyCandidates.checked) && words.every((word) => item.searchable.includes(word)));
    table.tBodies[0].replaceChildren(...found.slice(0, limit).map(row));
    matches.textContent = `${found.length.toLocaleString("en")} of ${classes.length.toLocaleString("en")}`;
    more.hidden = found.length <= limit;
    for (const header of table.tHead.rows[0].cells) {
      header.ariaSort = header.key !== order.key ? null : order.descending ? "descending" : "ascending";
    }
  }

  function sortBy(key) {
    order.descending = key === order.key ? !order.descending : key !== "name";
    order.key = key;
    const sign = order.descending ? -1 : 1;
    sorted = classes.toSorted((a, b) => sign * ((a[key] > b[key]) - (a[key] < b[key])));
    draw();
  }

  for (const [key, label] of Object.entries(columns)) {
    table.tHead.rows[0].append(element("th", { key, scope: "col" }, element("button", { type: "button", onclick: () => sortBy(key) }, label)));
  }
  search.oninput = onlyCandidates.onchange = () => {
    limit = PAGE;
    draw();
  };
  more.onclick = () => {
    limit += 5 * PAGE;
    draw();
  };
  draw();
  return (item) => {
    chosen = item;
    for (const shown of table.tBodies[0].rows) shown.classList.toggle("chosen", shown.item === item);
  };
}
