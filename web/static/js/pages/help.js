import { markPath } from "../board/pieces.js";
import { html } from "../lib/ui.js";
import { BoxLegend } from "../parts/box-legend.js";
import { Dialog } from "../parts/dialog.js";

const MARKS = {
  damaged: "Damaged",
  disabled: "Disabled",
  destroyed: "Destroyed",
  flag: "Carries the flag",
  unseen: "Out of the camera's sight",
};
const KEYS = {
  S: "Go to the next ship that may move",
  Enter: "Choose the ship, or set it down",
  "← ↑ → ↓": "Move it; with Shift, finely. In a replay, step",
  Esc: "Let go",
  "1 to 9": "Take a choice",
  U: "Undo",
  M: "Measure with the ruler",
  P: "Live picture or map",
  T: "Turn the table",
  "+ − 0": "Zoom in, zoom out, fit",
  "?": "This help",
};
const DEMO_KEYS = { "R, N": "Roll and Next on the dice box" };

export function Help({ demo, onClose }) {
  const mark = (name) => html`<svg class="emblem mark-${name}" viewBox="-11 -11 22 22" aria-hidden="true">
    <path d=${markPath(name)} />
  </svg>`;
  return html`<${Dialog} title="Help" onClose=${onClose}>
    <ol class="how">
      <li><b>Move a miniature</b>, or drag its ship on this page. Tap any ship to see its ranges and odds.</li>
      <li><b>Read the ruling.</b> Nothing counts yet, so you may pick it up again.</li>
      <li><b>Take a choice</b> here, or with Roll on the dice box.</li>
    </ol>
    <h3>Marks</h3>
    <dl class="legend">
      ${Object.entries(MARKS).map(([name, meaning]) => html`<div><dt>${mark(name)}</dt><dd>${meaning}</dd></div>`)}
    </dl>
    <h3>Keyboard</h3>
    <dl class="legend">
      ${Object.entries({ ...KEYS, ...(demo && DEMO_KEYS) }).map(
        ([key, meaning]) => html`<div><dt><kbd>${key}</kbd></dt><dd>${meaning}</dd></div>`,
      )}
    </dl>
    <h3>Dice box</h3>
    <${BoxLegend} />
  <//>`;
}
