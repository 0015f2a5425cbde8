import { simulatedHand } from "../demo/hand.js";
import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Icon } from "../parts/icon.js";
import { movableIn } from "./chosen.js";
import { send } from "./mover.js";

export function Notices({ match, demo, mover, choose }) {
  const say = useSay();
  // The demo moves and lifts a stand-in's miniatures by itself, and a card that came and went would shift the choices.
  const seenTo = ({ kind, piece }) =>
    demo &&
    ["sent", "lift-off"].includes(kind) &&
    match.sides[match.pieces.find(({ id }) => id === piece)?.side]?.stand_in;
  const notices = match.notices.filter((notice) => !seenTo(notice));
  return html`<div class="notices" aria-live="assertive">
    ${notices.map(
      (
        notice,
      ) => html`<section class="card notice notice-${notice.kind}" key="${notice.kind} ${notice.piece}" aria-label="Notice">
        <p><${Icon} name=${notice.kind === "refused" ? "warning" : "hand"} />${say(notice.sentence)}</p>
        <div class="actions">
          ${remedies(notice, match, mover, choose).map(
            ([label, act]) => html`<button class="button" key=${label} onClick=${act}>${label}</button>`,
          )}
        </div>
      </section>`,
    )}
  </div>`;
}

/** What can be done about a notice, as `[label, action]`, the likeliest first. */
function remedies({ kind, piece, to, by_hand, accept }, match, mover, choose) {
  const movable = movableIn(match).includes(piece);
  const simulated = !by_hand && mover.miniature(piece);
  const ruled = match.pieces.find((each) => each.id === piece);
  const place = (at) => () => send({ type: "place", piece, at });
  const carry = (at, heading) => () => simulatedHand("move", piece, { at, heading });
  return [
    kind === "refused" &&
      to &&
      (movable || !ruled) && ["Use the nearest legal place", simulated ? carry(to) : place(to)],
    kind !== "lift-off" &&
      simulated &&
      ruled && [kind === "sent" ? "Move it there" : "Put it back", carry(ruled.at, ruled.heading)],
    kind === "lift-off" && simulated && ["Lift it off", () => simulatedHand("take-off", piece)],
    kind === "put-back" && movable && ["Count it as its move", place()],
    by_hand && ["Cancel", () => send({ type: "cancel", piece })],
    accept && [`${accept.label} (logged)`, () => choose(accept)],
  ].filter(Boolean);
}
