import { classes, html, useMemo } from "../lib/ui.js";
import { Cursor } from "./cursor.js";
import { useKeys } from "./keys.js";
import { Labels } from "./labels.js";
import { Ghost, Piece, radiusOf } from "./pieces.js";
import { handleAt, usePointers } from "./pointers.js";
import { plus } from "./projection.js";
import { Shape, trace } from "./shapes.js";
import { cornerOf, Grid, SquareNames } from "./squares.js";
import { useVoyages } from "./voyages.js";

let boardsDrawn = 0;

// A fight's sign fills its square, so it goes under those who fight there.
const layerOf = ({ kind, role }) =>
  kind === "line" ? "lines" : kind === "mark" && role !== "fight" ? "signs" : "ground";

/**
 * A table or a pane, drawn from data alone: `pieces`, `ghosts` and `shapes` over a `picture` element or a map.
 * A `faint` picture lies under the map's own figures.
 * With a `tool` (see pointers.js), the `handles` can be tapped and dragged. A `bare` one has no lettering.
 * `voyages` play when they change, unless it is to stay `still`. Children float above it.
 */
export function Board({ viewport, table, shapes, ghosts = [], handles = [], tool, children, ...rest }) {
  const { picture, faint, bare, ...fleet } = rest;
  const pieces = useVoyages(fleet);
  const { projection } = viewport;
  const pointers = usePointers(viewport, table, handles, tool);
  const keys = useKeys(viewport, table, handles, tool);
  const clip = useMemo(() => `play-area-${++boardsDrawn}`, []);
  const { width, height } = table;
  const fromCorner = (point) => plus(cornerOf(table), point);
  const edge = (...corners) => `${trace(projection, corners.map(fromCorner))}z`;
  const bases = [...pieces, ...ghosts].map((piece) => ({
    at: projection.toScreen(piece.at),
    radius: radiusOf(piece, projection),
  }));
  const draw = (layer) =>
    shapes
      .filter((shape) => layerOf(shape) === layer)
      .map((shape) => html`<${Shape} shape=${shape} bases=${bases} projection=${projection} />`);
  const keysOf = (id, ghost) => tool && keys(id, ghost);
  const tapSquare = (at) => tool.tap(handleAt(projection.toScreen(at), handles, table, projection), at);
  const [x, y] = projection.toScreen(fromCorner([width / 2, height / 2]));
  const surface = {
    width: `${width * projection.scale}px`,
    height: `${height * projection.scale}px`,
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${-projection.turn}deg)`,
  };
  const look = classes(
    "board",
    picture && !faint ? "live" : "map",
    viewport.upright && "upright",
    viewport.zoomed && "zoomed",
    table.grid && "squared",
  );
  return html`<div class=${look} ref=${viewport.frame}>
    <div class="surface" style=${surface}>${picture}</div>
    <svg class="overlay" role="group" aria-label=${table.title ?? "Table"} ...${pointers}>
      <clipPath id=${clip}><path d=${edge([0, 0], [width, 0], [width, height], [0, height])} /></clipPath>
      <g clip-path="url(#${clip})">
        ${table.grid && html`<${Grid} table=${table} projection=${projection} />`}
        ${draw("ground")}
      </g>
      <g>${draw("lines")}</g>
      <g>
        ${pieces.map((piece) => html`<${Piece} key=${piece.id} piece=${piece} projection=${projection} keys=${keysOf(piece.id, false)} />`)}
      </g>
      <g>
        ${ghosts.map(
          (ghost) => html`<${Ghost} key="${ghost.role} ${ghost.id}" ghost=${ghost} projection=${projection}
            keys=${ghost.planned && keysOf(ghost.id, true)} />`,
        )}
      </g>
      <g>${draw("signs")}</g>
      ${!bare && table.grid && html`<${SquareNames} table=${table} projection=${projection} />`}
      ${!bare && html`<${Labels} table=${table} pieces=${pieces} bases=${bases} shapes=${shapes} projection=${projection} />`}
      ${tool && table.grid && html`<${Cursor} table=${table} viewport=${viewport} onTap=${tapSquare} />`}
    </svg>
    ${children}
  </div>`;
}
