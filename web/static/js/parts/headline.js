import { html } from "../lib/ui.js";
import { Emblem, useTint } from "./sides.js";

/** The one sentence that matters now, under the name of the side that it concerns. */
export function Headline({ seat, title, player, stage, sentence }) {
  return html`<section class="headline ${useTint()(seat)}" aria-label="Now">
    <div class="crest">
      ${Number.isInteger(seat) ? html`<${Emblem} seat=${seat} />` : html`<img src="/static/icon.svg" alt="" />`}
    </div>
    <p class="who"><b>${title}</b>${player && html`<bdi>${player}</bdi>`}<span class="when">${stage}</span></p>
    <p class="sentence" role="status" aria-live="polite">${sentence}</p>
  </section>`;
}
