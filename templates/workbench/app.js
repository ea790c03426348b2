// Ties the views to the server's news, the address bar and the keyboard.
import { drawDecks } from "./decks.js";
import { drawDetail, drawDetailProblems, followRoute, openCard, startDetail } from "./detail.js";
import { byId, isTyping, setOptions } from "./dom.js";
import {
  drawGallery,
  flagProblems,
  focusCard,
  shownSide,
  showSide,
  startGallery,
} from "./gallery.js";
import { beforeLeaving, memory } from "./memory.js";
import { drawPrint, drawTable } from "./outputs.js";
import { refresh } from "./pictures.js";
import { drawProblems, drawTrouble } from "./problems.js";
import { goTo, route } from "./route.js";
import { ask, follow, gameNumber, hasGame, openGame, secret, store } from "./store.js";

const PREVIEWS = {
  cards: () => refresh(),
  decks: drawDecks,
  table: drawTable,
  print: drawPrint,
  problems: drawProblems,
};
const editor = secret ? await import("./edit/editor.js") : null;
const VIEWS = { ...editor?.VIEWS, ...PREVIEWS };
const root = document.documentElement;
const scrolled = memory.scrolled ?? {};
let view = null;

function drawStatus() {
  const { online, broken, games } = store;
  const { languages = [], language } = store.game ?? {};
  const [kind, text] = broken.length ? ["error", "Broken"] : ["good", secret ? "Saved" : "Live"];
  Object.assign(
    byId("status"),
    online
      ? { className: kind, textContent: text }
      : { className: "warning", textContent: "Stopped" },
  );
  byId("refresh").hidden = !store.linked;
  byId("game").hidden = !games.length || Boolean(secret);
  setOptions(
    byId("game"),
    games.map((name, number) => [`${number}`, name]),
    gameNumber,
  );
  byId("language").hidden = languages.length < 2;
  setOptions(byId("language"), languages, language);
  drawTrouble();
}

function show({ isFirst, newRows, newLooks }) {
  drawStatus();
  if (newRows) {
    byId("title").textContent = store.game.name;
    document.title = `${store.game.name} · ${secret ? "tts-tools" : "preview"}`;
    drawGallery();
  }
  if (newLooks) {
    refresh();
    drawDetail();
  }
  flagProblems();
  drawDetailProblems();
  if (newLooks || view === "problems") VIEWS[view]();
  else editor?.onNews(view);
  if (isFirst) {
    scrollTo(0, scrolled[view] ?? 0);
    followRoute();
  }
}

function showView() {
  const wanted = Object.hasOwn(VIEWS, route().view) ? route().view : Object.keys(VIEWS)[0];
  if (store.game) followRoute();
  if (wanted === view) return;
  if (view) scrolled[view] = scrollY;
  view = wanted;
  for (const part of document.querySelectorAll("[data-view]"))
    part.hidden = part.dataset.view !== view;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  if (store.game || view === "problems") VIEWS[view]();
  scrollTo(0, scrolled[view] ?? 0);
}

function switchTheme() {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = isDark ? "light" : "dark";
  root.dataset.theme = localStorage.theme;
}

function showFilters(isShown) {
  byId("show-filters").setAttribute("aria-expanded", isShown);
  byId("filters").classList.toggle("open", isShown);
  if (isShown) byId("filters").querySelector("summary")?.focus();
}

async function readAgain() {
  byId("refresh").setAttribute("aria-busy", true);
  await ask("refresh", {}, "POST");
  byId("refresh").removeAttribute("aria-busy");
}

const inGallery = (action) => () => {
  goTo("cards");
  action();
};

const KEYS = {
  ...Object.fromEntries(Object.keys(VIEWS).map((name, index) => [index + 1, () => goTo(name)])),
  "/": inGallery(() => byId("search").select()),
  f: inGallery(() => showFilters(true)),
  b: inGallery(() => showSide(shownSide() === "face" ? "back" : "face")),
  "?": () => byId("keys").showModal(),
  r: readAgain,
  t: switchTheme,
};

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
    return;
  if (key === "Escape" && view === "cards") {
    showFilters(false);
    if (!target.matches("[type=search]") || !target.value) focusCard();
  }
  if (isTyping(target)) return;
  const entersGrid = view === "cards" && target === document.body && key === "ArrowRight";
  const action = entersGrid ? focusCard : KEYS[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

function startGame() {
  history.scrollRestoration = "manual";
  beforeLeaving(() => {
    memory.scrolled = { ...scrolled, [view]: scrollY };
  });
  startGallery(openCard);
  startDetail();
  addEventListener("keydown", onKey);
  addEventListener("hashchange", showView);
  byId("refresh").onclick = readAgain;
  byId("show-filters").onclick = () => showFilters(!byId("filters").classList.contains("open"));
  byId("game").onchange = ({ target }) => openGame(target.value);
  byId("language").onchange = ({ target }) => ask("language", { code: target.value }, "POST");
  new ResizeObserver(() =>
    root.style.setProperty("--top", `${byId("top").offsetHeight}px`),
  ).observe(byId("top"));
  showView();
  follow(show);
}

if (localStorage.theme) root.dataset.theme = localStorage.theme;
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => (target === dialog || dialog.id === "keys") && dialog.close();
}
byId("theme").onclick = switchTheme;
byId("help").onclick = KEYS["?"];
if (hasGame) startGame();
