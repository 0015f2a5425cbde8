import { classes, html } from "../lib/ui.js";
import { useKeys } from "./keys.js";
import { Labels } from "./labels.js";
import { Picture } from "./picture.js";
import { Ghost, Piece, radiusOf } from "./pieces.js";
import { usePointers } from "./pointers.js";
import { Grid, Shape, trace } from "./shapes.js";

/**
 * The table, drawn from data alone: `pieces`, `ghosts` and `shapes` over the live `picture` or a map.
 * With a `tool` (see pointers.js), the `handles` can be tapped and dragged. Children float above it.
 */
export function Board({ viewport, table, pieces, shapes, ghosts = [], handles = [], tool, picture, children }) {
  const { projection } = viewport;
  const pointers = usePointers(viewport, handles, tool);
  const keys = useKeys(viewport, handles, tool);
  const { width, height } = table;
  const edge = (...corners) => `${trace(projection, corners)}z`;
  const bases = [...pieces, ...ghosts].map((piece) => ({
    at: projection.toScreen(piece.at),
    radius: radiusOf(piece, projection),
  }));
  const draw = (shape) => html`<${Shape} shape=${shape} bases=${bases} projection=${projection} />`;
  const [x, y] = projection.toScreen([width / 2, height / 2]);
  const surface = {
    width: `${width * projection.scale}px`,
    height: `${height * projection.scale}px`,
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${-projection.turn}deg)`,
  };
  return html`<div class=${classes("board", picture ? "live" : "map", viewport.upright && "upright")} ref=${viewport.frame}>
    <div class="surface" style=${surface}>${picture && html`<${Picture} />`}</div>
    <svg class="overlay" role="group" aria-label="Table" ...${pointers}>
      <clipPath id="play-area"><path d=${edge([0, 0], [width, 0], [width, height], [0, height])} /></clipPath>
      <g clip-path="url(#play-area)">
        ${table.grid && html`<${Grid} table=${table} projection=${projection} />`}
        ${shapes.filter((shape) => shape.kind !== "line").map(draw)}
      </g>
      <g>${shapes.filter((shape) => shape.kind === "line").map(draw)}</g>
      <g>
        ${pieces.map(
          (piece) =>
            html`<${Piece} key=${piece.id} piece=${piece} projection=${projection} keys=${tool && keys(piece.id)} />`,
        )}
      </g>
      <g>${ghosts.map((ghost) => html`<${Ghost} ghost=${ghost} projection=${projection} />`)}</g>
      <${Labels} table=${table} pieces=${pieces} bases=${bases} shapes=${shapes} projection=${projection} />
    </svg>
    ${children}
  </div>`;
}
