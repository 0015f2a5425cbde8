import { askForOwner, useAnswer } from "../lib/api.js";
import { html, useState } from "../lib/ui.js";

/** Its children are drawn once this device has given the owner's code. */
export function ForOwner({ children }) {
  const [given, setGiven] = useState(false);
  const { data } = useAnswer("/api/seats");
  if (given || data?.owner) return children;
  return html`<main class="page doorway">
    ${
      data &&
      html`<section class="card">
        <h1>Set-up</h1>
        <p>Only the table's owner can set it up, as that shows all that the camera sees.</p>
        <button class="button primary" onClick=${() => askForOwner().then(setGiven)}>Give the owner's code</button>
        <a class="button" href="#/new">Start a match</a>
      </section>`
    }
  </main>`;
}
