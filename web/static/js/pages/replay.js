import { Board } from "../board/board.js";
import { clamp } from "../board/projection.js";
import { ViewTools } from "../board/view-tools.js";
import { useViewport } from "../board/viewport.js";
import { useAnswer } from "../lib/api.js";
import { go } from "../lib/route.js";
import { useShortcuts } from "../lib/shortcuts.js";
import { html, useEffect, useMemo, useRef } from "../lib/ui.js";
import { inches, useSay } from "../lib/words.js";
import { Headline } from "../parts/headline.js";
import { Tool } from "../parts/icon.js";
import { Scoreboard } from "../parts/scoreboard.js";
import { Sides } from "../parts/sides.js";
import { measuredLines, Step } from "../parts/story.js";
import { resume } from "./matches.js";

export function Replay({ match, step, view }) {
  const url = `/api/matches/${encodeURIComponent(match)}`;
  const story = useAnswer(url, String(view.match?.id) === match && view.match.entry);
  const steps = story.data?.steps;
  const number = steps && clamp(Number.parseInt(step, 10) || 0, 0, steps.length - 1);
  const scene = useAnswer(steps && `${url}/steps/${number}`);
  const error = story.error ?? scene.error;
  if (error) {
    return html`<main class="page">
      <p class="refusal" role="alert">${error}</p><a class="button" href="#/matches">All matches</a>
    </main>`;
  }
  if (!scene.data) return html`<main class="page"><p class="waiting">Opening the log…</p></main>`;
  const drawn = steps[Number(scene.url.split("/").at(-1))];
  return html`<${Sides.Provider} value=${scene.data.sides}>
    <${Player} match=${story.data.id} steps=${steps} number=${number} scene=${scene.data} drawn=${drawn} />
  <//>`;
}

/** `drawn` is the step that `scene` belongs to, which trails `number` while the next scene is on its way. */
function Player({ match, steps, number, scene, drawn }) {
  const say = useSay();
  const viewport = useViewport(scene.table, scene.sides);
  const last = steps.length - 1;
  const show = (to) => go(`/matches/${match}/${clamp(to, 0, last)}`, { replace: true });
  const [toStart, back, forward, toEnd] = [0, number - 1, number + 1, last].map((to) => () => show(to));
  useShortcuts({ Home: toStart, ArrowLeft: back, ArrowRight: forward, End: toEnd });

  const lines = measuredLines(drawn, ({ distance, limit }) =>
    [distance, limit]
      .filter(Boolean)
      .map((each) => inches(each, 2))
      .join(" of "),
  );
  const opening = drawn.events[0];
  const ends = [...new Set([opening, drawn.events.at(-1)])];
  return html`<main class="stage replay">
    <${Headline} seat=${scene.result ? scene.result.winner : opening?.seat} stage=${scene.stage}
      title=${drawn.taken_back ? "Replay · taken back" : "Replay"}
      sentence=${say(ends.map((event) => event?.text).join(" "))} />
    <${Board} viewport=${viewport} table=${scene.table} pieces=${scene.pieces} shapes=${[...scene.shapes, ...lines]} />
    <div class="tools" role="group" aria-label="Table tools">
      <${ViewTools} viewport=${viewport} />
      ${!scene.result && number === last && html`<${Tool} icon="table" caption="Resume" onClick=${() => resume(match)} />`}
    </div>
    <div class="dock transport" role="group" aria-label="Replay">
      <${Tool} icon="first" label="First step" aria-disabled=${number === 0} onClick=${toStart} />
      <${Tool} icon="back" label="Step back" aria-disabled=${number === 0} onClick=${back} />
      <label>
        <span>Step ${number} of ${last}</span>
        <input type="range" aria-label="Step" min="0" max=${last} value=${number}
          onInput=${(event) => show(Number(event.target.value))} />
      </label>
      <${Tool} icon="forward" label="Step forward" aria-disabled=${number === last} onClick=${forward} />
      <${Tool} icon="last" label="Last step" aria-disabled=${number === last} onClick=${toEnd} />
    </div>
    <div class="panel">
      <${Scoreboard} />
      <${MoveList} steps=${steps} number=${number} onPick=${show} />
    </div>
  </main>`;
}

function MoveList({ steps, number, onPick }) {
  const list = useRef();
  // Drawn once, so that stepping through a long match stays quick.
  const told = useMemo(() => steps.map((step) => html`<${Step} step=${step} />`), [steps]);
  useEffect(() => {
    list.current?.children[number].scrollIntoView({ block: "center" });
  }, [number]);
  return html`<ol class="move-list" aria-label="Moves" ref=${list}>
    ${told.map(
      (words, index) => html`<li key=${index}>
        <button aria-current=${index === number ? "step" : null} tabindex=${index === number ? 0 : -1}
          onClick=${() => onPick(index)}><span class="number">${index}</span>${words}</button>
      </li>`,
    )}
  </ol>`;
}
