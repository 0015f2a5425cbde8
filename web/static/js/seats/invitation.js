import { useAnswer } from "../lib/api.js";
import { html } from "../lib/ui.js";

/** A QR code that joins the table, and goes on to take `seat` if one is given. */
export function Invitation({ seat = null, label }) {
  const { data } = useAnswer(seat === null ? "/api/invitation" : `/api/invitation?to=${seat}`);
  return data ? html`<${Qr} invitation=${data} label=${label} />` : null;
}

export function Qr({ invitation, label }) {
  return html`<figure class="qr">
    <a href=${invitation.link} target="_blank"><img src=${invitation.qr} alt=${label} /></a>
    <figcaption>${new URL(invitation.link).host}, code <b>${invitation.code}</b></figcaption>
  </figure>`;
}
