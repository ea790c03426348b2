// The list of layers, topmost first: select, hide, reorder, copy, group and remove.
import { html, reconcile } from "../dom.js";
import {
  change,
  drawing,
  nameOf,
  select,
  selectedLayers,
  siblingsOf,
  toggleSelected,
} from "./drawing.js";
import { glyph, glyphButton } from "./glyphs.js";
import { hover } from "./stage.js";

export const tree = html("div", { id: "tree", role: "list", "aria-label": "Layers" });
let dragged = null;
let shownSelection = "";

const positionOf = (layer) =>
  siblingsOf(layer).findIndex(({ path }) => nameOf(path) === nameOf(layer.path));
const isBeside = (one, other) => nameOf(one.path.slice(0, -1)) === nameOf(other.path.slice(0, -1));

function raise(by) {
  const [layer] = selectedLayers();
  change("reorder", { layers: [layer.path], position: positionOf(layer) + by });
}

const isOne = (layers) => layers.length === 1;
const isAny = (layers) => layers.length > 0;
const ACTIONS = [
  [
    "up",
    "Bring forward",
    () => raise(1),
    (layers) => isOne(layers) && positionOf(layers[0]) < siblingsOf(layers[0]).length - 1,
  ],
  [
    "down",
    "Send backward",
    () => raise(-1),
    (layers) => isOne(layers) && positionOf(layers[0]) > 0,
  ],
  ["copy", "Copy", () => change("copy"), isAny],
  ["group", "Group", () => change("group"), isAny],
  [
    "ungroup",
    "Ungroup",
    () => change("ungroup"),
    (layers) => isOne(layers) && layers[0].kind === "layers",
  ],
  ["remove", "Remove", () => change("remove"), isAny],
];
const buttons = ACTIONS.map(([icon, title, action]) => glyphButton(icon, title, action));
export const treeActions = html("div", { class: "row tree-actions" }, buttons);

function dragging(layer) {
  return {
    draggable: "true",
    ondragstart: ({ dataTransfer }) => {
      dragged = layer;
      dataTransfer.setData("text/plain", nameOf(layer.path));
    },
    ondragend: () => {
      dragged = null;
    },
    ondragover: (event) => {
      if (!dragged || !isBeside(dragged, layer)) return;
      event.preventDefault();
      event.currentTarget.dataset.drop = positionOf(dragged) < positionOf(layer) ? "over" : "under";
    },
    ondragleave: ({ currentTarget }) => currentTarget.removeAttribute("data-drop"),
    ondrop: (event) => {
      event.currentTarget.removeAttribute("data-drop");
      if (dragged) change("reorder", { layers: [dragged.path], position: positionOf(layer) });
    },
  };
}

function row(layer, { isOff, isAbsent, hasRule }) {
  const name = nameOf(layer.path);
  const showOrHide = () => {
    const shownAgain = layer.own.includes("when") ? null : true;
    change("set", { layers: [layer.path], keys: { when: isOff ? shownAgain : false } });
  };
  const events = {
    onpointerenter: () => hover(name),
    onpointerleave: () => hover(null),
    ...dragging(layer),
  };
  return html(
    "div",
    {
      role: "listitem",
      class: isAbsent && "absent",
      "--depth": layer.path.length - 1,
      "data-layer": name,
      ...events,
    },
    html(
      "button",
      {
        class: "pick",
        onclick: ({ shiftKey, ctrlKey, metaKey }) =>
          shiftKey || ctrlKey || metaKey ? toggleSelected(name) : select([name]),
      },
      glyph(layer.kind),
      html("span", { class: "name" }, layer.path.at(-1)),
    ),
    hasRule
      ? html("span", { class: "rule", title: `Shown only if ${layer.keys.when}` }, "if")
      : glyphButton(isOff ? "hidden" : "shown", `${isOff ? "Show" : "Hide"} ${name}`, showOrHide, {
          class: isOff ? "quiet" : "quiet on-hover",
        }),
  );
}

const topFirst = (layers) =>
  layers.toReversed().flatMap((layer) => [layer, ...topFirst(layer.layers)]);

export function drawTree() {
  const placed = new Set(drawing.layout.frames.map(({ name }) => name));
  reconcile(
    tree,
    topFirst(drawing.layout.tree).map((layer) => {
      const { when } = layer.keys;
      const state = {
        isOff: when === false,
        hasRule: typeof when === "string" && when !== "",
        isAbsent: !placed.has(nameOf(layer.path)),
      };
      return {
        key: nameOf(layer.path),
        shows: [state, layer.kind, when, layer.own.includes("when")],
        make: () => row(layer, state),
      };
    }),
  );
  for (const item of tree.children)
    item.ariaCurrent = drawing.selected.includes(item.dataset.layer) ? "true" : null;
  if (`${drawing.selected}` !== shownSelection)
    tree.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  shownSelection = `${drawing.selected}`;
  ACTIONS.forEach(([, , , isPossible], index) => {
    buttons[index].disabled = !isPossible(selectedLayers());
  });
}
