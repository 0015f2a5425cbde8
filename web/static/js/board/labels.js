import { classes, html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { emblemPath, useTint } from "../parts/sides.js";
import { signPath } from "./figures.js";
import { layOut, spotsBeside, spotsOn } from "./label-layout.js";
import { isToken, marksOf } from "./pieces.js";
import { between } from "./projection.js";
import { offTable } from "./squares.js";

// Labels are measured in their own text size, which is the same at every zoom.
const HEIGHT = 1.4;
const SYMBOL = 1;
const PADDING = 0.35;
const textWidth = (text) => [...text].reduce((sum, letter) => sum + (" .'·ilftr".includes(letter) ? 0.31 : 0.6), 0);

// Below this many pixels to the inch there is no room to name tokens and wrecks.
const ROOMY_SCALE = 15;

/** The pieces' tags and the shapes' labels: upright, and kept off each other and the `bases`. */
export function Labels({ table, pieces, bases, shapes, projection }) {
  const [say, tint] = [useSay(), useTint()];
  const em = projection.rem * (projection.width >= 500 ? 0.9 : pieces.some((piece) => piece.badge) ? 0.66 : 0.78);
  const square = (at, size) => ({ at, width: size, height: size });
  const lines = shapes.filter((shape) => shape.kind === "line" && shape.points.length > 1);
  const avoid = lines.flatMap(({ points }) => {
    const [start, end] = points.slice(-2).map(projection.toScreen);
    return [0.2, 0.4, 0.6, 0.8].map((share) => square(between(start, end, share), 0.5 * em));
  });
  for (const { kind, at, size } of shapes) {
    if (kind === "mark") avoid.push(square(projection.toScreen(at), size * projection.scale));
  }

  function sized(label) {
    const symbols = (label.emblem ? 1 : 0) + label.marks.length;
    return { ...label, width: (textWidth(label.text) + symbols * SYMBOL + 2 * PADDING) * em, height: HEIGHT * em };
  }

  const onTable = (spot) => offTable(table, projection.toTable(spot)) <= 0;

  function tagText({ id, name, kind, square, badge }) {
    if (isToken({ kind })) return name.toLowerCase().startsWith(kind) ? name : kind;
    // A grid keeps its pieces apart, so their badges fit even where the table is small.
    if (projection.scale >= ROOMY_SCALE) return [id, square, badge].filter(Boolean).join(" · ");
    return [id, square, table.grid && badge].filter(Boolean).join("·");
  }

  function tagFor(piece) {
    const tag = sized({
      look: classes("tag", tint(piece.side), piece.chosen && "chosen", piece.lost && "lost"),
      text: tagText(piece),
      emblem: piece.side !== null && emblemPath(piece.side),
      marks: marksOf(piece),
    });
    return { ...tag, avoid, ...spotsBeside(piece, tag, projection) };
  }

  function captionFor(shape) {
    const caption = sized({ look: `role-${shape.role} ${tint(shape.side)}`, text: say(shape.label), marks: [] });
    const spots = spotsOn(shape, caption, projection).filter(onTable);
    const optional = shape.kind === "region" || (shape.kind === "mark" && shape.role !== "caption");
    return { ...caption, spots, avoid: ["line", "mark"].includes(shape.kind) ? [] : avoid, optional };
  }

  const named = pieces.filter(
    (piece) => !piece.length && (projection.scale >= ROOMY_SCALE || piece.chosen || !(isToken(piece) || piece.lost)),
  );
  const captioned = [...lines, ...shapes.filter((shape) => shape.kind !== "line")].filter((shape) => shape.label);
  const obstacles = bases.map(({ at, radius }) => square(at, 2 * radius + 0.4 * em));
  const labels = layOut([...named.map(tagFor), ...captioned.map(captionFor)], obstacles, projection);
  return html`<g class="labels" aria-hidden="true">${labels.map((label) => html`<${Label} ...${label} em=${em} />`)}</g>`;
}

function Label({ at, stem, width, em, look, text, emblem, marks }) {
  const left = -width / em / 2;
  const textLeft = left + PADDING + (emblem ? SYMBOL : 0);
  const textRight = textLeft + textWidth(text);
  const symbol = (kind, path, x) =>
    html`<path class=${kind} d=${path} transform="translate(${x * em}) scale(${em / 24})" />`;
  return html`<g class="label ${look}" transform="translate(${at})">
    ${stem && html`<path class="stem" d="M0 0L${stem(at)}" />`}
    <rect x=${left * em} y=${(-HEIGHT / 2) * em} width=${width} height=${HEIGHT * em} rx=${0.4 * em} />
    ${emblem && symbol("side", emblem, textLeft - 0.6 * SYMBOL)}
    <text x=${((textLeft + textRight) / 2) * em} y=${0.35 * em} font-size=${em}>${text}</text>
    ${marks.map((mark, index) => symbol(`mark mark-${mark}`, signPath(mark), textRight + (index + 0.62) * SYMBOL))}
  </g>`;
}
