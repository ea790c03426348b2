// A filter for every column: values to tick where there are few, else words or a comparison.
// Only the user changes a filter. A save changes what is offered around it.
import { byId, html, reconcile, setBadge } from "./dom.js";
import { beforeLeaving, memory } from "./memory.js";
import {
  cellOf,
  componentNamed,
  fold,
  numberOf,
  store,
  tally,
  valuesIn,
  wordsOf,
} from "./store.js";

const MOST_CHIPS = 14;
const LONGEST_CHIP = 28;
const OPEN_AT_FIRST = 4;
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  "=": (a, b) => a === b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

// By column: a list of the values ticked, or what was typed.
const filters = new Map(memory.filters);
const opened = new Map(memory.openFilters);
let clearings = 0;

beforeLeaving(() => Object.assign(memory, { filters: [...filters], openFilters: [...opened] }));

const onceEach = (cards) => cards.map((card) => [card, 1]);

const having = (column, cards) =>
  cards.filter((card) => componentNamed(card.component).columns.includes(column));

// A column's values if they are few, short and repeated, as those of a category are; else null.
export function fewValues(column, cards = store.game.cards) {
  const values = tally(onceEach(cards), column, Math.min(MOST_CHIPS, cards.length - 1));
  return values?.every(({ label }) => label.length <= LONGEST_CHIP) ? values : null;
}

function test(filter, cell) {
  if (Array.isArray(filter))
    return valuesIn(cell).some((value) => filter.includes(value.toLowerCase()));
  const [, sign, number] = filter.match(/^\s*([<>]=?|=)(.+)$/) ?? [];
  if (sign && !Number.isNaN(numberOf(number)))
    return COMPARISONS[sign](numberOf(cell), numberOf(number));
  return wordsOf(filter).every((word) => fold(cell).includes(word));
}

const inForce = () => [...filters].filter(([column]) => store.game.columns.includes(column));

export const passes = (card) =>
  inForce().every(([column, filter]) => test(filter, cellOf(card, column)));

export function clearFilters() {
  filters.clear();
  clearings += 1;
}

function set(column, filter) {
  if (filter.length) filters.set(column, filter);
  else filters.delete(column);
  setBadge(byId("filter-count"), inForce().length);
}

function chip(column, { key, label, count }, changed) {
  const ticked = () => filters.get(column) ?? [];
  const onclick = ({ currentTarget }) => {
    set(
      column,
      ticked().includes(key) ? ticked().filter((other) => other !== key) : [...ticked(), key],
    );
    currentTarget.setAttribute("aria-pressed", ticked().includes(key));
    changed();
  };
  return html(
    "button",
    { class: "chip", name: key, "aria-pressed": `${ticked().includes(key)}`, onclick },
    label,
    " ",
    html("small", {}, count),
  );
}

function field(column, cards, changed) {
  const isNumeric = cards.some((card) => !Number.isNaN(numberOf(cellOf(card, column))));
  return html("input", {
    type: "search",
    value: filters.get(column) ?? "",
    "aria-label": `Filter by ${column}`,
    placeholder: isNumeric ? "Such as >3 or =2" : "Contains…",
    oninput: ({ target }) => {
      set(column, target.value);
      changed();
    },
  });
}

// The values to tick, among them any ticked one that no card has any more; null for a field.
function offered(column, cards) {
  const filter = filters.get(column);
  if (!filter) return fewValues(column, cards);
  if (!Array.isArray(filter)) return null;
  const values = tally(onceEach(cards), column).filter(
    ({ key }, index) => index < 3 * MOST_CHIPS || filter.includes(key),
  );
  const gone = filter.filter((key) => !values.some((value) => value.key === key));
  return [...values, ...gone.map((key) => ({ key, label: key || "(blank)", count: 0 }))];
}

// `component` is the one that is shown alone, if any is.
export function drawFilters(component, changed) {
  const { columns, roles } = component ?? store.game;
  const cards = store.game.cards.filter((card) => !component || card.component === component.name);
  const listed = new Set([...columns, ...inForce().map(([column]) => column)]);
  const facets = [...listed].map((column) => ({
    column,
    values: offered(column, having(column, cards)),
  }));
  const rank = ({ column, values }) => {
    if (!values || values.length < 2) return 2;
    return [roles.type, roles.rarity, roles.cost].includes(column) ? 0 : 1;
  };
  facets.sort((a, b) => rank(a) - rank(b));
  setBadge(byId("filter-count"), inForce().length);
  reconcile(
    byId("filters"),
    facets.map(({ column, values }, position) => ({
      key: `${clearings} ${column}`,
      shows: values,
      make: () =>
        html(
          "details",
          {
            open: opened.get(column) ?? position < OPEN_AT_FIRST,
            ontoggle: ({ target }) => opened.set(column, target.open),
          },
          html("summary", {}, column),
          html(
            "div",
            {},
            values
              ? values.map((value) => chip(column, value, changed))
              : field(column, cards, changed),
          ),
        ),
    })),
  );
}
