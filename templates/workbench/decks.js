// Each deck's verdict, charts of the cards, and the odds of drawing them.
import { byId, html, plural, problemNotes, setChildren, setOptions } from "./dom.js";
import { fewValues } from "./filters.js";
import { showDeck } from "./gallery.js";
import { cardsOf, copiesIn, deckNamed, deckOptions, numberOf, store, tally } from "./store.js";

const TURNS = 10;
const CHARTS = 3;
const MOST_BARS = 24;

const total = (copies) => [...copies].reduce((sum, [, count]) => sum + count, 0);

function verdict(deck) {
  const word = !deck.legal ? "Not legal" : deck.rules.length ? "Legal" : "No rules to break";
  const copies = copiesIn(deck);
  const rows = deck.rules.map(({ rule, found, allowed, met }) =>
    html(
      "tr",
      { class: met ? "met" : "unmet" },
      html("th", { scope: "row" }, rule),
      html("td", {}, found),
      html("td", {}, allowed),
    ),
  );
  return html(
    "article",
    { class: "panel" },
    html(
      "h3",
      {},
      deck.name,
      html("span", { class: `verdict ${deck.legal ? "good" : "error"}` }, word),
    ),
    html(
      "p",
      { class: "note" },
      `${plural(total(copies), "card")}, ${copies.size} different `,
      html(
        "button",
        { class: "link", onclick: () => showDeck(deck.implicit ? "" : deck.name) },
        "Show them",
      ),
    ),
    rows.length > 0 &&
      html(
        "table",
        {},
        html(
          "tr",
          {},
          ["Rule", "Found", "Allowed"].map((text) => html("th", {}, text)),
        ),
        rows,
      ),
    problemNotes(deck.problems),
  );
}

// `bars` are {label, count, text}; `kind` is "columns" or "rows".
function chart(kind, bars, most = Math.max(1, ...bars.map(({ count }) => count))) {
  return html(
    "ol",
    { class: `chart ${kind}` },
    bars.map(({ label, count, text }) =>
      html(
        "li",
        { "--share": count / most },
        html("span", { class: "label" }, label),
        html("span", { class: "track" }, html("i"), html("b", {}, text ?? count)),
      ),
    ),
  );
}

// A cost that no card has still gets its place on the curve.
function withGaps(values) {
  const whole = values.filter(({ key }) => Number.isInteger(numberOf(key)));
  const numbers = whole.map(({ key }) => numberOf(key));
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  if (!whole.length || high - low >= MOST_BARS) return values;
  const curve = Array.from({ length: high - low + 1 }, (_, step) => ({
    label: `${low + step}`,
    count: 0,
  }));
  whole.forEach(({ count }, index) => {
    curve[numbers[index] - low].count += count;
  });
  return [...curve, ...values.filter((value) => !whole.includes(value))];
}

function withOthers(values) {
  const rest = values.slice(MOST_BARS).reduce((sum, { count }) => sum + count, 0);
  return rest ? [...values.slice(0, MOST_BARS), { label: "others", count: rest }] : values;
}

function columnPanel(column, copies, isCost) {
  const values = tally(copies, column);
  const numeric = values.filter(({ key }) => !Number.isNaN(numberOf(key)));
  if (numeric.length * 2 < values.length) {
    const bars = withOthers(values.sort((a, b) => b.count - a.count));
    return html("article", { class: "panel" }, html("h3", {}, `By ${column}`), chart("rows", bars));
  }
  const sum = (value) => numeric.reduce((soFar, each) => soFar + value(each), 0);
  const mean = sum(({ key, count }) => numberOf(key) * count) / sum(({ count }) => count);
  const bars = withOthers(withGaps(values)).map((bar) =>
    bar.key === "" ? { ...bar, label: "none" } : bar,
  );
  return html(
    "article",
    { class: "panel" },
    html(
      "h3",
      {},
      isCost ? "Cost curve" : `By ${column}`,
      numeric.length > 0 && html("span", { class: "note" }, `average ${mean.toFixed(1)}`),
    ),
    chart("columns", bars),
  );
}

// The one that most of the copies belong to, whose roles the charts go by.
function mainComponent(copies) {
  const share = ({ name }) => total([...copies].filter(([card]) => card.component === name));
  return store.game.components.reduce((most, each) => (share(each) > share(most) ? each : most));
}

function chartedColumns({ name, roles, columns }) {
  const cards = cardsOf(name);
  const named = [roles.cost, roles.type, roles.rarity].filter(Boolean);
  const others = columns.filter(
    (column) => !Object.values(roles).includes(column) && fewValues(column, cards)?.length > 1,
  );
  return [...named, ...others].slice(0, CHARTS);
}

// The chance of `least` or more hits among `drawn` of `size` cards, of which `hits` are hits.
function odds(size, hits, drawn, least) {
  let fewer = Array.from({ length: least }, (_, found) => (found ? 0 : 1));
  for (let taken = 0; taken < Math.min(drawn, size); taken += 1) {
    const hit = (found) => Math.max(0, hits - found) / (size - taken);
    fewer = fewer.map(
      (chance, found, all) =>
        chance * (1 - hit(found)) + (found && all[found - 1] * hit(found - 1)),
    );
  }
  return Math.max(0, 1 - fewer.reduce((sum, chance) => sum + chance, 0));
}

function percent(chance) {
  if (chance > 0.995 && chance < 1 - 1e-12) return ">99%";
  return chance < 0.005 && chance > 1e-12 ? "<1%" : `${Math.round(chance * 100)}%`;
}

// Decks by their names, and components after a tab, which no name has.
function chartOptions() {
  const { components } = store.game;
  const each =
    components.length > 1
      ? components.map(({ name }) => [`\t${name}`, name])
      : [["", "The whole set"]];
  return [...each, ...deckOptions("").slice(1)];
}

function chartedCopies() {
  const { value } = byId("chart-deck");
  const deck = deckNamed(value);
  const isCharted = (card) => card.count && (!value || value === `\t${card.component}`);
  if (!deck) return store.game.cards.filter(isCharted).map((card) => [card, card.count]);
  const main = copiesIn(deck, "main");
  return main.size ? main : copiesIn(deck);
}

function drawOdds() {
  const copies = chartedCopies();
  const values = tally(copies, byId("odds-column").value);
  setOptions(
    byId("odds-value"),
    values.map(({ key, label }) => [key, label.slice(0, 60)]),
  );
  const [least, hand, draws] = ["least", "hand", "draws"].map((name) => {
    const { value, min, max } = byId(`odds-${name}`);
    return Math.max(min, Math.min(max, Math.floor(value)));
  });
  const [size, hits] = [
    total(copies),
    values.find(({ key }) => key === byId("odds-value").value)?.count ?? 0,
  ];
  setChildren(
    byId("odds-chart"),
    chart(
      "columns",
      Array.from({ length: TURNS + 1 }, (_, turn) => {
        const count = odds(size, hits, hand + turn * draws, least);
        return { label: turn ? `${turn}` : "Hand", count, text: percent(count) };
      }),
      1,
    ),
  );
  byId("odds-note").textContent =
    `By turn, from a shuffled pile of ${plural(size, "card")} that holds ${hits} of them, with no mulligan.`;
}

function drawCharts() {
  const copies = chartedCopies();
  const component = mainComponent(copies);
  const [charted, { columns, roles }] = [chartedColumns(component), component];
  setChildren(
    byId("charts"),
    charted.map((column) => columnPanel(column, copies, column === roles.cost)),
  );
  setOptions(
    byId("odds-column"),
    columns.map((column) => [column, column]),
    byId("odds-column").value || roles.type || charted[0],
  );
  drawOdds();
}

export function drawDecks() {
  setChildren(byId("verdicts"), store.game.decks.map(verdict));
  setOptions(byId("chart-deck"), chartOptions());
  byId("chart-deck").oninput = drawCharts;
  byId("odds").oninput = drawOdds;
  drawCharts();
}
