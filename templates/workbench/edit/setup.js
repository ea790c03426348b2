// Say what is what: the tabs, the reader's questions, and one tab's sheet beside its live cards.

import { openCard } from "../detail.js";
import { capitalised, html, plural, reconcile, setChildren } from "../dom.js";
import { beforeLeaving, memory } from "../memory.js";
import { forget, refresh } from "../pictures.js";
import { cardsOf, componentNamed, store } from "../store.js";
import { fillTile, newTile } from "../tiles.js";
import { dropDown, textBox, tick } from "./controls.js";
import { acceptDrops } from "./files.js";
import { glyph } from "./glyphs.js";
import { artButton, colourChoices, faceChoice, styleChoices, takeArt } from "./looks.js";
import { inTurn, read, send } from "./requests.js";
import { sheet } from "./sheet.js";

const LIVE_CARDS = 12;

const [tabs, about, questions, middle, looks] = [
  "tabs",
  "about",
  "questions",
  "the-tab",
  "looks",
].map((id) => html("div", { id }));
const live = html("div", {
  id: "live",
  onclick: ({ target }) => target.closest(".tile") && openCard(target.closest(".tile").card.id),
});
// A tab keeps its place in the list when it is ticked or unticked.
const tabOrder = new Set();
let chosen = memory.tab;
let overview = null;

beforeLeaving(() => {
  memory.tab = chosen;
});

function change(action, key, value, component = chosen) {
  return inTurn(async () => {
    const answer = await send(
      "settings",
      {},
      { action, key, value, component, seal: overview.seal },
    );
    if (answer) {
      overview = answer;
      return;
    }
    // The controls go back to what the file says.
    for (const part of [tabs, middle, looks, about]) setChildren(part);
    overview = (await read("settings")) ?? overview;
    draw();
  });
}

function tabRow(name, component, reason) {
  const choose = () => {
    chosen = name;
    draw();
  };
  const note = component
    ? plural(cardsOf(name).length, component.type === "die" ? "face" : component.type)
    : `Left out: ${reason}`;
  return html(
    "div",
    { class: "tab", "aria-current": name === chosen && "true" },
    tick(`Use ${name}`, Boolean(component), (isOn) => change("read", name, isOn)),
    html(
      "button",
      { disabled: !component, onclick: choose },
      html("span", { class: "name" }, name),
      html("span", { class: "note" }, note),
    ),
  );
}

function drawTabs() {
  const { components, left_out: leftOut } = overview;
  for (const { name } of [...components, ...leftOut]) tabOrder.add(name);
  reconcile(
    tabs,
    [...tabOrder].flatMap((name) => {
      const [component, left] = [components, leftOut].map((list) =>
        list.find((each) => each.name === name),
      );
      const shows = [component?.type, cardsOf(name).length, left?.reason, name === chosen];
      return component || left
        ? { key: name, shows, make: () => tabRow(name, component, left?.reason) }
        : [];
    }),
  );
}

const question = ({ text, place, key, answers, component }) =>
  html(
    "div",
    { class: "question" },
    glyph("question"),
    html(
      "div",
      {},
      html("p", {}, text),
      html("span", { class: "note" }, [component, place].filter(Boolean).join(" · ")),
    ),
    html(
      "div",
      { class: "row wrap" },
      answers.map(([label, value], index) =>
        html(
          "button",
          {
            class: index === 0 && "primary",
            title: index === 0 && "This is what was assumed",
            onclick: () => change("answer", key, value, component),
          },
          label,
        ),
      ),
    ),
  );

const labelled = (label, ...controls) =>
  html(
    "div",
    { class: "labelled" },
    html("span", { class: "note" }, label),
    html("div", { class: "row" }, controls),
  );

function kind({ name, type, shape, size, millimetres }) {
  const set = (key) => (value) => change("component", key, value || null);
  const choices = (values) => values.map((value) => [value, capitalised(value)]);
  const named = type === "card" ? Object.keys(overview.sizes) : [];
  const sizes = [
    ["", "Usual"],
    ...choices(named),
    ...(size && !named.includes(size) ? [["own", "My own"]] : []),
  ];
  const sides = [...millimetres];
  const side = (axis) =>
    textBox(axis ? "Height" : "Width", `${sides[axis]}`, (text) => {
      sides[axis] = Number(text.replace(",", ".")) || text;
      change("component", "size", shape === "circle" ? [sides[axis], sides[axis]] : [...sides]);
    });
  return html(
    "div",
    { class: "kind" },
    html("h2", {}, name),
    labelled(
      "Each row is a",
      dropDown(
        "Type",
        choices(overview.types).map(([value, label]) => [
          value,
          value === "die" ? "Face of a die" : label,
        ]),
        type,
        set("type"),
      ),
    ),
    labelled("Shape", dropDown("Shape", choices(overview.shapes), shape, set("shape"))),
    labelled(
      "Size",
      dropDown("Size", sizes, !size || named.includes(size) ? size : "own", set("size")),
      side(0),
      "×",
      side(1),
      "mm",
    ),
  );
}

function source({ place, inside }) {
  const name = place.split(/[\\/]/).at(-1);
  const note = (text) => html("p", { class: "note", title: place }, text);
  if (place.includes("://"))
    return note("The cards come from a linked sheet. Press Refresh after a change to it.");
  if (!inside) return note(`${name} is read where it is. Save it, and the cards follow.`);
  const follow = (path) =>
    change("game", ["spreadsheet", "file"], path.trim().replaceAll('"', "").replaceAll("\\", "/"));
  return [
    note(`The cards follow the ${name} in the game’s folder, and no other copy of it.`),
    overview.sources.length === 1 &&
      textBox("Path of another spreadsheet", "", follow, {
        placeholder: "Or paste another’s path",
      }),
  ];
}

const aboutTheGame = () =>
  html(
    "div",
    {},
    labelled(
      "The game’s name",
      textBox("The game’s name", overview.name, (name) => change("game", ["name"], name || null)),
    ),
    overview.sources.slice(0, 2).map(source),
    html(
      "button",
      { class: "link", title: overview.folder, onclick: () => send("show-folder") },
      "Show the game’s folder",
    ),
  );

function drawLive(rows) {
  const cards = rows.slice(0, LIVE_CARDS);
  for (const tile of [...live.children].slice(cards.length)) forget(tile);
  cards.forEach((card, position) => {
    const tile = live.children[position] ?? live.appendChild(newTile());
    if (tile.card?.index !== card.index) Object.assign(tile, { wanted: null, shown: null });
    fillTile(tile, card, position).tabIndex = 0;
  });
  refresh();
}

const part = (key, shows, make) => ({ key, shows, make });

function draw() {
  const known = overview.components.filter(({ name }) => componentNamed(name));
  const component = known.find(({ name }) => name === chosen) ?? known[0];
  if (!component) return;
  chosen = component.name;
  const [rows, { columns, sides }] = [cardsOf(chosen), componentNamed(chosen)];
  const { type, shape, size, millimetres, roles, colors, face } = component;
  drawTabs();
  reconcile(about, [part("about", [overview.name, overview.sources], aboutTheGame)]);
  reconcile(
    questions,
    overview.questions.map((each, index) => part(index, each, () => question(each))),
  );
  reconcile(middle, [
    part("kind", [chosen, type, shape, size, millimetres], () => kind(component)),
    part("hint", "", () =>
      html(
        "p",
        { class: "note" },
        "Over each column stands what it is taken for. Change any that is wrong.",
      ),
    ),
    part("sheet", [chosen, roles, store.rows], () =>
      sheet(roles, columns, rows, (column, role) => change("role", column, role)),
    ),
  ]);
  const scrolled = middle.querySelector(".rows-box");
  scrolled.scrollLeft = middle.scrolledTo?.[chosen] ?? 0;
  scrolled.onscroll = () =>
    Object.assign(middle, { scrolledTo: { [chosen]: scrolled.scrollLeft } });
  reconcile(
    looks,
    sides.length
      ? [
          part("styles", [chosen, overview.style, store.rows], () =>
            styleChoices(overview, rows[0], store.rows, change),
          ),
          part("face", [chosen, face, overview.layouts], () =>
            html(
              "div",
              { class: "row wrap" },
              faceChoice(overview, component, change),
              artButton(),
            ),
          ),
          part("colours", colors, () => colourChoices(component, change)),
        ]
      : [],
  );
  drawLive(sides.length ? rows : []);
}

export const drawSetup = () =>
  inTurn(async () => {
    overview = (await read("settings")) ?? overview;
    if (overview) draw();
  });

export function setupView() {
  const view = html(
    "section",
    { id: "setup-view", "data-view": "setup", "aria-label": "Say what is what", hidden: true },
    html("aside", {}, html("h3", {}, "What is in the box"), tabs, about),
    html("div", { class: "middle" }, questions, middle),
    html("aside", { class: "showing" }, html("h3", {}, "How it looks"), looks, live),
  );
  acceptDrops(view, takeArt);
  return view;
}
