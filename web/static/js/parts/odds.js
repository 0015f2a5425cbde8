import { html } from "../lib/ui.js";
import { percent } from "../lib/words.js";

const fraction = (chance) => chance.join("/");

/** The first outcomes on one line. A game lists them best first. */
export function OddsInBrief({ odds, exact }) {
  return html`<span class="odds-brief">
    ${odds.slice(0, 2).map(({ outcome, chance }) => html`<span>${outcome} ${exact && fraction(chance)} <b>${percent(chance)}</b></span>`)}
  </span>`;
}

export function OddsTable({ odds, label }) {
  return html`<table class="odds" aria-label=${label}>
    <tbody>
      ${odds.map(
        ({ outcome, chance }) => html`<tr>
          <th scope="row">${outcome}</th>
          <td aria-hidden="true"><svg><rect width="${(100 * chance[0]) / chance[1]}%" height="100%" /></svg></td>
          <td>${fraction(chance)}</td>
          <td>${percent(chance)}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
