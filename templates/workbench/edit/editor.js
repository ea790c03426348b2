// Adds the editing views to the page, or with no game shows how to start one.
import { byId, html, isTyping } from "../dom.js";
import { hasGame, secret } from "../store.js";
import { drawDrawing, drawDrawingProblems, drawingView } from "./draw.js";
import { glyphButton } from "./glyphs.js";
import { inTurn, listeners, send } from "./requests.js";
import { drawSetup, setupView } from "./setup.js";
import { drawShip, shipView } from "./ship.js";
import { startView } from "./start.js";

const STEPS = { setup: "Say what is what", draw: "Draw", ship: "Ship" };
const KEYS = [
  ["Ctrl+Z, Ctrl+Y", "Undo and redo"],
  ["Arrows", "Draw: nudge by 0.5 mm; with Shift 2, with Alt 0.1"],
  ["Alt + drag", "Draw: no snapping"],
  ["Shift + click", "Draw: select several layers"],
  ["Ctrl+D, Ctrl+G, Delete", "Draw: copy, group, remove"],
  ["Page Up, Page Down", "Draw: step through the cards"],
];

export const VIEWS = { setup: drawSetup, draw: drawDrawing, ship: drawShip };

// For news that leaves the cards as they are, such as the end of their check.
export function onNews(view) {
  if (view === "draw") drawDrawingProblems();
}

const step = (direction) => inTurn(() => send(direction));

function onKey(event) {
  const key = event.key.toLowerCase();
  const isInText =
    isTyping(event.target) &&
    event.target.value !== event.target.defaultValue &&
    !event.target.matches("select");
  if (!(event.ctrlKey || event.metaKey) || isInText || !["z", "y"].includes(key)) return;
  event.preventDefault();
  step(key === "y" || event.shiftKey ? "redo" : "undo");
}

function addEditing() {
  const undo = glyphButton("undo", "Undo", () => step("undo"), { disabled: true });
  const redo = glyphButton("redo", "Redo", () => step("redo"), { disabled: true });
  listeners.onHistory = (can) => {
    undo.disabled = !can.undo;
    redo.disabled = !can.redo;
  };
  const links = Object.entries(STEPS).map(([view, label], index) =>
    html("a", { href: `#${view}`, class: "step" }, html("b", {}, index + 1), label),
  );
  document.querySelector("nav").prepend(...links, html("hr"));
  byId("status").after(html("span", { class: "row" }, undo, redo));
  document.querySelector("main").prepend(setupView(), drawingView(), shipView());
  byId("keys")
    .querySelector("dl")
    .append(...KEYS.flatMap(([keys, does]) => [html("dt", {}, keys), html("dd", {}, does)]));
  const logo = document.querySelector(".brand img");
  logo.replaceWith(
    html(
      "a",
      {
        href: `?secret=${secret}`,
        title: "Open another game",
        "aria-label": "Open another game",
        class: "row",
      },
      logo.cloneNode(),
    ),
  );
  addEventListener("keydown", onKey);
}

await Promise.all(
  ["editor.css", "draw.css"].map(
    (name) =>
      new Promise((onload) => {
        document.head.append(html("link", { rel: "stylesheet", href: `edit/${name}`, onload }));
      }),
  ),
);
// A file that misses its target would otherwise replace the page.
for (const type of ["dragover", "drop"])
  addEventListener(
    type,
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
if (hasGame) addEditing();
else {
  for (const part of document.querySelectorAll("nav, [data-view], #status, #help"))
    part.hidden = true;
  document.querySelector("main").prepend(await startView());
}
