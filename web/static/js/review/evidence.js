import { classes, html } from "../lib/ui.js";
import { inches, useSay } from "../lib/words.js";
import { Emblem } from "../parts/sides.js";
import { measuredLines } from "../parts/story.js";

const BY = { page: "On the page", box: "On the dice box", camera: "By the camera", "stand-in": "By a stand-in" };
// The log's lengths reach the page to four places.
const HAIR = 1e-4;

const exactly = (length) => inches(length, 2);
const figures = ({ distance, limit }) => (limit ? `${exactly(distance)} of ${exactly(limit)}` : exactly(distance));
// An undo repeats the event that it takes back, which is no evidence of its own.
const rulings = (step) =>
  step.kind === "action" ? step.events.filter((event) => event.measurement || event.luck || event.rule) : [];

export const evidenceLines = (step) => measuredLines({ events: rulings(step) }, figures);

/** Why a step was ruled as it was: each rule with its measurement or its luck, and who took the step when. */
export function Evidence({ step }) {
  const all = rulings(step);
  const detailed = all.filter((event) => event.measurement || event.luck);
  const others = new Set(all.map((event) => event.rule));
  for (const event of detailed) others.delete(event.rule);
  const time = new Date(step.time).toLocaleTimeString();
  return html`<section class="evidence" aria-label="Evidence">
    ${detailed.map(
      ({ rule, seat, measurement, luck }) => html`<div>
        <b><${Emblem} seat=${luck?.seat ?? seat} /> ${rule || (measurement ? "Measured" : "Dice")}</b>
        ${measurement && html`<${Measured} ...${measurement} />`}
        ${luck && html`<span class="gave">${luck.unit}: ${rounded(luck.gave)}, against ${rounded(luck.expected)} expected</span>`}
      </div>`,
    )}
    ${others.size > 0 && html`<div><b>${[...others].join(" · ")}</b></div>`}
    <small>${BY[step.by]}, at ${time}</small>
  </section>`;
}

const rounded = (figure) => Number(figure.toFixed(2));

function Measured({ distance, limit, error }) {
  const say = useSay();
  const give = error ? `, give or take ${inches(error, error < 0.01 ? 3 : 2)}` : "";
  if (!limit) return html`<span>${say(exactly(distance) + give)}</span>`;
  const margin = limit - distance;
  const close = Math.abs(margin) < error;
  const verdict =
    Math.abs(margin) < HAIR ? "At the limit" : `${exactly(Math.abs(margin))} ${margin > 0 ? "inside" : "over"}`;
  const across = (length) => `${(100 * length) / (1.05 * Math.max(limit, distance + error))}%`;
  return html`<span>${say(figures({ distance, limit }))}</span>
    <span class=${classes("gauge", (close || margin < -HAIR) && "close")} aria-hidden="true">
      <i class="bar-length" style=${{ width: across(distance) }}></i>
      <i class="bar-error" style=${{ left: across(Math.max(0, distance - error)), width: across(2 * error) }}></i>
      <i class="bar-limit" style=${{ left: across(limit) }}></i>
    </span>
    <span>${say(verdict + give)}${close && ": too close to call"}</span>`;
}
