import { command, useAnswer } from "../lib/api.js";
import { go } from "../lib/route.js";
import { html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { Emblem, Sides } from "../parts/sides.js";
import { complain } from "../parts/toast.js";

export const resume = (match) => command({ type: "resume", match }).then(() => go("/"), complain);

export function Matches({ view }) {
  const { data: matches, error } = useAnswer("/api/matches", `${view.match?.id} ${view.match?.entry}`);
  return html`<main class="page">
    <h1>Matches</h1>
    ${error && html`<p class="refusal" role="alert">${error}</p>`}
    ${matches?.length === 0 && html`<p class="note">None yet. Every match is kept here as it is played.</p>`}
    <ul class="matches">${matches?.map((match) => html`<${Listing} key=${match.id} match=${match} />`)}</ul>
    <a class="button" href="#/new">Start a match</a>
  </main>`;
}

function standing({ result, live }) {
  if (result) return result === "draw" ? "A draw" : `${result} won`;
  return live ? "On the table now" : "Paused";
}

function Listing({ match }) {
  const { id, sides, players, result, live } = match;
  const started = new Date(match.started);
  const when = match.started && started.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`<li class="card">
    <div>
      <h2>${match.title}</h2>
      <p class="players">
        <${Sides.Provider} value=${sides.map((name) => ({ name }))}>
          ${sides.map((name, seat) => html`<span><${Emblem} seat=${seat} />${name} <bdi>${players[seat]}</bdi></span>`)}
        <//>
      </p>
      <p class=${live && !result ? "status playing" : "status"}>${standing(match)}</p>
      <p class="note">${[`Match ${id}`, when, counted(match.entries, "step")].filter(Boolean).join(" · ")}</p>
    </div>
    <div class="actions">
      ${!result && html`<button class="button primary" aria-label="Resume match ${id}" onClick=${() => resume(id)}>Resume</button>`}
      <a class="button" href="#/matches/${id}" aria-label="Replay match ${id}">Replay</a>
    </div>
  </li>`;
}
