import { command } from "../lib/api.js";
import { useSettings } from "../lib/settings.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { useSay } from "../lib/words.js";
import { Dialog } from "../parts/dialog.js";
import { Die } from "../parts/dice.js";
import { Emblem } from "../parts/sides.js";
import { complain } from "../parts/toast.js";

/**
 * `choose` takes a choice; one from a worksheet comes with `{worksheet, draft, onTaken}`.
 * Where the players roll real dice, `diceDialog` asks for each face in turn.
 */
export function useChoosing(match) {
  const { realDice } = useSettings();
  const [asking, setAsking] = useState(null);
  const close = () => setAsking(null);
  // Another seat's step does not end a decision that is still pending.
  const pending = ({ choice, jotted }) =>
    match?.prompts.some((prompt) =>
      jotted ? prompt.worksheet === jotted.worksheet : prompt.choices.some(({ id }) => id === choice.id),
    );
  useLayoutEffect(() => setAsking((before) => (before && pending(before) ? before : null)), [match?.id, match?.entry]);

  async function submit({ choice, jotted }, rolled) {
    const order = jotted ? { type: "submit", worksheet: jotted.worksheet, draft: jotted.draft } : { type: "choose" };
    try {
      const answer = await command({ ...order, choice: choice.id, dice: rolled?.map((die) => die.face) });
      setAsking(answer.dice_needed ? { choice, jotted, rolled, needed: answer.dice_needed } : null);
      if (!answer.dice_needed) jotted?.onTaken();
    } catch (error) {
      close();
      complain(error);
    }
  }

  function enter(face) {
    const [die, ...needed] = asking.needed;
    if (!die) return;
    const rolled = [...asking.rolled, { ...die, face }];
    setAsking({ ...asking, rolled, needed });
    if (!needed.length) submit(asking, rolled);
  }

  return {
    choose: (choice, jotted) => submit({ choice, jotted }, realDice ? [] : undefined),
    diceDialog:
      asking &&
      html`<${DiceDialog} ...${asking} onFace=${enter} onRestart=${() => submit(asking, [])} onClose=${close} />`,
  };
}

function DiceDialog({ choice, rolled, needed, onFace, onRestart, onClose }) {
  const buttons = useRef();
  const { seat, sides, label } = needed[0] ?? rolled.at(-1);
  const ordinal = rolled.length + Math.min(1, needed.length);
  const faces = Array.from({ length: sides }, (_, index) => index + 1);
  useLayoutEffect(() => buttons.current.focus(), []);
  const onKeyDown = ({ key, repeat }) => !repeat && faces.includes(Number(key)) && onFace(Number(key));
  return html`<${Dialog} title="Roll the dice" onClose=${onClose}>
    <p class="note">${useSay()(choice.label)}</p>
    <h3 class="asked" aria-live="polite"><${Emblem} seat=${seat} />${label} <small>die ${ordinal}</small></h3>
    <div class="faces faces-${sides}" role="group" aria-label=${label} tabindex="-1" ref=${buttons} onKeyDown=${onKeyDown}>
      ${faces.map(
        (face) => html`<button aria-label=${face} aria-disabled=${!needed.length} onClick=${() => onFace(face)}>
          <${Die} seat=${seat} sides=${sides} face=${face} />
        </button>`,
      )}
    </div>
    <div class="so-far">
      <span>${rolled.map((die) => html`<${Die} ...${die} />`)}</span>
      <button class="button quiet" disabled=${!rolled.length} onClick=${onRestart}>Start again</button>
    </div>
  <//>`;
}
