import { useAnswer } from "../lib/api.js";
import { html } from "../lib/ui.js";

/** The common codes, and those of the `game` of that name. */
export function BoxLegend({ game }) {
  const { data: codes, error } = useAnswer(game ? `/api/legend?game=${encodeURIComponent(game)}` : "/api/legend");
  return html`
    <p><b>Next</b> steps through the choices, <b>Roll</b> takes the one shown, and holding Next goes back.
      ${" "}One light says whether the attacker or the defender decides.</p>
    ${error && html`<p class="refusal" role="alert">${error}</p>`}
    <dl class="legend">
      ${codes?.map(([code, meaning]) => html`<div><dt><code>${code}</code></dt><dd>${meaning}</dd></div>`)}
    </dl>
  `;
}
