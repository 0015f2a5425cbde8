import { html } from "../lib/ui.js";

const CODES = [
  ["12", "A number is a ship"],
  ["P1", "The first player's turn, or win"],
  ["Go", "Roll for the first turn"],
  ["LU", "Line up the fleets"],
  ["En", "End the turn"],
  ["rA", "Ram"],
  ["Eu", "Evade"],
  ["no", "Decline"],
  ["FL", "The flag"],
  ["dA", "Damaged"],
  ["dI", "Disabled"],
  ["dE", "Destroyed"],
  ["IL", "Illegal move"],
  ["Pb", "Put it back"],
  ["Ac", "Accept where it stands"],
  ["Un", "Undo"],
  ["Fi", "Finished"],
  ["==", "A draw"],
  ["--", "Nothing"],
];

export function BoxLegend() {
  return html`
    <p><b>Next</b> steps through the choices, <b>Roll</b> takes the one shown, and holding Next goes back.
      ${" "}One light says whether the attacker or the defender decides. With both lit, the digits are dice.</p>
    <dl class="legend">
      ${CODES.map(([code, meaning]) => html`<div><dt><code>${code}</code></dt><dd>${meaning}</dd></div>`)}
    </dl>
  `;
}
