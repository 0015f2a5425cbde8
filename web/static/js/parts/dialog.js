import { html, useLayoutEffect, useRef } from "../lib/ui.js";
import { Tool } from "./icon.js";

/** A modal sheet, open for as long as it is drawn. */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    // Closing it, and not only removing it, gives the focus back to whatever opened it.
    return () => element.close();
  }, []);

  function cancel(event) {
    event.preventDefault();
    onClose();
  }
  const onBackdrop = (event) => event.target === dialog.current && onClose();
  return html`<dialog ref=${dialog} aria-label=${title} oncancel=${cancel} onClick=${onBackdrop}>
    <div class="sheet">
      <header><h2>${title}</h2><${Tool} icon="close" label="Close" onClick=${onClose} /></header>
      ${children}
    </div>
  </dialog>`;
}

export function Confirm({ title, verb, onConfirm, onClose, children }) {
  function confirm() {
    onClose();
    onConfirm();
  }
  return html`<${Dialog} title=${title} onClose=${onClose}>
    ${children}
    <div class="actions">
      <button class="button primary" onClick=${confirm}>${verb}</button>
      <button class="button" onClick=${onClose}>Keep playing</button>
    </div>
  <//>`;
}
