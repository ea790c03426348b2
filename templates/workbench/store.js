// What the server has said, and how to ask it for more.
export const gameNumber = new URLSearchParams(location.search).get("game") ?? "0";

export const store = {
  revision: 0, version: "", game: null, games: [], linked: false, checked: false,
  broken: [], problems: [], problemsOf: new Map(), online: true,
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

export const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

export const numberOf = (text) =>
  /^\s*[-+−]?\d+([.,]\d+)?\s*$/.test(text) ? Number(text.replace("−", "-").replace(",", ".")) : NaN;

export function compareCells(one, other) {
  const difference = numberOf(one) - numberOf(other);
  return Number.isNaN(difference) ? collator.compare(one, other) : difference;
}

export const cellOf = (card, column) => card.cells[store.game.columns.indexOf(column)]?.trim() ?? "";

// A column's values, in order and blank last, as {key, label, count}. `copies` is [card, count].
// Gives null as soon as there are more than `most`.
export function tally(copies, column, most = Infinity) {
  const values = new Map();
  for (const [card, count] of copies) {
    const label = cellOf(card, column);
    const key = label.toLowerCase();
    if (!values.has(key)) values.set(key, { key, label: label || "(blank)", count: 0 });
    if (values.size > most) return null;
    values.get(key).count += count;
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

export const deckOptions = (all) =>
  [["", all], ...store.game.decks.filter((deck) => !deck.implicit).map((deck) => [deck.name, deck.name])];

export const deckNamed = (name) => store.game.decks.find((deck) => name && deck.name === name);

function take({ game, ...rest }) {
  Object.assign(store, rest, { online: true, problemsOf: Map.groupBy(rest.problems, (p) => p.card) });
  if (!game) return;
  game.cards.forEach((card, index) => { card.index = index; });
  game.byId = new Map(game.cards.map((card) => [card.id, card]));
  store.game = game;
}

// Each request is answered when there is news. `show` is told whether the game itself is new.
export async function follow(show) {
  for (;;) {
    const state = await ask("state", { after: store.online ? store.revision : 0 });
    const isNews = !store.online || state?.revision !== store.revision || state?.game;
    if (state?.revision) take(state);
    else store.online = false;
    if (isNews) show(Boolean(state?.game));
    if (!store.online) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
