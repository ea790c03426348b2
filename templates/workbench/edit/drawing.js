// What is being drawn: which card, its layout as the server last gave it, and the selection.
import { beforeLeaving, memory } from "../memory.js";
import { componentNamed, store } from "../store.js";
import { inTurn, read, send } from "./requests.js";

export const drawing = {
  id: null,
  side: "face",
  selected: [],
  ...memory.drawing,
  layout: null,
  materials: null,
};

beforeLeaving(() => {
  memory.drawing = { id: drawing.id, side: drawing.side, selected: drawing.selected };
});

const watchers = [];
export const onChange = (watcher) => watchers.push(watcher);

const announce = () => Promise.all(watchers.map((watcher) => watcher()));

export const card = () => store.game.byId.get(drawing.id) ?? store.game.cards[0];
export const component = () => componentNamed(card().component);
export const isWithin = (name, group) => `${name}.`.startsWith(`${group}.`);
export const nameOf = (path) => path.join(".");

const flattened = (layers) => layers.flatMap((layer) => [layer, ...flattened(layer.layers)]);
export const allLayers = () => flattened(drawing.layout.tree);
export const layerNamed = (name) => allLayers().find((layer) => nameOf(layer.path) === name);
export const selectedLayers = () => drawing.selected.map(layerNamed).filter(Boolean);
export const siblingsOf = ({ path }) =>
  path.length > 1 ? layerNamed(nameOf(path.slice(0, -1))).layers : drawing.layout.tree;

export function select(names) {
  // A field that is being typed in belongs to the layer that is being left.
  if (document.activeElement.closest("#panel")) document.activeElement.blur();
  drawing.selected = names;
  announce();
}

export function toggleSelected(name) {
  const others = drawing.selected.filter(
    (other) => !isWithin(other, name) && !isWithin(name, other),
  );
  select(drawing.selected.includes(name) ? others : [...others, name]);
}

const place = () => ({ card: card().index, side: drawing.side });

// Done when the picture has come, since the next change would make it impossible to ask for.
async function take(layout) {
  if (!layout) return;
  drawing.layout = layout;
  drawing.selected = selectedLayers().map(({ path }) => nameOf(path));
  await announce();
}

export async function loadMaterials() {
  drawing.materials = (await read("materials")) ?? drawing.materials;
}

export const load = () => inTurn(async () => take(await read("layout", place())));

export function showCard(id, side = drawing.side) {
  Object.assign(drawing, { id, side });
  if (!component().sides.includes(side)) drawing.side = "face";
  return load();
}

// `details` may be a function, to be asked when the change's turn has come; null then skips it.
export function change(action, details = {}) {
  const [where, layers] = [place(), selectedLayers().map(({ path }) => path)];
  return inTurn(async () => {
    const latest = typeof details === "function" ? details() : details;
    if (!latest) return true;
    const answer = await send("layout", where, {
      action,
      layers,
      seal: drawing.layout.seal,
      ...latest,
    });
    if (answer && !["set", "move"].includes(action)) drawing.selected = answer.selected.map(nameOf);
    await take(answer ?? (await read("layout", place())));
    return Boolean(answer);
  });
}
