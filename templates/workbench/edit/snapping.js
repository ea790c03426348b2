// Draws a box that is being dragged to the card's edges, middle and safe line, and to other layers.
const STEP = 0.1;

const stops = (box, axis) => [0, 0.5, 1].map((share) => box[axis] + share * box[axis + 2]);

// For each axis, the places to snap to.
export function snapLines({ width, height }, safe, others) {
  const boxes = [
    [0, 0, width, height],
    [safe, safe, width - 2 * safe, height - 2 * safe],
    ...others,
  ];
  return [0, 1].map((axis) => boxes.flatMap((box) => stops(box, axis)));
}

// How far to go instead of `distance`, and the line that this meets, if there is one within `reach`.
// `grip` is the side that moves, -1 or 1, or 0 for the whole box.
export function snap(box, axis, grip, distance, lines, reach) {
  const moving = grip ? [stops(box, axis)[grip + 1]] : stops(box, axis);
  const pulls = moving.flatMap((stop) => lines.map((line) => ({ line, distance: line - stop })));
  const miss = (pull) => Math.abs(pull.distance - distance);
  const nearest = pulls.filter((pull) => miss(pull) < reach).sort((a, b) => miss(a) - miss(b))[0];
  if (!distance) return { line: null, distance };
  return (
    nearest ?? {
      line: null,
      distance: Math.round((moving[0] + distance) / STEP) * STEP - moving[0],
    }
  );
}
