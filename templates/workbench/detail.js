// One card, large, with its row, its problems, and guides for writing a layout by eye.
import { byId, html, press, problemNotes, setChildren, svg } from "./dom.js";
import { focusCard, shownCards } from "./gallery.js";
import { ARROWS, layerAt, mm, rectangle } from "./geometry.js";
import { shapeLike } from "./outline.js";
import { pictureAddress, preload } from "./pictures.js";
import { noteCard, noteNoCard, route } from "./route.js";
import { ask, cellOf, componentNamed, store } from "./store.js";

const LINES = ["bleed", "cut", "safe"];

const dialog = byId("detail");
const canvas = byId("canvas");
const overlays = new Set();
let card, side, look, pointer, picked;
let margin = 0;
let latest = 0;

// As the file has it. A length that is worked out for each card is given in millimetres.
function boxText({ box, around, written }) {
  if (!written) return "all of it";
  const worked = [box[0] - around[0], box[1] - around[1], box[2], box[3]];
  return written
    .map((length, index) => (`${length}`.includes("{{") ? `≈${mm(worked[index])}` : length))
    .join(", ");
}

// Opens or closes the card, as the address says.
export function followRoute() {
  const wanted = route();
  if (!store.game.byId.has(wanted.card)) dialog.close();
  else if (!dialog.open || wanted.card !== card.id) openCard(wanted.card, wanted.side);
}

export function openCard(id, newSide = "face") {
  [card, side, pointer, picked] = [store.game.byId.get(id), newSide, null, null];
  if (!dialog.open) {
    byId("large").removeAttribute("src");
    dialog.showModal();
  }
  drawDetail();
}

export function drawDetail() {
  if (!dialog.open) return;
  const { cards, byId: known } = store.game;
  card = known.get(card.id) ?? cards[Math.min(card.index, cards.length - 1)];
  noteCard(card.id, side);
  byId("detail-name").textContent = card.name;
  byId("large").alt = card.name;
  byId("detail-place").textContent = card.place;
  setChildren(
    byId("row"),
    componentNamed(card.component).columns.map((column) => [
      html("dt", {}, column),
      html("dd", {}, cellOf(card, column)),
    ]),
  );
  press(byId("detail-sides"), (value) => value === side);
  press(byId("overlays"), (value) => overlays.has(value));
  drawDetailProblems();
  drawPicture();
}

export function drawDetailProblems() {
  if (!dialog.open) return;
  const problems = store.problemsOf.get(card.id) ?? [];
  setChildren(byId("detail-problems"), problemNotes(problems));
}

async function drawPicture() {
  const turn = ++latest;
  const fresh = await ask("layers", { card: card.index, side });
  if (!fresh?.key || turn !== latest) return;
  const bleed = overlays.has("bleed");
  const { clientWidth, clientHeight } = canvas.parentElement;
  const scale = Math.min(clientWidth / fresh.width, clientHeight / fresh.height);
  const source = pictureAddress(fresh.key, scale * Math.min(fresh.width, fresh.height), bleed);
  if (!(await preload(source)) || turn !== latest) return;
  [look, margin] = [fresh, bleed ? store.game.bleed : 0];
  byId("large").src = source;
  shapeLike(canvas, look);
  canvas.style.setProperty("--ratio", (look.width + 2 * margin) / (look.height + 2 * margin));
  canvas.classList.toggle("square", overlays.size > 0);
  setChildren(byId("layers"), look.layers.map(layerRow));
  drawGuides();
}

function layerRow(layer) {
  const pick = (choice) => () => {
    picked = choice;
    drawGuides();
  };
  const kind = layer.font_size ? `${mm(layer.font_size)} pt` : layer.kind;
  const events = {
    onpointerenter: pick(layer),
    onfocus: pick(layer),
    onpointerleave: pick(null),
    onblur: pick(null),
  };
  return html(
    "div",
    { class: "layer", tabindex: 0, "--depth": layer.name.split(".").length - 1, ...events },
    html("span", {}, layer.name.split(".").at(-1), " ", html("small", {}, kind)),
    html("code", {}, boxText(layer)),
  );
}

function drawGuides() {
  if (!look) return;
  const inset = (by) => [by, by, look.width - 2 * by, look.height - 2 * by];
  const under = picked ?? (pointer && layerAt(look.layers, pointer));
  const lit = picked ?? (overlays.has("layers") && under);
  byId("guides").setAttribute("viewBox", inset(-margin).join(" "));
  setChildren(
    byId("guides"),
    overlays.has("layers") &&
      look.layers.map((layer) => rectangle(layer.box, "box", layer.rotation)),
    margin > 0 && rectangle(inset(-margin), "bleed"),
    overlays.has("cut") && rectangle(inset(0), "cut"),
    overlays.has("safe") && rectangle(inset(store.game.safe), "safe"),
    lit && rectangle(lit.box, "lit", lit.rotation),
    pointer &&
      svg("path", {
        class: "cross",
        d: `M${pointer[0]} ${-margin}V${look.height + margin}M${-margin} ${pointer[1]}H${look.width + margin}`,
      }),
  );
  const place = pointer
    ? `x ${pointer[0].toFixed(1)}  y ${pointer[1].toFixed(1)} mm`
    : `${mm(look.width)} × ${mm(look.height)} mm`;
  setChildren(
    byId("pointer"),
    html("b", {}, place),
    under && ` ${under.name}  [${boxText(under)}]`,
  );
}

function point(event) {
  if (!look) return;
  const { left, top, width } = canvas.getBoundingClientRect();
  const scale = (look.width + 2 * margin) / width;
  pointer = [(event.clientX - left) * scale - margin, (event.clientY - top) * scale - margin];
  drawGuides();
}

function nudge([dx, dy]) {
  const [x, y] = (pointer ?? [look.width / 2, look.height / 2]).map(Math.round);
  const within = (value, size) => Math.max(-margin, Math.min(size + margin, value));
  pointer = [within(x + dx, look.width), within(y + dy, look.height)];
  drawGuides();
}

function step(by) {
  const next = shownCards.at((shownCards.indexOf(card) + by) % shownCards.length);
  if (next) openCard(next.id, side);
}

function toggle(...names) {
  const action = names.every((name) => overlays.has(name)) ? "delete" : "add";
  for (const name of names) overlays[action](name);
  drawDetail();
}

function onKey(event) {
  const keys = {
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    g: () => toggle(...LINES),
    l: () => toggle("layers"),
    b: () => openCard(card.id, side === "face" ? "back" : "face"),
  };
  const action =
    event.shiftKey && look && event.key in ARROWS
      ? () => nudge(ARROWS[event.key])
      : keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

export function startDetail() {
  addEventListener("keydown", (event) => dialog.open && onKey(event));
  dialog.onclose = () => {
    noteNoCard();
    focusCard(card.id);
  };
  canvas.onpointermove = point;
  canvas.onpointerdown = point;
  canvas.onpointerleave = () => {
    pointer = null;
    drawGuides();
  };
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("close").onclick = () => dialog.close();
  byId("detail-sides").onclick = ({ target }) => target.value && openCard(card.id, target.value);
  byId("overlays").onclick = ({ target }) => target.value && toggle(target.value);
}
