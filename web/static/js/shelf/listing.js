import { html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { Emblem, Sides } from "../parts/sides.js";
import { resume } from "./actions.js";

const WHEN = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

function standing({ result, live }) {
  if (result) return result === "draw" ? "A draw" : `${result} won`;
  return live ? "On the table now" : "Paused";
}

function when(started) {
  const date = new Date(started);
  // A Pi that has never been told the date starts in 1970.
  return date.getFullYear() > 1970 ? WHEN.format(date) : "Date unknown";
}

export function Listing({ match, onManage }) {
  const { id, name, title, sides, players, result, live } = match;
  const readable = sides.length > 0;
  const facts = [name && title, `Match ${id}`, when(match.started), counted(match.entries, "step")];
  return html`<li class="card">
    <div class="about">
      <h2><bdi>${name || title}</bdi></h2>
      <p class="players">
        <${Sides.Provider} value=${sides.map((name) => ({ name }))}>
          ${sides.map((name, seat) => html`<span><${Emblem} seat=${seat} />${name} <bdi>${players[seat]}</bdi></span>`)}
        <//>
      </p>
      <p class=${live && !result ? "status playing" : "status"}>${standing(match)}</p>
      <p class="note">${facts.filter(Boolean).join(" · ")}</p>
    </div>
    <div class="actions">
      ${readable && !result && html`<button class="button primary" aria-label="Resume match ${id}" onClick=${() => resume(id)}>Resume</button>`}
      ${readable && html`<a class="button" href="#/matches/${id}" aria-label="Replay match ${id}">Replay</a>`}
      <button class="button" aria-label="More for match ${id}: rename, export or delete" onClick=${onManage}>More…</button>
    </div>
  </li>`;
}
