import { html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { Emblem, Sides } from "../parts/sides.js";
import { when } from "../review/when.js";
import { resume } from "./actions.js";

function standing({ result, live }) {
  if (result) return result === "draw" ? "A draw" : `${result} won`;
  return live ? "On the table now" : "Paused";
}

export function Listing({ match, onManage }) {
  const { id, name, title, sides, players, result, live } = match;
  const readable = sides.length > 0;
  // The start is step 0.
  const facts = [name && title, `Match ${id}`, when(match.started), readable && counted(match.entries - 1, "step")];
  return html`<li class="card">
    <div class="about">
      <h2><bdi>${name || title}</bdi></h2>
      <p class="players">
        <${Sides.Provider} value=${sides.map((name) => ({ name }))}>
          ${sides.map((name, seat) => html`<span><${Emblem} seat=${seat} />${name} <bdi>${players[seat]}</bdi></span>`)}
        <//>
      </p>
      ${readable && html`<p class=${live && !result ? "status playing" : "status"}>${standing(match)}</p>`}
      <p class="note">${facts.filter(Boolean).join(" · ")}</p>
    </div>
    <div class="actions">
      ${readable && !result && html`<button class="button primary" aria-label="Resume match ${id}" onClick=${() => resume(id)}>Resume</button>`}
      ${readable && html`<a class="button" href="#/matches/${id}" aria-label="Review match ${id}">Review</a>`}
      <button class="button" aria-label="More for match ${id}: rename, export or delete" onClick=${onManage}>More…</button>
    </div>
  </li>`;
}
