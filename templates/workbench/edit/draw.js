// The Draw view: puts its parts together, steps through the cards, and takes its keys.
import { html, isTyping, press, problemNotes, setChildren, setOptions } from "../dom.js";
import { ARROWS } from "../geometry.js";
import { cardsOf, cellOf, store } from "../store.js";
import { addButtons, takeFiles } from "./adding.js";
import {
  card,
  change,
  component,
  drawing,
  load,
  loadMaterials,
  onChange,
  select,
  selectedLayers,
  showCard,
} from "./drawing.js";
import { acceptDrops } from "./files.js";
import { glyphButton } from "./glyphs.js";
import { drawPanel, panel } from "./panel.js";
import { inTurn } from "./requests.js";
import { drawStage, endNudges, nudge, readout, stage } from "./stage.js";
import { drawTree, tree, treeActions } from "./tree.js";

const MOST_PROBLEMS = 2;

const components = html("select", {
  "aria-label": "Component",
  onchange: () => showCard(cardsOf(components.value)[0].id),
});
const cards = html("select", { "aria-label": "Card", onchange: () => showCard(cards.value) });
const sides = html(
  "span",
  {
    class: "segments",
    role: "group",
    "aria-label": "Side",
    onclick: ({ target }) => target.value && showCard(card().id, target.value),
  },
  html("button", { value: "face" }, "Face"),
  html("button", { value: "back" }, "Back"),
);
const problems = html("div", { id: "draw-problems" });
const view = html("section", {
  id: "draw-view",
  "data-view": "draw",
  "aria-label": "Draw",
  hidden: true,
});
let rowsSeen = "";

function step(by) {
  const all = cardsOf(card().component);
  showCard(all.at((all.indexOf(card()) + by) % all.length).id);
}

// In the columns that the selected text shows, or else in all of them.
function showLongest() {
  const { columns, expression_names: names } = component();
  const words = selectedLayers().flatMap(({ keys }) => keys.text?.match(/[\p{L}\p{N}_]+/gu) ?? []);
  const shown = columns.filter((column) => words.includes(names[column]));
  const length = (each) =>
    (shown.length ? shown : columns).map((column) => cellOf(each, column)).join("").length;
  showCard(
    cardsOf(card().component).reduce((longest, each) =>
      length(each) > length(longest) ? each : longest,
    ).id,
  );
}

export function drawDrawingProblems() {
  const found = store.game ? (store.problemsOf.get(card().id) ?? []) : [];
  setChildren(problems, problemNotes(found.slice(0, MOST_PROBLEMS)));
}

function drawAll() {
  const pictured = drawStage();
  const drawable = store.game.components.filter((each) => each.sides.length);
  setOptions(
    components,
    drawable.map(({ name }) => [name, name]),
    card().component,
  );
  components.hidden = drawable.length < 2;
  setOptions(
    cards,
    cardsOf(card().component).map(({ id, name }) => [id, name]),
    card().id,
  );
  press(sides, (value) => value === drawing.side);
  sides.hidden = !component().sides.includes("back");
  drawTree();
  drawPanel();
  drawDrawingProblems();
  return pictured;
}

export async function drawDrawing() {
  if (rowsSeen !== store.rows) {
    rowsSeen = store.rows;
    await inTurn(loadMaterials);
  }
  // The answer to a change of our own has already brought this version.
  const isCurrent = await inTurn(() => drawing.layout?.version === store.version);
  if (isCurrent) drawAll();
  else load();
}

function onKey(event) {
  const { key, target, shiftKey, altKey } = event;
  if (
    view.hidden ||
    !drawing.layout ||
    isTyping(target) ||
    document.querySelector("dialog[open], .menu:popover-open")
  )
    return;
  const hasSelection = drawing.selected.length > 0;
  const distance = (shiftKey && 2) || (altKey && 0.1) || 0.5;
  const plain = { PageUp: () => step(-1), PageDown: () => step(1), Escape: () => select([]) };
  const onSelection =
    event.ctrlKey || event.metaKey
      ? { d: () => change("copy"), g: () => change("group") }
      : { Delete: () => change("remove"), Backspace: () => change("remove") };
  const moves = key in ARROWS && (() => nudge(ARROWS[key].map((way) => way * distance)));
  const action = plain[key] ?? (hasSelection && (moves || onSelection[key]));
  if (!moves && !["Shift", "Alt"].includes(key)) endNudges();
  if (!action) return;
  event.preventDefault();
  action();
}

export function drawingView() {
  const bar = html(
    "div",
    { class: "row wrap card-bar" },
    components,
    html(
      "span",
      { class: "row" },
      glyphButton("previous", "Previous card", () => step(-1)),
      cards,
      glyphButton("next", "Next card", () => step(1)),
    ),
    html(
      "button",
      { onclick: showLongest, title: "Go to the card with the longest text" },
      "Longest text",
    ),
    sides,
  );
  setChildren(
    view,
    html("aside", { id: "layers-side", "aria-label": "Layers" }, addButtons, tree, treeActions),
    html("div", { class: "workspace" }, bar, stage, readout, problems),
    panel,
  );
  onChange(drawAll);
  acceptDrops(view, takeFiles);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", endNudges);
  return view;
}
