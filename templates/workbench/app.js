// Ties the views to the server's news, the address bar and the keyboard.
import { drawDecks } from "./decks.js";
import { drawDetail, drawDetailProblems, openCard, startDetail } from "./detail.js";
import { byId, html, plural, problemNote, setBadge, setChildren, setOptions, worst } from "./dom.js";
import { drawGallery, flagProblems, focusCard, shownSide, showSide, startGallery } from "./gallery.js";
import { drawPrint, drawTable } from "./outputs.js";
import { ask, follow, gameNumber, store } from "./store.js";

const VIEWS = { cards: () => {}, decks: drawDecks, table: drawTable, print: drawPrint, problems: drawProblems };
const MOST_LISTED = 300;
const root = document.documentElement;
const scrolled = {};
let view = "cards";

function drawProblems() {
  const problems = [...store.broken, ...store.problems].sort((a, b) => a.level.localeCompare(b.level));
  const button = ({ card }) => store.game?.byId.has(card) && html("button", { onclick: () => openCard(card) }, "Show card");
  const heading = problems.length ? plural(problems.length, "problem") : store.checked ? "No problems" : "Checking the cards…";
  const choices = store.game?.choices ?? [];
  setChildren(byId("problems-view"),
    html("h2", {}, heading),
    !problems.length && store.checked && html("p", { class: "note" }, "Every text fits and every picture was found. The verdicts on your decks are under Decks."),
    problems.slice(0, MOST_LISTED).map((problem) => problemNote(problem, button(problem))),
    problems.length > MOST_LISTED && html("p", { class: "note" }, "Run tts-tools validate for the rest."),
    choices.length > 0 && html("article", { class: "panel" }, html("h3", {}, "How the spreadsheet was read"), choices.map((text) => html("p", { class: "note" }, text))));
}

function drawStatus() {
  const { online, broken, game, games } = store;
  const [kind, text] = !online ? ["warning", "Stopped"] : broken.length ? ["error", "Broken"] : ["good", "Live"];
  Object.assign(byId("status"), { className: kind, textContent: text });
  byId("refresh").hidden = !store.linked;
  byId("game").hidden = !games.length;
  setOptions(byId("game"), games.map((name, number) => [`${number}`, name]), gameNumber);
  const problems = [...broken, ...store.problems];
  setBadge(byId("problem-count"), problems.length);
  byId("problem-count").className = `badge ${worst(problems)}`;
  const advice = `${game ? "These are the last good cards. " : ""}Fix this and ${store.linked ? "press Refresh" : "save"}.`;
  byId("broken").hidden = online && !broken.length;
  setChildren(byId("broken"), online
    ? [html("h3", {}, advice), broken.slice(0, MOST_LISTED).map((problem) => problemNote(problem))]
    : html("h3", {}, "The preview has stopped. Run tts-tools preview again, and this page will carry on."));
}

function show(isNewGame) {
  drawStatus();
  if (isNewGame) {
    byId("title").textContent = store.game.name;
    document.title = `${store.game.name} · preview`;
    drawGallery();
    drawDetail();
  }
  flagProblems();
  drawDetailProblems();
  if (isNewGame || view === "problems") VIEWS[view]();
}

function showView() {
  scrolled[view] = scrollY;
  view = Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "cards";
  for (const part of document.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  if (store.game || view === "problems") VIEWS[view]();
  scrollTo(0, scrolled[view] ?? 0);
}

function go(name) {
  if (name !== view) history.pushState(null, "", `#${name}`);
  showView();
}

function switchTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = localStorage.theme = isDark ? "light" : "dark";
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
  go("cards");
  action();
};

const KEYS = {
  ...Object.fromEntries(Object.keys(VIEWS).map((name, index) => [index + 1, () => go(name)])),
  "/": inGallery(() => byId("search").select()),
  f: inGallery(() => showFilters(true)),
  b: inGallery(() => showSide(shownSide() === "face" ? "back" : "face")),
  "?": () => byId("keys").showModal(),
  r: readAgain,
  t: switchTheme,
};

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (key === "Escape" && view === "cards") {
    showFilters(false);
    if (!target.matches("[type=search]") || !target.value) focusCard();
  }
  if (target.matches("input:not([type=range]), select")) return;
  const entersGrid = view === "cards" && target === document.body && key === "ArrowRight";
  const action = entersGrid ? focusCard : KEYS[key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

if (localStorage.theme) root.dataset.theme = localStorage.theme;
startGallery(openCard);
startDetail();
addEventListener("keydown", onKey);
addEventListener("hashchange", showView);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => (target === dialog || dialog.id === "keys") && dialog.close();
}
byId("theme").onclick = switchTheme;
byId("help").onclick = KEYS["?"];
byId("refresh").onclick = readAgain;
byId("show-filters").onclick = () => showFilters(!byId("filters").classList.contains("open"));
byId("game").onchange = ({ target }) => { location.search = `game=${target.value}`; };
new ResizeObserver(() => root.style.setProperty("--top", `${byId("top").offsetHeight}px`)).observe(byId("top"));
showView();
follow(show);
