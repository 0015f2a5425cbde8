import { html, useRef, useState } from "../lib/ui.js";
import { Dialog } from "../parts/dialog.js";
import { Tool } from "../parts/icon.js";
import { playOn, resume } from "../shelf/actions.js";
import { ExportDialog } from "../shelf/export.js";

/** What needs the companion: a link to step `number`, an export, and playing on. The match is `over` at that step. */
export function Actions({ match, number, over }) {
  const [Open, setOpen] = useState(null);
  const opener = (dialog) => () => setOpen(() => dialog);
  const atEnd = number === match.entries - 1;
  // A copy of a match that still has secrets could be used to find them out.
  const copies = !over && !atEnd && Boolean(match.result || !match.has_secrets);
  return html`
    <${Tool} icon="link" caption="Link" label="Link to this step" onClick=${opener(Link)} />
    <${Tool} icon="download" caption="Export" onClick=${opener(ExportDialog)} />
    <${Tool} icon="table" caption=${copies || match.result ? "Play on" : "Resume"}
      disabled=${!copies && Boolean(match.result)} onClick=${opener(PlayOn)} />
    ${Open && html`<${Open} match=${match} number=${number} copies=${copies} onClose=${() => setOpen(null)} />`}
  `;
}

function Link({ match, number, onClose }) {
  const field = useRef();
  const [said, setSaid] = useState("");
  function copy() {
    field.current.select();
    // The newer clipboard API is only for https, which a table's own Wi-Fi has not got.
    setSaid(document.execCommand("copy") ? "Copied." : "Copy the address from the box.");
  }
  return html`<${Dialog} title="Link to step ${number}" onClose=${onClose}>
    <input type="text" readonly aria-label="Address" ref=${field} value="${location.origin}/#/matches/${match.id}/${number}" />
    <p class="note" role="status">${said || "It opens for anyone who has joined this table. For others, export a replay."}</p>
    <button class="button primary" onClick=${copy}>Copy</button>
  <//>`;
}

function PlayOn({ match, number, copies, onClose }) {
  const take = (action) => () => {
    onClose();
    action(match.id, number);
  };
  return html`<${Dialog} title="Back to the table" onClose=${onClose}>
    <p>Any other match on the table is paused, and each miniature is guided to its place.</p>
    ${copies && html`<p>Playing on from step ${number} starts a copy. This match stays as it is.</p>`}
    <div class="actions">
      ${copies && html`<button class="button primary" onClick=${take(playOn)}>Play on from here</button>`}
      ${!match.result && html`<button class=${copies ? "button" : "button primary"} onClick=${take(resume)}>Resume where it stopped</button>`}
    </div>
  <//>`;
}
