import { classes, html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { emblemPath, useTint } from "../parts/sides.js";
import { layOut } from "./label-layout.js";
import { isToken, markPath, marksOf, radiusOf } from "./pieces.js";
import { around, between, plus } from "./projection.js";

// Labels are measured in their own text size, which is the same at every zoom.
const HEIGHT = 1.45;
const LETTER = 0.56;
const SYMBOL = 1;
const PADDING = 0.35;

/** The pieces' tags and the shapes' labels: upright, and kept off each other. */
export function Labels({ pieces, ghosts, shapes, projection }) {
  const [say, tint] = [useSay(), useTint()];
  const em = projection.rem * (projection.width < 500 ? 0.78 : 0.9);
  const sized = (label) => {
    const width = label.text.length * LETTER + (label.emblem ? SYMBOL : 0) + label.marks.length * SYMBOL + 2 * PADDING;
    return { ...label, width: width * em, height: HEIGHT * em };
  };

  const tags = pieces.map((piece) => {
    const tag = sized({
      look: classes("tag", tint(piece.side), piece.chosen && "chosen", piece.lost && "lost"),
      text: isToken(piece) ? piece.kind : [piece.id, piece.square].filter(Boolean).join(" · "),
      emblem: piece.side !== null && emblemPath(piece.side),
      marks: marksOf(piece),
    });
    return { ...tag, spots: spotsBeside(piece, tag, projection) };
  });
  const captions = shapes
    .filter((shape) => shape.label && SPOTS[shape.kind])
    .sort((one, other) => (other.kind === "line") - (one.kind === "line"))
    .map((shape) => {
      const caption = sized({ look: `role-${shape.role} ${tint(shape.side)}`, text: say(shape.label), marks: [] });
      return { ...caption, spots: SPOTS[shape.kind](shape, projection, caption) };
    });
  const bases = [...pieces, ...ghosts].map((piece) => {
    const size = 2 * radiusOf(piece, projection);
    return { at: projection.toScreen(piece.at), width: size, height: size };
  });
  return html`<g class="labels" aria-hidden="true">
    ${layOut([...tags, ...captions], bases, projection).map((label) => html`<${Label} ...${label} em=${em} />`)}
  </g>`;
}

function Label({ at, width, em, look, text, emblem, marks }) {
  const left = -width / em / 2;
  const textLeft = left + PADDING + (emblem ? SYMBOL : 0);
  const textRight = textLeft + text.length * LETTER;
  const symbol = (kind, path, x) =>
    html`<path class=${kind} d=${path} transform="translate(${x * em}) scale(${em / 24})" />`;
  return html`<g class="label ${look}" transform="translate(${at})">
    <rect x=${left * em} y=${(-HEIGHT / 2) * em} width=${width} height=${HEIGHT * em} rx=${0.4 * em} />
    ${emblem && symbol("side", emblem, textLeft - 0.6 * SYMBOL)}
    <text x=${((textLeft + textRight) / 2) * em} y=${0.35 * em} font-size=${em}>${text}</text>
    ${marks.map((mark, index) => symbol(`mark mark-${mark}`, markPath(mark), textRight + (index + 0.62) * SYMBOL))}
  </g>`;
}

/** Abeam first, which leaves the bow free for lines of fire and the stern for the marker. */
function spotsBeside(piece, tag, projection) {
  const centre = projection.toScreen(piece.at);
  const clear = radiusOf(piece, projection) + 0.4 * projection.rem;
  const heading = Math.round(((piece.heading ?? 0) - projection.turn) / 90);
  return (heading % 2 ? [0, 180, 270, 90, 45, 315, 135, 225] : [90, 270, 180, 0, 45, 315, 135, 225]).map((degrees) => {
    const [x, y] = around([0, 0], 1, degrees);
    return plus(centre, [x * (clear + tag.width / 2), y * (clear + tag.height / 2)]);
  });
}

const SPOTS = {
  ring(shape, projection) {
    const centre = projection.toScreen(shape.at);
    return [0, 180, 30, 330, 150, 210, 60, 300, 120, 240, 90, 270].map((degrees) =>
      around(centre, shape.radius * projection.scale, degrees),
    );
  },
  line(shape, projection, { width, height }) {
    const [start, end] = shape.points.slice(-2).map(projection.toScreen);
    const along = [0.5, 0.65, 0.35].map((share) => between(start, end, share));
    const aside = [0, 180, 90, 270].map((degrees) => around(along[0], degrees % 180 ? width : 1.5 * height, degrees));
    return [...along, ...aside];
  },
  region(shape, projection, { height }) {
    const corners = shape.rings.flat().map(projection.toScreen);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const middle = [xs, ys].map((values) => (Math.min(...values) + Math.max(...values)) / 2);
    // Towards the table's rim, since the ships gather in the middle.
    const rim = middle[1] > projection.height / 2 + 1 ? Math.max(...ys) - 1.2 * height : Math.min(...ys) + 1.2 * height;
    return [1, 0.5, 0].map((share) => between(middle, [middle[0], rim], share));
  },
};
