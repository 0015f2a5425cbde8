import { classes, html } from "../lib/ui.js";
import { useTint } from "../parts/sides.js";

// Figures are drawn bow up, on a base of radius 10.
const FIGURES = {
  ship: "M0-8.5L2-3.5 2.4 0 6.5 3.5V6.5L2.3 5 1.4 6.5H-1.4L-2.3 5-6.5 6.5V3.5L-2.4 0-2-3.5z",
  flag: "M-4.5-7H-3V-6H6.5L4-2.5 6.5 1H-3V7.5H-4.5z",
  starbase: "M-1.2-8h2.4v4.3L3.7-1.2H8v2.4H3.7L1.2 3.7V8h-2.4V3.7L-3.7 1.2H-8v-2.4h4.3L-1.2-3.7z",
};
const PLAIN_FIGURE = "M0-7L5.5 5.5 0 2.5-5.5 5.5z";
const TOKENS = new Set(["flag", "starbase"]);

// Marks are drawn within a radius of 10 too. A condition with no mark of its own gets the plain one.
const MARKS = {
  damaged: "M3-9L-6 2h5l-2 7 9-11H1z",
  disabled: "M-7-7h5V7h-5zM2-7h5V7H2z",
  destroyed: "M-8-5l3-3 5 5 5-5 3 3-5 5 5 5-3 3-5-5-5 5-3-3 5-5z",
  flag: FIGURES.flag,
  unseen: "M-5-3a5 5 0 1 1 7 4.5V3h-3.5V-1L0-1.5A1.6 1.6 0 1 0-1.7-3zM-1.5 5H2v3.5h-3.5z",
};
const PLAIN_MARK = "M0-5a5 5 0 1 0 .01 0z";
const LEAST_RADIUS_REM = 0.45;

export const isToken = (piece) => TOKENS.has(piece.kind);
export const radiusOf = (piece, { scale, rem }) => Math.max((piece.base / 2) * scale, LEAST_RADIUS_REM * rem);
export const markPath = (mark) => MARKS[mark] ?? PLAIN_MARK;

/** What is out of the ordinary about a piece. */
export function marksOf(piece) {
  return [piece.condition !== "sound" && piece.condition, piece.carries, piece.unseen && "unseen"].filter(Boolean);
}

export function describe(piece) {
  const carried = piece.carries && `carries the ${piece.carries}`;
  return [piece.condition, carried, piece.unseen && "out of the camera's sight"].filter(Boolean).join(", ");
}

/** A piece at its ruled place. With `keys` it is a button. */
export function Piece({ piece, projection, keys }) {
  const radius = radiusOf(piece, projection);
  const states = ["chosen", "movable", "targeted", "unseen", "lost"].filter((state) => piece[state]);
  const role = keys ? { role: "button", tabindex: 0, "aria-pressed": Boolean(piece.chosen), ...keys } : { role: "img" };
  const halo = radius + 0.3 * projection.rem;
  return html`<g class=${classes("piece", useTint()(piece.side), `condition-${piece.condition}`, isToken(piece) && "token", ...states)}
    transform="translate(${projection.toScreen(piece.at)})" data-piece=${piece.id}
    aria-label=${[piece.name, describe(piece)].filter(Boolean).join(", ")} ...${role}>
    <circle class="focus" r=${Math.max(22, halo + 0.45 * projection.rem)} />
    <circle class="halo" r=${halo} pathLength="40" />
    <${Body} piece=${piece} radius=${radius} turn=${projection.turn} />
  </g>`;
}

/** A piece where it might stand, or wrongly does. Its `role` says which. One placed `byHand` is not in the picture. */
export function Ghost({ ghost, projection }) {
  return html`<g class=${classes("ghost", `ghost-${ghost.role}`, ghost.byHand && "by-hand", useTint()(ghost.side))} data-ghost=${ghost.id}
    transform="translate(${projection.toScreen(ghost.at)})">
    <${Body} piece=${ghost} radius=${radiusOf(ghost, projection)} turn=${projection.turn} />
  </g>`;
}

function Body({ piece, radius, turn }) {
  const heading = isToken(piece) || piece.lost ? 0 : (piece.heading ?? 0) - turn;
  return html`<circle class="base" r=${radius} pathLength="24" />
    <path class="figure" transform="rotate(${heading}) scale(${radius / 10})"
      d=${piece.lost ? MARKS.destroyed : (FIGURES[piece.kind] ?? PLAIN_FIGURE)} />`;
}
