import { useShortcuts } from "../lib/shortcuts.js";
import { html } from "../lib/ui.js";
import { Tool } from "../parts/icon.js";

/** Gives a heading to a piece that is moved on the page. */
export function Turner({ piece, mover }) {
  const [left, right] = [-1, 1].map((way) => () => mover.turn(piece.id, way));
  useShortcuts({ "[": left, "]": right });
  return html`<span class="turner" role="group" aria-label="Heading of ${piece.name}">
    <${Tool} icon="left" caption="Left" label="Turn left" onClick=${left} />
    <${Tool} icon="turn" caption="Right" label="Turn right" onClick=${right} />
  </span>`;
}
