// The searchable picker of built-in icons.
import { html, setChildren } from "../dom.js";
import { character } from "./glyphs.js";
import { read } from "./requests.js";

const search = html("input", {
  type: "search",
  placeholder: "Search icons: sword, heart, coin…",
  "aria-label": "Search icons",
  oninput: list,
});
const found = html("div", { class: "icon-grid" });
const dialog = html(
  "dialog",
  { id: "icon-picker", "aria-label": "Icons" },
  html("div", {}, search, found),
);
document.body.append(dialog);
let take;

async function list() {
  const words = search.value;
  const icons = await read("icons", { words });
  if (!icons || words !== search.value) return;
  const choose = (name) => () => {
    dialog.close();
    take(name);
  };
  const buttons = icons.map(([name, text]) =>
    html(
      "button",
      { title: name, onclick: choose(name) },
      character(text),
      html("span", { class: "name" }, name),
    ),
  );
  setChildren(
    found,
    buttons.length ? buttons : html("p", { class: "note" }, "No icon has that in its name."),
  );
}

export function pickIcon(onChosen) {
  take = onChosen;
  dialog.showModal();
  search.select();
  list();
}
