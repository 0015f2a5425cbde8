import { html } from "../lib/ui.js";
import { counted, useSay } from "../lib/words.js";
import { Headline } from "../parts/headline.js";
import { whoPlays } from "../parts/sides.js";

/** Whose decision it is and what they can do; or the result; or what the camera sees. */
export function Now({ view }) {
  const { sentence, ...rest } = headline(view);
  return html`<${Headline} ...${rest} stage=${view.match?.stage} sentence=${useSay()(sentence)} />`;
}

function headline({ match, tracking, seen }) {
  if (!match) {
    const sentence = tracking
      ? `The camera sees ${counted(seen.length, "piece")}. Measure with the ruler, or start a match.`
      : "The camera has no table in sight. You can still start a match and play it by hand.";
    return { title: "No match", sentence };
  }
  const about = (seat, otherwise) => {
    const side = match.sides[seat];
    return { seat, title: side?.name ?? otherwise, player: side && whoPlays(side) };
  };
  if (match.result) return { ...about(match.result.winner, "A draw"), sentence: match.result.sentence };
  // Someone with a seat hears their own question, and not what is asked of the others meanwhile.
  const awaited = match.prompts.filter((prompt) => !prompt.optional);
  const own = awaited.filter(({ seat }) => seat === match.seat && seat !== null);
  const sentence = [...new Set((own.length ? own : match.prompts).map((prompt) => prompt.sentence))].join(" ");
  const deciding = own.length ? own : awaited;
  return { ...about(deciding.length === 1 ? deciding[0].seat : null, "Everyone"), sentence };
}
