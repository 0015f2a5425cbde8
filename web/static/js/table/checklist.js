import { simulatedHand } from "../demo/hand.js";
import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Icon } from "../parts/icon.js";
import { Emblem } from "../parts/sides.js";

/** Many models to be moved or lifted off, in any order: a line for each, and a tick for those that are done. */
export function Checklist({ match, errands, mover, remediesFor }) {
  const say = useSay();
  const waiting = errands.map((notice) => notice.piece);
  const done = match.pieces.filter(({ id }) => match.placed.includes(id) && !waiting.includes(id));
  const liftable = errands.filter(({ kind, piece }) => kind === "lift-off" && mover.miniature(piece));
  function liftAll() {
    for (const { piece } of liftable) simulatedHand("take-off", piece);
  }
  return html`<section class="checklist" aria-label="Notice"><details class="fold notice" open>
    <summary><${Icon} name="hand" />On the table <small role="status">${done.length} of ${done.length + errands.length} done</small></summary>
    <ul aria-label="To do">
      ${errands.map(
        (notice) => html`<li key=${notice.piece}>
          <${Emblem} seat=${match.pieces.find(({ id }) => id === notice.piece)?.side} /><span>${say(notice.sentence)}</span>
          ${remediesFor(notice)
            .slice(0, 1)
            .map(([label, act]) => html`<button class="button quiet" onClick=${act}>${label}</button>`)}
        </li>`,
      )}
    </ul>
    ${liftable.length > 1 && html`<button class="button" onClick=${liftAll}>Lift them all off</button>`}
    <ul class="done" aria-label="Done">
      ${done.map((piece) => html`<li key=${piece.id}><${Icon} name="tick" />${piece.name}</li>`)}
    </ul>
  </details></section>`;
}
