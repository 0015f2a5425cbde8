import { command } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { complain } from "../parts/toast.js";

/** An undo that would take back something secret waits here for the seats to agree. */
export function Consent({ match, mine }) {
  const say = useSay();
  const answer = (agree, seat) => () =>
    command({ type: "undo", match: match.id, entry: match.entry, agree }, seat).catch(complain);
  const { awaited } = match.consent;
  const ours = awaited.filter((seat) => mine.includes(seat));
  const names = awaited.map((seat) => match.sides[seat].name).join(" and ");
  return html`<section class="card consent" role="alert" aria-label="Undo">
    <p><b>Take this back?</b> ${(match.undo ?? []).map(say).join(" ")} <small>It needs the consent of ${names}.</small></p>
    <div class="actions">
      ${ours.map(
        (seat) => html`<button class="button primary" key=${seat} onClick=${answer(true, seat)}>
          Agree for ${match.sides[seat].name}
        </button>`,
      )}
      <button class="button" onClick=${answer(false)}>Keep it</button>
    </div>
  </section>`;
}
