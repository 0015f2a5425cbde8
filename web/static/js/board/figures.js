// Every figure and sign is a path within a radius of 10, bow up.

const boat = (x, y) => `M${x} ${y - 3}q2.6 2.2 1.9 5.6h-3.8q-.7-3.4 1.9-5.6z`;
const dart = (x, y) => `M${x} ${y - 4}l3.2 7-3.2-1.6-3.2 1.6z`;
const disc = (radius, x = 0, y = 0) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0z`;
const CROSS = "M-8-5l3-3 5 5 5-5 3 3-5 5 5 5-3 3-5-5-5 5-3-3 5-5z";
const FLAG = "M-4.5-7H-3V-6H6.5L4-2.5 6.5 1H-3V7.5H-4.5z";
const GEM = "M0-8.5L8.5 0 0 8.5-8.5 0zM0-4.5L-4.5 0 0 4.5 4.5 0zM0-2L2 0 0 2-2 0z";
const BURST = "M0-10L2.2-5.2 7-7 5.2-2.2 10 0 5.2 2.2 7 7 2.2 5.2 0 10-2.2 5.2-7 7-5.2 2.2-10 0-5.2-2.2-7-7-2.2-5.2z";

// By a piece's kind and condition, or else by its kind.
const FIGURES = {
  ship: "M0-8.5L2-3.5 2.4 0 6.5 3.5V6.5L2.3 5 1.4 6.5H-1.4L-2.3 5-6.5 6.5V3.5L-2.4 0-2-3.5z",
  squadron: dart(0, -3.8) + dart(-4.2, 3) + dart(4.2, 3),
  sail: "M0-9Q4-5 3.4 0H6.5V2H3.2L2.6 8H-2.6L-3.2 2H-6.5V0H-3.4Q-4-5 0-9z",
  "sail line": boat(0, -5.9) + boat(0, 0) + boat(0, 5.9),
  "sail irregular": boat(0.6, -4.8) + boat(-4.6, 1.4) + boat(4, 3.4),
  flag: FLAG,
  starbase: "M-1.2-8h2.4v4.3L3.7-1.2H8v2.4H3.7L1.2 3.7V8h-2.4V3.7L-3.7 1.2H-8v-2.4h4.3L-1.2-3.7z",
  objective: GEM,
};
const PLAIN_FIGURE = "M0-7L5.5 5.5 0 2.5-5.5 5.5z";

// By a piece's condition or load, or by a mark's role.
const SIGNS = {
  damaged: "M3-9L-6 2h5l-2 7 9-11H1z",
  disabled: "M-7-7h5V7h-5zM2-7h5V7H2z",
  destroyed: CROSS,
  flag: FLAG,
  objective: GEM,
  unseen: "M-5-3a5 5 0 1 1 7 4.5V3h-3.5V-1L0-1.5A1.6 1.6 0 1 0-1.7-3zM-1.5 5H2v3.5h-3.5z",
  placed: "M-9 1l3-3 3.5 3.5L6-8l3 3L-2.5 7.5z",
  line: "M-3-10h6v20h-6z",
  irregular: disc(3.2, 1, -6) + disc(3.2, -6, 2) + disc(3.2, 5, 6),
  heading: "M0-10L8 8 0 3.5-8 8z",
  fight:
    "M-9-9h3.5L5 2l2-2 2 2-2 2 2.5 2.5-3 3L4 7 2 9 0 7l2-2L-9-5.5zM9-9H5.5L-5 2l-2-2-2 2 2 2-2.5 2.5 3 3L-4 7l2 2 2-2-2-2L9-5.5z",
  roll: `M-5-8H5q3 0 3 3V5q0 3-3 3H-5q-3 0-3-3V-5q0-3 3-3z${disc(1.8, -4, -4)}${disc(1.8)}${disc(1.8, 4, 4)}`,
  hit: BURST,
  miss: disc(7.5) + disc(4.5),
  "old-hit": "M0-6.5L1.8-1.8 6.5 0 1.8 1.8 0 6.5-1.8 1.8-6.5 0-1.8-1.8z",
  "old-miss": disc(3),
  damage: CROSS,
  ram: `${BURST}${disc(3)}`,
};
const PLAIN_SIGN = disc(5);

export const figurePath = ({ kind, condition, lost }) =>
  lost ? CROSS : (FIGURES[`${kind} ${condition}`] ?? FIGURES[kind] ?? PLAIN_FIGURE);

export const signPath = (name) => SIGNS[name] ?? PLAIN_SIGN;

/** A hull's outline in pixels, with a pointed bow. */
export function hullPath(length, width) {
  const [end, side] = [length / 2 - 0.06 * width, 0.44 * width];
  const [bow, stern] = [Math.min(1.8 * side, end), 0.5 * side];
  return `M0 ${-end}q${side} ${0.2 * bow} ${side} ${bow}V${end - stern}q0 ${stern} ${-stern} ${stern}H${stern - side}q${-stern} 0 ${-stern} ${-stern}V${bow - end}q0 ${-0.8 * bow} ${side} ${-bow}z`;
}
