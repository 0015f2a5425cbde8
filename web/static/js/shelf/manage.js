import { html, useState } from "../lib/ui.js";
import { Dialog } from "../parts/dialog.js";
import { remove, rename } from "./actions.js";
import { Exports } from "./export.js";

const LONGEST_NAME = 80;

/** Name, export or delete one match. `onChange` is told, in a sentence, what was done. */
export function ManageDialog({ match, onChange, onClose }) {
  const [name, setName] = useState(match.name);
  const [deleting, setDeleting] = useState(false);
  const [error, setError] = useState();

  const attempt = (work, news) =>
    work.then(
      () => {
        onClose();
        onChange(news);
      },
      (refusal) => setError(refusal.message),
    );
  function save(event) {
    event.preventDefault();
    attempt(rename(match.id, name), `Match ${match.id} is renamed.`);
  }
  const refusal = error && html`<p class="refusal" role="alert">${error}</p>`;

  if (deleting) {
    return html`<${Dialog} key="delete" title="Delete match ${match.id}?" onClose=${onClose}>
      <p>
        <bdi>${match.name || match.title}</bdi> and its pictures will be gone for good.
        ${match.live && " It is on the table now, and will be taken off."}
      </p>
      ${refusal}
      <div class="actions">
        <button class="button" onClick=${onClose}>Keep it</button>
        <button class="button danger" onClick=${() => attempt(remove(match.id), `Match ${match.id} is deleted.`)}>
          ${match.live ? "Pause and delete" : "Delete"}
        </button>
      </div>
    <//>`;
  }
  return html`<${Dialog} key="manage" title="Match ${match.id}" onClose=${onClose}>
    <h3>Name</h3>
    <form class="naming" onSubmit=${save}>
      <input type="text" aria-label="Name" placeholder=${match.title} maxlength=${LONGEST_NAME} value=${name}
        onInput=${(event) => setName(event.target.value)} />
      <button class="button primary">Rename</button>
    </form>
    ${refusal}
    ${match.sides.length > 0 && html`<h3>Export</h3><${Exports} match=${match} />`}
    <button class="button danger" onClick=${() => setDeleting(true)}>Delete…</button>
  <//>`;
}
