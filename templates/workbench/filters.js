// A filter for every column: values to tick where there are few, else words or a comparison.
import { byId, html, setBadge, setChildren } from "./dom.js";
import { cellOf, fold, numberOf, store, tally } from "./store.js";

const MOST_CHIPS = 14;
const LONGEST_CHIP = 28;
const OPEN_AT_FIRST = 4;
const COMPARISONS = {
  "<": (a, b) => a < b, "<=": (a, b) => a <= b, "=": (a, b) => a === b,
  ">": (a, b) => a > b, ">=": (a, b) => a >= b,
};

// By column: a Set of values, or what was typed.
const filters = new Map();
const opened = new Map();
let drawnFor = "";

// A column's values if they are few, short and repeated, as those of a category are; else null.
export function fewValues(column) {
  const { cards } = store.game;
  const values = tally(cards.map((card) => [card, 1]), column, Math.min(MOST_CHIPS, cards.length - 1));
  return values?.every(({ label }) => label.length <= LONGEST_CHIP) ? values : null;
}

function test(filter, cell) {
  if (filter instanceof Set) return filter.has(cell.toLowerCase());
  const [, sign, number] = filter.match(/^\s*([<>]=?|=)(.+)$/) ?? [];
  if (sign && !Number.isNaN(numberOf(number))) return COMPARISONS[sign](numberOf(cell), numberOf(number));
  return fold(cell).includes(fold(filter));
}

export const passes = (card) => [...filters].every(([column, filter]) => test(filter, cellOf(card, column)));

export function clearFilters() {
  filters.clear();
  drawnFor = "";
}

function set(column, filter, changed) {
  if (filter.size || filter.length) filters.set(column, filter);
  else filters.delete(column);
  setBadge(byId("filter-count"), filters.size);
  changed();
}

function chips(column, values, changed) {
  const chosen = new Set(values.map(({ key }) => key).filter((key) => filters.get(column)?.has?.(key)));
  set(column, chosen, () => {});
  return values.map(({ key, label, count }) => {
    const onclick = ({ currentTarget }) => {
      if (!chosen.delete(key)) chosen.add(key);
      currentTarget.setAttribute("aria-pressed", chosen.has(key));
      set(column, chosen, changed);
    };
    return html("button", { class: "chip", "aria-pressed": `${chosen.has(key)}`, onclick }, label, " ", html("small", {}, count));
  });
}

function field(column, changed) {
  const value = typeof filters.get(column) === "string" ? filters.get(column) : "";
  const isNumeric = store.game.cards.some((card) => !Number.isNaN(numberOf(cellOf(card, column))));
  set(column, value, () => {});
  return html("input", {
    type: "search", value, "aria-label": `Filter by ${column}`,
    placeholder: isNumeric ? "Such as >3 or =2" : "Contains…",
    oninput: ({ target }) => set(column, target.value, changed),
  });
}

export function drawFilters(changed) {
  const { columns, roles } = store.game;
  const facets = columns.map((column) => ({ column, values: fewValues(column) }));
  const signature = JSON.stringify(facets);
  if (signature === drawnFor) return;
  drawnFor = signature;
  for (const column of filters.keys()) if (!columns.includes(column)) filters.delete(column);
  const rank = ({ column, values }) =>
    !values || values.length < 2 ? 2 : [roles.type, roles.rarity, roles.cost].includes(column) ? 0 : 1;
  facets.sort((a, b) => rank(a) - rank(b));
  setChildren(byId("filters"), facets.map(({ column, values }, position) =>
    html("details", {
      open: opened.get(column) ?? position < OPEN_AT_FIRST,
      ontoggle: ({ target }) => opened.set(column, target.open),
    },
    html("summary", {}, column),
    html("div", {}, values ? chips(column, values, changed) : field(column, changed)))));
}
