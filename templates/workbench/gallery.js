// The grid of cards. A tile lives as long as its card, so a save moves nothing on the screen.
import { byId, html, plural, press, setChildren, setOptions, worst } from "./dom.js";
import { clearFilters, drawFilters, passes } from "./filters.js";
import { beforeLeaving, memory } from "./memory.js";
import { forget, refresh } from "./pictures.js";
import { goTo } from "./route.js";
import {
  cellOf,
  compareCells,
  componentNamed,
  copiesIn,
  deckNamed,
  deckOptions,
  fold,
  store,
  wordsOf,
} from "./store.js";
import { fillTile, newTile } from "./tiles.js";

// Thousands of tiles would make every save slow, so more are laid only as the end comes near.
const FIRST_TILES = 120;
const CHOICES = ["search", "component", "deck", "sort", "size"];

const grid = byId("grid");
const tiles = new Map();
const nearEnd = new IntersectionObserver(([last]) => last.isIntersecting && tileAt(laid), {
  rootMargin: "1500px",
});
let remembered = memory.gallery;
let { laid = FIRST_TILES, side = "face", reversed = false } = remembered ?? {};
let copies;
let tabStop = null;

export let shownCards = [];

function matching() {
  const words = wordsOf(byId("search").value);
  const component = byId("component").value;
  const hasWords = (card) => {
    card.folded ??= fold([card.name, ...card.cells].join("\n"));
    return words.every((word) => card.folded.includes(word));
  };
  const isWanted = (card) =>
    (!copies || copies.has(card)) && (!component || card.component === component);
  const cards = store.game.cards.filter(
    (card) => isWanted(card) && (!words.length || hasWords(card)) && passes(card),
  );
  const column = byId("sort").value;
  if (!column) return reversed ? cards.reverse() : cards;
  return cards
    .map((card) => [cellOf(card, column), card])
    .sort(([a], [b]) => !a - !b || compareCells(a, b) * (reversed ? -1 : 1))
    .map(([, card]) => card);
}

function arrange() {
  if (!store.game) return;
  const deck = deckNamed(byId("deck").value);
  copies = deck && copiesIn(deck);
  shownCards = matching();
  layTiles();
  const { length } = store.game.cards;
  const some = shownCards.length === length ? "" : `${shownCards.length.toLocaleString("en")} of `;
  byId("shown").textContent =
    some +
    plural(length, store.game.components.every(({ type }) => type === "card") ? "card" : "piece");
  byId("no-match").hidden = shownCards.length > 0;
}

function layTiles() {
  const wanted = shownCards.slice(0, laid).map((card, position) => {
    if (!tiles.has(card.id)) tiles.set(card.id, newTile());
    return Object.assign(fillTile(tiles.get(card.id), card, position, copies?.get(card)), { side });
  });
  const staying = new Set(wanted);
  for (const [id, tile] of tiles) if (!staying.has(tile) && tiles.delete(id)) forget(tile);
  let next = grid.firstElementChild;
  for (const tile of wanted) {
    if (tile === next) next = next.nextElementSibling;
    else grid.insertBefore(tile, next);
  }
  setTabStop(staying.has(tabStop) ? tabStop : wanted[0]);
  flagProblems();
  nearEnd.disconnect();
  if (laid < shownCards.length) nearEnd.observe(wanted.at(-1));
}

function tileAt(position) {
  if (position >= laid) {
    laid = Math.max(2 * laid, position + 1);
    layTiles();
  }
  return grid.children[position];
}

export function drawGallery() {
  const { cards, columns, components, byId: known } = store.game;
  // A renamed card keeps its tile, and with it its old picture until the new one comes.
  for (const [id, tile] of [...tiles]) {
    const heir = cards[tile.card.index];
    if (!known.has(id) && heir && !tiles.has(heir.id) && tiles.delete(id)) tiles.set(heir.id, tile);
  }
  setOptions(byId("deck"), deckOptions("All cards"));
  byId("deck").hidden = byId("deck").length < 2;
  setOptions(byId("sort"), [
    ["", "Row order"],
    ...columns.map((column) => [column, `By ${column}`]),
  ]);
  setOptions(byId("component"), [
    ["", "Everything"],
    ...components.map(({ name }) => [name, name]),
  ]);
  byId("component").hidden = components.length < 2;
  for (const [id, value] of remembered?.choices ?? []) setChoice(byId(id), value);
  drawFilters(componentNamed(byId("component").value), rearrange);
  grid.style.setProperty("--tile", `${byId("size").value}px`);
  arrange();
  if (remembered?.focus) tiles.get(remembered.focus)?.focus({ preventScroll: true });
  remembered = null;
  refresh();
}

function setChoice(control, value) {
  if (!control.options || [...control.options].some((option) => option.value === value))
    control.value = value;
}

function remember() {
  const choices = CHOICES.map((id) => [id, byId(id).value]);
  memory.gallery = remembered ?? {
    laid,
    side,
    reversed,
    choices,
    focus: document.activeElement.card?.id,
  };
}

function showOnly(deck) {
  for (const id of ["search", "component"]) byId(id).value = "";
  byId("deck").value = deck;
  clearFilters();
  drawGallery();
}

export function flagProblems() {
  for (const [id, { flag, card }] of tiles) {
    const problems = store.problemsOf.get(id) ?? [];
    if (flag.hidden && !problems.length) continue;
    flag.hidden = !problems.length;
    flag.className = `flag ${worst(problems)}`;
    const first = problems.find((problem) => problem.level === worst(problems));
    const more = problems.length > 1 ? `(${problems.length}) ` : "";
    setChildren(
      flag,
      first && html("span", {}, more + first.message.replace(`"${card.name}": `, "")),
    );
  }
}

function rearrange() {
  laid = FIRST_TILES;
  arrange();
  scrollTo(0, 0);
}

function setTabStop(tile) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = tile;
  if (tile) tile.tabIndex = 0;
}

export const focusCard = (id) =>
  (tileAt(shownCards.findIndex((card) => card.id === id)) ?? tabStop)?.focus();
export const shownSide = () => side;

export function showSide(newSide) {
  side = newSide;
  press(byId("sides"), (value) => value === side);
  for (const tile of tiles.values()) tile.side = side;
  refresh();
}

export function showDeck(name) {
  showOnly(name);
  goTo("cards");
  rearrange();
}

function moveFocus(event) {
  const across = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const steps = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -across,
    ArrowDown: across,
    Home: -Infinity,
    End: Infinity,
  };
  if (!(event.key in steps) || event.altKey) return;
  event.preventDefault();
  tileAt(Math.max(0, Math.min(shownCards.length - 1, tabStop.position + steps[event.key]))).focus();
}

export function startGallery(open) {
  beforeLeaving(remember);
  showSide(side);
  byId("reverse").setAttribute("aria-pressed", reversed);
  byId("component").oninput = drawGallery;
  grid.onclick = ({ target }) =>
    target.closest(".tile") && open(target.closest(".tile").card.id, side);
  grid.onkeydown = moveFocus;
  grid.addEventListener("focusin", ({ target }) => setTabStop(target));
  for (const id of ["search", "deck", "sort"]) byId(id).oninput = rearrange;
  byId("search").onkeydown = (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    grid.firstElementChild?.focus();
  };
  byId("sides").onclick = ({ target }) => target.value && showSide(target.value);
  byId("reverse").onclick = () => {
    reversed = !reversed;
    byId("reverse").setAttribute("aria-pressed", reversed);
    rearrange();
  };
  byId("size").oninput = ({ target }) => grid.style.setProperty("--tile", `${target.value}px`);
  byId("size").onchange = () => refresh();
  byId("clear-all").onclick = () => {
    showOnly("");
    byId("search").focus();
  };
}
