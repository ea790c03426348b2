// A component's rows, with a choice of role over each column.
import { html, plural } from "../dom.js";
import { cellOf } from "../store.js";
import { dropDown } from "./controls.js";

const MOST_ROWS = 40;
const ROLES = [
  ["name", "Name"],
  ["count", "Copies"],
  ["cost", "Cost"],
  ["type", "Type"],
  ["rarity", "Rarity"],
  ["text", "Rules text"],
  ["flavor", "Flavour text"],
  ["stat", "A number"],
  ["other", "An extra line"],
  ["art", "Picture"],
  ["face", "Finished face"],
  ["back", "Its own back"],
  ["id", "Lasting code"],
  ["hidden", "Hidden"],
];

export function sheet(roles, columns, cards, giveRole) {
  const kind = (column) => roles[column] === "hidden" && "unused";
  const header = (column) =>
    html(
      "th",
      { scope: "col", class: kind(column) },
      html("span", { class: "name" }, column),
      dropDown(`Role of ${column}`, ROLES, roles[column], (role) => giveRole(column, role)),
    );
  const row = (card) =>
    html(
      "tr",
      {},
      columns.map((column) =>
        html("td", { class: kind(column), title: cellOf(card, column) }, cellOf(card, column)),
      ),
    );
  return html(
    "div",
    { class: "rows-box" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, columns.map(header))),
      html("tbody", {}, cards.slice(0, MOST_ROWS).map(row)),
    ),
    cards.length > MOST_ROWS &&
      html("p", { class: "note" }, `and ${plural(cards.length - MOST_ROWS, "more row")}`),
  );
}
