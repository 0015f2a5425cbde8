import { radiusOf } from "./pieces.js";
import { apart, around, between, minus, plus } from "./projection.js";

const DIAGONALS = [315, 45, 225, 135];

/**
 * Gives each label the first of its `spots` that is clear of the `obstacles`, what it must `avoid`, the earlier labels
 * and the screen's edges. Failing that it gets the least covered one, unless it is `optional`.
 * A box is `{at, width, height}` about its centre, in pixels.
 */
export function layOut(labels, obstacles, screen) {
  const placed = [];
  const whole = { at: [screen.width / 2, screen.height / 2], width: screen.width, height: screen.height };
  for (const label of labels) {
    const taken = [...obstacles, ...placed, ...label.avoid];
    let best = { cost: label.optional ? 1 : Number.POSITIVE_INFINITY };
    for (const at of label.spots) {
      const box = { ...label, at };
      const cutOff = label.width * label.height - overlap(box, whole);
      const cost = Math.round(taken.reduce((sum, other) => sum + overlap(box, other), 2 * cutOff));
      if (cost < best.cost) best = { box, cost };
      if (cost === 0) break;
    }
    if (best.box) placed.push(best.box);
  }
  return placed;
}

function overlap(one, other) {
  const shared = (axis, size) =>
    Math.min(one.at[axis] + one[size] / 2, other.at[axis] + other[size] / 2) -
    Math.max(one.at[axis] - one[size] / 2, other.at[axis] - other[size] / 2);
  return Math.max(0, shared(0, "width")) * Math.max(0, shared(1, "height"));
}

/** Where a box sits when it is `clear` pixels from `centre` in the direction `degrees`. */
function beside(centre, clear, { width, height }, degrees) {
  const [x, y] = around([0, 0], 1, degrees);
  return plus(centre, [x * clear + (Math.round(x) * width) / 2, y * clear + (Math.round(y) * height) / 2]);
}

/**
 * A tag's `spots`, abeam first, which leaves the bow free for lines of fire and the stern for the marker.
 * `stem` gives the way from a spot to the piece's rim, so that in a crowd it is plain whose tag it is.
 */
export function spotsBeside(piece, tag, projection) {
  const [centre, radius] = [projection.toScreen(piece.at), radiusOf(piece, projection)];
  const sideways = Math.round(((piece.heading ?? 0) - projection.turn) / 90) % 2;
  const directions = [...(sideways ? [0, 180, 270, 90] : [90, 270, 180, 0]), ...DIAGONALS];
  return {
    spots: directions.map((degrees) => beside(centre, radius + 0.45 * projection.rem, tag, degrees)),
    stem: (at) => minus(between(centre, at, radius / apart(centre, at)), at),
  };
}

export const spotsOn = (shape, caption, projection) => SPOTS[shape.kind]?.(shape, caption, projection) ?? [];

/** Places all over a convex outline, its middle first, for one that may run off the table. */
function within(corners) {
  const middle = corners.reduce(plus).map((sum) => sum / corners.length);
  const few = corners.filter((_, index) => index % Math.ceil(corners.length / 8) === 0 || index === corners.length - 1);
  return [middle, ...[0.4, 0.7].flatMap((share) => few.map((corner) => between(middle, corner, share)))];
}

const SPOTS = {
  ring(shape, _caption, projection) {
    const directions = [...DIAGONALS, 0, 180, 270, 90, 340, 20, 200, 160, 290, 70, 250, 110];
    return directions.map((degrees) => around(projection.toScreen(shape.at), shape.radius * projection.scale, degrees));
  },
  mark(shape, caption, projection) {
    const at = projection.toScreen(shape.at);
    const clear = (shape.size * projection.scale) / 2;
    const round = [0, 180, 90, 270].map((degrees) => beside(at, clear, caption, degrees));
    return shape.role === "caption" ? [at, ...round] : round;
  },
  line(shape, caption, projection) {
    const [start, end] = shape.points.slice(-2).map(projection.toScreen);
    const along = [0.5, 0.65, 0.35].map((share) => between(start, end, share));
    const [run, rise] = minus(end, start).map(Math.abs);
    const aside = [0.3, 1.2].flatMap((rows) =>
      (run > rise ? [0, 180] : [90, 270]).map((degrees) => beside(along[0], rows * caption.height, caption, degrees)),
    );
    // A label would hide most of a short line.
    return apart(start, end) > 2.2 * caption.width ? [...along, ...aside] : [...aside, ...along];
  },
  region(shape, { height }, projection) {
    if (shape.role === "arc") return shape.rings.flatMap((ring) => within(ring.map(projection.toScreen)));
    const corners = shape.rings.flat().map(projection.toScreen);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const middle = [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
    // Towards the table's rim, since the ships gather in the middle.
    const rim = middle[1] > projection.height / 2 + 1 ? Math.max(...ys) - height : Math.min(...ys) + height;
    return [1, 0.5, 0].map((share) => between(middle, [middle[0], rim], share));
  },
};
