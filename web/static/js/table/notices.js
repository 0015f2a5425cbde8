import { simulatedHand } from "../demo/hand.js";
import { html } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Icon } from "../parts/icon.js";
import { Checklist } from "./checklist.js";
import { movableIn } from "./chosen.js";
import { send } from "./mover.js";

// Notices of what the rules have done, and hands must follow. With more than a few, they make one list.
const ERRANDS = ["sent", "lift-off"];
const FEW = 2;

/** The children are the choices. A notice stands above them, but a long list does only if it `leads`. */
export function Notices({ match, demo, mover, choose, leads, children }) {
  const say = useSay();
  // The demo moves and lifts a stand-in's miniatures by itself, and a card that came and went would shift the choices.
  const seenTo = ({ kind, piece }) =>
    demo && ERRANDS.includes(kind) && match.sides[match.pieces.find(({ id }) => id === piece)?.side]?.stand_in;
  const all = match.notices.filter((notice) => !seenTo(notice));
  const errands = all.filter(({ kind }) => ERRANDS.includes(kind));
  const listed = errands.length > 0 && errands.length + match.placed.length > FEW;
  const notices = listed ? all.filter((notice) => !errands.includes(notice)) : all;
  const remediesFor = (notice) => remedies(notice, match, mover, choose);
  const checklist =
    listed && html`<${Checklist} match=${match} errands=${errands} mover=${mover} remediesFor=${remediesFor} />`;
  return html`<div class="notices" aria-live="assertive">
    ${notices.map(
      (
        notice,
      ) => html`<section class="card notice notice-${notice.kind}" key="${notice.kind} ${notice.piece}" aria-label="Notice">
        <p><${Icon} name=${notice.kind === "refused" ? "warning" : "hand"} />${say(notice.sentence)}</p>
        <div class="actions">
          ${remediesFor(notice).map(
            ([label, act]) => html`<button class="button" key=${label} onClick=${act}>${label}</button>`,
          )}
        </div>
      </section>`,
    )}
  </div>
  ${leads && checklist}${children}${!leads && checklist}`;
}

/** What can be done about a notice, as `[label, action]`, the likeliest first. */
function remedies({ kind, piece, to, heading, by_hand, accept }, match, mover, choose) {
  const movable = movableIn(match).includes(piece);
  const simulated = !by_hand && mover.miniature(piece);
  const ruled = match.pieces.find((each) => each.id === piece);
  const place = (at) => () => send({ type: "place", piece, at, heading: at && heading });
  const carry = (at, heading) => () => simulatedHand("move", piece, { at, heading });
  return [
    kind === "refused" &&
      to &&
      (movable || !ruled) && ["Use the nearest legal place", simulated ? carry(to, heading) : place(to)],
    kind !== "lift-off" &&
      simulated &&
      ruled && [kind === "sent" ? "Move it there" : "Put it back", carry(ruled.at, ruled.heading)],
    kind === "lift-off" && simulated && ["Lift it off", () => simulatedHand("take-off", piece)],
    kind === "put-back" && movable && ["Count it as its move", place()],
    by_hand && ["Cancel", () => send({ type: "cancel", piece })],
    accept && [`${accept.label} (logged)`, () => choose(accept)],
  ].filter(Boolean);
}
