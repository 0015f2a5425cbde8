/**
 * Gives each label the first of its `spots` that is clear of the `obstacles`, the earlier labels and the screen's
 * edges, or else the least covered one. A box is `{at, width, height}` about its centre, in pixels.
 */
export function layOut(labels, obstacles, screen) {
  const taken = [...obstacles];
  const whole = { at: [screen.width / 2, screen.height / 2], width: screen.width, height: screen.height };
  return labels.map((label) => {
    let best = { cost: Number.POSITIVE_INFINITY };
    for (const at of label.spots) {
      const box = { ...label, at };
      const cutOff = label.width * label.height - overlap(box, whole);
      const cost = Math.round(taken.reduce((sum, other) => sum + overlap(box, other), 2 * cutOff));
      if (cost < best.cost) best = { box, cost };
      if (cost === 0) break;
    }
    taken.push(best.box);
    return best.box;
  });
}

function overlap(one, other) {
  const shared = (axis, size) =>
    Math.min(one.at[axis] + one[size] / 2, other.at[axis] + other[size] / 2) -
    Math.max(one.at[axis] - one[size] / 2, other.at[axis] - other[size] / 2);
  return Math.max(0, shared(0, "width")) * Math.max(0, shared(1, "height"));
}
