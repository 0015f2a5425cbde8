import { classes, html, useEffect, useState } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Roll } from "../parts/dice.js";

const SHOWN_MS = 6000;
const MOST_ROLLS = 4;
const MOST_SENTENCES = 4;

/** The newest dice and what came of them, or a secret that was just told, large over the board for a moment. The log has them in full. */
export function CombatFlash({ match, projection, inTheWay }) {
  const say = useSay();
  const [over, setOver] = useState(match.entry);
  const step = match.recent.findLast((each) => each.events.some((event) => event.dice.length || event.reveals));
  useEffect(() => {
    const timer = step && setTimeout(() => setOver((before) => Math.max(before, step.number)), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [step?.number]);
  useEffect(() => {
    if (inTheWay) setOver(match.entry);
  }, [inTheWay]);
  if (!step || step.number <= over || step.taken_back) return null;

  const lastRoll = step.events.findLastIndex((event) => event.dice.length);
  const outcome = step.events.slice(Math.min(lastRoll + 1, step.events.length - 1));
  const scene = step.events.findLast((event) => event.measurement)?.measurement.end;
  const low = !scene || !projection || projection.toScreen(scene)[1] < projection.height / 2;
  const rolls = step.events.filter((event) => event.dice.length).slice(-MOST_ROLLS);
  return html`<div class=${classes("flash", low ? "low" : "high")} key=${step.number} aria-hidden="true">
    ${rolls.map((event) => html`<${Roll} event=${event} />`)}
    <p>${outcome
      .slice(-MOST_SENTENCES)
      .map((event) => say(event.text))
      .join(" ")}</p>
  </div>`;
}
