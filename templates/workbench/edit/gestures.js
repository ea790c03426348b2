// A move, resize or turn in progress. Its box follows at once, while the file and the picture
// follow as fast as the server can: only the latest position is ever sent.
import { centre, turned } from "../geometry.js";
import { change } from "./drawing.js";
import { snap } from "./snapping.js";

const SMALLEST = 0.5;
const NEAT_ANGLE = 15;
const ANGLE_REACH = 3;

export class Gesture {
  // `shape` is the selection's {box, rotation, around_rotation} when the gesture begins.
  constructor(shape, layers) {
    Object.assign(this, {
      start: shape,
      shape,
      layers,
      lines: [null, null],
      id: crypto.randomUUID(),
    });
    this.done = Promise.resolve();
  }

  // `grip` has -1, 0 or 1 for each axis: the sides that move. [0, 0] moves the whole.
  drag(grip, distance, lines = null, reach = 0) {
    const { box, rotation, around_rotation: around } = this.start;
    const isResize = grip.some(Boolean);
    const along = isResize ? turned(distance, -rotation) : distance;
    const steps = along.map((length, axis) => {
      if (isResize && !grip[axis]) return { distance: 0, line: null };
      if (!lines) return { distance: length, line: null };
      return snap(box, axis, grip[axis], length, rotation ? [] : lines[axis], reach);
    });
    const growth = steps.map(
      (step, axis) => grip[axis] && Math.max(step.distance * grip[axis], SMALLEST - box[axis + 2]),
    );
    const shift = isResize
      ? turned(
          growth.map((length, axis) => (length * grip[axis]) / 2),
          rotation,
        )
      : steps.map((step) => step.distance);
    const changed = ([x, y]) => [x - growth[0] / 2, y - growth[1] / 2, ...growth];
    this.lines = steps.map(({ line }) => line);
    this.shape = { ...this.start, box: changed(shift).map((by, index) => box[index] + by) };
    this.send("move", { by: changed(turned(shift, -around)) });
  }

  turnTowards([x, y], isFree) {
    const [middleX, middleY] = centre(this.start.box);
    const angle = (Math.atan2(x - middleX, middleY - y) * 180) / Math.PI;
    const neat = Math.round(angle / NEAT_ANGLE) * NEAT_ANGLE;
    const rotation = !isFree && Math.abs(angle - neat) < ANGLE_REACH ? neat : Math.round(angle);
    this.shape = { ...this.start, rotation };
    this.send("set", {
      keys: { rotation: ((rotation - this.start.around_rotation + 540) % 360) - 180 },
    });
  }

  send(action, details) {
    const isWaiting = Boolean(this.unsent);
    this.unsent = details;
    if (isWaiting || this.refused) return;
    this.done = change(action, () => {
      const latest = { ...this.unsent, layers: this.layers, gesture: this.id };
      this.unsent = null;
      return this.refused ? null : latest;
    }).then((isTaken) => {
      this.refused ||= !isTaken;
    });
  }
}
