import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";

/** The panel when no match is running. */
export function FreeTable({ view }) {
  const say = useSay();
  return html`
    <div class="actions">
      <a class="button primary large" href="#/new">Start a match</a>
      <a class="button large" href="#/matches">Resume or review</a>
    </div>
    <section class="story">
      <h2>Moves on the table</h2>
      ${view.moves.length === 0 && html`<p class="note">Move a marked ship under the camera, and it is measured here.</p>`}
      <div role="log" aria-label="Moves">
        <ol>${[...view.moves].reverse().map((move) => html`<li key=${move.number}>${say(move.text)}</li>`)}</ol>
      </div>
    </section>
  `;
}
