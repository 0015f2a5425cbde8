import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Boxes } from "../parts/boxes.js";

const MOST_CHARACTERS = 200;

export function Control({ control, jotter }) {
  const say = useSay();
  const { kind, key, name, boxes, enabled } = control;
  const [label, note] = [say(control.label), control.note && html`<small>${say(control.note)}</small>`];
  const tally = boxes && html`<${Boxes} ...${boxes} />`;
  const typing = jotter.typed?.control === key;
  const value = typing ? jotter.typed.value : control.value;
  const enter = ({ target }, passing) => jotter.jot({ kind: "enter", control: key, value: target.value }, { passing });

  if (kind === "button") {
    // Not `disabled`, which would take the keyboard's focus away from a key that has just used itself up.
    return html`<button class="button" aria-label=${name || null} title=${name || null} aria-pressed=${control.on ? "true" : null}
      aria-disabled=${enabled ? null : "true"} onClick=${() => enabled && jotter.jot({ kind: "press", control: key, value })}>
      <span>${label}</span> ${note} ${tally}
    </button>`;
  }
  if (kind === "note") return html`<p class="remark"><b>${label}</b> ${say(value)} ${note} ${tally}</p>`;
  const common = { "aria-label": name || label, disabled: !enabled, value };
  return html`<label class="field">
    <span>${label}</span>
    ${
      kind === "select"
        ? html`<select ...${common} onChange=${(event) => enter(event, false)}>
            ${control.values.map(([each, caption]) => html`<option value=${each}>${say(caption)}</option>`)}
          </select>`
        : html`<input type="text" ...${common} maxlength=${MOST_CHARACTERS} autocomplete="off" autocapitalize="off"
            spellcheck=${false} enterkeyhint="done" onInput=${(event) => enter(event, true)}
            onBlur=${(event) => typing && enter(event, false)}
            onKeyDown=${(event) => event.key === "Enter" && enter(event, false)} />`
    }
    ${tally}${note}
  </label>`;
}
