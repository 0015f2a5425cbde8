// A notice comes and goes as its piece is handled, and is no news the second time.
const REPEAT_MS = 30_000;

/** Gives a function that takes each public view in turn and returns its new sentences. The first view has none. */
export function createNews() {
  let before = null;
  const stoodAt = new Map();

  return (view, now = performance.now()) => {
    const { match } = view;
    const stands = standing(view);
    for (const sentence of before ? standing(before) : []) stoodAt.set(sentence, now);
    for (const [sentence, time] of stoodAt) if (now - time > REPEAT_MS) stoodAt.delete(sentence);
    // A match that has just been started or resumed brings its past with it.
    const carriesOn = before && before.match?.id === match?.id;
    const news = [
      ...(carriesOn && match ? happened(match, before.match) : []),
      ...(carriesOn ? stands : before ? view.warnings : []).filter((sentence) => !stoodAt.has(sentence)),
    ];
    before = view;
    return [...new Set(news)];
  };
}

function happened(match, before) {
  const steps = match.recent.filter((step) => step.number > before.entry && !step.taken_back);
  const told = steps.flatMap((step) => step.events.map((event) => event.text));
  const ending = !before.result && match.result?.sentence;
  return ending && !told.some((text) => text.includes(ending)) ? [...told, ending] : told;
}

/** What holds for a while: the ruling on a piece that has been set down, the notices and the warnings. */
function standing({ match, warnings }) {
  const rulings = match?.proposal ? match.prompts.filter((prompt) => !prompt.secret) : [];
  return [...[...rulings, ...(match?.notices ?? [])].map((each) => each.sentence), ...warnings];
}
