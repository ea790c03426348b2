// What the server has said, and how to ask it for more.
const given = new URLSearchParams(location.search);

export const gameNumber = given.get("game") ?? "0";
// Only the address that `edit` gives has one.
export const secret = given.get("secret");
export const hasGame = !secret || given.has("game");

export function openGame(game) {
  location.href = `?${new URLSearchParams({ ...(secret && { secret }), game })}`;
}

export const store = {
  revision: 0,
  version: "",
  rows: "",
  game: null,
  games: [],
  linked: false,
  checked: false,
  broken: [],
  problems: [],
  problemsOf: new Map(),
  online: true,
};

const RETRY_MS = 1000;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export const address = (path, query = {}) =>
  `${path}?${new URLSearchParams({ game: gameNumber, ...query })}`;

// Gives the JSON, or {problems}; null if the request is out of date or the server has gone.
export async function ask(path, query = {}, method = "GET") {
  try {
    const reply = await fetch(address(path, { version: store.version, ...query }), { method });
    return reply.ok || reply.status === 422 ? await reply.json() : null;
  } catch {
    return null;
  }
}

export const fold = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’ʼ`]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐–—−]/g, "-")
    .trim()
    .toLowerCase();

export const wordsOf = (text) => fold(text).split(/\s+/).filter(Boolean);

// As the tool reads a cell: 1,000 is a thousand, and 1,5 is one and a half.
export function numberOf(text) {
  const typed = text.trim().replace(/[−–]/, "-");
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(typed)) return Number(typed.replaceAll(",", ""));
  return /^[-+]?(\d+([.,]\d+)?|\.\d+)$/.test(typed) ? Number(typed.replace(",", ".")) : NaN;
}

export function compareCells(one, other) {
  const difference = numberOf(one) - numberOf(other);
  return Number.isNaN(difference) ? collator.compare(one, other) : difference;
}

export const cellOf = (card, column) =>
  card.cells[store.game.columns.indexOf(column)]?.trim() ?? "";

// "Beast, Spirit" is a Beast and a Spirit. A sentence, or a number such as 1,5, is one value.
export function valuesIn(cell) {
  const parts = cell
    .split(/[,;]|\s\/\s/)
    .map((part) => part.trim())
    .filter(Boolean);
  const isList =
    parts.length > 1 &&
    !/[.!?]|\d,\d/.test(cell) &&
    parts.every((part) => part.split(" ").length <= 3);
  return isList ? [...new Set(parts)] : [cell];
}

export const cardsOf = (name) => store.game.cards.filter((card) => card.component === name);

export const componentNamed = (name) =>
  store.game.components.find((component) => component.name === name);

// A column's values, in order and blank last, as {key, label, count}. `copies` is [card, count].
// Gives null as soon as there are more than `most`.
export function tally(copies, column, most = Infinity) {
  const values = new Map();
  for (const [card, count] of copies) {
    for (const label of valuesIn(cellOf(card, column))) {
      const key = label.toLowerCase();
      if (!values.has(key)) values.set(key, { key, label: label || "(blank)", count: 0 });
      values.get(key).count += count;
    }
    if (values.size > most) return null;
  }
  return [...values.values()].sort((a, b) => !a.key - !b.key || compareCells(a.key, b.key));
}

// The copies of each card in a deck, or in one of its sections.
export function copiesIn(deck, section) {
  const copies = new Map();
  for (const [id, count, where] of deck.entries) {
    const card = store.game.byId.get(id);
    if (!section || where === section) copies.set(card, (copies.get(card) ?? 0) + count);
  }
  return copies;
}

export const deckOptions = (all) => [
  ["", all],
  ...store.game.decks.filter((deck) => !deck.implicit).map((deck) => [deck.name, deck.name]),
];

export const deckNamed = (name) => store.game.decks.find((deck) => name && deck.name === name);

function take({ game, ...rest }) {
  Object.assign(store, rest, {
    online: true,
    problemsOf: Map.groupBy(rest.problems, (p) => p.card),
  });
  if (!game) return;
  game.cards.forEach((card, index) => {
    card.index = index;
  });
  game.byId = new Map(game.cards.map((card) => [card.id, card]));
  store.game = game;
}

// Each request is answered when there is news. `show` is told what is new.
export async function follow(show) {
  for (;;) {
    const { online, revision, version, rows, game } = store;
    const state = await ask("state", { after: online ? revision : 0, rows });
    if (state?.revision) take(state);
    else store.online = false;
    const newLooks = store.version !== version;
    if (newLooks || store.online !== online || store.revision !== revision) {
      show({ isFirst: Boolean(!game && store.game), newRows: store.game !== game, newLooks });
    }
    if (!store.online) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
