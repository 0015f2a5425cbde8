import { html, useEffect, useState } from "../lib/ui.js";
import { Dialog } from "../parts/dialog.js";
import { Emblem } from "../parts/sides.js";
import { complain } from "../parts/toast.js";
import { Invitation, Qr } from "./invitation.js";
import { sit } from "./seating.js";

/** The sheet for bringing in phones and screens, and for moving seats between them. */
export function Players({ match, seating, onClose }) {
  const [moving, setMoving] = useState(null);
  const moved = moving && !seating.mine.includes(moving.seat);
  useEffect(() => {
    if (moved) onClose();
  }, [moved]);
  if (moving) {
    const { name } = match.sides[moving.seat];
    return html`<${Dialog} title="Move the seat of ${name}" onClose=${onClose}>
      <p>Scan this with the other phone. Whoever does gets this side's secrets, and this device loses them.</p>
      <${Qr} invitation=${moving.invitation} label="Scan to take over the seat of ${name}" />
    <//>`;
  }
  const move = (seat) => sit("move", match, seat).then((invitation) => setMoving({ seat, invitation }), complain);
  return html`<${Dialog} title="Players" onClose=${onClose}>
    <${Invitation} label="Scan to join the table" />
    ${
      seating.playing &&
      html`<h3>Seats</h3>
        ${match.sides.map(
          (_, seat) =>
            html`<${Seat} key=${seat} match=${match} seat=${seat} seating=${seating} onMove=${move} onClose=${onClose} />`,
        )}`
    }
    <div class="actions"><a class="button" href="/projector" target="_blank">Use this screen as the projector</a></div>
  <//>`;
}

function Seat({ match, seat, seating, onMove, onClose }) {
  const { name, stand_in } = match.sides[seat];
  const [mine, { taken }] = [seating.mine.includes(seat), match.seats[seat]];
  const button = (caption, label, onClick) =>
    html`<button class="button" aria-label=${label} onClick=${onClick}>${caption}</button>`;
  const does = (deed) => () => sit(deed, match, seat).catch(complain);
  function show(which) {
    seating.show(which);
    onClose();
  }
  const state = mine ? "this device" : taken ? "another device" : stand_in ? "stand-in" : "free";
  const shared = mine && seating.mine.length > 1;
  return html`<div class="field wraps seat">
    <span><b><${Emblem} seat=${seat} />${name}</b><small>${state}</small></span>
    <div class="actions">
      ${shared && seating.seat !== seat && button("Show", `Show the side of ${name}`, () => show(seat))}
      ${shared && seating.seat === seat && button("Hide", `Hide the side of ${name}`, () => show(null))}
      ${mine && button("Move", `Move the seat of ${name} to another phone`, () => onMove(seat))}
      ${mine && button("Leave", `Leave the seat of ${name}`, does("leave"))}
      ${!mine && taken && button("Free it", `Free the seat of ${name}`, does("free"))}
      ${!taken && !stand_in && button("Sit here", `Sit here, as ${name}`, does("take"))}
    </div>
  </div>`;
}
