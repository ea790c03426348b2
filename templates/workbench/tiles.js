// One piece's picture with its name, as the gallery and the editor show it.
import { html } from "./dom.js";
import { watch } from "./pictures.js";

export function newTile() {
  const image = html("img", { alt: "", draggable: "false" });
  const parts = {
    flag: html("span", { hidden: "" }),
    label: html("span", { class: "name" }),
    copies: html("span", { class: "copies" }),
  };
  const tile = html(
    "button",
    { class: "tile", tabindex: -1 },
    html("span", { class: "frame" }, html("span", { class: "piece" }, image), parts.flag),
    html("span", { class: "caption" }, parts.label, parts.copies),
  );
  watch(tile);
  return Object.assign(tile, { image, ...parts });
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function fillTile(tile, card, position, count = card.count) {
  setText(tile.label, card.name);
  setText(tile.copies, count === 1 ? "" : `×${count}`);
  return Object.assign(tile, { card, position });
}
