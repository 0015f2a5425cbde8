import { classes, html } from "../lib/ui.js";

/** A row of tick boxes, as on a roster. The last `fresh` of the filled ones stand out. */
export function Boxes({ filled, total, fresh = 0 }) {
  const box = (_, index) =>
    html`<i class=${classes(index < filled && "filled", index < filled && index >= filled - fresh && "fresh")}></i>`;
  return html`<span class="boxes" role="img" aria-label="${filled} of ${total}${fresh ? `, ${fresh} new` : ""}">
    ${Array.from({ length: total }, box)}
  </span>`;
}
