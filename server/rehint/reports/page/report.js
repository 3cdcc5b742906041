// Reads the page's data, and joins its parts.

function start() {
  const data = JSON.parse(document.getElementById("data").textContent);
  const classes = data.classes.map(([path, name, line, probability, flagged, loc, cyclomatic, cognitive, longest], row) => {
    const searchable = `${name} ${path}`.toLowerCase();
    return { path, name, line, probability, flagged, loc, cyclomatic, cognitive, longest, searchable, details: data.candidates[row], methods: data.methods[row] ?? [] };
  });
  const [treemap, candidate, classesPage, modelPage] = ["treemap", "candidate", "classes-page", "model-page"].map((id) => document.getElementById(id));
  let chosen = classes[0];

  function choose(item) {
    chosen = item;
    markRow(item);
    showCandidate(candidate, item);
  }

  function reveal(item) {
    choose(item);
    candidate.firstChild.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  function showPage() {
    const isModel = location.hash === "#model";
    classesPage.hidden = isModel;
    modelPage.hidden = !isModel;
    for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = (link.hash === "#model") === isModel ? "page" : null;
    if (isModel) showModels(modelPage, data.models);
    else if (chosen) {
      drawTreemap();
      choose(chosen);
    }
  }

  const markRow = createTable(classes, reveal);
  const drawTreemap = createTreemap(treemap, classes, document.querySelector("h1").textContent, reveal);
  addEventListener("hashchange", showPage);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showPage);
  showPage();
}

start();
