import { clamp } from "../board/projection.js";
import { useLayoutEffect, useMemo, useState } from "../lib/ui.js";

// Browsers shut out a page that changes its address too often, so after a burst it waits for a pause.
const [BURST, WINDOW_MS, PAUSE_MS] = [20, 10_000, 400];

const read = (text) => clamp(Number.parseInt(text, 10) || 0, 0, 1e9);

/** The step on show and a way to change it, kept in step with the address: `inAddress` now, and through `write`. */
export function usePlace(inAddress, write) {
  const [number, setNumber] = useState(read(inAddress));
  const writing = useMemo(() => ({ times: [], timer: null }), []);
  useLayoutEffect(() => {
    setNumber(read(inAddress));
    return () => clearTimeout(writing.timer);
  }, [inAddress]);

  function show(to) {
    setNumber(to);
    clearTimeout(writing.timer);
    const now = performance.now();
    writing.times = writing.times.filter((time) => time > now - WINDOW_MS);
    if (writing.times.length < BURST) {
      writing.times.push(now);
      write(to);
    } else writing.timer = setTimeout(() => write(to), PAUSE_MS);
  }
  return [number, show];
}
