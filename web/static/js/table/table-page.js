import { Board } from "../board/board.js";
import { ViewTools } from "../board/view-tools.js";
import { useViewport } from "../board/viewport.js";
import { DiceBox } from "../demo/dice-box.js";
import { useAnswer } from "../lib/api.js";
import { changeSettings, useSettings } from "../lib/settings.js";
import { useShortcuts } from "../lib/shortcuts.js";
import { html, useLayoutEffect, useRef } from "../lib/ui.js";
import { Tool } from "../parts/icon.js";
import { useChosen } from "./chosen.js";
import { CombatFlash } from "./combat-flash.js";
import { FreeTable } from "./free-table.js";
import { layers } from "./layers.js";
import { MatchPanel } from "./match-panel.js";
import { MatchTools } from "./match-tools.js";
import { useMover } from "./mover.js";
import { Now } from "./now.js";
import { useChoosing } from "./real-dice.js";
import { RulerCard, useRuler } from "./ruler.js";
import { Warnings } from "./warnings.js";

/** The live table, with or without a match on it. */
export function TablePage({ view, demo }) {
  const { match } = view;
  const settings = useSettings();
  const table = { ...view.table, ...match?.table };
  const viewport = useViewport(table, match?.sides ?? []);
  const [chosen, setChosen] = useChosen(view);
  const guideUrl = match && chosen !== null ? `/api/guide/${chosen}` : null;
  const answer = useAnswer(guideUrl, view);
  const guide = answer.url === guideUrl ? answer.data : null;
  const mover = useMover({ view, demo: settings.simulatedHand ? demo : null, table, chosen, setChosen });
  const ruler = useRuler(view);
  const { choose, diceDialog } = useChoosing(match);
  const drawn = layers({ view, chosen, guide: ruler.on ? null : guide, mover, ruler });
  const picture = settings.picture && view.tracking;
  const togglePicture = () => changeSettings({ picture: !settings.picture });

  // Whatever is newly asked of the players stands at the top of the panel.
  const panel = useRef();
  const asked = JSON.stringify([match?.entry, match?.proposal, match?.notices.length, ruler.on]);
  useLayoutEffect(() => {
    panel.current.scrollTop = 0;
  }, [asked]);

  function nextShip() {
    const movable = drawn.pieces.filter((piece) => piece.movable);
    const ships = movable.length ? movable : drawn.pieces;
    const ship = ships[(ships.findIndex((piece) => piece.chosen) + 1) % ships.length];
    if (!ship) return;
    setChosen(ship.id);
    viewport.frame.current.querySelector(`[data-piece="${ship.id}"]`).focus();
  }
  useShortcuts({
    s: nextShip,
    m: ruler.toggle,
    p: togglePicture,
    Escape: ruler.on ? ruler.toggle : () => setChosen(null),
  });

  return html`<main class="stage">
    <${Now} view=${view} />
    <${Board} viewport=${viewport} table=${table} ...${drawn} tool=${ruler.on ? ruler.tool : mover.tool} picture=${picture}>
      ${
        match &&
        html`<${CombatFlash} key=${match.id} match=${match} projection=${viewport.projection}
        inTheWay=${Boolean(mover.carried) || view.in_hand !== null} />`
      }
    <//>
    <div class="tools" role="group" aria-label="Table tools">
      <${Tool} icon="ruler" caption="Ruler" aria-pressed=${ruler.on} onClick=${ruler.toggle} />
      <${Tool} icon="camera" caption="Picture" label="Live picture" aria-pressed=${picture} disabled=${!view.tracking}
        onClick=${togglePicture} />
      <${ViewTools} viewport=${viewport} focus=${drawn.handles.findLast((handle) => handle.id === chosen)?.at} />
      ${match && html`<${MatchTools} match=${match} choose=${choose} />`}
    </div>
    <div class="panel" ref=${panel}>
      <${Warnings} warnings=${view.warnings} />
      ${ruler.on && html`<${RulerCard} ruler=${ruler} pieces=${drawn.pieces} />`}
      ${
        match
          ? html`<${MatchPanel} key=${match.id} view=${view} demo=${demo} guide=${guide} mover=${mover} choose=${choose}
              chosen=${drawn.pieces.find((piece) => piece.chosen)} setChosen=${setChosen} />`
          : html`<${FreeTable} view=${view} />`
      }
    </div>
    ${demo && html`<${DiceBox} face=${demo.box} label=${view.box?.label} />`}
    ${diceDialog}
  </main>`;
}
