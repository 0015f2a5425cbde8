import { html } from "../lib/ui.js";
import { Sides } from "../parts/sides.js";
import { Board } from "./board.js";
import { Panes } from "./panes.js";
import { ViewTools } from "./view-tools.js";
import { useTurn, useViewport } from "./viewport.js";

/**
 * Any scene, read-only and with no server. `shapes` are drawn besides its own, and `picture` is the address of a still
 * of the play area. With `tools` a row of them follows, which holds the children too. Voyages play when they change,
 * unless it is to stay `still`. While the board is zoomed in, it has the class `zoomed`.
 */
export function Scene({ scene, shapes = [], picture, tools, still, children }) {
  const viewport = useViewport(scene.table, { turn: useTurn(scene.sides) });
  const layers = { pieces: scene.pieces, voyages: scene.voyages, still, shapes: [...scene.shapes, ...shapes] };
  const paned = scene.panes?.length > 0;
  return html`<${Sides.Provider} value=${scene.sides}>
    ${
      paned
        ? html`<${Panes} panes=${scene.panes} ...${layers} />`
        : html`<${Board} viewport=${viewport} table=${scene.table} ...${layers}
            picture=${picture && html`<img src=${picture} alt="The table, as the camera saw it" />`} />`
    }
    ${
      tools &&
      html`<div class="tools" role="group" aria-label="Table tools">
        ${!paned && html`<${ViewTools} viewport=${viewport} />`}${children}
      </div>`
    }
  <//>`;
}
