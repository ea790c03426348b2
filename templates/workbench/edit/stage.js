// The card, large, on which layers are selected, dragged, resized and turned.
import { html, setChildren, svg } from "../dom.js";
import { area, holds, layerAt, mm, rectangle, turning, union } from "../geometry.js";
import { shapeLike } from "../outline.js";
import { pictureAddress, preload } from "../pictures.js";
import { store } from "../store.js";
import {
  drawing,
  isWithin,
  layerNamed,
  select,
  selectedLayers,
  toggleSelected,
} from "./drawing.js";
import { Gesture } from "./gestures.js";
import { snapLines } from "./snapping.js";

// In screen pixels.
const [HANDLE, STALK, SNAP_REACH, DRAG_AFTER] = [9, 24, 6, 3];
const NUDGES_END_MS = 700;
const GRIPS = {
  nw: [-1, -1],
  n: [0, -1],
  ne: [1, -1],
  e: [1, 0],
  se: [1, 1],
  s: [0, 1],
  sw: [-1, 1],
  w: [-1, 0],
};

const picture = html("img", { alt: "", draggable: "false" });
const overlay = svg("svg", { "aria-hidden": "true" });
const board = html("div", { id: "board" }, html("span", { class: "piece" }, picture), overlay);
export const readout = html("output", { id: "readout" });
export const stage = html(
  "div",
  {
    id: "stage",
    class: "easel",
    tabindex: 0,
    role: "application",
    "aria-label": "The card. The arrow keys move the selected layer.",
  },
  board,
);

let gesture = null;
let press = null;
let nudges = null;
let hovered = null;
let wantedPicture = "";

const pixel = () => drawing.layout.width / board.clientWidth;
const isSelected = (name) => drawing.selected.some((chosen) => isWithin(name, chosen));

function pointOf({ clientX, clientY }) {
  const { left, top } = board.getBoundingClientRect();
  return [(clientX - left) * pixel(), (clientY - top) * pixel()];
}

const isBareGroup = (layer) => layer?.kind === "layers" && !layer.keys.box;

// A group with no box of its own is shown round its members, and can only be moved.
function shapeOf(name) {
  const { frames } = drawing.layout;
  const frame = frames.find((each) => each.name === name);
  const layer = layerNamed(name);
  const members = isBareGroup(layer)
    ? layer.layers.map(({ path }) => shapeOf(path.join("."))).filter(Boolean)
    : [];
  return frame && members.length
    ? { ...frame, box: union(members.map(({ box }) => box)), rotation: 0, isFixed: true }
    : frame;
}

function selectionShape() {
  const shapes = drawing.selected.map(shapeOf).filter(Boolean);
  return shapes.length > 1
    ? { ...shapes[0], box: union(shapes.map(({ box }) => box)), rotation: 0, isFixed: true }
    : shapes[0];
}

// A group is picked whole, until it or a member of it is selected.
function nameAt(point, goesInside) {
  const solid = drawing.layout.frames.filter(
    ({ name }) => layerNamed(name) && !isBareGroup(layerNamed(name)),
  );
  const hit = layerAt(solid, point);
  const names =
    hit?.name.split(".").map((_, depth, path) => path.slice(0, depth + 1).join(".")) ?? [];
  const isEntered = (name) =>
    drawing.selected.some((chosen) => isWithin(chosen, name) && (goesInside || chosen !== name));
  return names.find((name) => !isEntered(name)) ?? hit?.name;
}

function handles({ box, rotation }) {
  const [size, [left, top, width, height]] = [HANDLE * pixel(), box];
  // Round a tiny box they stand off, so that each of them, and the box, can be reached.
  const reach = (length) => Math.max(length / 2, size);
  const at = ([across, down]) => [
    left + width / 2 + across * reach(width),
    top + height / 2 + down * reach(height),
  ];
  const hasRoom = ([across, down]) => (across || width > 3 * size) && (down || height > 3 * size);
  const squares = Object.entries(GRIPS)
    .filter(([, grip]) => hasRoom(grip))
    .map(([name, grip]) =>
      svg("rect", {
        x: at(grip)[0] - size / 2,
        y: at(grip)[1] - size / 2,
        width: size,
        height: size,
        rx: size / 4,
        class: "handle",
        "data-grip": name,
      }),
    );
  const [cx, cy] = [left + width / 2, top - STALK * pixel()];
  const canTurn = typeof selectedLayers()[0].keys.rotation !== "string";
  const stalk = canTurn && [
    svg("path", { class: "chosen", d: `M${cx} ${top}V${cy}` }),
    svg("circle", { cx, cy, r: size * 0.6, class: "handle", "data-grip": "turn" }),
  ];
  return svg("g", { transform: turning(box, rotation) }, stalk, squares);
}

function drawOverlay() {
  const { width, height } = drawing.layout;
  const { safe } = store.game;
  const shape = gesture?.shape ?? selectionShape();
  const lit = !gesture && hovered && shapeOf(hovered);
  const [x, y] = gesture?.lines ?? [null, null];
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  setChildren(
    overlay,
    gesture && rectangle([safe, safe, width - 2 * safe, height - 2 * safe], "safe-line"),
    x !== null && svg("path", { class: "snap", d: `M${x} -2V${height + 2}` }),
    y !== null && svg("path", { class: "snap", d: `M-2 ${y}H${width + 2}` }),
    lit && rectangle(lit.box, "hovered", lit.rotation),
    shape && [
      rectangle(shape.box, "halo", shape.rotation),
      rectangle(shape.box, "chosen", shape.rotation),
      !shape.isFixed && handles(shape),
    ],
  );
  const [left, top, wide, tall] = shape?.box.map(mm) ?? [];
  const angle = shape?.rotation ? `  ·  ${Math.round(shape.rotation)}°` : "";
  const idle = drawing.selected.length
    ? "That layer is not shown on this card."
    : `${mm(width)} × ${mm(height)} mm  ·  Click a part of the card to change it`;
  readout.textContent = shape
    ? `${wide} × ${tall} mm  ·  ${left} from the left, ${top} from the top${angle}`
    : idle;
}

export async function drawStage() {
  const { layout } = drawing;
  if (!layout || !stage.offsetParent) return;
  shapeLike(board, layout);
  drawOverlay();
  const source = pictureAddress(layout.key, Math.min(board.clientWidth, board.clientHeight));
  wantedPicture = source;
  if (picture.getAttribute("src") === source) return;
  if ((await preload(source)) && source === wantedPicture) picture.src = source;
}

function begin() {
  const shape = selectionShape();
  gesture =
    shape &&
    new Gesture(
      shape,
      selectedLayers()
        .filter(({ path }) => shapeOf(path.join(".")))
        .map(({ path }) => path),
    );
  return gesture;
}

async function finish() {
  const ending = gesture;
  clearTimeout(nudges?.timer);
  nudges = null;
  await ending?.done;
  if (gesture === ending) gesture = null;
  drawOverlay();
}

export function nudge(distance) {
  if (!nudges && !begin()) return;
  clearTimeout(nudges?.timer);
  const total = distance.map((length, axis) => length + (nudges?.total[axis] ?? 0));
  nudges = { total, timer: setTimeout(finish, NUDGES_END_MS) };
  gesture.drag([0, 0], total);
  drawOverlay();
}

export const endNudges = () => nudges && finish();

function onPress(event) {
  if (event.button || !drawing.layout) return;
  stage.focus();
  endNudges();
  const [point, { grip }] = [pointOf(event), event.target.dataset];
  const [name, shape] = [nameAt(point, false), selectionShape()];
  // A layer that was chosen in the list can be dragged from under a larger one.
  const isOnSelection =
    shape &&
    holds(shape, point) &&
    (!name || isSelected(name) || area(shape) <= area(shapeOf(name)));
  if (!grip && event.shiftKey && name) toggleSelected(name);
  else if (!grip && !isOnSelection) select(name ? [name] : []);
  press = { point, grip, goesInside: !grip && isOnSelection && !event.shiftKey };
  stage.setPointerCapture(event.pointerId);
}

function onMove(event) {
  if (!drawing.layout) return;
  const point = pointOf(event);
  const distance = press && point.map((place, axis) => place - press.point[axis]);
  if (press && !press.gesture && Math.hypot(...distance) > DRAG_AFTER * pixel()) {
    const others = drawing.layout.frames.filter(
      ({ name, rotation }) => !isSelected(name) && !rotation,
    );
    press.lines = snapLines(
      drawing.layout,
      store.game.safe,
      others.map(({ box }) => box),
    );
    press.gesture = begin();
  }
  if (press?.gesture && press.grip === "turn") press.gesture.turnTowards(point, event.altKey);
  else if (press?.gesture)
    press.gesture.drag(
      GRIPS[press.grip] ?? [0, 0],
      distance,
      press.lines,
      event.altKey ? 0 : SNAP_REACH * pixel(),
    );
  else if (press || hovered === nameAt(point, false)) return;
  else hovered = nameAt(point, false);
  drawOverlay();
}

function onRelease() {
  const inner = press?.goesInside && !press.gesture && nameAt(press.point, true);
  if (inner) select([inner]);
  if (press?.gesture) finish();
  press = null;
}

export function hover(name) {
  hovered = name;
  if (drawing.layout) drawOverlay();
}

Object.assign(stage, {
  onpointerdown: onPress,
  onpointermove: onMove,
  onpointerup: onRelease,
  onpointercancel: onRelease,
  onpointerleave: () => hover(null),
});
new ResizeObserver(drawStage).observe(stage);
