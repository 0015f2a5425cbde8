import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Cards } from "../parts/cards.js";
import { Icon } from "../parts/icon.js";
import { Scoreboard } from "../parts/scoreboard.js";
import { Step } from "../parts/story.js";
import { Worksheet } from "../worksheet/worksheet.js";
import { Choices } from "./choices.js";
import { movableIn } from "./chosen.js";
import { Notices } from "./notices.js";
import { Result } from "./result.js";
import { ShipCard } from "./ship-card.js";
import { Turner } from "./turner.js";

export function MatchPanel({ view, demo, chosen, setChosen, guide, mover, worksheet, choose }) {
  const say = useSay();
  const { match } = view;
  const advice = !worksheet && hint(view, chosen, mover);
  const plain = match.prompts.filter((prompt) => !worksheet?.prompts.includes(prompt));
  const told = [...match.recent].reverse();
  return html`<div class="column">
    ${match.result && html`<${Result} view=${view} demo=${demo} />`}
    <${Notices} match=${match} demo=${demo} mover=${mover} choose=${choose} />
    ${
      match.unpressed.length > 0 &&
      html`<p class="card unpressed"><b>Not yet pressed for:</b> ${match.unpressed.map((event) => say(event.text)).join(" ")}
        ${" "}The next choice commits this too.</p>`
    }
    ${advice && html`<p class="hint"><${Icon} name="hand" />${advice}</p>`}
    ${mover.turnable(chosen) && !worksheet && html`<${Turner} piece=${chosen} mover=${mover} />`}
    ${worksheet && html`<${Worksheet} worksheet=${worksheet} box=${view.box} choose=${choose} />`}
    <${Choices} match=${match} prompts=${plain} numbered=${!worksheet} box=${view.box} chosen=${chosen?.id} setChosen=${setChosen} mover=${mover} choose=${choose} />
    ${chosen && html`<${ShipCard} key=${chosen.id} piece=${chosen} cards=${match.cards} guide=${guide} choose=${choose} onClose=${() => setChosen(null)} />`}
    </div>
  <div class="column">
    <${Cards} cards=${match.cards} />
    <section class="story">
      <h2>What happened</h2>
      <div role="log" aria-label="What happened" aria-live="polite">
        <ol>${told.map((step) => html`<li key=${step.number}><${Step} step=${step} /></li>`)}</ol>
      </div>
    </section>
    <${Scoreboard} fixed=${match.panes.length > 0} deciding=${match.prompts.map((prompt) => prompt.seat)} />
  </div>`;
}

/** How to move, for someone who has no real miniature to pick up. */
function hint({ match, tracking }, chosen, mover) {
  const simulated = mover.miniatures.length > 0;
  if ((tracking && !simulated) || match.proposal || match.notices.length || !movableIn(match).length) return null;
  if (chosen?.movable) return `Drag ${chosen.name}, or tap where it should go.`;
  const { seat } = match.prompts.find((prompt) => prompt.movable.length);
  if (seat === null) return "Drag ships to rearrange them, or carry on.";
  return `Drag a ${match.sides[seat].name} ship, or tap one to see its ranges.`;
}
