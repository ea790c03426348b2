// The table's picture and the print pages, which are made only while they are looked at.
import { byId, capitalised, html, plural, problemNotes, setChildren, setOptions } from "./dom.js";
import { preload } from "./pictures.js";
import { address, ask, deckOptions, store } from "./store.js";

const MOST_PROBLEMS = 20;
const STYLES = { grid: "fronts only", duplex: "double-sided", fold: "folded" };

let tableVersion = "";
let isBuilding = false;
let latestPrint = 0;

export const paperOptions = () => [
  ["", "Usual paper"],
  ...store.game.papers.map((name) => [name, capitalised(name)]),
];

const failure = (text, answer) =>
  html(
    "div",
    { class: "slim" },
    html("h2", {}, text),
    problemNotes((answer?.problems ?? []).slice(0, MOST_PROBLEMS)),
  );

export async function drawTable() {
  const view = byId("table-view");
  if (isBuilding || view.hidden || tableVersion === store.version) return;
  [isBuilding, tableVersion] = [true, store.version];
  if (!view.querySelector("img"))
    setChildren(view, html("p", { class: "empty" }, "Laying the table…"));
  view.setAttribute("aria-busy", true);
  const src = address("table.jpg", { version: tableVersion });
  if (await preload(src)) setChildren(view, html("img", { src, alt: "The table from above" }));
  else if (tableVersion === store.version)
    setChildren(view, failure("The table cannot be built yet", await ask("table.jpg")));
  view.removeAttribute("aria-busy");
  isBuilding = false;
  drawTable();
}

export async function drawPrint() {
  const selects = [...byId("print-choices").querySelectorAll("select")];
  setOptions(selects[0], deckOptions("Every card"));
  setOptions(selects[1], paperOptions());
  byId("print-choices").oninput = drawPrint;
  const query = {
    version: store.version,
    ...Object.fromEntries(selects.map(({ name, value }) => [name, value])),
  };
  const turn = ++latestPrint;
  byId("print-summary").textContent = "Laying out the pages…";
  const plan = await ask("pages", query);
  if (turn !== latestPrint) return;
  byId("print-summary").textContent = "";
  if (!plan?.pages)
    return setChildren(byId("pages"), failure("The pages cannot be made yet", plan));
  const paper = capitalised(plan.paper);
  byId("print-summary").textContent =
    `${plural(plan.copies, "card")} on ${plural(plan.pages.length, "page")} of ${paper}, ${STYLES[plan.style]}`;
  // The same elements again, so that the old pages stay until the new ones have come.
  const figures = [...byId("pages").querySelectorAll("figure")];
  setChildren(
    byId("pages"),
    plan.pages.map(([width, height], page) => {
      const figure =
        figures[page] ??
        html(
          "figure",
          {},
          html("img", { loading: "lazy", alt: `Page ${page + 1}` }),
          html("figcaption", { class: "note" }, page + 1),
        );
      figure.style.setProperty("--ratio", width / height);
      figure.firstChild.src = address("page.jpg", { ...query, page });
      return figure;
    }),
  );
}
