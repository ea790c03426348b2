// Boxes are [left, top, width, height] in millimetres, turned clockwise about their centres.
import { svg } from "./dom.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const mm = (value) => String(Math.round(value * 10) / 10);

export const centre = ([left, top, width, height]) => [left + width / 2, top + height / 2];

export const area = ({ box }) => box[2] * box[3];

export function turned([x, y], degrees) {
  const point = new DOMMatrix().rotate(degrees).transformPoint({ x, y });
  return [point.x, point.y];
}

export function holds({ box, rotation }, [x, y]) {
  const [middleX, middleY] = centre(box);
  const [across, down] = turned([x - middleX, y - middleY], -rotation);
  return Math.abs(across) <= box[2] / 2 && Math.abs(down) <= box[3] / 2;
}

// The smallest layer there, since frames cover everything.
export const layerAt = (layers, point) =>
  layers
    .filter((layer) => holds(layer, point))
    .reverse()
    .sort((a, b) => area(a) - area(b))[0];

export function union(boxes) {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) =>
    Math.max(...boxes.map((box) => box[axis] + box[axis + 2])),
  );
  return [left, top, right - left, bottom - top];
}

export const turning = (box, rotation) => `rotate(${rotation} ${centre(box).join(" ")})`;

export function rectangle(box, kind, rotation = 0) {
  const [x, y, width, height] = box;
  return svg("rect", {
    x,
    y,
    width: Math.max(width, 0),
    height: Math.max(height, 0),
    class: kind,
    transform: turning(box, rotation),
  });
}
