import { html } from "../lib/ui.js";

export function Switch({ label, name = label, note, checked, onChange }) {
  return html`<label class="field">
    <span>${label}${note && html`<small>${note}</small>`}</span>
    <input type="checkbox" role="switch" aria-label=${name} checked=${checked}
      onChange=${(event) => onChange(event.target.checked)} />
  </label>`;
}

/** One of a few `options`, each `[value, caption]`. */
export function Pick({ label, name = label, note, options, value, onChange }) {
  return html`<div class="field wraps" role="radiogroup" aria-label=${name}>
    <span>${label}${note && html`<small>${note}</small>`}</span>
    <div class="pick">
      ${options.map(
        ([each, caption]) => html`<label key=${each}>
          <input type="radio" name=${name} checked=${each === value} onChange=${() => onChange(each)} />
          <span>${caption}</span>
        </label>`,
      )}
    </div>
  </div>`;
}
