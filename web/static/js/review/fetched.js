import { useLayoutEffect, useMemo, useState } from "../lib/ui.js";

const MOST_KEPT = 200;

/**
 * Keeps what `load(key)` gave. It asks for `wanted` and then `ahead`, one at a time, so a scrub leaves no queue behind.
 * After `version` changes, an old answer is still given until the new one has come.
 */
export function useFetched(load, wanted, ahead, version) {
  const [, redraw] = useState();
  const line = useMemo(() => ({ kept: new Map(), errors: new Map(), busy: false }), []);
  Object.assign(line, { load, wanted, ahead, version });

  const due = (key) => {
    const kept = line.kept.get(key);
    return !line.errors.has(key) && (!kept || kept.version !== line.version);
  };
  const next = () => [...line.wanted, ...line.ahead].find(due);

  async function ask() {
    line.busy = true;
    for (let key = next(); key !== undefined; key = next()) {
      const asked = line.version;
      try {
        const data = await line.load(key);
        line.kept.delete(key);
        line.kept.set(key, { data, version: asked });
        if (line.kept.size > MOST_KEPT) line.kept.delete(line.kept.keys().next().value);
      } catch (error) {
        line.errors.set(key, error.message);
      }
      if (line.wanted.includes(key)) redraw({});
    }
    line.busy = false;
  }

  function retry() {
    if (line.errors.size) redraw({});
    line.errors.clear();
    if (!line.busy) ask();
  }
  useLayoutEffect(retry, [`${wanted} ${ahead}`, version]);
  return { get: (key) => line.kept.get(key)?.data, error: line.errors.get(wanted[0]), retry };
}
