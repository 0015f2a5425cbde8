import { useShortcuts } from "../lib/shortcuts.js";
import { html } from "../lib/ui.js";
import { Icon } from "../parts/icon.js";

/** Gives a heading to a piece that is moved on the page. */
export function Turner({ piece, mover }) {
  const [left, right] = [-1, 1].map((way) => () => mover.turn(piece.id, way));
  useShortcuts({ "[": left, "]": right });
  return html`<div class="actions" role="group" aria-label="Heading of ${piece.name}">
    <button class="button" onClick=${left}><${Icon} name="left" />Turn left</button>
    <button class="button" onClick=${right}>Turn right<${Icon} name="turn" /></button>
  </div>`;
}
