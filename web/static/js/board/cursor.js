import { html, useState } from "../lib/ui.js";
import { ARROWS } from "./keys.js";
import { trace } from "./shapes.js";
import { gridPoint, squareAt, squareName } from "./squares.js";

/** The keyboard's way to tap a square: the arrows move it, and Enter calls `onTap` with the square's middle. */
export function Cursor({ table, viewport, onTap }) {
  const { projection } = viewport;
  const [square, setSquare] = useState(() =>
    squareAt(table, gridPoint(table, table.grid.columns / 2, table.grid.rows / 2)),
  );
  const point = (across, up) => gridPoint(table, square[0] + across, square[1] + up);

  function onKeyDown(event) {
    if (ARROWS[event.key]) {
      const [across, up] = projection.toCompass(ARROWS[event.key]);
      const next = point(0.5 + across, 0.5 + up);
      setSquare(squareAt(table, next));
      viewport.reveal(next);
    } else if (event.key === "Enter" || event.key === " ") onTap(point(0.5, 0.5));
    else return;
    event.preventDefault();
  }
  return html`<path class="cursor" role="button" tabindex="0" aria-label="Square ${squareName(square)}"
    aria-description="The arrow keys go to another square." onKeyDown=${onKeyDown}
    d="${trace(projection, [point(0, 0), point(1, 0), point(1, 1), point(0, 1)])}z" />`;
}
