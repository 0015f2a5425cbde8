import { simulatedHand } from "../demo/hand.js";
import { useShortcuts } from "../lib/shortcuts.js";
import { classes, html } from "../lib/ui.js";
import { counted, useSay } from "../lib/words.js";
import { OddsInBrief } from "../parts/odds.js";
import { Emblem } from "../parts/sides.js";
import { send } from "./mover.js";

// With more than this, only the choices of the chosen ship, or of those that can attack it, are spelt out.
const FEW = 4;

export function Choices({ match, box, chosen, setChosen, mover, choose }) {
  const all = match.prompts.flatMap((prompt) => prompt.choices);
  const ships = match.pieces.filter((piece) => all.some((choice) => choice.piece === piece.id));
  const choicesOf = (ship) => all.filter((choice) => choice.piece === ship.id);
  const pointedAt = ({ id, target }) => id === box?.choice || (target !== null && target === chosen);
  const isOpen = (ship) =>
    all.length <= FEW || ships.length === 1 || ship.id === chosen || choicesOf(ship).some(pointedAt);
  const [open, folded] = [ships.filter(isOpen), ships.filter((ship) => !isOpen(ship))];
  const general = all.filter((choice) => !ships.some((ship) => ship.id === choice.piece));
  const shown = [...open.flatMap(choicesOf), ...general];
  useShortcuts(
    Object.fromEntries(
      shown.slice(0, 9).map((choice, index) => [index + 1, (event) => event.repeat || choose(choice)]),
    ),
  );

  function cancel() {
    const { piece, by_hand } = match.proposal;
    const { at, heading } = match.pieces.find((each) => each.id === piece);
    if (!by_hand && mover.miniature(piece)) simulatedHand("move", piece, { at, heading });
    else send({ type: "cancel", piece });
  }

  const button = (choice) => html`<${Choice} key=${choice.id} choice=${choice} number=${shown.indexOf(choice) + 1}
    boxed=${choice.id === box?.choice} choose=${choose} />`;
  if (!all.length) return null;
  return html`<div class="choices" role="group" aria-label="Choices">
    ${open.map(
      (ship) => html`<div key=${ship.id} role="group" aria-label=${ship.name}>
        ${!match.proposal && html`<h3><${Emblem} seat=${ship.side} />${ship.name}</h3>`}
        ${choicesOf(ship).map(button)}
      </div>`,
    )}
    ${
      folded.length > 0 &&
      html`<div class="actions">
        ${folded.map(
          (ship) => html`<button class="button" key=${ship.id} onClick=${() => setChosen(ship.id)}>
            <${Emblem} seat=${ship.side} />${ship.name} <small>${counted(choicesOf(ship).length, "choice")}</small>
          </button>`,
        )}
      </div>`
    }
    ${general.map(button)}
    ${match.proposal && html`<button class="button quiet" onClick=${cancel}>Cancel this move</button>`}
  </div>`;
}

function Choice({ choice, number, boxed, choose }) {
  const say = useSay();
  const { id, label, doubt, odds, code } = choice;
  // The second half of a double tap would land on the next decision's button.
  const take = (event) => event.detail > 1 || choose(choice);
  return html`<button class=${classes("choice", odds.length && "attack", boxed && "boxed")} aria-label=${say(label)}
    aria-describedby="about-${id}" aria-current=${boxed ? "true" : null} onClick=${take}>
    <kbd aria-hidden="true">${number <= 9 ? number : ""}</kbd>
    <span class="wording">
      <b>${say(label)}</b>
      <span id="about-${id}">
        ${odds.length > 0 && html`<${OddsInBrief} odds=${odds} />`}
        ${doubt && html`<span class="doubt">${say(doubt)} The players decide.</span>`}
      </span>
    </span>
    ${boxed && html`<span class="on-box"><code>${code.join(" ")}</code>on the box</span>`}
  </button>`;
}
