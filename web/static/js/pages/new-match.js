import { command, useAnswer } from "../lib/api.js";
import { go } from "../lib/route.js";
import { useSettings } from "../lib/settings.js";
import { html, useState } from "../lib/ui.js";
import { CM_PER_INCH, useSay } from "../lib/words.js";
import { Pick, Switch } from "../parts/fields.js";
import { Icon, Tool } from "../parts/icon.js";
import { Emblem, Sides, useTint } from "../parts/sides.js";

const NEWCOMER = { name: "", stand_in: false };

/** Real miniatures that the camera can see are used where they stand. */
export const linesUp = (view, demo) => Boolean(demo) || !view.tracking;

export function NewMatch({ view, demo }) {
  const { data: games, error } = useAnswer("/api/games");
  const [name, setName] = useState(null);
  const game = games?.find((each) => each.name === name) ?? games?.[0];
  const interrupts = view.match && !view.match.result;
  return html`<main class="page">
    <h1>New match${games?.length === 1 && html`<small>${game.title}</small>`}</h1>
    ${interrupts && html`<p class="note">Starting one pauses the match on the table. You can resume it from Matches.</p>`}
    ${error && html`<p class="refusal" role="alert">${error}</p>`}
    ${
      games?.length > 1 &&
      html`<${Pick} label="Game" options=${games.map((each) => [each.name, each.title])} value=${game.name} onChange=${setName} />`
    }
    ${
      game &&
      html`<${Sides.Provider} value=${game.sides.map((side) => ({ name: side }))}>
        <${Form} key=${game.name} game=${game} view=${view} demo=${demo} />
      <//>`
    }
  </main>`;
}

function Form({ game, view, demo }) {
  const say = useSay();
  const [players, setPlayers] = useState(Array(game.fewest_seats).fill(NEWCOMER));
  const [options, setOptions] = useState(
    Object.fromEntries(game.options.map((option) => [option.key, option.default])),
  );
  const [lineUp, setLineUp] = useState(linesUp(view, demo));
  const [{ busy, refusal }, setOutcome] = useState({});

  function start(event) {
    event.preventDefault();
    setOutcome({ busy: true });
    command({ type: "new", game: game.name, players, options, line_up: lineUp || !view.tracking }).then(
      () => go("/"),
      (error) => setOutcome({ refusal: error.message }),
    );
  }

  return html`<form class="new-match" novalidate onSubmit=${start}>
    <${Players} game=${game} players=${players} onChange=${setPlayers} />
    <section class="card" aria-label="Rules">
      <h2>Rules</h2>
      ${game.options.map(
        (option) => html`<${Option} key=${option.key} option=${option} value=${options[option.key]}
          onChange=${(value) => setOptions({ ...options, [option.key]: value })} />`,
      )}
      ${
        view.tracking &&
        html`<${Switch} label="Use the ships on the table" checked=${!lineUp} onChange=${(used) => setLineUp(!used)}
          note="Each joins the side whose zone it stands in. Otherwise the fleets are lined up for you." />`
      }
    </section>
    <footer>
      ${refusal && html`<p class="refusal" role="alert"><${Icon} name="warning" />${say(refusal)}</p>`}
      <button class="button primary large" disabled=${busy}>Start the match</button>
      </footer>
  </form>`;
}

function Players({ game, players, onChange }) {
  const tint = useTint();
  const change = (seat, changes) =>
    onChange(players.map((each, index) => (index === seat ? { ...each, ...changes } : each)));
  return html`<section class="card" aria-label="Players">
    <header>
      <h2>${players.length} players</h2>
      <${Tool} icon="minus" type="button" label="Remove a player" disabled=${players.length <= game.fewest_seats}
        onClick=${() => onChange(players.slice(0, -1))} />
      <${Tool} icon="plus" type="button" label="Add a player" disabled=${players.length >= game.sides.length}
        onClick=${() => onChange([...players, NEWCOMER])} />
    </header>
    ${players.map(
      (player, seat) => html`<div class="player ${tint(seat)}" key=${seat}>
        <b><${Emblem} seat=${seat} />${game.sides[seat]}</b>
        <input type="text" aria-label="${game.sides[seat]}'s name" placeholder="Name (optional)" maxlength="40"
          autocomplete="off" value=${player.name} onInput=${(event) => change(seat, { name: event.target.value })} />
        <${Switch} label="Stand-in" name="Stand-in plays ${game.sides[seat]}" checked=${player.stand_in}
          onChange=${(stand_in) => change(seat, { stand_in })} />
      </div>`,
    )}
    <p class="note">A stand-in is the computer playing that side.</p>
  </section>`;
}

function Option({ option, value, onChange }) {
  const common = { label: option.label, note: useSay()(option.note), onChange };
  if (option.kind === "switch") return html`<${Switch} ...${common} checked=${value} />`;
  if (option.kind === "pick") {
    return html`<${Pick} ...${common} value=${value} options=${option.values.map((each) => [each, each])} />`;
  }
  return html`<${Amount} key=${useSettings().units} ...${common} option=${option} value=${value} />`;
}

/** It keeps the text as typed, and leaves it to the referee to say what is wrong with it. */
function Amount({ label, note, option, value, onChange }) {
  const { units } = useSettings();
  const isLength = option.kind === "length";
  const scale = isLength && units === "cm" ? CM_PER_INCH : 1;
  const [text, setText] = useState(String(Number((value * scale).toFixed(2))));

  function type({ target }) {
    setText(target.value);
    onChange(Number(target.value.replace(",", ".")) / scale);
  }
  return html`<label class="field">
    <span>${label}${isLength && ` (${units})`}${note && html`<small>${note}</small>`}</span>
    <input type="text" class="amount" inputmode=${isLength ? "decimal" : "numeric"} value=${text} onInput=${type} />
  </label>`;
}
