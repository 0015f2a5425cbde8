import { classes, html, useState } from "../lib/ui.js";
import { Step } from "../parts/story.js";

// How many steps story.css shows of a story that is cut short.
const LATEST = 2;

/** The recent steps, newest first. It is `cutShort` where it would push the game's cards out of sight. */
export function Happenings({ steps, cutShort }) {
  const [whole, setWhole] = useState(false);
  return html`<section class=${classes("story", cutShort && !whole && "cut-short")}>
    <header>
      <h2>What happened</h2>
      ${
        cutShort &&
        steps.length > LATEST &&
        html`<button class="button quiet" aria-expanded=${whole} onClick=${() => setWhole(!whole)}>Earlier</button>`
      }
    </header>
    <div role="log" aria-label="What happened" aria-live="polite">
      <ol>${[...steps].reverse().map((step) => html`<li key=${step.number}><${Step} step=${step} /></li>`)}</ol>
    </div>
  </section>`;
}
